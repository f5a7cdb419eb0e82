"""Tunes the teacher on the lessons in a work folder. Run again, it resumes. Usage: tune.py FOLDER"""

import json
import math
import random
import sys
from pathlib import Path

import torch
from network import DEVICE, Teacher, batches_by_length, read_lines
from torch.nn import functional

STEPS_BETWEEN_CHECKPOINTS = 200

folder = Path(sys.argv[1])
plan = json.loads((folder / "plan.json").read_text())
lessons = read_lines(folder / "lessons.jsonl")
torch.manual_seed(plan["seed"])
shuffle = random.Random(plan["seed"]).shuffle
shuffle(lessons)

teacher = Teacher(plan["base"], plan["heads"]).to(DEVICE).train()
torch.nn.init.zeros_(teacher.output.weight)
for frozen in [teacher.encoder.embeddings, *teacher.encoder.encoder.layer[: plan["frozenLayers"]]]:
    frozen.requires_grad_(False)
ids = teacher.encode([lesson["text"] for lesson in lessons])
batches = batches_by_length([len(row) for row in ids], plan["batchSize"])
shuffle(batches)


def targets_of(head, rows):
    unknown = [None] * len(head["labels"])
    values = [[math.nan if value is None else value for value in row["targets"].get(head["name"], unknown)] for row in rows]
    return torch.tensor(values, dtype=torch.float, device=DEVICE)


def head_loss(head, logits, rows):
    targets = targets_of(head, rows)
    known, targets = ~targets.isnan(), targets.nan_to_num()
    if head["kind"] == "regression":
        errors = (logits - targets) ** 2 * torch.tensor(plan["vadWeights"], device=DEVICE)
    elif head["kind"] == "multi-label":
        errors = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    else:
        errors = -targets * logits.log_softmax(1)
    emphasis = torch.tensor([row.get("emphasis", {}).get(head["name"], 1) for row in rows], device=DEVICE)
    return ((errors * known).sum(1) * emphasis).mean()


def start_at_the_means():
    """Spares the first hundred steps, which would learn nothing but how common each label is."""
    means = [(head, targets_of(head, lessons).nanmean(0)) for head in plan["heads"]]
    teacher.output.bias.data = torch.cat([mean if head["kind"] == "regression" else mean.logit(1e-3) for head, mean in means])


start_at_the_means()
optimiser = torch.optim.AdamW(
    [
        {"params": [each for each in teacher.encoder.parameters() if each.requires_grad], "lr": plan["learningRate"]},
        {"params": teacher.output.parameters(), "lr": plan["headLearningRate"]},
    ],
    betas=(0.9, 0.98),
    fused=True,
)
schedule = torch.optim.lr_scheduler.LambdaLR(
    optimiser, lambda step: min((step + 1) / (0.05 * len(batches)), 1 - step / len(batches))
)
parts = {"teacher": teacher, "optimiser": optimiser, "schedule": schedule}
checkpoint = folder / "tuning.pt"
if checkpoint.exists():
    for name, state in torch.load(checkpoint, map_location=DEVICE).items():
        parts[name].load_state_dict(state)

losses = []
for step in range(schedule.last_epoch, len(batches)):
    rows = [lessons[at] for at in batches[step]]
    logits = teacher([ids[at] for at in batches[step]])
    loss = sum(head_loss(head, values, rows) for head, values in zip(plan["heads"], logits))
    loss.backward()
    torch.nn.utils.clip_grad_norm_(teacher.parameters(), 5, foreach=True)
    optimiser.step()
    schedule.step()
    optimiser.zero_grad()
    losses.append(loss.item())
    if (step + 1) % 50 == 0:
        print(f"Teacher, step {step + 1} of {len(batches)}: loss {sum(losses[-50:]) / len(losses[-50:]):.3f}", file=sys.stderr)
    if (step + 1) % STEPS_BETWEEN_CHECKPOINTS == 0:
        torch.save({name: part.state_dict() for name, part in parts.items()}, folder / "partial.pt")
        (folder / "partial.pt").replace(checkpoint)

torch.save(teacher.state_dict(), folder / "partial.pt")
(folder / "partial.pt").replace(folder / "teacher.pt")
checkpoint.unlink(missing_ok=True)
