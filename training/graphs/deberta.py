"""The checkers' graph. One call reads one block: a window of the sources, or some sentences of a reply."""

import numpy as np
from network import HEAD_WIDTH, KEY, QUERY, REACH, SCALE, VALUE, ZERO_DISTANCE_ROW, Network, layer_name
from onnx import TensorProto

from graphs.graph import Inputs
from graphs.weights import Adapted

# A layer whose heads have less of a say than this in which source backs a sentence is left out of that.
LEAST_BACKING = 0.03
# Orders of [tokens, heads, head width] that give each head a token to a row, or to a column.
ROWS, COLUMNS = (1, 0, 2), (1, 2, 0)

INPUTS: Inputs = {
    # Looked up outside the graph, since a GPU without 16-bit arithmetic cannot gather the publisher's rows.
    "words": (TensorProto.FLOAT, ["tokens", "width"]),
    "hints": (TensorProto.FLOAT, ["tokens", "hints"]),
    "distances": (TensorProto.INT32, ["tokens", "tokens"]),
    # 0 where a token sees another, and very negative elsewhere. The remembered tokens come first.
    "hidden": (TensorProto.FLOAT, ["tokens", "seen"]),
    # Each layer's keys and then its values, for the sources' tokens.
    "memory": (TensorProto.FLOAT, ["halves", "remembered", "width"]),
    # For how many tokens the last layer is computed. A window needs only that layer's keys and values.
    "wanted": (TensorProto.INT64, [1]),
}


def deberta(g: Adapted, network: Network) -> dict[str, str]:
    heads, zero = network.heads, g.ints(0)

    def by_head(x: str, order: tuple[int, ...]) -> str:
        return g.op("Transpose", g.op("Reshape", x, g.ints(-1, heads, HEAD_WIDTH)), perm=order)

    def remembered(half: int, order: tuple[int, ...]) -> str:
        return by_head(g.cut("memory", 0, g.ints(half), g.ints(half + 1)), order)

    table = g.norm(g.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
    table = g.cut(table, 0, g.ints(ZERO_DISTANCE_ROW - REACH), g.ints(ZERO_DISTANCE_ROW + REACH + 1))
    rows = g.op("Expand", "distances", g.ints(heads, 1, 1))
    backing = network.trained["backing"].detach().flatten().softmax(0).view(-1, 1, heads).numpy()
    hidden, scale = "hidden", g.number(SCALE)
    x = g.norm("words", "deberta.embeddings.LayerNorm")
    memory: list[str] = []
    looks: list[str] = []
    for index in range(network.layers):
        layer, is_last = layer_name(index), index == network.layers - 1
        query, key, value = (f"{layer}.{part}" for part in (QUERY, KEY, VALUE))
        if index == network.first_adapted:
            x = g.op("Add", x, g.op("MatMul", "hints", g.learned("hints")))
        projected = g.split(g.joint_linear(x, [query, key, value]), 3)
        memory += projected[1:]
        if is_last:
            x, projected[0], hidden = (g.cut(one, 0, zero, "wanted") for one in (x, projected[0], hidden))
            rows = g.cut(rows, 1, zero, "wanted")
        queries, keys = by_head(g.op("Mul", projected[0], scale), ROWS), by_head(projected[1], COLUMNS)

        distance_keys = by_head(g.unadapted(table, key), COLUMNS)
        distance_queries = by_head(g.op("Mul", g.unadapted(table, query), scale), ROWS)
        to_distance = g.op("GatherElements", g.op("MatMul", queries, distance_keys), rows, axis=2)
        from_distance = g.op("GatherElements", g.op("MatMul", distance_queries, keys), rows, axis=1)
        own = g.op("Add", g.op("Add", g.op("MatMul", queries, keys), to_distance), from_distance)
        far_queries = g.op("Add", queries, g.op("Mul", g.learned(f"{query}.far"), scale))
        far = g.op("MatMul", queries, g.op("Transpose", g.learned(f"{key}.far"), perm=(0, 2, 1)))
        to_sources = g.op("Add", g.op("MatMul", far_queries, remembered(2 * index, COLUMNS)), far)
        weights = g.op("Softmax", g.op("Add", g.op("Concat", to_sources, own, axis=2), hidden))
        if not is_last and backing[index].sum() >= LEAST_BACKING:
            by_rows = g.op("Reshape", weights, g.ints(heads, -1))
            looks.append(g.op("MatMul", g.constant(np.array(backing[index])), by_rows))

        values = g.op("Concat", remembered(2 * index + 1, ROWS), by_head(projected[2], ROWS), axis=1)
        mixed = g.op("Transpose", g.op("MatMul", weights, values), perm=ROWS)
        x = g.finish_layer(x, g.op("Reshape", mixed, g.ints(-1, network.width)), layer)
    return {
        "outputs": g.head(x, "outputs"),
        "attention": g.op("Sum", *looks),
        "to_remember": g.op("Concat", *memory, axis=0),
    }
