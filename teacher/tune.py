"""Tunes the teacher on the lessons in a work folder. Run again, it resumes. Usage: tune.py FOLDER"""

import math
import random
import sys
import time
from pathlib import Path

import torch
from network import DEVICE, Teacher, batches_by_length, encode, pad, read_lines, read_plan, write_whole
from torch.nn import functional

SECONDS_BETWEEN_CHECKPOINTS, STEPS_BETWEEN_REPORTS = 600, 200

folder = Path(sys.argv[1])
plan = read_plan(folder)
lessons = read_lines(folder / "lessons.jsonl")
torch.manual_seed(plan["seed"])
shuffle = random.Random(plan["seed"]).shuffle
shuffle(lessons)

teacher = Teacher(plan).to(DEVICE).train()
if plan["frozenLayers"]:
    for frozen in [teacher.encoder.embeddings, *teacher.encoder.encoder.layer[: plan["frozenLayers"]]]:
        frozen.requires_grad_(False)
ids = encode(teacher.tokeniser, [lesson["text"] for lesson in lessons])
batches = batches_by_length(ids, plan["batchSize"])
shuffle(batches)
vad_weights = torch.tensor(plan["vadWeights"], device=DEVICE)


def marks_of(head):
    """Every lesson's targets, NaN where unknown, and its factor in the loss."""
    name, unknown = head["name"], [None] * len(head["labels"])
    targets = [[math.nan if value is None else value for value in row["targets"].get(name, unknown)] for row in lessons]
    emphasis = [row.get("emphasis", {}).get(name, 1) for row in lessons]
    return [torch.tensor(values, dtype=torch.float, device=DEVICE) for values in (targets, emphasis)]


def head_loss(head, logits, targets, emphasis):
    known, targets = ~targets.isnan(), targets.nan_to_num()
    if head["kind"] == "regression":
        errors = (logits - targets) ** 2 * vad_weights
    elif head["kind"] == "multi-label":
        errors = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    else:
        errors = -targets * logits.log_softmax(1)
    return ((errors * known).sum(1) * emphasis).mean()


marks = [marks_of(head) for head in teacher.heads]
# Starting at the means spares the first hundred steps, which would learn nothing but how common each label is.
means = [(head, targets.nanmean(0)) for head, (targets, _) in zip(teacher.heads, marks)]
teacher.output.bias.data = torch.cat([mean if head["kind"] == "regression" else mean.logit(1e-3) for head, mean in means])
torch.nn.init.zeros_(teacher.output.weight)

optimiser = torch.optim.AdamW(
    [
        {"params": teacher.encoder.parameters(), "lr": plan["learningRate"]},
        {"params": teacher.output.parameters(), "lr": plan["headLearningRate"]},
    ],
    betas=(0.9, 0.98),
    eps=1e-6,
    fused=True,
)
schedule = torch.optim.lr_scheduler.LambdaLR(
    optimiser, lambda step: min((step + 1) / (0.06 * len(batches)), 1 - step / len(batches))
)
parts = {"teacher": teacher, "optimiser": optimiser, "schedule": schedule}
checkpoint = folder / "tuning.pt"
if checkpoint.exists():
    for name, state in torch.load(checkpoint, map_location=DEVICE).items():
        parts[name].load_state_dict(state)

total, saved_at = 0, time.monotonic()
for step in range(schedule.last_epoch, len(batches)):
    rows = torch.tensor(batches[step], device=DEVICE)
    logits = teacher(*pad(teacher.tokeniser, [ids[at] for at in batches[step]]))
    loss = sum(
        head_loss(head, values, targets[rows], emphasis[rows])
        for head, values, (targets, emphasis) in zip(teacher.heads, logits, marks)
    )
    loss.backward()
    torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1, foreach=True)
    optimiser.step()
    schedule.step()
    optimiser.zero_grad()
    total += loss.detach()
    if (step + 1) % STEPS_BETWEEN_REPORTS == 0:
        print(f"Teacher, step {step + 1} of {len(batches)}: loss {total / STEPS_BETWEEN_REPORTS:.3f}", file=sys.stderr)
        total = 0
    if time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
        write_whole(checkpoint, lambda path: torch.save({name: part.state_dict() for name, part in parts.items()}, path))
        saved_at = time.monotonic()

write_whole(folder / "teacher.pt", lambda path: torch.save(teacher.state_dict(), path))
checkpoint.unlink(missing_ok=True)
