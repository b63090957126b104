"""Train the rounds of a checker's recipe that its weights lack. An interrupted round goes on from its last checkpoint.

python training/train.py NAME FOLDER_OF_LESSONS WEIGHTS.safetensors
"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import torch
from batches import Lesson, batch_of, schedule, tokens_of
from losses import outcome_of
from network import Network, recipe_of
from safetensors import safe_open
from safetensors.torch import load_file, save_file

WARM_UP_STEPS = 20
CHECKPOINT_STEPS = 25
# These are few numbers that must move far, so they learn this many times as fast as the adapters.
FASTER = {"hints": 8, "backing": 40}


def auroc(pairs: list[tuple[float, int]]) -> float:
    good, bad = (torch.tensor([odds for odds, label in pairs if label == wanted]) for wanted in (1, 0))
    return float((good[:, None] > bad[None]).float().mean())


def train(network: Network, batches: list[list[Lesson]], rates: list[float], checkpoint: Path) -> None:
    """The learning rate goes in a straight line from the first of `rates` to the second."""
    learning = {name: values for name, values in network.trained.items() if values.requires_grad}
    groups: list[dict[str, Any]] = [{"params": [learning.pop(name)], "pace": pace} for name, pace in FASTER.items()]
    groups.append({"params": list(learning.values()), "pace": 1})
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0, fused=True)
    first = 0
    if checkpoint.exists():
        first, trained, state = torch.load(checkpoint)
        network.take(trained)
        optimizer.load_state_dict(state)
    print(f"{len(batches)} batches, {sum(tokens_of(one) for batch in batches for one in batch)} tokens", flush=True)
    began = time.time()
    seen: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
    for step, lessons in enumerate(batches[first:], first + 1):
        rate = (rates[0] + (rates[1] - rates[0]) * step / len(batches)) * min(step / WARM_UP_STEPS, 1)
        for group in optimizer.param_groups:
            group["lr"] = rate * group["pace"]
        outcome = outcome_of(network, batch_of(lessons))
        optimizer.zero_grad()
        outcome.loss.backward()
        torch.nn.utils.clip_grad_norm_(network.trained.values(), 2)
        optimizer.step()
        for name, pairs in outcome.odds.items():
            seen[name] += pairs
        if step % CHECKPOINT_STEPS == 0:
            torch.save((step, network.trained, optimizer.state_dict()), checkpoint)
            figures = ", ".join(f"{name} {auroc(pairs):.3f}" for name, pairs in seen.items())
            print(f"step {step}, {time.time() - began:.0f} s; AUROC before each update: {figures}", flush=True)
            seen.clear()


def rounds_in(weights: Path) -> int:
    return int(safe_open(weights, "pt").metadata()["rounds"]) if weights.exists() else 0


def main(name: str, lessons: Path, weights: Path) -> None:
    recipe = recipe_of(name)
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    network = Network(recipe, torch.bfloat16)
    done: Counter[str] = Counter()
    for number, plan in enumerate(recipe["rounds"], 1):
        if number > rounds_in(weights):
            if number > 1:
                network.take(load_file(weights))
            print(f"{name}, round {number}")
            checkpoint = lessons / f"{name}-{number}.checkpoint"
            train(network, schedule(lessons, plan["passes"], dict(done), number), plan["learning_rates"], checkpoint)
            halves = {key: values.detach().half() for key, values in network.trained.items()}
            save_file(halves, weights, {"rounds": str(number)})
            checkpoint.unlink(missing_ok=True)
        done.update(plan["passes"])


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
