"""Write a trained checker's graph into public/graphs, and compare its outputs with the trained network's.

python training/export.py NAME FOLDER_THAT_TRAINING_WROTE
"""

import sys
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from network import Network, recipe_of
from safetensors.torch import load_file

PROJECT = Path(__file__).parents[1]
sys.path.append(str(PROJECT / "src" / "models" / "graphs"))
from deberta import deberta  # noqa: E402
from weights import Adapted  # noqa: E402

TOLERANCE = 2e-3


def main(name: str, folder: Path) -> None:
    recipe = recipe_of(name)
    trained = folder / f"{name}-{len(recipe['rounds'])}.safetensors"
    path = PROJECT / "public" / "graphs" / f"checker-{name}.onnx"
    network = Network(recipe, torch.float32)
    network.take(load_file(trained))
    weights = hf_hub_download(recipe["repo"], Adapted.WEIGHTS_FILE, revision=recipe["revision"])
    graph = Adapted(Path(weights), network.epsilon, trained)
    graph.save(path, deberta(graph, network.layers, network.heads))

    tokens = torch.randint(5, 9000, (2, 200), generator=torch.Generator().manual_seed(1))
    mask = (torch.arange(200) < torch.tensor([[200], [30]])).long()
    with torch.no_grad():
        expected = network(tokens, mask)._asdict()
    actual = graph.session(path).run(list(expected), {"input_ids": tokens.numpy(), "attention_mask": mask.numpy()})
    gap = max(
        np.abs(ours.squeeze() - theirs.numpy()).max() for ours, theirs in zip(actual, expected.values(), strict=True)
    )
    if not gap < TOLERANCE:
        raise ValueError(f"{path.name} differs from the trained network by {gap}")
    print(f"{path.name}: within {gap:.1e} of the trained network")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
