"""Times Moodwire's network in PyTorch, from token ids to logits. Usage: bilstm.py INPUT.json cpu|cuda SECONDS"""

import itertools
import json
import sys

import torch
from timing import fastest, measure
from torch_setup import at_precision, use_cores

PRECISIONS = {"cpu": ["fp32", "bf16", "int8"], "cuda": ["fp32", "bf16", "fp16"]}
BATCH_SIZES = {"cpu": [32, 128, 512], "cuda": [512, 2048, 8192]}

path, device, seconds = sys.argv[1], sys.argv[2], float(sys.argv[3])
if device == "cuda" and not torch.cuda.is_available():
    sys.exit("PyTorch finds no CUDA card")
use_cores(1)
with open(path, encoding="utf-8") as file:
    given = json.load(file)
sequences = sorted(given["sequences"], key=len)


class Network(torch.nn.Module):
    """The shipped shape, with random weights. Padding is not masked, which spares the peer some work."""

    def __init__(self, vocabulary, embedding, hidden, outputs):
        super().__init__()
        self.embedding = torch.nn.Embedding(vocabulary, embedding)
        self.lstm = torch.nn.LSTM(embedding, hidden, bidirectional=True)
        self.attention = torch.nn.Parameter(torch.randn(2, hidden))
        self.heads = torch.nn.Linear(4 * hidden, outputs)

    def forward(self, ids):  # [steps, posts]
        states = self.lstm(self.embedding(ids))[0].unflatten(2, (2, -1))  # [steps, posts, direction, hidden]
        shares = (states * self.attention).sum(3, keepdim=True).softmax(0)
        return self.heads(torch.cat([states.amax(0), (states * shares).sum(0)], 2).flatten(1))


def padded(batch):
    return torch.tensor([[0] * (len(batch[-1]) - len(ids)) + ids for ids in batch]).T.contiguous()


def time_network(setting, seconds):
    precision, size = setting
    model = at_precision(Network(**given["shape"]).eval().to(device), precision)
    # Sorting and padding are done before the clock starts.
    batches = [padded(sequences[start : start + size]) for start in range(0, len(sequences), size)]

    def run(batches):
        logits = [model(batch.to(device, non_blocking=True)) for batch in batches]
        return len(torch.cat(logits).cpu())

    run(batches if device == "cuda" else batches[:1])
    return measure(run, itertools.repeat(batches), seconds)


settings = itertools.product(PRECISIONS[device], BATCH_SIZES[device])
setting = fastest(settings, lambda setting: time_network(setting, seconds / 20))
print(json.dumps({**time_network(setting, seconds), "precision": setting[0], "batchSize": setting[1]}))
