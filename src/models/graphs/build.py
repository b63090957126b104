"""Write the embedders' graphs into public/graphs, and compare each one's output with PyTorch's.

pip install -r training/requirements.txt
python src/models/graphs/build.py
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from graph import INPUTS, Graph
from huggingface_hub import hf_hub_download
from transformers import AutoModel, AutoTokenizer
from weights import OnQuantized, OnSafetensors

OUTPUT = Path(__file__).parents[3] / "public" / "graphs"


def bert(g: Graph, layers: int) -> dict[str, str]:
    heads, scale = 12, g.number(32**-0.5)
    zero = g.ints(0)
    words = g.op("Gather", g.weight("embeddings.word_embeddings.weight"), "input_ids")
    places = g.cut(g.weight("embeddings.position_embeddings.weight"), 0, zero, g.op("Shape", "input_ids", start=1))
    segment = g.cut(g.weight("embeddings.token_type_embeddings.weight"), 0, zero, g.ints(1))
    x = g.norm(g.op("Add", g.op("Add", words, places), segment), "embeddings.LayerNorm")
    padding = g.padding_bias()
    for index in range(layers):
        layer = f"encoder.layer.{index}"
        query, key, value = (g.linear(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        content = g.op("MatMul", g.heads(g.op("Mul", query, scale), heads), g.heads(key, heads, (0, 2, 3, 1)))
        x = g.finish_layer(x, g.op("Add", content, padding), g.heads(value, heads), layer)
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


def compare(path: Path, recipe: Recipe, graph: Graph, output: str) -> None:
    repo, revision = (recipe.original, "main") if recipe.original else (recipe.repo, recipe.revision)
    texts = ["The ferry leaves at nine.", "Bicycles ride free on the lower deck, except in July. " * 25]
    inputs = AutoTokenizer.from_pretrained(repo, revision=revision)(texts, padding=True, return_tensors="pt")
    expected = AutoModel.from_pretrained(repo, revision=revision)(**inputs)[output].detach().numpy()
    (actual,) = graph.session(path).run([output], {name: inputs[name].numpy() for name in INPUTS})
    gaps = np.abs(actual - expected)
    # Rounded weights can agree only on average.
    gap, limit = (gaps.mean(), 0.05) if recipe.original else (gaps.max(), 1e-3)
    if not gap < limit:
        raise ValueError(f"{path.name} differs from PyTorch by {gap}")
    print(f"{path.name}: within {gap:.1e} of PyTorch")


def main() -> None:
    for name, recipe in RECIPES.items():
        weights = hf_hub_download(recipe.repo, recipe.graph.WEIGHTS_FILE, revision=recipe.revision)
        graph = recipe.graph(Path(weights), recipe.epsilon)
        outputs = bert(graph, recipe.layers)
        graph.save(OUTPUT / f"{name}.onnx", outputs)
        compare(OUTPUT / f"{name}.onnx", recipe, graph, next(iter(outputs)))


if __name__ == "__main__":
    main()
