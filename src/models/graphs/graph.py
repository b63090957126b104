"""An ONNX graph whose weights stay in the publisher's file."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

INPUTS = ("input_ids", "attention_mask")


class Graph(ABC):
    """Collects nodes; each method returns the name of the value that it adds."""

    WEIGHTS_FILE: str

    def __init__(self, weights: Path, epsilon: float) -> None:
        self.stored = weights.read_bytes()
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

    def external(self, name: str, kind: int, shape: Sequence[int], offset: int, length: int) -> str:
        """Point at a tensor by its offset in the weights file."""
        tensor = TensorProto(name=name, data_type=kind, dims=shape)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {"location": self.WEIGHTS_FILE, "offset": offset, "length": length}.items():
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

    def heads(self, x: str, count: int, order: Sequence[int] = (0, 2, 1, 3)) -> str:
        """[batch, tokens, width] to [batch, heads, tokens, head width], or to another order."""
        return self.op("Transpose", self.op("Reshape", x, self.ints(0, 0, count, -1)), perm=order)

    def padding_bias(self) -> str:
        """[batch, 1, 1, tokens]: 0 for a token, and very negative for padding."""
        mask = self.op("Cast", "attention_mask", to=TensorProto.FLOAT)
        bias = self.op("Mul", self.op("Sub", mask, self.number(1)), self.number(1e9))
        return self.op("Unsqueeze", bias, self.ints(1, 2))

    def finish_layer(self, x: str, scores: str, values: str, layer: str) -> str:
        """All that follows the attention scores, which BERT and DeBERTa have in common."""
        mixed = self.op("MatMul", self.op("Softmax", scores), values)
        joined = self.op("Reshape", self.op("Transpose", mixed, perm=(0, 2, 1, 3)), self.ints(0, 0, -1))
        attended = self.linear(joined, f"{layer}.attention.output.dense")
        x = self.norm(self.op("Add", attended, x), f"{layer}.attention.output.LayerNorm")
        wide = self.op("Gelu", self.linear(x, f"{layer}.intermediate.dense"))
        narrow = self.linear(wide, f"{layer}.output.dense")
        return self.norm(self.op("Add", narrow, x), f"{layer}.output.LayerNorm")

    def save(self, path: Path, outputs: dict[str, str]) -> None:
        nodes = self.nodes + [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        graph = helper.make_graph(
            nodes,
            path.stem,
            [helper.make_tensor_value_info(name, TensorProto.INT64, ["batch", "tokens"]) for name in INPUTS],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            list(self.tensors.values()),
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
        path.write_bytes(model.SerializeToString())

    def session(self, path: Path) -> onnxruntime.InferenceSession:
        """The saved graph, ready to run."""
        options = onnxruntime.SessionOptions()
        options.add_external_initializers_from_files_in_memory([self.WEIGHTS_FILE], [self.stored], [len(self.stored)])
        return onnxruntime.InferenceSession(path.read_bytes(), options)
