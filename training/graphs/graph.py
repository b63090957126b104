"""An ONNX graph whose weights stay in the publisher's file."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

# Each input's type and shape, by its name.
Inputs = dict[str, tuple[int, list[str | int]]]
# The files that a graph points into, by their names.
Files = dict[str, bytes]


def session_of(model: onnx.ModelProto, files: Files) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.add_external_initializers_from_files_in_memory(
        list(files), list(files.values()), list(map(len, files.values()))
    )
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


class Graph(ABC):
    """Collects nodes; each method returns the name of the value that it adds."""

    WEIGHTS_FILE: str

    def __init__(self, weights: Path, epsilon: float) -> None:
        self.stored = weights.read_bytes()
        self.files: Files = {self.WEIGHTS_FILE: self.stored}
        self.epsilon = epsilon
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: dict[str, TensorProto] = {}

    def op(self, kind: str, *inputs: str, **attributes: float | Sequence[int]) -> str:
        name = f"v{len(self.nodes)}"
        node = helper.make_node(kind, inputs, [name])
        node.attribute.extend(helper.make_attribute(key, value) for key, value in attributes.items())
        self.nodes.append(node)
        return name

    def constant(self, values: np.ndarray) -> str:
        name = f"c{len(self.tensors)}"
        self.tensors[name] = numpy_helper.from_array(values, name)
        return name

    def ints(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def number(self, value: float) -> str:
        return self.constant(np.array(value, np.float32))

    @abstractmethod
    def weight(self, name: str) -> str:
        """A tensor in fp32, by its name in PyTorch."""

    @abstractmethod
    def matrix(self, name: str) -> str:
        """A linear layer's weights, as [inputs, outputs]. The runtime folds any steps when it loads the graph."""

    def external(self, name: str, kind: int, shape: Sequence[int], place: tuple[str, int, int]) -> str:
        """Point at a tensor by its file, offset and length."""
        tensor = TensorProto(name=name, data_type=kind, dims=shape)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in zip(("location", "offset", "length"), place, strict=True):
            tensor.external_data.add(key=key, value=str(value))
        self.tensors[name] = tensor
        return name

    def linear(self, x: str, name: str) -> str:
        return self.op("Add", self.op("MatMul", x, self.matrix(name)), self.weight(f"{name}.bias"))

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", x, scale, bias, epsilon=self.epsilon)

    def cut(self, x: str, axis: int, start: str, end: str) -> str:
        return self.op("Slice", x, start, end, self.ints(axis))

    def split(self, x: str, count: int) -> list[str]:
        """Equal parts, along the last axis."""
        parts = [f"v{len(self.nodes)}p{index}" for index in range(count)]
        self.nodes.append(helper.make_node("Split", [x], parts, axis=-1, num_outputs=count))
        return parts

    def finish_layer(self, x: str, mixed: str, layer: str) -> str:
        """All that follows attention, which BERT and DeBERTa have in common."""
        attended = self.linear(mixed, f"{layer}.attention.output.dense")
        x = self.norm(self.op("Add", attended, x), f"{layer}.attention.output.LayerNorm")
        wide = self.op("Gelu", self.linear(x, f"{layer}.intermediate.dense"))
        narrow = self.linear(wide, f"{layer}.output.dense")
        return self.norm(self.op("Add", narrow, x), f"{layer}.output.LayerNorm")

    def model(self, inputs: Inputs, outputs: dict[str, str]) -> onnx.ModelProto:
        nodes = self.nodes + [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        graph = helper.make_graph(
            nodes,
            "encoder",
            [helper.make_tensor_value_info(name, kind, shape) for name, (kind, shape) in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            list(self.tensors.values()),
        )
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
