"""Times the entailment model in PyTorch, on each sentence against each passage.

Usage: pytorch_entailment.py MODEL_FOLDER ROWS.jsonl, where a row has `sentences` and `contexts`. Prints the seconds.
"""

import json
import os
import sys
import time
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = sys.argv[1]

torch.set_num_threads(os.cpu_count() or 1)
tokenizer = AutoTokenizer.from_pretrained(MODEL)
model = AutoModelForSequenceClassification.from_pretrained(MODEL).float().eval()


def check(sentences: list[str], contexts: list[str]) -> None:
    """One batch for each passage, so that there is little padding."""
    for passage in contexts if sentences else []:
        batch = tokenizer([passage] * len(sentences), sentences, padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            model(**batch)


check(["Warm up."], ["Warm up."])
rows = [json.loads(line) for line in Path(sys.argv[2]).read_text(encoding="utf-8").splitlines()]
began = time.perf_counter()
for row in rows:
    check(row["sentences"], row["contexts"])
print(time.perf_counter() - began)
