"""DeBERTa with low-rank adapters, written to train quickly on a CPU. It computes what the shipped graphs compute.

A source's window is read alone, and leaves keys and values in each layer. A reply attends to itself and to those. So
one reading of the sources serves every reply and every false variant, which is what makes training on a CPU feasible.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

# These agree with src/models/encoders/layout.ts.
REACH = 96  # tokens further apart than this are all equally far
HINTS = 12
# To begin with, a reply sees every token of the sources as if it stood this far back.
SOURCE_DISTANCE = 40
ZERO_DISTANCE_ROW = 256
HEAD_WIDTH = 64
SCALE = (3 * HEAD_WIDTH) ** -0.5
QUERY, KEY, VALUE = (f"attention.self.{part}_proj" for part in ("query", "key", "value"))
ADAPTED = (QUERY, KEY, VALUE, "attention.output.dense", "intermediate.dense", "output.dense")
# For each token: that it is at fault, that the sources contradict it, the three roles and the four findings.
ROLES, FINDINGS = slice(2, 5), slice(5, 9)
OUTPUTS = FINDINGS.stop
# Further outputs are a fixed random projection of the last layer, which no loss touches. Profiles learn from them.
FEATURES = 24
USUAL_FAULT_ODDS = -3.0


class Block(NamedTuple):
    """Tokens that attend to each other: a window, or some replies to the sources of one lesson."""

    ids: Tensor
    hints: Tensor
    positions: Tensor
    # [tokens, tokens]: 0 where the first sees the second, and very negative elsewhere.
    hidden: Tensor
    lesson: int
    # [tokens, the lesson's source tokens], likewise. Nothing, if all of them are in view.
    unseen: Tensor | None = None


class Memory(NamedTuple):
    """The keys and values of one lesson's sources in one layer, as [heads, tokens, head width]."""

    keys: Tensor
    values: Tensor


class Prepacked(torch.autograd.Function):
    """A frozen linear layer whose weights were laid out for the CPU's kernels once, for each direction."""

    @staticmethod
    def forward(context: Any, x: Tensor, weights: tuple[Tensor, Tensor], bias: Tensor) -> Tensor:
        context.transposed = weights[1]
        return torch.ops.mkldnn._linear_pointwise(x, weights[0], bias, "none", [], "")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        product = torch.ops.mkldnn._linear_pointwise(gradients[0], context.transposed, None, "none", [], "")
        return product, None, None


def prepacked(weight: Tensor) -> tuple[Tensor, Tensor]:
    forward, backward = (torch.ops.mkldnn._reorder_linear_weight(one, 512) for one in (weight, weight.T.contiguous()))
    return forward, backward


def projection(width: int) -> Tensor:
    return torch.randn(width, FEATURES, generator=torch.Generator().manual_seed(1)) * width**-0.5


def recipe_of(name: str) -> dict[str, Any]:
    return json.loads(Path(__file__).with_name("checkers.json").read_text())[name]


def layer_name(index: int) -> str:
    return f"deberta.encoder.layer.{index}"


def distance_rows(block: Block) -> Tensor:
    return (block.positions[:, None] - block.positions[None]).clamp(-REACH, REACH) + REACH


