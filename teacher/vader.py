"""Prints VADER's compound score of each text, as a JSON array. Usage: vader.py TEXTS.json"""

import json
import sys
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

analyser = SentimentIntensityAnalyzer()
texts = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
print(json.dumps([analyser.polarity_scores(text)["compound"] for text in texts]))
