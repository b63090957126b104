"""What a batch's labels ask of the network. Tokens are pooled as in src/models/encoders/entailer.ts."""

from typing import NamedTuple

import torch
from batches import UNKNOWN, Batch, Sentence
from network import FINDINGS, ROLES, Network
from torch import Tensor
from torch.nn import functional

# Support or none is what counts. Which words are at fault, the kind of fault and the role count for less.
WORD_WEIGHT = 0.15
KIND_WEIGHT = 0.2
ROLE_WEIGHT = 0.5
FINDING_WEIGHTS = {"suffices": 0.7, "helps": 0.3, "asks": 0.3, "addresses": 1.0}
SMOOTHING = 0.01
# A batch of about this many sentences has full weight, so that one of few sentences does not count for as much.
USUAL_SENTENCES = 40


class Outcome(NamedTuple):
    loss: Tensor
    # For support and for each finding: the log odds of all that has a label for it, and the label.
    odds: dict[str, list[tuple[float, int]]]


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


def labelled(odds: Tensor, labels: Tensor) -> list[tuple[float, int]]:
    return [pair for pair in zip(odds.tolist(), labels.tolist(), strict=True) if pair[1] != UNKNOWN]


def outputs_of(sentences: list[Sentence], batch: Batch, outputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The outputs as [sentences, tokens, outputs], which of those tokens are no padding, and each sentence's mean."""
    firsts = torch.tensor([0] + [len(block.ids) for block in batch.replies]).cumsum(0)
    starts = torch.tensor([firsts[one.block] + one.start for one in sentences])
    lengths = torch.tensor([one.end - one.start for one in sentences])
    steps = torch.arange(int(lengths.max()))
    inside = steps < lengths[:, None]
    tokens = outputs[(starts[:, None] + steps) * inside]
    return tokens, inside, (tokens * inside[..., None]).sum(1) / lengths[:, None]


def sentences_outcome(batch: Batch, outputs: Tensor) -> Outcome:
    tokens, inside, means = outputs_of(batch.sentences, batch, outputs)
    faults = tokens[..., 0].masked_fill(~inside, -1e4)
    odds = -faults.logsumexp(1)
    kinds = (faults.detach().softmax(1) * tokens[..., 1]).sum(1)
    supported, contradicted, role = (
        torch.tensor([one.labels[name] for one in batch.sentences]) for name in ("supported", "contradicted", "role")
    )
    words = torch.tensor(
        [one.labels["faults"] + [UNKNOWN] * (inside.shape[1] - one.end + one.start) for one in batch.sentences]
    )
    role_loss = functional.cross_entropy(
        means[:, ROLES], role, ignore_index=UNKNOWN, reduction="sum", label_smoothing=SMOOTHING
    )
    loss = (
        binary(odds, supported).sum()
        + WORD_WEIGHT * word_loss(faults, words)
        + KIND_WEIGHT * binary(kinds, contradicted).sum()
        + ROLE_WEIGHT * role_loss
    )
    return Outcome(loss, {"supported": labelled(odds, supported)})


def queries_outcome(batch: Batch, outputs: Tensor) -> Outcome:
    """A finding holds of a query if it holds of any of its sentences."""
    _, _, means = outputs_of([one for query in batch.queries for one in query.sentences], batch, outputs)
    by_query = means[:, FINDINGS].split([len(query.sentences) for query in batch.queries])
    odds = torch.stack([sentences.logsumexp(0) for sentences in by_query])
    labels = torch.tensor([query.findings for query in batch.queries])
    loss = binary(odds, labels).sum(0) @ torch.tensor(list(FINDING_WEIGHTS.values()))
    return Outcome(loss, {name: labelled(odds[:, at], labels[:, at]) for at, name in enumerate(FINDING_WEIGHTS)})


def outcome_of(network: Network, batch: Batch) -> Outcome:
    with torch.set_grad_enabled(torch.is_grad_enabled() and not batch.has_long_sources):
        memories = network.remember(batch.windows)
    outputs, attention = network(batch.replies, memories)
    parts = [sentences_outcome(batch, outputs)] if batch.sentences else []
    parts += [queries_outcome(batch, outputs)] if batch.queries else []
    loss = sum((part.loss for part in parts), backing_loss(network, batch, attention) / 10)
    return Outcome(loss / USUAL_SENTENCES, {name: pairs for part in parts for name, pairs in part.odds.items()})
