"""Move the arithmetic on a graph's weights into a graph of its own, which is run once before the first one loads.

The runtime could fold that arithmetic itself, but it would hold every intermediate copy of the weights until it had
loaded the graph. WebAssembly memory never shrinks, so that costs a browser's tab about a gigabyte for good.
"""

import onnx
from onnx import TensorProto, helper

from graphs.graph import Files, session_of


def prepared_values(graph: onnx.GraphProto) -> list[str]:
    """The last values that come from the publisher's matrices and from constants alone."""
    fixed = {tensor.name for tensor in graph.initializer}
    large = {tensor.name for tensor in graph.initializer if tensor.external_data and len(tensor.dims) == 2}
    stored = set(large)
    wanted: dict[str, None] = {}
    for node in graph.node:
        if fixed.issuperset(node.input):
            fixed.update(node.output)
            if large.intersection(node.input):
                large.update(node.output)
        else:
            wanted.update((name, None) for name in node.input if name in large and name not in stored)
    return list(wanted)


def keep_needed(graph: onnx.GraphProto) -> None:
    """Drops the nodes and constants that no output needs."""
    needed = {output.name for output in graph.output}
    given = {tensor.name for tensor in graph.initializer}
    for node in reversed(list(graph.node)):
        if needed.intersection(node.output) - given:
            needed.update(node.input)
        else:
            graph.node.remove(node)
    for tensor in [tensor for tensor in graph.initializer if tensor.name not in needed]:
        graph.initializer.remove(tensor)


def split_preparation(model: onnx.ModelProto, files: Files) -> onnx.ModelProto:
    """Gives the preparing graph, and changes `model` to read each of its outputs as a file of that output's name."""
    names = prepared_values(model.graph)
    preparation = onnx.ModelProto()
    preparation.CopyFrom(model)
    del preparation.graph.input[:]
    del preparation.graph.output[:]
    preparation.graph.output.extend(helper.make_empty_tensor_value_info(name) for name in names)
    keep_needed(preparation.graph)

    results = session_of(preparation, files).run(names, {})
    for output, values in zip(preparation.graph.output, results, strict=True):
        kind = helper.np_dtype_to_tensor_dtype(values.dtype)
        output.CopyFrom(helper.make_tensor_value_info(output.name, kind, values.shape))
        tensor = model.graph.initializer.add(name=output.name, data_type=kind, dims=values.shape)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {"location": output.name, "offset": 0, "length": values.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
    keep_needed(model.graph)
    return preparation
