"""Writes an ONNX graph that only multiplies 8-bit matrices, of the shape of a checker's widest layer.

Usage: matrix_graph.py FILE WIDTH. Its input is `rows`, of WIDTH bytes each.
"""

import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper

width = int(sys.argv[2])
constants = {
    "weights": np.random.default_rng(1).integers(-63, 64, (width, 4 * width), np.int8),
    "scale": np.array(1, np.float32),
    "middle": np.array(128, np.uint8),
}
inputs = ["rows", "weights", "scale", "scale", "middle"]
graph = helper.make_graph(
    [helper.make_node("MatMulIntegerToFloat", inputs, ["product"], domain="com.microsoft")],
    "matrix",
    [helper.make_tensor_value_info("rows", TensorProto.UINT8, ["tokens", width])],
    [helper.make_tensor_value_info("product", TensorProto.FLOAT, None)],
    [numpy_helper.from_array(values, name) for name, values in constants.items()],
)
opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
Path(sys.argv[1]).write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())
