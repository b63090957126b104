"""Write public/graphs/*.onnx, and compare each graph's output with PyTorch's.

pip install numpy onnx onnxruntime torch transformers
python src/models/graphs/build.py
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from graph import INPUTS, Graph
from huggingface_hub import hf_hub_download
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer
from weights import OnQuantized, OnSafetensors

OUTPUT = Path(__file__).parents[3] / "public" / "graphs"
REACH = 512  # DeBERTa tells token distances apart up to here


def distance_buckets() -> np.ndarray:
    """Row of DeBERTa's position table for each distance from -REACH to REACH: exact to 128, then logarithmic."""
    distance = np.arange(-REACH, REACH + 1)
    size = np.maximum(np.abs(distance), 128)
    far = np.ceil(np.log(size / 128) / np.log((REACH - 1) / 128) * 127) + 128
    bucket = np.where(np.abs(distance) <= 128, distance, far * np.sign(distance))
    return np.asarray(np.clip(bucket + 256, 0, 511), np.int64)


def deberta(g: Graph, layers: int) -> dict[str, str]:
    """Does less work than an exported graph, for the same numbers.

    The position tables are projected once, at load. Only the distances that occur are multiplied, and a
    reshape lines them up in place of a gather. The last layer is computed for the first token alone.
    """
    heads, scale = 6, g.number((64 * 3) ** -0.5)
    zero, one = g.ints(0), g.ints(1)
    length = g.op("Shape", "input_ids", start=1)
    last = g.op("Sub", length, one)
    width = g.op("Add", length, last)
    ascending = g.op(
        "Range", g.op("Squeeze", g.op("Neg", last)), g.op("Squeeze", g.op("Add", length, one)), g.op("Squeeze", one)
    )
    buckets = g.constant(distance_buckets())

    def rows_for(distances: str) -> str:
        clipped = g.op("Max", g.op("Min", distances, g.ints(REACH)), g.ints(-REACH))
        return g.op("Gather", buckets, g.op("Add", clipped, g.ints(REACH)))

    def by_distance(tokens: str, table: str, rows: str, count: str) -> str:
        """Score `count` tokens against each distance, then shift row i left so that column j is token j."""
        positions = g.heads(g.op("Gather", table, rows, axis=1), heads, (0, 2, 3, 1))
        flat = g.op("Reshape", g.op("MatMul", tokens, positions), g.ints(0, 0, -1))
        shifted = g.cut(flat, 2, last, g.op("Add", last, g.op("Mul", count, width)))
        return g.cut(g.op("Reshape", shifted, g.op("Concat", g.ints(0, 0), count, width, axis=0)), 3, zero, length)

    key_rows, query_rows = rows_for(g.op("Neg", ascending)), rows_for(ascending)
    table = g.norm(g.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
    table = g.op("Unsqueeze", table, zero)
    words = g.op("Gather", g.weight("deberta.embeddings.word_embeddings.weight"), "input_ids")
    x = g.norm(words, "deberta.embeddings.LayerNorm")
    padding = g.padding_bias()
    for index in range(layers):
        layer = f"deberta.encoder.layer.{index}"
        query, key, value = (f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        count = one if index == layers - 1 else length
        kept = g.cut(x, 1, zero, one) if index == layers - 1 else x
        queries = g.heads(g.op("Mul", g.linear(kept, query), scale), heads)
        keys = g.heads(g.linear(x, key), heads)
        content = g.op("MatMul", queries, g.op("Transpose", keys, perm=(0, 1, 3, 2)))
        to_position = by_distance(queries, g.linear(table, key), key_rows, count)
        from_position = by_distance(keys, g.op("Mul", g.linear(table, query), scale), query_rows, length)
        from_position = g.op("Transpose", g.cut(from_position, 3, zero, count), perm=(0, 1, 3, 2))
        scores = g.op("Add", g.op("Add", g.op("Add", content, to_position), from_position), padding)
        x = g.finish_layer(kept, scores, g.heads(g.linear(x, value), heads), layer)
    pooled = g.op("Gelu", g.linear(g.op("Squeeze", x, one), "pooler.dense"))
    return {"logits": g.linear(pooled, "classifier")}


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
    network: Callable[[Graph, int], dict[str, str]]
    layers: int
    epsilon: float
    # For rounded weights: the repository of those that they were rounded from.
    original: str | None = None


RECIPES = {
    "entailment": Recipe(
        "cross-encoder/nli-deberta-v3-xsmall",
        "a150876415327c80daeff35ca6f68f5ed8cf5c24",
        OnSafetensors,
        deberta,
        12,
        1e-7,
    ),
    "multilingual": Recipe(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        OnSafetensors,
        bert,
        12,
        1e-12,
    ),
    "english": Recipe(
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        OnQuantized,
        bert,
        6,
        1e-12,
        "sentence-transformers/all-MiniLM-L6-v2",
    ),
}


def compare(path: Path, recipe: Recipe, graph: Graph, output: str) -> None:
    repo, revision = (recipe.original, "main") if recipe.original else (recipe.repo, recipe.revision)
    texts = ["The ferry leaves at nine.", "Bicycles ride free on the lower deck, except in July. " * 25]
    inputs = AutoTokenizer.from_pretrained(repo, revision=revision)(texts, padding=True, return_tensors="pt")
    kind = AutoModelForSequenceClassification if output == "logits" else AutoModel
    expected = kind.from_pretrained(repo, revision=revision)(**inputs)[output].detach().numpy()
    options = onnxruntime.SessionOptions()
    options.add_external_initializers_from_files_in_memory([graph.WEIGHTS_FILE], [graph.stored], [len(graph.stored)])
    session = onnxruntime.InferenceSession(path.read_bytes(), options)
    (actual,) = session.run([output], {name: inputs[name].numpy() for name in INPUTS})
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
        outputs = recipe.network(graph, recipe.layers)
        graph.save(OUTPUT / f"{name}.onnx", outputs)
        compare(OUTPUT / f"{name}.onnx", recipe, graph, next(iter(outputs)))


if __name__ == "__main__":
    main()