class Network(nn.Module):
    def __init__(self, recipe: dict[str, Any], dtype: torch.dtype) -> None:
        super().__init__()
        repo, revision = recipe["repo"], recipe["revision"]
        config = json.loads(Path(hf_hub_download(repo, "config.json", revision=revision)).read_text())
        stored = load_file(hf_hub_download(repo, "model.safetensors", revision=revision))
        self.layers, self.heads = config["num_hidden_layers"], config["num_attention_heads"]
        self.width, self.epsilon = config["hidden_size"], config["layer_norm_eps"]
        self.first_adapted = self.layers - recipe["adapted_layers"]
        self.base = {name: values.to(dtype) for name, values in stored.items()}
        self.dtype = dtype
        table = self.norm(self.base["deberta.encoder.rel_embeddings.weight"], "deberta.encoder.LayerNorm")
        table = table[ZERO_DISTANCE_ROW - REACH : ZERO_DISTANCE_ROW + REACH + 1]
        # Distances are projected by the publisher's weights alone, and so only once.
        self.distances = {
            name: self.by_head(functional.linear(table, self.base[f"{name}.weight"], self.base[f"{name}.bias"]))
            for name in (f"{layer_name(index)}.{part}" for index in range(self.layers) for part in (QUERY, KEY))
        }
        linear_layers = (f"{layer_name(index)}.{part}" for index in range(self.layers) for part in ADAPTED)
        self.packed = {name: prepacked(self.base[f"{name}.weight"]) for name in linear_layers}
        self.trained = self.untrained(recipe["rank"])

    def untrained(self, rank: int) -> dict[str, Tensor]:
        trained = {
            "hints": torch.zeros(HINTS, self.width),
            "outputs.weight": torch.cat([torch.zeros(self.width, OUTPUTS), projection(self.width)], 1),
            "outputs.bias": torch.tensor([USUAL_FAULT_ODDS] + [0.0] * (OUTPUTS + FEATURES - 1)),
            # How much each head's attention says about which source backs a sentence, as logits.
            "backing": torch.zeros(self.layers, self.heads),
        }
        for name, table in self.distances.items():
            trained[f"{name}.far"] = table[:, REACH + SOURCE_DISTANCE, None].float().clone()
        for name in (f"{layer_name(i)}.{part}" for i in range(self.first_adapted, self.layers) for part in ADAPTED):
            outputs, inputs = self.base[f"{name}.weight"].shape
            trained[f"{name}.down"] = torch.randn(inputs, rank) * inputs**-0.5
            trained[f"{name}.up"] = torch.zeros(rank, outputs)
        # The layers below the adapters take no gradient, which spares a quarter of the work.
        frozen = tuple(f"{layer_name(index)}." for index in range(self.first_adapted))
        return {name: values.requires_grad_(not name.startswith(frozen)) for name, values in trained.items()}

    def take(self, trained: dict[str, Tensor]) -> None:
        for key, values in trained.items():
            self.trained[key].data.copy_(values)

    def norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = self.base[f"{name}.weight"], self.base[f"{name}.bias"]
        return functional.layer_norm(x, (self.width,), weight, bias, self.epsilon)

    def linear(self, x: Tensor, name: str) -> Tensor:
        y = Prepacked.apply(x, self.packed[name], self.base[f"{name}.bias"])
        if f"{name}.down" not in self.trained:
            return y
        down, up = (self.trained[f"{name}.{half}"].to(self.dtype) for half in ("down", "up"))
        return y.addmm_(x @ down, up)

    def by_head(self, x: Tensor) -> Tensor:
        return x.view(-1, self.heads, HEAD_WIDTH).transpose(0, 1).contiguous()

    def in_blocks(self, x: Tensor, blocks: list[Block]) -> list[Tensor]:
        return [self.by_head(part) for part in x.split([len(block.ids) for block in blocks])]

    def embed(self, blocks: list[Block]) -> Tensor:
        words = self.base["deberta.embeddings.word_embeddings.weight"][torch.cat([block.ids for block in blocks])]
        return self.norm(words, "deberta.embeddings.LayerNorm")

    def own_scores(self, queries: Tensor, keys: Tensor, block: Block, layer: str) -> Tensor:
        rows = distance_rows(block).expand(self.heads, -1, -1)
        to_distance = (queries @ self.distances[f"{layer}.{KEY}"].mT).gather(2, rows)
        from_distance = (keys @ (self.distances[f"{layer}.{QUERY}"] * SCALE).mT).gather(2, rows.mT.contiguous()).mT
        return torch.baddbmm(to_distance, queries, keys.mT).add_(from_distance).add_(block.hidden)

    def source_scores(self, queries: Tensor, memory: Memory, block: Block, layer: str) -> Tensor:
        """The sources' order does not count: each of their tokens is at one learned distance."""
        far_query, far_key = (self.trained[f"{layer}.{part}.far"].to(self.dtype) for part in (QUERY, KEY))
        scores = torch.baddbmm((queries * far_key).sum(-1, keepdim=True), queries + far_query * SCALE, memory.keys.mT)
        return scores if block.unseen is None else scores.add_(block.unseen)

    def finish_layer(self, x: Tensor, mixed: list[Tensor], layer: str) -> Tensor:
        attended = torch.cat([part.transpose(0, 1) for part in mixed]).view(-1, self.width)
        x = self.linear(attended, f"{layer}.attention.output.dense") + x
        x = self.norm(x, f"{layer}.attention.output.LayerNorm")
        wide = functional.gelu(self.linear(x, f"{layer}.intermediate.dense"))
        return self.norm(self.linear(wide, f"{layer}.output.dense") + x, f"{layer}.output.LayerNorm")

    def remember(self, windows: list[Block]) -> list[dict[int, Memory]]:
        """For each layer, each lesson's memory."""
        x, memories = self.embed(windows), []
        for index in range(self.layers):
            layer = layer_name(index)
            keys, values = (self.in_blocks(self.linear(x, f"{layer}.{part}"), windows) for part in (KEY, VALUE))
            parts: dict[int, list[tuple[Tensor, Tensor]]] = {}
            for window, key, value in zip(windows, keys, values, strict=True):
                parts.setdefault(window.lesson, []).append((key, value))
            memories.append(
                {
                    lesson: Memory(*(torch.cat(half, 1) for half in zip(*pairs, strict=True)))
                    for lesson, pairs in parts.items()
                }
            )
            if index == self.layers - 1:
                break
            queries = self.in_blocks(self.linear(x, f"{layer}.{QUERY}") * SCALE, windows)
            mixed = [
                self.own_scores(query, key, window, layer).softmax(-1) @ value
                for query, key, value, window in zip(queries, keys, values, windows, strict=True)
            ]
            x = self.finish_layer(x, mixed, layer)
        return memories

    def forward(self, blocks: list[Block], memories: list[dict[int, Memory]]) -> tuple[Tensor, list[list[Tensor]]]:
        """Each token's outputs; and for each block and layer, the attention to the sources, with no gradient."""
        x = self.embed(blocks)
        attention: list[list[Tensor]] = [[] for _ in blocks]
        for index in range(self.layers):
            layer = layer_name(index)
            if index == self.first_adapted:
                x = x + self.trained["hints"][torch.cat([block.hints for block in blocks])].to(self.dtype)
            queries = self.in_blocks(self.linear(x, f"{layer}.{QUERY}") * SCALE, blocks)
            keys, values = (self.in_blocks(self.linear(x, f"{layer}.{part}"), blocks) for part in (KEY, VALUE))
            mixed = []
            for query, key, value, block, seen in zip(queries, keys, values, blocks, attention, strict=True):
                memory = memories[index][block.lesson]
                scores = [self.source_scores(query, memory, block, layer), self.own_scores(query, key, block, layer)]
                weights = torch.cat(scores, -1).softmax(-1)
                mixed.append(weights @ torch.cat([memory.values, value], 1))
                seen.append(weights.detach()[..., : memory.keys.shape[1]])
            x = self.finish_layer(x, mixed, layer)
        return x.float() @ self.trained["outputs.weight"] + self.trained["outputs.bias"], attention
