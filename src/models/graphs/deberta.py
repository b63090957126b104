"""The checkers' graph."""

import numpy as np
from onnx import TensorProto
from weights import Adapted

REACH = 512  # DeBERTa tells token distances apart up to here
# Orders of [batch, tokens, heads, head width] that give each head a token to a row, or to a column.
ROWS, COLUMNS = (0, 2, 1, 3), (0, 2, 3, 1)


def distance_buckets() -> np.ndarray:
    """Row of DeBERTa's position table for each distance from -REACH to REACH: exact to 128, then logarithmic."""
    distance = np.arange(-REACH, REACH + 1)
    size = np.maximum(np.abs(distance), 128)
    far = np.ceil(np.log(size / 128) / np.log((REACH - 1) / 128) * 127) + 128
    bucket = np.where(np.abs(distance) <= 128, distance, far * np.sign(distance))
    return np.asarray(np.clip(bucket + 256, 0, 511), np.int64)


class Distances:
    """DeBERTa's table of relative positions, cut to the rows that a text of this length uses."""

    def __init__(self, g: Adapted, heads: int) -> None:
        self.g, self.heads = g, heads
        self.table = g.norm(g.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
        zero, one = g.ints(0), g.ints(1)
        length = g.op("Shape", "input_ids", start=1)
        places = g.op("Range", g.op("Squeeze", zero), g.op("Squeeze", length), g.op("Squeeze", one))
        apart = g.op("Sub", g.op("Unsqueeze", places, one), g.op("Unsqueeze", places, zero))
        clipped = g.op("Max", g.op("Min", apart, g.ints(REACH)), g.ints(-REACH))
        rows = g.op("Gather", g.constant(distance_buckets()), g.op("Add", clipped, g.ints(REACH)))
        self.first = g.op("Reshape", g.op("ReduceMin", rows), one)
        self.end = g.op("Add", g.op("Reshape", g.op("ReduceMax", rows), one), one)
        shape = g.op("Concat", g.op("Shape", "input_ids", end=1), g.ints(heads), length, length, axis=0)
        # [batch, heads, query, key]: the row of the cut table for each pair of tokens.
        self.rows = g.op("Expand", g.op("Cast", g.op("Sub", rows, self.first), to=TensorProto.INT32), shape)

    def by_head(self, projected: str, order: tuple[int, ...]) -> str:
        """The rows in use of a projection of the table. The runtime computes the projection once, at load."""
        whole = self.g.heads(self.g.op("Unsqueeze", projected, self.g.ints(0)), self.heads, order)
        return self.g.cut(whole, order.index(1), self.first, self.end)


def deberta(g: Adapted, layers: int, heads: int) -> dict[str, str]:
    """Does less work than an exported graph, for the same numbers.

    The position tables are projected once, at load, and only the rows for distances that occur are multiplied.
    The last layer is computed for the first token alone.
    """
    scale = g.number((64 * 3) ** -0.5)
    zero, one = g.ints(0), g.ints(1)
    distances = Distances(g, heads)
    x = g.norm(g.rows("deberta.embeddings.word_embeddings.weight", "input_ids"), "deberta.embeddings.LayerNorm")
    padding = g.padding_bias()
    for index in range(layers):
        layer = f"deberta.encoder.layer.{index}"
        query, key, value = (f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        kept, rows = x, distances.rows
        if index == layers - 1:
            faults = g.head(x, "faults")
            kept, rows = g.cut(x, 1, zero, one), g.cut(rows, 2, zero, one)
        queries = g.heads(g.op("Mul", g.linear(kept, query), scale), heads)
        keys = g.heads(g.linear(x, key), heads, COLUMNS)
        position_keys = distances.by_head(g.unadapted(distances.table, key), COLUMNS)
        position_queries = distances.by_head(g.op("Mul", g.unadapted(distances.table, query), scale), ROWS)
        to_position = g.op("GatherElements", g.op("MatMul", queries, position_keys), rows, axis=3)
        from_position = g.op("GatherElements", g.op("MatMul", position_queries, keys), rows, axis=2)
        content = g.op("MatMul", queries, keys)
        scores = g.op("Add", g.op("Add", g.op("Add", content, to_position), from_position), padding)
        x = g.finish_layer(kept, scores, g.heads(g.linear(x, value), heads), layer)
    first = g.op("Squeeze", x, one)
    pooled = g.op("Gelu", g.linear(first, "pooler.dense"))
    return {"verdicts": g.head(pooled, "verdicts"), "roles": g.head(first, "roles"), "faults": faults}
