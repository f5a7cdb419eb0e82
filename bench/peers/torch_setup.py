"""What the peers in PyTorch share."""

import os
import warnings

import torch

warnings.simplefilter("ignore")
torch.set_grad_enabled(False)


def use_cores(count):
    os.environ["RAYON_NUM_THREADS"] = str(count)
    torch.set_num_threads(count)


def at_precision(model, precision):
    if precision == "int8":
        return torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear, torch.nn.LSTM}, dtype=torch.qint8)
    return model.to({"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}[precision])
