"""Times a RoBERTa-base classifier, from text to probabilities. Usage: roberta.py TEXTS.json CORES SECONDS"""

import copy
import json
import sys

import transformers
from timing import fastest, measure
from torch_setup import at_precision, use_cores

# Emotion classifiers are this network with other weights, which take the same time.
NAME = "FacebookAI/roberta-base"
LABELS, MAX_TOKENS, BATCH, SORTED_TOGETHER = 7, 128, 32, 512

path, cores, seconds = sys.argv[1], int(sys.argv[2]), float(sys.argv[3])
use_cores(cores)
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
with open(path, encoding="utf-8") as file:
    texts = json.load(file)
tokeniser = transformers.AutoTokenizer.from_pretrained(NAME)
exact = transformers.AutoModelForSequenceClassification.from_pretrained(NAME, num_labels=LABELS).eval()


def classify(model, chunk):
    ids = sorted(tokeniser(chunk, truncation=True, max_length=MAX_TOKENS)["input_ids"], key=len)
    for start in range(0, len(ids), BATCH):
        batch = tokeniser.pad({"input_ids": ids[start : start + BATCH]}, return_tensors="pt")
        model(**batch).logits.float().sigmoid().tolist()
    return len(chunk)


def warmed_up(precision):
    model = at_precision(copy.deepcopy(exact), precision)
    classify(model, texts[:1])
    return model


def trial(precision):
    model = warmed_up(precision)
    # Where the processor lacks a precision, a whole batch of it can take minutes.
    probe = measure(lambda chunk: classify(model, chunk), [texts[:2]], 0)
    if probe["postsPerSecond"] < 1:
        return probe
    # The same batch each time, and the better of two: the first meets its shapes for the first time.
    runs = [measure(lambda chunk: classify(model, chunk), [texts[:BATCH]], 0) for _ in range(2)]
    return max(runs, key=lambda run: run["postsPerSecond"])


precision = fastest(["fp32", "bf16", "int8"], trial)
best = warmed_up(precision)
chunks = (texts[start : start + SORTED_TOGETHER] for start in range(0, len(texts), SORTED_TOGETHER))
print(json.dumps({**measure(lambda chunk: classify(best, chunk), chunks, seconds), "precision": precision}))
