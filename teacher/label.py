"""Writes the members' mean answer to each text, as rows of float32. Run again, it resumes. Usage: label.py FOLDER TEXTS LABELS"""

import sys
from pathlib import Path

import torch
from network import DEVICE, batches_by_length, encode, pad, read_lines, read_plan, tuned_member

SORTED_TOGETHER, BATCH_SIZE = (32_768, 512) if DEVICE == "cuda" else (1024, 32)
ACTIVATIONS = {"regression": torch.clone, "multi-label": torch.sigmoid, "single-label": lambda logits: logits.softmax(1)}

folder, source, target = map(Path, sys.argv[1:])
texts = [line["text"] for line in read_lines(source)]
members = [tuned_member(folder, member) for member in range(read_plan(folder)["members"])]
tokeniser, width = members[0].tokeniser, sum(members[0].sizes)


def answers_of(member, batch):
    return torch.cat([ACTIVATIONS[head["kind"]](logits) for head, logits in zip(member.heads, member(*batch))], 1)


def label(chunk):
    ids = encode(tokeniser, chunk)
    answers = torch.empty(len(chunk), width, device=DEVICE)
    for rows in batches_by_length(ids, BATCH_SIZE):
        batch = pad(tokeniser, [ids[at] for at in rows])
        answers[rows] = sum(answers_of(member, batch) for member in members) / len(members)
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
