"""Writes what the teacher knows of each word, as rows of float32. Usage: describe.py FOLDER WORDS FEATURES"""

import sys
from pathlib import Path

import torch
from network import batches_by_length, read_lines, tuned_teacher

BATCH_SIZE = 256

folder, source, target = map(Path, sys.argv[1:])
teacher = tuned_teacher(folder)
ids = teacher.encode([line["text"] for line in read_lines(source)])
pieces = teacher.encoder.embeddings.word_embeddings.weight.cpu()

# Its input vectors know a common word well; only the layers can put a rarer word's pieces together.
spelt = torch.stack([pieces[row[1:-1]].mean(0) for row in ids])
read = torch.empty_like(spelt)
for batch in batches_by_length([len(row) for row in ids], BATCH_SIZE):
    read[batch] = teacher.pool([ids[at] for at in batch]).cpu()

features = [torch.nn.functional.normalize(part - part.mean(0), dim=1) for part in (spelt, read)]
torch.cat(features, 1).numpy().tofile(target.with_suffix(".partial"))
target.with_suffix(".partial").replace(target)
