"""The teacher: a pretrained transformer, mean-pooled, with the heads that the lessons name."""

import html
import json
import re
import warnings

import torch
import transformers

MAX_TOKENS = 80
LINK = re.compile(r"https?://\S+")
HANDLES = re.compile(r"(?:@\w+\s*)+")

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def half_precision():
    return torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


def read_lines(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_plan(folder):
    return json.loads((folder / "plan.json").read_text())


def write_whole(path, write):
    """A file that exists is finished, which is how the recipe resumes."""
    partial = path.with_suffix(".partial")
    write(partial)
    partial.replace(path)


def shorten(text):
    """Links and runs of handles cost many tokens and say nothing."""
    text = HANDLES.sub("@user ", LINK.sub("", html.unescape(text).replace("\\n", " ")))
    return " " + " ".join(text.split())


def encode(tokeniser, texts):
    return tokeniser([shorten(text) for text in texts], truncation=True, max_length=MAX_TOKENS)["input_ids"]


def pad(tokeniser, ids):
    """The ids as one tensor, and the mask of its real tokens."""
    longest, filler = max(map(len, ids)), tokeniser.pad_token_id
    padded = torch.tensor([row + [filler] * (longest - len(row)) for row in ids]).to(DEVICE)
    return padded, padded != filler


def batches_by_length(ids, size):
    order = sorted(range(len(ids)), key=lambda at: len(ids[at]))
    return [order[start : start + size] for start in range(0, len(order), size)]


class Teacher(torch.nn.Module):
    def __init__(self, plan):
        super().__init__()
        self.heads = plan["heads"]
        self.sizes = [len(head["labels"]) for head in self.heads]
        self.tokeniser = transformers.AutoTokenizer.from_pretrained(plan["base"])
        self.encoder = transformers.AutoModel.from_pretrained(
            plan["base"],
            add_pooling_layer=False,
            hidden_dropout_prob=plan["dropout"],
            attention_probs_dropout_prob=plan["dropout"],
        )
        self.output = torch.nn.Linear(self.encoder.config.hidden_size, sum(self.sizes))

    def pool(self, ids, mask):
        with half_precision():
            states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        return (states.float() * mask.unsqueeze(2)).sum(1) / mask.sum(1, keepdim=True)

    def forward(self, ids, mask):
        """The logits of each head."""
        return self.output(self.pool(ids, mask)).split(self.sizes, 1)


def quickened(teacher):
    """On a processor, int8 takes a third less time. Each layer's last product has outliers, and keeps its precision."""
    if DEVICE == "cpu":
        quantisation = torch.ao.quantization
        products = ("query", "key", "value", "attention.output.dense", "intermediate.dense")
        names = [name for name, _ in teacher.named_modules() if name.endswith(products)]
        with warnings.catch_warnings(action="ignore"):
            quantisation.quantize_dynamic(teacher, dict.fromkeys(names, quantisation.per_channel_dynamic_qconfig), inplace=True)
    return teacher


def tuned_teacher(folder):
    teacher = Teacher(read_plan(folder)).to(DEVICE).eval().requires_grad_(False)
    teacher.load_state_dict(torch.load(folder / "teacher.pt", map_location=DEVICE))
    return teacher
