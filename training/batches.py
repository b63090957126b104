"""Turns the examples that write-examples.ts wrote into batches of tokens."""

import json
import math
import random
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

import torch
from network import ROLES
from tokenizers import Tokenizer
from torch import Tensor

BATCH_TOKENS = 2700
MOST_IN_A_BATCH = 32
MOST_TWINS = 4
LONGEST = 340
UNKNOWN = -1.0
# Which of entailment, neutral and contradiction each label allows.
ALLOWED = {
    "supported": [True, False, False],
    "not_mentioned": [False, True, False],
    "contradicted": [False, False, True],
    "unsupported": [False, True, True],
}


class Encoded(NamedTuple):
    tokens: list[int]
    faults: list[float]
    label: str


class Batch(NamedTuple):
    tokens: Tensor
    mask: Tensor
    faults: Tensor
    labels: list[str]


def family(example: dict[str, Any]) -> str:
    """The name under which checkers.json says how often such an example is read."""
    if example["origin"].startswith("faithfulness"):
        return "public"
    claims = example["origin"] if example["origin"] in ("gaps", "short") else "claims"
    kind = "roles" if example["label"] in ROLES else claims
    return kind if example["language"] == "en" else f"foreign_{kind}"


def encode(example: dict[str, Any], tokenizer: Tokenizer) -> Encoded:
    premise, hypothesis = (unicodedata.normalize("NFKC", example[part]) for part in ("premise", "hypothesis"))
    pair = tokenizer.encode(premise, hypothesis)
    # Spans count UTF-16 units of the text as it was, so they hold only where neither makes a difference.
    spans = example.get("faults") if len(example["hypothesis"].encode("utf-16-le")) == 2 * len(hypothesis) else None
    faults = [
        float(any(span["start"] < end and start < span["end"] for span in spans))
        if spans is not None and part == 1
        else UNKNOWN
        for part, (start, end) in zip(pair.sequence_ids, pair.offsets, strict=True)
    ]
    return Encoded(pair.ids, faults, example["label"])


def width_of(examples: list[Encoded]) -> int:
    """A multiple of 8, since the CPU's kernels are compiled for each shape."""
    return math.ceil(max(len(example.tokens) for example in examples) / 8) * 8


def padded(examples: list[Encoded]) -> Batch:
    width = width_of(examples)
    return Batch(
        torch.tensor([one.tokens + [0] * (width - len(one.tokens)) for one in examples]),
        torch.tensor([[1] * len(one.tokens) + [0] * (width - len(one.tokens)) for one in examples]),
        torch.tensor([one.faults + [UNKNOWN] * (width - len(one.tokens)) for one in examples]),
        [one.label for one in examples],
    )


def grouped(units: list[list[Encoded]]) -> list[list[Encoded]]:
    """Units of like length together, none of them split."""
    groups: list[list[Encoded]] = [[]]
    for unit in sorted(units, key=width_of):
        if len(groups[-1]) >= min(MOST_IN_A_BATCH, BATCH_TOKENS // width_of(unit)):
            groups.append([])
        groups[-1] += unit
    return groups


def schedule(path: Path, tokenizer: Tokenizer, passes: dict[str, float], seed: int) -> list[Batch]:
    """Every batch of a round of training, in order. A fraction of a pass is a random share of the examples.

    A true claim and its false variants share a batch, so that all they have in common cancels out of the gradient.
    """
    chance = random.Random(seed)
    twins: dict[tuple[str, str], list[Encoded]] = {}
    for line in filter(None, path.read_text().split("\n")):
        example = json.loads(line)
        encoded = encode(example, tokenizer)
        if len(encoded.tokens) <= LONGEST:
            twins.setdefault((family(example), example.get("twins", line)), []).append(encoded)
    groups = []
    for done in range(math.ceil(max(passes.values()))):
        units = [
            unit[first : first + MOST_TWINS]
            for (name, _), unit in twins.items()
            for first in range(0, len(unit), MOST_TWINS)
            if chance.random() < passes.get(name, 0) - done
        ]
        chance.shuffle(units)
        groups += grouped([unit for unit in units if unit[0].label in ROLES])
        groups += grouped([unit for unit in units if unit[0].label not in ROLES])
    chance.shuffle(groups)
    return [padded(group) for group in groups if group]
