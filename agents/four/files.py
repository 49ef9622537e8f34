"""Weights as a trained file holds them: in 8 bits, with a scale for each row."""

from pathlib import Path

import numpy as np

from qarcade.agents import store
from qarcade.agents.four.features import FEATURES
from qarcade.agents.four.network import SIDES, TILE, UNITS, Weights
from qarcade.agents.simd import aligned


def path_of(folder: Path, games: int) -> Path:
    return folder / f"four-{games}.npz"


def quantised(weights: Weights) -> store.Arrays:
    arrays = {}
    for name, layer in weights._asdict().items():
        scale = np.abs(layer).max(axis=-1, keepdims=True, initial=1e-9) / 127
        arrays[name] = np.round(layer / scale).astype(np.int8)
        arrays[f"{name}_scale"] = scale
    return arrays


def load(file: store.AgentFile) -> Weights:
    arrays = file.arrays()
    with store.as_file_errors(file.path):
        layers = [arrays[name] * arrays[f"{name}_scale"] for name in Weights._fields]
        # The compiled loops check no bounds, so a wrong shape would crash them.
        width = layers[0].shape[-1]
        shapes = [(FEATURES, width), (SIDES, 2 * width + 1, UNITS), (SIDES, UNITS + 1)]
        if width % TILE or [layer.shape for layer in layers] != shapes:
            raise ValueError("its layers have the wrong shapes")
        if not all(np.isfinite(layer).all() for layer in layers):
            raise ValueError("some of its weights aren't numbers")
    return Weights(*(aligned(layer.astype(np.float32)) for layer in layers))
