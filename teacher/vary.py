"""Rewords each text: a masked language model fills in some of its words anew. Usage: vary.py BASE TEXTS VARIED"""

import json
import re
import sys
from pathlib import Path

import torch
import transformers
from network import DEVICE, batches_by_length, encode, half_precision, pad, read_lines, write_whole

BATCH_SIZE, ROUNDS, CANDIDATES, TEMPERATURE = 512, 6, 60, 1.2
# The share of a text's words that is hidden in each round. A few at a time keeps the sentence whole.
LEAST, MOST = 0.08, 0.3

base, source, target = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
torch.manual_seed(1)
tokeniser = transformers.AutoTokenizer.from_pretrained(base)
model = transformers.AutoModelForMaskedLM.from_pretrained(base).to(DEVICE).eval().requires_grad_(False)
pieces = [tokeniser.decode([piece]) for piece in range(model.config.vocab_size)]
starts_word, goes_on = (
    torch.tensor([bool(re.fullmatch(pattern, piece)) for piece in pieces], device=DEVICE)
    for pattern in (r" [A-Za-z]+", r"['A-Za-z].*")
)


def vary(ids, mask):
    # Only words of one piece change, so that emoji, hashtags and contractions stay whole.
    free = starts_word[ids] & ~goes_on[ids.roll(-1, 1)]
    share = LEAST + (MOST - LEAST) * torch.rand(len(ids), 1, device=DEVICE)
    for _ in range(ROUNDS):
        hidden = free & (torch.rand(ids.shape, device=DEVICE) < share)
        with half_precision():
            states = model.base_model(ids.masked_fill(hidden, tokeniser.mask_token_id), mask).last_hidden_state
            best = model.lm_head(states[hidden]).masked_fill(~starts_word, -torch.inf).topk(CANDIDATES)
        drawn = (best.values.float() / TEMPERATURE).softmax(1).multinomial(1)
        ids[hidden] = best.indices.gather(1, drawn).squeeze(1)
    return tokeniser.batch_decode(ids.tolist(), skip_special_tokens=True)


originals = encode(tokeniser, [line["text"] for line in read_lines(source)])
lines = [""] * len(originals)
for rows in batches_by_length(originals, BATCH_SIZE):
    for at, text in zip(rows, vary(*pad(tokeniser, [originals[at] for at in rows]))):
        lines[at] = json.dumps({"text": text.strip()}) + "\n"
write_whole(target, lambda path: path.write_text("".join(lines), encoding="utf-8"))
