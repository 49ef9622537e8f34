"""A trained network in plain NumPy: ReLU layers, then a policy and a value."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube.network import features
from qarcade.agents.cube.puzzle.rules import Puzzle, States
from qarcade.agents.store import Arrays

Floats = NDArray[np.float32]


def log_softmax(logits: Floats, axis: int) -> Floats:
    shifted = logits - logits.max(axis=axis, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=axis, keepdims=True))
    return np.asarray(shifted)


@dataclass(frozen=True, eq=False)
class Network:
    puzzle: Puzzle
    layers: list[tuple[Floats, Floats]]  # weights and bias

    @property
    def pairs(self) -> bool:
        """Whether it sees which neighbours are together, besides where each piece is."""
        return len(self.layers[0][0]) == features.width(self.puzzle, pairs=True)

    @property
    def ends(self) -> int:
        """How many policies it has: for the start of the solution, and perhaps for its end."""
        return len(self.layers[-1][1]) // len(self.puzzle.moves)

    @classmethod
    def from_arrays(cls, puzzle: Puzzle, arrays: Arrays) -> "Network":
        """Raises ValueError or KeyError unless the arrays make a network for this puzzle."""
        layers = [
            (arrays[f"weights{i}"].astype(np.float32), arrays[f"bias{i}"].astype(np.float32))
            for i in range(len(arrays) // 2)
        ]
        if len(layers) < 2:
            raise ValueError("it has no hidden layer")
        network = cls(puzzle, layers)
        units = features.width(puzzle, network.pairs)
        for i, (weights, bias) in enumerate(layers):
            if bias.ndim != 1 or weights.shape != (units, bias.size) or not bias.size:
                raise ValueError(f"layer {i} has the wrong shape for a {puzzle.name} network")
            if not (np.isfinite(weights).all() and np.isfinite(bias).all()):
                raise ValueError(f"layer {i} holds numbers that aren't finite")
            units = bias.size
        if units - 1 not in (len(puzzle.moves), 2 * len(puzzle.moves)):
            raise ValueError(f"its last layer has the wrong shape for a {puzzle.name} network")
        return network

    def arrays(self) -> Arrays:
        arrays: dict[str, NDArray[np.floating]] = {}
        for i, (weights, bias) in enumerate(self.layers):
            arrays |= {f"weights{i}": weights.astype(np.float16), f"bias{i}": bias}
        return arrays

    def outputs(self, states: States) -> Floats:
        """A row for each cube: each policy's logits, then the value."""
        units = features.encode(self.puzzle, states, self.pairs).astype(np.float32)
        for weights, bias in self.layers[:-1]:
            units = np.maximum(units @ weights + bias, 0)
        weights, bias = self.layers[-1]
        return units @ weights + bias

    def __call__(self, states: States) -> tuple[Floats, Floats]:
        """The probability of each move, a row for each cube, and each cube's value."""
        outputs = self.outputs(states)
        return np.exp(log_softmax(outputs[:, : len(self.puzzle.moves)], axis=1)), outputs[:, -1]
