"""A small network that weighs the fits, and gives the chance of each kind of learner.

One network reads each cell. Its mean outputs, over all the cells, go with the table's own features
to a second (Deep Sets: Zaheer and others, 2017). `benchmarks/diagnosis/train.py` trains both.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from qarcade.agents.referee.diagnosis.features import Features
from qarcade.agents.referee.diagnosis.suspects import BUGS

KINDS = "right", *BUGS, "unexplained"
WEIGHTS = Path(__file__).with_name("classifier.npz")


def chances(table: Features) -> dict[str, float]:
    """The mean opinion of a few networks, which disagree about a table that is unlike any seen."""
    is_cell = np.ones((1, len(table.by_cell)))
    logs = logits(np, _weights(), table.by_cell[None], is_cell, table.overall[None])
    odds = np.exp(logs - logs.max(axis=-1, keepdims=True))
    each = odds / odds.sum(axis=-1, keepdims=True)
    return dict(zip(KINDS, each.mean(axis=(0, 1)).tolist(), strict=True))


def logits(
    xp: ModuleType, weights: Mapping[str, Any], by_cell: Any, is_cell: Any, overall: Any
) -> Any:
    """By network, table and kind. `xp` is NumPy, or JAX's version of it for training."""

    def layer(name: str, inputs: Any) -> Any:
        return inputs @ weights[name] + weights[f"{name} bias"]

    cells = by_cell.reshape(-1, by_cell.shape[-1])
    cells = layer("cell 2", xp.maximum(layer("cell 1", cells), 0))
    cells = cells.reshape(len(cells), *is_cell.shape, -1) * is_cell[..., None]
    counts = is_cell.sum(axis=1, keepdims=True)
    pooled = [cells.sum(axis=2) / counts, xp.maximum(cells, 0).max(axis=2)]
    hidden = layer("pooled", xp.concatenate(pooled, axis=-1)) + layer("overall", overall)
    return layer("kinds", xp.maximum(hidden, 0))


@cache
def _weights() -> dict[str, Any]:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)
