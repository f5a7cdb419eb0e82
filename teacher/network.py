"""The teacher: a pretrained transformer, mean-pooled, with the heads that the lessons name."""

import html
import json
import re

import torch
import transformers

MAX_TOKENS = 64
LINK = re.compile(r"https?://\S+")
HANDLES = re.compile(r"(?:@\w+\s*)+")

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def read_lines(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def shorten(text):
    """Links and runs of handles cost many tokens and say nothing."""
    text = HANDLES.sub("@user ", LINK.sub("", html.unescape(text).replace("\\n", " ")))
    return " " + " ".join(text.split())


def batches_by_length(lengths, size):
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [order[start : start + size] for start in range(0, len(order), size)]


class Teacher(torch.nn.Module):
    def __init__(self, base, heads):
        super().__init__()
        self.heads = heads
        self.sizes = [len(head["labels"]) for head in heads]
        self.tokeniser = transformers.AutoTokenizer.from_pretrained(base)
        # It sees each row once or twice, so dropout would only cost time.
        self.encoder = transformers.AutoModel.from_pretrained(
            base, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.output = torch.nn.Linear(self.encoder.config.hidden_size, sum(self.sizes))

    def encode(self, texts):
        return self.tokeniser([shorten(text) for text in texts], truncation=True, max_length=MAX_TOKENS)["input_ids"]

    def pool(self, ids):
        batch = self.tokeniser.pad({"input_ids": ids}, return_tensors="pt").to(DEVICE)
        mask = batch["attention_mask"].unsqueeze(2)
        return (self.encoder(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)

    def forward(self, ids):
        """The logits of each head."""
        return self.output(self.pool(ids)).split(self.sizes, 1)


def tuned_teacher(folder):
    plan = json.loads((folder / "plan.json").read_text())
    teacher = Teacher(plan["base"], plan["heads"]).to(DEVICE).eval().requires_grad_(False)
    teacher.load_state_dict(torch.load(folder / "teacher.pt", map_location=DEVICE))
    return teacher
