"""Writes the teacher's answer to each text, as rows of float32. Run again, it resumes. Usage: label.py FOLDER TEXTS LABELS"""

import sys
from pathlib import Path

import torch
from network import DEVICE, batches_by_length, encode, pad, quickened, read_lines, tuned_teacher

SORTED_TOGETHER, BATCH_SIZE = (32_768, 512) if DEVICE == "cuda" else (2048, 32)
ACTIVATIONS = {"regression": torch.clone, "multi-label": torch.sigmoid, "single-label": lambda logits: logits.softmax(1)}

folder, source, target = map(Path, sys.argv[1:])
texts = [line["text"] for line in read_lines(source)]
teacher = quickened(tuned_teacher(folder))
tokeniser, width = teacher.tokeniser, sum(teacher.sizes)


def label(chunk):
    ids = encode(tokeniser, chunk)
    answers = torch.empty(len(chunk), width, device=DEVICE)
    for rows in batches_by_length(ids, BATCH_SIZE):
        logits = teacher(*pad(tokeniser, [ids[at] for at in rows]))
        answers[rows] = torch.cat([ACTIVATIONS[head["kind"]](each) for head, each in zip(teacher.heads, logits)], 1)
    return answers.cpu().numpy().tobytes()


partial = target.with_suffix(".partial")
with partial.open("ab") as file:
    # An interrupted run may have left half a row.
    done = file.tell() // (4 * width)
    file.truncate(done * 4 * width)
    for start in range(done, len(texts), SORTED_TOGETHER):
        file.write(label(texts[start : start + SORTED_TOGETHER]))
        print(f"Labelled {min(start + SORTED_TOGETHER, len(texts))} of {len(texts)}", file=sys.stderr)
partial.replace(target)
