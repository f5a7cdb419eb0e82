"""Adds the teacher's soft labels to texts, as JSON Lines. Run again, it resumes. Usage: label.py FOLDER TEXTS LABELS"""

import json
import sys
from pathlib import Path

import torch
from network import batches_by_length, read_lines, tuned_teacher

SORTED_TOGETHER, BATCH_SIZE = 1024, 32
ACTIVATIONS = {"regression": torch.clone, "multi-label": torch.sigmoid, "single-label": lambda logits: logits.softmax(1)}

folder, source, target = map(Path, sys.argv[1:])
texts = [line["text"] for line in read_lines(source)]
partial = target.with_suffix(".partial")
with partial.open("a+b") as file:
    file.seek(0)
    written = file.read()
    # An interrupted run may have left half a line.
    file.truncate(written.rfind(b"\n") + 1)
done = written.count(b"\n")

teacher = tuned_teacher(folder)


def label(chunk):
    ids = teacher.encode(chunk)
    lines = [{"text": text} for text in chunk]
    for batch in batches_by_length([len(row) for row in ids], BATCH_SIZE):
        for head, logits in zip(teacher.heads, teacher([ids[at] for at in batch])):
            for at, values in zip(batch, ACTIVATIONS[head["kind"]](logits).tolist()):
                lines[at][head["name"]] = {name: round(value, 4) for name, value in zip(head["labels"], values)}
    return lines


for start in range(done, len(texts), SORTED_TOGETHER):
    lines = label(texts[start : start + SORTED_TOGETHER])
    with partial.open("a", encoding="utf-8") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)
    print(f"Teacher, labelled {start + len(lines)} of {len(texts)}", file=sys.stderr)
partial.replace(target)
