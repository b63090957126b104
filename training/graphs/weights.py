"""Where a graph finds its weights, in each kind of file."""

import json
from pathlib import Path

import onnx
from onnx import TensorProto, numpy_helper
from safetensors.numpy import load_file

from graphs.graph import Graph

FLOATS = {"F32": TensorProto.FLOAT, "F16": TensorProto.FLOAT16}
# Marks the linear layers that read every token, which the 8-bit graph rounds.
READS_TOKENS = "reads tokens"


class OnSafetensors(Graph):
    WEIGHTS_FILE = "model.safetensors"

    def stored_in(self, file: str, name: str) -> str:
        """A tensor of a safetensors file, in fp32."""
        start = 8 + int.from_bytes(self.files[file][:8], "little")
        info = json.loads(self.files[file][8:start])[name]
        first, last = info["data_offsets"]
        place = (file, start + first, last - first)
        values = self.external(f"{file}:{name}", FLOATS[info["dtype"]], info["shape"], place)
        return values if info["dtype"] == "F32" else self.op("Cast", values, to=TensorProto.FLOAT)

    def weight(self, name: str) -> str:
        return self.stored_in(self.WEIGHTS_FILE, name)

    def matrix(self, name: str) -> str:
        return self.op("Transpose", self.weight(f"{name}.weight"))


class Adapted(OnSafetensors):
    """Adds what training wrote: a low-rank change to some layers, and new heads."""

    TRAINED_FILE = "trained.safetensors"

    def __init__(self, weights: Path, epsilon: float, trained: Path) -> None:
        super().__init__(weights, epsilon)
        self.files[self.TRAINED_FILE] = trained.read_bytes()
        self.trained = set(load_file(trained))

    def learned(self, name: str) -> str:
        return self.stored_in(self.TRAINED_FILE, name)

    def adapted(self, name: str) -> str:
        weights = self.weight(f"{name}.weight")
        if f"{name}.down" not in self.trained:
            return weights
        return self.op("Gemm", self.learned(f"{name}.up"), self.learned(f"{name}.down"), weights, transA=1, transB=1)

    def joint_linear(self, x: str, names: list[str]) -> str:
        """Several layers' outputs side by side, so that their input is rounded once.

        Takes the weights untransposed, since each step that the runtime folds holds a copy while it loads.
        """
        parts = [self.adapted(name) for name in names], [self.weight(f"{name}.bias") for name in names]
        weights, bias = (self.op("Concat", *each, axis=0) if len(each) > 1 else each[0] for each in parts)
        result = self.op("Gemm", x, weights, bias, transB=1)
        self.nodes[-1].doc_string = READS_TOKENS
        return result

    def linear(self, x: str, name: str) -> str:
        return self.joint_linear(x, [name])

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
        return self.external(
            name, tensor.data_type, tensor.dims, (self.WEIGHTS_FILE, self.stored.index(data), len(data))
        )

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
