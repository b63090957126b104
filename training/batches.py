"""Turns the lessons that write-lessons.ts wrote into batches."""

import json
import math
import random
from pathlib import Path
from typing import Any, NamedTuple

import torch
from network import Block
from torch import Tensor

BATCH_TOKENS = 1300
# Attention costs the square of a block's size, so short replies share a block only up to here.
BLOCK_TOKENS = 150
MOST_SOURCE_TOKENS = 2600
# Sources that are this many times as long as their replies are read with no gradient, in half the time.
LONG_SOURCES = 2.5
SENTENCES_IN_VIEW = 2  # agrees with src/core/ports.ts
UNKNOWN = -1
HIDDEN = -1e9

Lesson = dict[str, Any]


class Sentence(NamedTuple):
    """A sentence's tokens in its block, and its labels."""

    block: int
    start: int
    end: int
    labels: dict[str, Any]


class Query(NamedTuple):
    """A question beside some sources or an answer: its sentences, and a label for each finding."""

    sentences: list[Sentence]
    findings: list[int]


class Batch(NamedTuple):
    windows: list[Block]
    replies: list[Block]
    sentences: list[Sentence]
    queries: list[Query]
    # For each lesson, the line that each of its sources' tokens stands in.
    lines: list[Tensor]
    has_long_sources: bool


def source_tokens(lesson: Lesson) -> int:
    return sum(len(window["ids"]) for window in lesson["windows"])


def reply_tokens(reply: dict[str, Any]) -> int:
    return sum(len(part["ids"]) for part in (reply["question"], *reply["sentences"]))


def tokens_of(lesson: Lesson) -> int:
    return source_tokens(lesson) + sum(map(reply_tokens, lesson["replies"]))


def has_long_sources(lesson: Lesson) -> bool:
    return source_tokens(lesson) > LONG_SOURCES * sum(map(reply_tokens, lesson["replies"]))


def window_block(ids: list[int], lesson: int) -> Block:
    return Block(torch.tensor(ids), torch.zeros(len(ids)).long(), torch.arange(len(ids)), torch.zeros(1, 1), lesson)


def reply_block(replies: list[dict[str, Any]], lesson: int, number: int) -> tuple[Block, list[list[Sentence]]]:
    """A sentence sees itself, its question and the sentences that it comes after, and never another variant."""
    size = sum(map(reply_tokens, replies))
    hidden = torch.full((size, size), HIDDEN)
    ids: list[int] = []
    hints: list[int] = []
    positions: list[int] = []
    sentences: list[list[Sentence]] = [[] for _ in replies]

    def add(part: dict[str, Any], before: list[slice]) -> slice:
        own = slice(len(ids), len(ids) + len(part["ids"]))
        first = positions[before[-1].stop - 1] + 1 if before else 0
        ids.extend(part["ids"])
        hints.extend(part["hints"])
        positions.extend(range(first, first + len(part["ids"])))
        for seen in (*before, own):
            hidden[own, seen] = 0
        return own

    for reply, own_sentences in zip(replies, sentences, strict=True):
        question = add(reply["question"], [])
        chains: list[list[slice]] = []
        for labels in reply["sentences"]:
            chain = chains[labels["after"]] if labels["after"] != UNKNOWN else []
            own = add(labels, [question, *chain])
            chains.append([*chain, own][-SENTENCES_IN_VIEW:])
            own_sentences.append(Sentence(number, own.start, own.stop, labels))
    return Block(torch.tensor(ids), torch.tensor(hints), torch.tensor(positions), hidden, lesson), sentences


def unseen_by(replies: list[dict[str, Any]], lesson: Lesson) -> Tensor | None:
    """Hides from each query the windows that are out of its view."""
    if not any(reply.get("unseen") for reply in replies):
        return None
    window_of = torch.tensor([number for number, window in enumerate(lesson["windows"]) for _ in window["ids"]])
    rows = (torch.isin(window_of, torch.tensor(reply.get("unseen", []))) * HIDDEN for reply in replies)
    return torch.cat([row.expand(reply_tokens(reply), -1) for row, reply in zip(rows, replies, strict=True)]).bfloat16()


def packed(items: list[Any], sizes: list[int], limit: int) -> list[list[Any]]:
    """Groups in order. An item joins a group while at least half of it fits."""
    groups: list[list[Any]] = []
    used = limit
    for item, size in zip(items, sizes, strict=True):
        if used + size / 2 > limit:
            groups.append([])
            used = 0
        groups[-1].append(item)
        used += size
    return groups


def batch_of(lessons: list[Lesson]) -> Batch:
    batch = Batch([], [], [], [], [], has_long_sources(lessons[0]))
    for index, lesson in enumerate(lessons):
        batch.windows.extend(window_block(window["ids"], index) for window in lesson["windows"])
        batch.lines.append(torch.tensor([line for window in lesson["windows"] for line in window["lines"]]))
        for replies in packed(lesson["replies"], list(map(reply_tokens, lesson["replies"])), BLOCK_TOKENS):
            block, sentences = reply_block(replies, index, len(batch.replies))
            batch.replies.append(block._replace(unseen=unseen_by(replies, lesson)))
            for reply, own in zip(replies, sentences, strict=True):
                if "findings" in reply:
                    batch.queries.append(Query(own, reply["findings"]))
                else:
                    batch.sentences.extend(own)
    return batch


def read_lessons(path: Path) -> list[Lesson]:
    lessons = (json.loads(line) for line in path.read_text().splitlines())
    return [lesson for lesson in lessons if source_tokens(lesson) <= MOST_SOURCE_TOKENS]


def schedule(folder: Path, passes: dict[str, float], done: dict[str, float], seed: int) -> list[list[Lesson]]:
    """The lessons of each batch of a round. A family goes on where the `done` passes of earlier rounds left off."""
    chosen: list[tuple[float, Lesson]] = []
    for family, count in passes.items():
        lessons = read_lessons(folder / f"{family}.jsonl")
        first, last = (round(len(lessons) * share) for share in (done.get(family, 0), done.get(family, 0) + count))
        order = [
            lesson
            for turn in range(math.ceil(last / len(lessons)))
            for lesson in random.Random(turn).sample(lessons, len(lessons))
        ][first:last]
        chance = random.Random(f"{family} {seed}")
        chosen += [((place + chance.random()) / len(order), lesson) for place, lesson in enumerate(order)]
    chosen.sort(key=lambda pair: pair[0])
    groups = []
    for is_long in (False, True):
        alike = [pair for pair in chosen if has_long_sources(pair[1]) == is_long]
        groups += packed(alike, [tokens_of(lesson) for _, lesson in alike], BATCH_TOKENS * (1 + 2 * is_long))
    return [[lesson for _, lesson in group] for group in sorted(groups, key=lambda group: group[0][0])]
