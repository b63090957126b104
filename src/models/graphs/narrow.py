"""Write the 8-bit form of a checker's graph, which a CPU runs faster.

python src/models/graphs/narrow.py GRAPH FOLDER_OF_ITS_MODEL

The weights stay in the publisher's file, and a second graph rounds them on the user's device. Inputs are rounded
token by token, so a pair's result does not depend on the pairs that are read with it.
"""

import sys
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from preparation import WEIGHTS_FILE, split_preparation
from tokenizers import Tokenizer

CALIBRATION = Path(__file__).parents[3] / "training" / "data" / "contrast.txt"
# Processors without VNNI add two products in 16 bits, which overflows unless the weights keep to 7.
WEIGHT_STEPS = 63
INPUT_STEPS = 127
# How much of an input's outlying size may be moved into the weights (SmoothQuant; Xiao et al., 2023).
SMOOTHINGS = (0, 0.15, 0.3, 0.45)


def calibration_inputs(folder: Path) -> list[list[int]]:
    """Sources and claims that were trained on, several sources to a premise."""
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    cases = [line.split(" | ") for line in CALIBRATION.read_text().splitlines() if line.count(" | ") == 2][:240]
    groups = [cases[start : start + 8] for start in range(0, len(cases), 8)]
    return [tokenizer.encode(" ".join(case[1] for case in group), group[0][2]).ids for group in groups]


def layers_to_narrow(graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    """The linear layers that read every token. Those that read one token, or none, cost little."""
    makers = {node.output[0]: node for node in graph.node}
    linear = [node for node in graph.node if node.op_type == "Gemm" and node.input[0] in makers]
    return [node for node in linear if makers[node.input[0]].op_type == "Flatten"]


def observe(model: onnx.ModelProto, folder: Path, names: list[str], inputs: list[list[int]]) -> list[list[np.ndarray]]:
    """The named values inside the graph, for each input."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in set(names))
    stored = (folder / WEIGHTS_FILE).read_bytes()
    options = onnxruntime.SessionOptions()
    options.add_external_initializers_from_files_in_memory([WEIGHTS_FILE], [stored], [len(stored)])
    session = onnxruntime.InferenceSession(probe.SerializeToString(), options)
    feeds = [{"input_ids": np.array([ids]), "attention_mask": np.ones((1, len(ids)), np.int64)} for ids in inputs]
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


def main(path: Path, folder: Path) -> None:
    model = onnx.load_from_string(path.read_bytes())
    layers, inputs = layers_to_narrow(model.graph), calibration_inputs(folder)
    seen = observe(model, folder, [layer.input[0] for layer in layers], inputs)
    (weights,) = observe(model, folder, [layer.input[1] for layer in layers], inputs[:1])
    replacements = {
        layer.output[0]: narrowed(layer, np.concatenate([one[index] for one in seen]), weights[index], model.graph)
        for index, layer in enumerate(layers)
        if len(seen[0][index]) > 1
    }
    nodes = [new for node in model.graph.node for new in replacements.get(node.output[0], [node])]
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    path.with_stem(f"{path.stem}-preparation").write_bytes(split_preparation(model, folder).SerializeToString())
    path.with_stem(f"{path.stem}-8bit").write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
