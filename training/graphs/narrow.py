"""The 8-bit form of a checker's graph, which a CPU runs faster.

The weights stay in the publisher's file, and a second graph rounds them on the user's device. Inputs are rounded
token by token, so a token's result does not depend on how many are read with it.
"""

from operator import itemgetter
from typing import NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from graphs.feeds import Feed
from graphs.graph import Files, session_of
from graphs.weights import READS_TOKENS

# Processors without VNNI add two products in 16 bits, which overflows unless the weights keep to 7.
WEIGHT_STEPS = 63
INPUT_STEPS = 127
# How much of an input's outlying size may be moved into the weights (SmoothQuant; Xiao et al., 2023).
SMOOTHINGS = (0, 0.15, 0.3, 0.45)


def observe(model: onnx.ModelProto, files: Files, names: list[str], feeds: list[Feed]) -> list[list[np.ndarray]]:
    """The named values inside the graph, for each input."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in set(names))
    session = session_of(probe, files)
    return [session.run(names, feed) for feed in feeds]


class Rounding(NamedTuple):
    """How one layer is rounded, and what that does to its outputs."""

    error: float
    smooth: np.ndarray
    step: np.ndarray
    shift: np.ndarray


def rounding_of(inputs: np.ndarray, weights: np.ndarray, smoothing: float) -> Rounding:
    """The scales come from one half of the inputs, and the error from the other."""
    known, unseen = inputs[: len(inputs) // 2], inputs[len(inputs) // 2 :: 4]
    smooth = (np.abs(known).max(0).clip(0.5) / np.abs(weights).max(0)) ** smoothing
    smooth = smooth.astype(np.float16).astype(np.float32)
    step = (np.abs(weights * smooth).max(1) / WEIGHT_STEPS).astype(np.float16).astype(np.float32)
    rounded = np.round(weights * smooth / step[:, None]) * step[:, None]
    shift = inputs.mean(0) @ (weights - rounded / smooth).T
    input_step = np.abs(unseen / smooth).max(1, keepdims=True) / INPUT_STEPS
    outputs = (np.round(unseen / smooth / input_step) * input_step) @ rounded.T + shift
    return Rounding(float(np.square(outputs - unseen @ weights.T).mean()), smooth, step, shift)


def narrowed(
    layer: onnx.NodeProto, inputs: np.ndarray, weights: np.ndarray, graph: onnx.GraphProto
) -> list[onnx.NodeProto]:
    """The nodes that replace one linear layer. `inputs` are those of the calibration, a token to a row."""
    nodes: list[onnx.NodeProto] = []
    stem = layer.output[0]

    def constant(values: np.ndarray) -> str:
        graph.initializer.append(numpy_helper.from_array(values, f"n{len(graph.initializer)}"))
        return str(graph.initializer[-1].name)

    def op(kind: str, *given: str, domain: str = "", **attributes: int) -> str:
        node = helper.make_node(kind, given, [f"{stem}n{len(nodes)}"], domain=domain)
        node.attribute.extend(helper.make_attribute(key, value) for key, value in attributes.items())
        nodes.append(node)
        return str(node.output[0])

    def halves(values: np.ndarray) -> str:
        return op("Cast", constant(values.astype(np.float16)), to=TensorProto.FLOAT)

    x, matrix, bias = layer.input
    _, smooth, steps_of_weights, shift = min(
        (rounding_of(inputs, weights, one) for one in SMOOTHINGS), key=itemgetter(0)
    )
    step = halves(steps_of_weights)
    zeros = constant(np.zeros(len(weights), np.int8))
    rounded = op("Transpose", op("QuantizeLinear", op("Mul", matrix, halves(smooth)), step, zeros, axis=0))

    even = op("Mul", x, op("Reciprocal", halves(smooth)))
    reach = op("ReduceMax", op("Abs", even), constant(np.array([1])))
    one, middle = constant(np.array(1 / INPUT_STEPS, np.float32)), constant(np.array(128, np.uint8))
    steps = op("QuantizeLinear", op("Div", even, reach), one, middle)
    product = op("MatMulIntegerToFloat", steps, rounded, one, step, middle, domain="com.microsoft")
    op("Add", op("Mul", product, reach), op("Add", bias, halves(shift)))
    nodes[-1].output[0] = stem
    return nodes


def narrow(model: onnx.ModelProto, files: Files, feeds: list[Feed]) -> None:
    """Changes `model`. Its scales are set by what it computes for `feeds`."""
    layers = [node for node in model.graph.node if node.doc_string == READS_TOKENS]
    seen = observe(model, files, [layer.input[0] for layer in layers], feeds)
    (weights,) = observe(model, files, [layer.input[1] for layer in layers], feeds[:1])
    replacements = {
        layer.output[0]: narrowed(layer, np.concatenate([one[index] for one in seen]), weights[index], model.graph)
        for index, layer in enumerate(layers)
    }
    nodes = [new for node in model.graph.node for new in replacements.get(node.output[0], [node])]
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
