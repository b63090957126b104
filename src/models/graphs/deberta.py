"""The checkers' graph."""

import numpy as np
from weights import Adapted

REACH = 512  # DeBERTa tells token distances apart up to here


def distance_buckets() -> np.ndarray:
    """Row of DeBERTa's position table for each distance from -REACH to REACH: exact to 128, then logarithmic."""
    distance = np.arange(-REACH, REACH + 1)
    size = np.maximum(np.abs(distance), 128)
    far = np.ceil(np.log(size / 128) / np.log((REACH - 1) / 128) * 127) + 128
    bucket = np.where(np.abs(distance) <= 128, distance, far * np.sign(distance))
    return np.asarray(np.clip(bucket + 256, 0, 511), np.int64)


def deberta(g: Adapted, layers: int, heads: int) -> dict[str, str]:
    """Does less work than an exported graph, for the same numbers.

    The position tables are projected once, at load. Only the distances that occur are multiplied, and a
    reshape lines them up in place of a gather. The last layer is computed for the first token alone.
    """
    scale = g.number((64 * 3) ** -0.5)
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
        positions = g.heads(g.op("Unsqueeze", g.op("Gather", table, rows), zero), heads, (0, 2, 3, 1))
        flat = g.op("Reshape", g.op("MatMul", tokens, positions), g.ints(0, 0, -1))
        shifted = g.cut(flat, 2, last, g.op("Add", last, g.op("Mul", count, width)))
        return g.cut(g.op("Reshape", shifted, g.op("Concat", g.ints(0, 0), count, width, axis=0)), 3, zero, length)

    key_rows, query_rows = rows_for(g.op("Neg", ascending)), rows_for(ascending)
    table = g.norm(g.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
    x = g.norm(g.rows("deberta.embeddings.word_embeddings.weight", "input_ids"), "deberta.embeddings.LayerNorm")
    padding = g.padding_bias()
    for index in range(layers):
        layer = f"deberta.encoder.layer.{index}"
        query, key, value = (f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        if index == layers - 1:
            faults = g.head(x, "faults")
        count = one if index == layers - 1 else length
        kept = g.cut(x, 1, zero, one) if index == layers - 1 else x
        queries = g.heads(g.op("Mul", g.linear(kept, query), scale), heads)
        keys = g.heads(g.linear(x, key), heads)
        content = g.op("MatMul", queries, g.op("Transpose", keys, perm=(0, 1, 3, 2)))
        to_position = by_distance(queries, g.unadapted(table, key), key_rows, count)
        from_position = by_distance(keys, g.op("Mul", g.unadapted(table, query), scale), query_rows, length)
        from_position = g.op("Transpose", g.cut(from_position, 3, zero, count), perm=(0, 1, 3, 2))
        scores = g.op("Add", g.op("Add", g.op("Add", content, to_position), from_position), padding)
        x = g.finish_layer(kept, scores, g.heads(g.linear(x, value), heads), layer)
    first = g.op("Squeeze", x, one)
    pooled = g.op("Gelu", g.linear(first, "pooler.dense"))
    return {"verdicts": g.head(pooled, "verdicts"), "roles": g.head(first, "roles"), "faults": faults}
