"""Times VADER, from text to its four scores. Usage: vader.py TEXTS.json CORES SECONDS"""

import json
import sys
from multiprocessing import Pool

from timing import measure
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer


def time_share(texts, seconds):
    analyser = SentimentIntensityAnalyzer()
    chunks = (texts[start : start + 100] for start in range(0, len(texts), 100))
    return measure(lambda chunk: len([analyser.polarity_scores(text) for text in chunk]), chunks, seconds)


if __name__ == "__main__":
    path, cores, seconds = sys.argv[1], int(sys.argv[2]), float(sys.argv[3])
    with open(path, encoding="utf-8") as file:
        texts = json.load(file)
    with Pool(cores) as pool:
        shares = pool.starmap(time_share, [(texts[core::cores], seconds) for core in range(cores)])
    totals = {name: sum(share[name] for share in shares) for name in shares[0]}
    print(json.dumps({**totals, "cpuMicrosecondsPerPost": totals["cpuMicrosecondsPerPost"] / cores}))
