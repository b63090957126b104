"""What a batch's labels ask of the network. Tokens are pooled as in src/models/encoders/entailer.ts."""

from typing import NamedTuple

import torch
from batches import UNKNOWN, Batch
from network import Network
from torch import Tensor
from torch.nn import functional

# Support or none is what counts. Which words are at fault, the kind of fault and the role count for less.
WORD_WEIGHT = 0.15
KIND_WEIGHT = 0.2
ROLE_WEIGHT = 0.5
SMOOTHING = 0.01
# A batch of about this many sentences has full weight, so that one of few sentences does not count for as much.
USUAL_SENTENCES = 40


class Outcome(NamedTuple):
    loss: Tensor
    # The log odds of support of each sentence that has such a label, and the label.
    odds: list[tuple[float, int]]


def binary(logits: Tensor, labels: Tensor) -> Tensor:
    """For each logit; 0 where its label is unknown."""
    targets = labels.clamp(0) * (1 - 2 * SMOOTHING) + SMOOTHING
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none") * (labels != UNKNOWN)


def word_loss(faults: Tensor, labels: Tensor) -> Tensor:
    """The words at fault count together as much as one sound word, however many they are."""
    at_fault = labels == 1
    found = (functional.softplus(-faults) * at_fault).sum(1) / at_fault.sum(1).clamp(1)
    return (3 * found + (functional.softplus(faults) * (labels == 0)).sum(1)).sum()


def backing_loss(network: Network, batch: Batch, attention: list[list[Tensor]]) -> Tensor:
    """Finds the heads that look at a sentence's backing line. It changes nothing else in the network."""
    weights = network.trained["backing"].flatten().softmax(0)
    loss = torch.zeros(())
    for block, start, end, labels in [one for one in batch.sentences if one.labels["backing"] != UNKNOWN][::5]:
        lines = batch.lines[batch.replies[block].lesson]
        looks = weights @ torch.cat([layer[:, start:end].sum(1) for layer in attention[block]]).float()
        loss = loss - (looks[lines == labels["backing"]].sum() / looks[lines != UNKNOWN].sum()).clamp(1e-6).log()
    return loss


def outcome_of(network: Network, batch: Batch) -> Outcome:
    with torch.set_grad_enabled(torch.is_grad_enabled() and not batch.has_long_sources):
        memories = network.remember(batch.windows)
    outputs, attention = network(batch.replies, memories)

    firsts = torch.tensor([0] + [len(block.ids) for block in batch.replies]).cumsum(0)
    starts = torch.tensor([firsts[one.block] + one.start for one in batch.sentences])
    lengths = torch.tensor([one.end - one.start for one in batch.sentences])
    steps = torch.arange(int(lengths.max()))
    inside = steps < lengths[:, None]
    tokens = outputs[(starts[:, None] + steps) * inside]
    faults = tokens[..., 0].masked_fill(~inside, -1e4)
    odds = -faults.logsumexp(1)
    kinds = (faults.detach().softmax(1) * tokens[..., 1]).sum(1)
    roles = (tokens[..., 2:] * inside[..., None]).sum(1) / lengths[:, None]

    supported, contradicted, role = (
        torch.tensor([one.labels[name] for one in batch.sentences]) for name in ("supported", "contradicted", "role")
    )
    words = torch.tensor(
        [one.labels["faults"] + [UNKNOWN] * (len(steps) - one.end + one.start) for one in batch.sentences]
    )
    role_loss = functional.cross_entropy(roles, role, ignore_index=UNKNOWN, reduction="sum", label_smoothing=SMOOTHING)
    loss = (
        binary(odds, supported).sum()
        + WORD_WEIGHT * word_loss(faults, words)
        + KIND_WEIGHT * binary(kinds, contradicted).sum()
        + ROLE_WEIGHT * role_loss
        + backing_loss(network, batch, attention) / 10
    )
    labelled = [pair for pair in zip(odds.tolist(), supported.tolist(), strict=True) if pair[1] != UNKNOWN]
    return Outcome(loss / USUAL_SENTENCES, labelled)
