"""Runs a checker's graph on a lesson, as src/models/encoders/entailer.ts does on a page."""

import numpy as np
import onnxruntime
from batches import HIDDEN, Batch
from network import HINTS, Block, Network, distance_rows

Feed = dict[str, np.ndarray]


def feed_of(block: Block, memory: np.ndarray | None, network: Network) -> Feed:
    """A window has no memory: it is given one token that it cannot see, and takes no hints."""
    size, is_window = len(block.ids), memory is None
    if memory is None:
        memory = np.zeros((2 * network.layers, 1, network.width), np.float32)
    to_sources = np.full((size, memory.shape[1]), HIDDEN * is_window, np.float32)
    if block.unseen is not None:
        to_sources += block.unseen.float().numpy()
    return {
        "words": network.base["deberta.embeddings.word_embeddings.weight"][block.ids].numpy(),
        "hints": np.eye(HINTS, dtype=np.float32)[block.hints.numpy()] * (not is_window),
        "distances": distance_rows(block).int().numpy(),
        "hidden": np.concatenate([to_sources, block.hidden.expand(size, size).numpy()], 1),
        "memory": memory,
        "wanted": np.array([size]),
    }


def feeds_of(batch: Batch, session: onnxruntime.InferenceSession, network: Network) -> tuple[list[Feed], list[Feed]]:
    """The inputs for the windows of a batch of one lesson, and those for its replies."""
    windows = [feed_of(window, None, network) for window in batch.windows]
    parts = [session.run(["to_remember"], feed)[0].reshape(2 * network.layers, -1, network.width) for feed in windows]
    memory = np.concatenate(parts, 1)
    return windows, [feed_of(block, memory, network) for block in batch.replies]
