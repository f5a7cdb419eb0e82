"""Writes what the teacher knows of each word, as rows of float32. Usage: describe.py FOLDER WORDS FEATURES"""

import sys
from pathlib import Path

import torch
from network import batches_by_length, encode, pad, read_lines, tuned_teacher, write_whole

BATCH_SIZE, COMPONENTS = 256, 384

folder, source, target = map(Path, sys.argv[1:])
teacher = tuned_teacher(folder)
ids = encode(teacher.tokeniser, [line["text"] for line in read_lines(source)])
pieces = teacher.encoder.embeddings.word_embeddings.weight.cpu()

# Its input vectors know a common word well; only the layers can put a rarer word's pieces together.
spelt = torch.stack([pieces[row[1:-1]].mean(0) for row in ids])
read = torch.empty_like(spelt)
for rows in batches_by_length(ids, BATCH_SIZE):
    read[rows] = teacher.pool(*pad(teacher.tokeniser, [ids[at] for at in rows])).cpu()

features = torch.cat([torch.nn.functional.normalize(part - part.mean(0), dim=1) for part in (spelt, read)], 1)
strongest = torch.linalg.eigh(features.T @ features).eigenvectors[:, -COMPONENTS:]
write_whole(target, (features @ strongest).numpy().tofile)
