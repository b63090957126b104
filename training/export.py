"""Write a checker's graphs into public/graphs from its trained weights, and compare them with the trained network.

python training/export.py NAME FOLDER_OF_LESSONS WEIGHTS.safetensors
"""

import random
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from batches import batch_of, read_lessons, tokens_of
from graphs.deberta import INPUTS, deberta
from graphs.feeds import feeds_of
from graphs.graph import session_of
from graphs.narrow import narrow
from graphs.preparation import split_preparation
from graphs.weights import Adapted
from huggingface_hub import hf_hub_download
from network import Network, recipe_of
from safetensors.torch import load_file

GRAPHS = Path(__file__).parents[1] / "public" / "graphs"
TOLERANCE = 5e-3
# The 8-bit graph's scales are set on lessons of about this size.
CALIBRATION_TOKENS = range(350, 700)


def main(name: str, lessons: Path, trained: Path) -> None:
    recipe = recipe_of(name)
    network = Network(recipe, torch.float32)
    network.take(load_file(trained))
    weights = hf_hub_download(recipe["repo"], Adapted.WEIGHTS_FILE, revision=recipe["revision"])
    graph = Adapted(Path(weights), network.epsilon, trained)
    model = graph.model(INPUTS, deberta(graph, network))

    suited = read_lessons(lessons / f"{recipe['calibration']}.jsonl")
    chosen = random.Random(1).sample(
        [one for one in suited if tokens_of(one) in CALIBRATION_TOKENS], recipe["calibration_lessons"]
    )
    batches = [batch_of([lesson]) for lesson in chosen]
    session = session_of(model, graph.files)
    feeds = [feeds_of(batch, session, network) for batch in batches]
    with torch.no_grad():
        expected, _ = network(batches[0].replies, network.remember(batches[0].windows))
    actual = np.concatenate([session.run(["outputs"], feed)[0] for feed in feeds[0][1]])
    gap = np.abs(actual - expected.numpy()).max()
    if not gap < TOLERANCE:
        raise ValueError(f"The {name} checker's graph differs from the trained network by {gap}")
    print(f"{name}: within {gap:.1e} of the trained network")

    def write(suffix: str, written: onnx.ModelProto) -> None:
        (GRAPHS / f"checker-{name}{suffix}.onnx").write_bytes(written.SerializeToString())

    write("", model)
    narrow(model, graph.files, [feed for windows, replies in feeds for feed in windows + replies])
    write("-preparation", split_preparation(model, graph.files))
    write("-8bit", model)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
