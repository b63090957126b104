"""Where a graph finds its weights, in each kind of file."""

import json
from pathlib import Path

import onnx
from graph import Graph
from onnx import TensorProto, numpy_helper


class OnSafetensors(Graph):
    WEIGHTS_FILE = "model.safetensors"

    def __init__(self, weights: Path, epsilon: float) -> None:
        super().__init__(weights, epsilon)
        self.data_start = 8 + int.from_bytes(self.stored[:8], "little")
        self.header = json.loads(self.stored[8 : self.data_start])

    def weight(self, name: str) -> str:
        info = self.header[name]
        if info["dtype"] != "F32":
            raise ValueError(f"{name} is {info['dtype']}, not F32")
        first, last = info["data_offsets"]
        return self.external(name, TensorProto.FLOAT, info["shape"], self.data_start + first, last - first)

    def matrix(self, name: str) -> str:
        return self.op("Transpose", self.weight(f"{name}.weight"))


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
