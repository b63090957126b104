"""DeBERTa with low-rank adapters, written to train quickly on a CPU. It computes what the shipped graphs compute."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

REACH = 512  # DeBERTa tells token distances apart up to here
HEAD_WIDTH = 64
ADAPTED = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
VERDICTS = ("entailment", "neutral", "contradiction")
ROLES = ("claim", "no_fact", "refusal")


class Outputs(NamedTuple):
    verdicts: Tensor
    roles: Tensor
    faults: Tensor


def recipe_of(name: str) -> dict[str, Any]:
    return json.loads(Path(__file__).with_name("checkers.json").read_text())[name]


def table_rows(distances: Tensor) -> Tensor:
    """Row of the position table for each distance: exact to 128, then logarithmic."""
    size = distances.abs().clamp(128, REACH).double()
    far = (torch.log(size / 128) / torch.log(torch.tensor((REACH - 1) / 128).double()) * 127).ceil() + 128
    return (torch.where(distances.abs() <= 128, distances, far.long() * distances.sign()) + 256).clamp(0, 511)


class Network(nn.Module):
    def __init__(self, recipe: dict[str, Any], dtype: torch.dtype) -> None:
        super().__init__()
        repo, revision, rank = recipe["repo"], recipe["revision"], recipe["rank"]
        config = json.loads(Path(hf_hub_download(repo, "config.json", revision=revision)).read_text())
        stored = load_file(hf_hub_download(repo, "model.safetensors", revision=revision))
        self.layers, self.heads = config["num_hidden_layers"], config["num_attention_heads"]
        self.width, self.epsilon = config["hidden_size"], config["layer_norm_eps"]
        self.base = {name: values.to(dtype) for name, values in stored.items()}
        self.dtype = dtype
        self.trained: dict[str, Tensor] = {}
        for layer in range(self.layers - recipe["adapted_layers"], self.layers):
            for part in ADAPTED:
                name = f"deberta.encoder.layer.{layer}.{part}"
                outputs, inputs = stored[f"{name}.weight"].shape
                self.trained[f"{name}.down"] = torch.randn(inputs, rank) * inputs**-0.5
                self.trained[f"{name}.up"] = torch.zeros(rank, outputs)
        order = [config["label2id"][label] for label in VERDICTS]
        self.trained["verdicts.weight"] = stored["classifier.weight"][order].float().T.contiguous()
        self.trained["verdicts.bias"] = stored["classifier.bias"][order].float()
        for head, size in (("roles", len(ROLES)), ("faults", 1)):
            self.trained[f"{head}.weight"] = torch.zeros(self.width, size)
            self.trained[f"{head}.bias"] = torch.zeros(size)
        for values in self.trained.values():
            values.requires_grad_()
        table = self.norm(self.base["deberta.encoder.rel_embeddings.weight"], "deberta.encoder.LayerNorm")
        # Positions are projected by the publisher's weights alone, and so only once.
        self.positions = {
            name: functional.linear(table, self.base[f"{name}.weight"], self.base[f"{name}.bias"])
            for layer in range(self.layers)
            for name in (f"deberta.encoder.layer.{layer}.{part}" for part in ADAPTED[:2])
        }

    def take(self, trained: dict[str, Tensor]) -> None:
        for key, values in trained.items():
            self.trained[key].data.copy_(values)

    def norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = self.base[f"{name}.weight"], self.base[f"{name}.bias"]
        return functional.layer_norm(x, (self.width,), weight, bias, self.epsilon)

    def linear(self, x: Tensor, name: str) -> Tensor:
        y = functional.linear(x, self.base[f"{name}.weight"], self.base[f"{name}.bias"])
        if f"{name}.down" not in self.trained:
            return y
        down, up = (self.trained[f"{name}.{half}"].to(self.dtype) for half in ("down", "up"))
        return y.addmm_(x @ down, up)

    def head(self, x: Tensor, name: str) -> Tensor:
        return x.float() @ self.trained[f"{name}.weight"] + self.trained[f"{name}.bias"]

    def attend(self, x: Tensor, layer: str, padding: Tensor) -> Tensor:
        batch, length = padding.shape
        query, key, value = (f"{layer}.{part}" for part in ADAPTED[:3])
        scale = (3 * HEAD_WIDTH) ** -0.5

        def split(y: Tensor) -> Tensor:
            """To [heads, batch, tokens, head width]."""
            return y.view(batch, length, self.heads, HEAD_WIDTH).permute(2, 0, 1, 3).contiguous()

        def by_distance(tokens: Tensor, table: Tensor, distances: Tensor) -> Tensor:
            """Score each token against each distance, then shift row i left so that column j is token j."""
            positions = table[table_rows(distances)].view(-1, self.heads, HEAD_WIDTH).permute(1, 2, 0)
            flat = (tokens.view(self.heads, -1, HEAD_WIDTH) @ positions).view(self.heads, batch, -1)
            shifted = flat[..., length - 1 : length - 1 + length * (2 * length - 1)]
            return shifted.view(self.heads, batch, length, -1)[..., :length]

        queries, keys = split(self.linear(x, query) * scale), split(self.linear(x, key))
        ascending = torch.arange(1 - length, length + 1)
        scores = queries @ keys.transpose(-1, -2)
        scores += by_distance(queries, self.positions[key], -ascending)
        scores += by_distance(keys, self.positions[query] * scale, ascending).transpose(-1, -2)
        scores += padding[None, :, None, :]
        mixed = scores.softmax(-1) @ split(self.linear(x, value))
        return mixed.permute(1, 2, 0, 3).reshape(-1, self.width)

    def forward(self, tokens: Tensor, mask: Tensor) -> Outputs:
        words = self.base["deberta.embeddings.word_embeddings.weight"][tokens.flatten()]
        x = self.norm(words, "deberta.embeddings.LayerNorm")
        padding = ((mask - 1) * 1e9).to(self.dtype)
        for index in range(self.layers):
            layer = f"deberta.encoder.layer.{index}"
            attended = self.attend(x, layer, padding)
            if index == self.layers - 1:
                # The last layer is needed for the first token alone, so faults are read from the one before.
                faults = self.head(x, "faults").view(tokens.shape)
                x, attended = x[:: tokens.shape[1]], attended[:: tokens.shape[1]]
            x = self.linear(attended, f"{layer}.attention.output.dense") + x
            x = self.norm(x, f"{layer}.attention.output.LayerNorm")
            wide = functional.gelu(self.linear(x, f"{layer}.intermediate.dense"))
            x = self.norm(self.linear(wide, f"{layer}.output.dense") + x, f"{layer}.output.LayerNorm")
        pooled = functional.gelu(self.linear(x, "pooler.dense"))
        return Outputs(self.head(pooled, "verdicts"), self.head(x, "roles"), faults)
