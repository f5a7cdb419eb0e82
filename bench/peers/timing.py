"""What both peers share: cores, timing, and the choice of their fastest settings."""

import os
import time
import warnings

import torch

warnings.simplefilter("ignore")
torch.set_grad_enabled(False)


def use_cores(count):
    os.environ["RAYON_NUM_THREADS"] = str(count)
    torch.set_num_threads(count)


def measure(run, chunks, seconds):
    """Calls run on one chunk after another, until they or the time run out."""
    posts, started, cpu_started = 0, time.perf_counter(), time.process_time()
    for chunk in chunks:
        posts += run(chunk)
        if time.perf_counter() - started > seconds:
            break
    return {
        "postsPerSecond": posts / (time.perf_counter() - started),
        "cpuMicrosecondsPerPost": (time.process_time() - cpu_started) / posts * 1e6,
    }


def fastest(candidates, trial):
    """The candidate for which trial gives the most posts a second. One that this machine cannot run is passed over."""
    speeds, failure = {}, None
    for candidate in candidates:
        try:
            speeds[candidate] = trial(candidate)["postsPerSecond"]
        except (RuntimeError, AttributeError) as error:
            failure = error
    if not speeds:
        raise failure
    return max(speeds, key=speeds.get)


def at_precision(model, precision):
    if precision == "int8":
        return torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear, torch.nn.LSTM}, dtype=torch.qint8)
    return model.to({"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}[precision])
