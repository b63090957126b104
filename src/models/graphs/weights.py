"""Where a graph finds its weights, in each kind of file."""

import json
from pathlib import Path

import onnx
from graph import Graph
from onnx import TensorProto, numpy_helper
from safetensors.numpy import load_file

FLOATS = {"F32": TensorProto.FLOAT, "F16": TensorProto.FLOAT16}


class OnSafetensors(Graph):
    WEIGHTS_FILE = "model.safetensors"

    def __init__(self, weights: Path, epsilon: float) -> None:
        super().__init__(weights, epsilon)
        self.data_start = 8 + int.from_bytes(self.stored[:8], "little")
        self.header = json.loads(self.stored[8 : self.data_start])

    def stored_as(self, name: str) -> str:
        info = self.header[name]
        first, last = info["data_offsets"]
        return self.external(name, FLOATS[info["dtype"]], info["shape"], self.data_start + first, last - first)

    def widened(self, values: str, name: str) -> str:
        return values if self.header[name]["dtype"] == "F32" else self.op("Cast", values, to=TensorProto.FLOAT)

    def weight(self, name: str) -> str:
        return self.widened(self.stored_as(name), name)

    def rows(self, name: str, indices: str) -> str:
        """Only the rows that are looked up are widened, since the word embeddings are half of a model."""
        return self.widened(self.op("Gather", self.stored_as(name), indices), name)

    def matrix(self, name: str) -> str:
        return self.op("Transpose", self.weight(f"{name}.weight"))


class Adapted(OnSafetensors):
    """Adds what training wrote: a low-rank change to some layers, and new heads. They ship inside the graph."""

    def __init__(self, weights: Path, epsilon: float, trained: Path) -> None:
        super().__init__(weights, epsilon)
        self.trained = load_file(trained)

    def learned(self, name: str) -> str:
        return self.op("Cast", self.constant(self.trained[name]), to=TensorProto.FLOAT)

    def linear(self, x: str, name: str) -> str:
        """Takes the weights untransposed, since each step that the runtime folds holds a copy while it loads."""
        weights = self.weight(f"{name}.weight")
        if f"{name}.down" in self.trained:
            weights = self.op(
                "Gemm", self.learned(f"{name}.up"), self.learned(f"{name}.down"), weights, transA=1, transB=1
            )
        rows = self.op("Gemm", self.op("Flatten", x, axis=-1), weights, self.weight(f"{name}.bias"), transB=1)
        return self.op("Reshape", rows, self.op("Concat", self.op("Shape", x, end=-1), self.ints(-1), axis=0))

    def unadapted(self, x: str, name: str) -> str:
        """A linear layer over a matrix, as the publisher made it."""
        return self.op("Gemm", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def head(self, x: str, name: str) -> str:
        return self.op("Add", self.op("MatMul", x, self.learned(f"{name}.weight")), self.learned(f"{name}.bias"))


class OnQuantized(Graph):
    """Takes the 8-bit weights of an ONNX file, and computes in fp32.

    That file's own graph rounds each layer's input to 8 bits too, which moves a cosine by over 0.01 between runtimes.
    """

    WEIGHTS_FILE = "onnx/model_quantized.onnx"

    def __init__(self, weights: Path, epsilon: float) -> None:
        super().__init__(weights, epsilon)
        theirs = onnx.load_from_string(self.stored).graph
        self.initializers = {tensor.name: tensor for tensor in theirs.initializer}
        self.inputs_of = {node.name: node.input for node in theirs.node}

    def located(self, name: str) -> str:
        tensor = self.initializers[name]
        data = numpy_helper.to_array(tensor).tobytes()
        return self.external(name, tensor.data_type, tensor.dims, self.stored.index(data), len(data))

    def weight(self, name: str) -> str:
        if name in self.initializers:
            return self.located(name)
        steps = self.op("Cast", self.located(f"{name}_quantized"), to=TensorProto.FLOAT)
        zero, scale = (numpy_helper.to_array(self.initializers[f"{name}_{part}"]) for part in ("zero_point", "scale"))
        if zero.any():
            steps = self.op("Sub", steps, self.constant(zero.astype(scale.dtype)))
        return self.op("Mul", steps, self.located(f"{name}_scale") if scale.ndim else self.constant(scale))

    def matrix(self, name: str) -> str:
        node = "/" + name.replace(".", "/").replace("layer/", "layer.") + "/MatMul_quant"
        return self.weight(self.inputs_of[node][1].removesuffix("_quantized"))
