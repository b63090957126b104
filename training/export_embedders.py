"""Write the embedders' graphs into public/graphs, and compare each one's output with PyTorch's.

pip install -r training/requirements.txt
python training/export_embedders.py
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from graphs.graph import Graph, Inputs, session_of
from graphs.weights import OnQuantized, OnSafetensors
from huggingface_hub import hf_hub_download
from onnx import ModelProto, TensorProto
from transformers import AutoModel, AutoTokenizer

OUTPUT = Path(__file__).parents[1] / "public" / "graphs"
INPUTS: Inputs = {name: (TensorProto.INT64, ["batch", "tokens"]) for name in ("input_ids", "attention_mask")}


def bert(g: Graph, layers: int) -> dict[str, str]:
    def by_head(x: str, order: tuple[int, ...] = (0, 2, 1, 3)) -> str:
        """[batch, tokens, width] to [batch, heads, tokens, head width], or to another order."""
        return g.op("Transpose", g.op("Reshape", x, g.ints(0, 0, 12, -1)), perm=order)

    scale = g.number(32**-0.5)
    zero = g.ints(0)
    words = g.op("Gather", g.weight("embeddings.word_embeddings.weight"), "input_ids")
    places = g.cut(g.weight("embeddings.position_embeddings.weight"), 0, zero, g.op("Shape", "input_ids", start=1))
    segment = g.cut(g.weight("embeddings.token_type_embeddings.weight"), 0, zero, g.ints(1))
    x = g.norm(g.op("Add", g.op("Add", words, places), segment), "embeddings.LayerNorm")
    mask = g.op("Cast", "attention_mask", to=TensorProto.FLOAT)
    padding = g.op("Unsqueeze", g.op("Mul", g.op("Sub", mask, g.number(1)), g.number(1e9)), g.ints(1, 2))
    for index in range(layers):
        layer = f"encoder.layer.{index}"
        query, key, value = (g.linear(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        content = g.op("MatMul", by_head(g.op("Mul", query, scale)), by_head(key, (0, 2, 3, 1)))
        mixed = g.op("MatMul", g.op("Softmax", g.op("Add", content, padding)), by_head(value))
        x = g.finish_layer(x, g.op("Reshape", g.op("Transpose", mixed, perm=(0, 2, 1, 3)), g.ints(0, 0, -1)), layer)
    return {"last_hidden_state": x}


class Recipe(NamedTuple):
    repo: str
    revision: str
    graph: type[OnSafetensors | OnQuantized]
    layers: int
    epsilon: float
    # For rounded weights: the repository of those that they were rounded from.
    original: str | None = None


RECIPES = {
    "multilingual": Recipe(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        OnSafetensors,
        12,
        1e-12,
    ),
    "english": Recipe(
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        OnQuantized,
        6,
        1e-12,
        "sentence-transformers/all-MiniLM-L6-v2",
    ),
}


def compare(name: str, model: ModelProto, graph: Graph, output: str) -> None:
    recipe = RECIPES[name]
    repo, revision = (recipe.original, "main") if recipe.original else (recipe.repo, recipe.revision)
    texts = ["The ferry leaves at nine.", "Bicycles ride free on the lower deck, except in July. " * 25]
    inputs = AutoTokenizer.from_pretrained(repo, revision=revision)(texts, padding=True, return_tensors="pt")
    expected = AutoModel.from_pretrained(repo, revision=revision)(**inputs)[output].detach().numpy()
    (actual,) = session_of(model, graph.files).run([output], {key: inputs[key].numpy() for key in INPUTS})
    gaps = np.abs(actual - expected)
    # Rounded weights can agree only on average.
    gap, limit = (gaps.mean(), 0.05) if recipe.original else (gaps.max(), 1e-3)
    if not gap < limit:
        raise ValueError(f"{name} differs from PyTorch by {gap}")
    print(f"{name}: within {gap:.1e} of PyTorch")


def main() -> None:
    for name, recipe in RECIPES.items():
        weights = hf_hub_download(recipe.repo, recipe.graph.WEIGHTS_FILE, revision=recipe.revision)
        graph = recipe.graph(Path(weights), recipe.epsilon)
        outputs = bert(graph, recipe.layers)
        model = graph.model(INPUTS, outputs)
        compare(name, model, graph, next(iter(outputs)))
        (OUTPUT / f"{name}.onnx").write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
