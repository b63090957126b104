"""Train one checker's adapters and heads. An interrupted run goes on from its last checkpoint.

python training/train.py NAME EXAMPLES.jsonl OUTPUT_FOLDER
"""

import sys
import time
from pathlib import Path

import torch
from batches import ALLOWED, UNKNOWN, Batch, schedule
from huggingface_hub import hf_hub_download
from network import ROLES, Network, Outputs, recipe_of
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

WARM_UP = 0.05
CHECKPOINT_STEPS = 50
# Support or none is what counts. Which kind of fault it is, and which words, count for less.
KIND_WEIGHT = 0.3
FAULT_WEIGHT = 0.5
SMOOTHING = 0.02


def claim_loss(outputs: Outputs, batch: Batch) -> tuple[Tensor, Tensor]:
    allowed = torch.tensor([ALLOWED[label] for label in batch.labels])
    supported = allowed[:, 0].float()
    against = outputs.verdicts[:, 1:]
    odds = outputs.verdicts[:, 0] - against.logsumexp(-1)
    loss = functional.binary_cross_entropy_with_logits(odds, supported * (1 - 2 * SMOOTHING) + SMOOTHING)
    has_kind = allowed[:, 1] != allowed[:, 2]
    kinds = functional.cross_entropy(against, allowed[:, 2].long(), reduction="none")
    known = batch.faults != UNKNOWN
    words = functional.binary_cross_entropy_with_logits(
        outputs.faults, batch.faults.clamp(0), reduction="none", pos_weight=torch.tensor(3.0)
    )
    loss = loss + KIND_WEIGHT * (kinds * has_kind).mean() + FAULT_WEIGHT * (words * known).sum() / known.sum().clamp(1)
    return loss, (odds > 0) == allowed[:, 0]


def role_loss(outputs: Outputs, batch: Batch) -> tuple[Tensor, Tensor]:
    roles = torch.tensor([ROLES.index(label) for label in batch.labels])
    return functional.cross_entropy(outputs.roles, roles, label_smoothing=SMOOTHING), outputs.roles.argmax(-1) == roles


def train(network: Network, batches: list[Batch], learning_rate: float, checkpoint: Path) -> None:
    optimizer = torch.optim.AdamW(network.trained.values(), betas=(0.9, 0.98), fused=True)
    first = 0
    if checkpoint.exists():
        first, trained, state = torch.load(checkpoint)
        network.take(trained)
        optimizer.load_state_dict(state)
    print(f"{len(batches)} batches, {sum(batch.tokens.numel() for batch in batches)} tokens", flush=True)
    began = time.time()
    hits: dict[str, list[bool]] = {"claims": [], "roles": []}
    for step, batch in enumerate(batches[first:], first + 1):
        progress = step / (len(batches) + 1)
        optimizer.param_groups[0]["lr"] = learning_rate * min(progress / WARM_UP, 1 - progress)
        task = "roles" if batch.labels[0] in ROLES else "claims"
        loss, right = (role_loss if task == "roles" else claim_loss)(network(batch.tokens, batch.mask), batch)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.trained.values(), 1)
        optimizer.step()
        hits[task] += right.tolist()
        if step % CHECKPOINT_STEPS == 0:
            torch.save((step, network.trained, optimizer.state_dict()), checkpoint)
            shares = ", ".join(f"{key} {sum(some) / max(len(some), 1):.3f}" for key, some in hits.items())
            print(f"step {step}, {time.time() - began:.0f} s; right before each update: {shares}", flush=True)
            hits = {"claims": [], "roles": []}


def main(name: str, examples: Path, folder: Path) -> None:
    recipe = recipe_of(name)
    torch.manual_seed(1)
    network = Network(recipe, torch.bfloat16)
    tokenizer = Tokenizer.from_file(hf_hub_download(recipe["repo"], "tokenizer.json", revision=recipe["revision"]))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    for number, plan in enumerate(recipe["rounds"], 1):
        result, checkpoint = (folder / f"{name}-{number}.{kind}" for kind in ("safetensors", "checkpoint"))
        if not result.exists():
            print(f"{name}, round {number}")
            train(network, schedule(examples, tokenizer, plan["passes"], number), plan["learning_rate"], checkpoint)
            save_file({key: values.detach().half() for key, values in network.trained.items()}, result)
            checkpoint.unlink(missing_ok=True)
        network.take(load_file(result))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
