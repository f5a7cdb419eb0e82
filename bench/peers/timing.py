"""Timing, and the choice of a peer's fastest settings."""

import time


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
