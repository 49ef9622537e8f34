"""The network in JAX: the same layers as `qarcade.agents.cube.network.network`, with gradients."""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube.network import features, symmetry
from qarcade.agents.cube.network.network import Network
from qarcade.agents.cube.puzzle.rules import Puzzle, States, puzzle
from qarcade.agents.errors import InvalidInput
from qarcade.training.cube.settings import CubeSettings

Layers = list[tuple[Any, Any]]  # each layer's weights and bias


class Plain:
    """DeepCube's network: one policy, and every weight free."""

    def __init__(self, puzzle: Puzzle, pairs: bool, hidden: Sequence[int]) -> None:
        self.puzzle = puzzle
        self.pairs = pairs
        self.widths = [features.width(puzzle, pairs), *hidden, len(puzzle.moves) + 1]

    def start(self, rng: np.random.Generator, value: float) -> Layers:
        """He's random weights, under a last layer that gives every cube the same value."""
        return _initial_weights(rng, list(zip(self.widths, self.widths[1:], strict=False)), value)

    def inputs(self, states: States) -> NDArray[np.uint8]:
        return features.encode(self.puzzle, states, self.pairs)

    def forward(self, free: Layers, inputs: jax.Array) -> jax.Array:
        """A row for each cube: the policy's logits, then the value."""
        units = inputs.astype(jnp.float32)
        for weights, bias in free[:-1]:
            units = jax.nn.relu(units @ weights + bias)
        return jnp.asarray(units @ free[-1][0] + free[-1][1])

    def network(self, free: Layers) -> Network:
        return Network(self.puzzle, jax.tree.map(np.asarray, free))

    def free_weights(self, network: Network) -> Layers:
        return network.layers


class Symmetric:
    """A network with a policy for each end of the solution, and weights that symmetries share."""

    def __init__(self, puzzle: Puzzle, pairs: bool, hidden: Sequence[int]) -> None:
        self.puzzle = puzzle
        self.pairs = pairs
        shuffles = symmetry.shuffles(puzzle, pairs, hidden)
        order = len(shuffles[0])  # how many symmetries share each weight
        if any(units % order for units in hidden):
            raise InvalidInput(
                f"Hidden units come in sets of {order}, so each layer needs a multiple of {order}."
                " With --no-symmetries, any number will do."
            )
        # For each unit and symmetry, the row of the free weights that it reads.
        sources = [np.argsort(shuffle, axis=1).T for shuffle in shuffles]
        self._output_sources = sources[-1]
        del sources[-2]  # the last layer's free weights have a row for each output, not each input
        self._shapes = [
            (len(source), units // order)
            for source, units in zip(sources, [*hidden, hidden[-1]], strict=True)
        ]
        # For each weight of the ordinary matrices, which free weight it is.
        self._indices = [
            np.arange(rows * columns).reshape(rows, columns)[source].reshape(rows, -1)
            for source, (rows, columns) in zip(sources, self._shapes, strict=True)
        ]
        self._indices[-1] = self._indices[-1].T
        self._rows = [symmetry.rows(shuffle[symmetry.flips(puzzle)]) for shuffle in shuffles]

    def start(self, rng: np.random.Generator, value: float) -> Layers:
        return _initial_weights(rng, self._shapes, value, outputs=len(self._output_sources))

    def inputs(self, states: States) -> NDArray[np.uint8]:
        """By flip, cube and column."""
        inputs = features.encode(self.puzzle, states, self.pairs)
        return np.stack([inputs.take(row, axis=1) for row in self._rows[0]])

    def forward(self, free: Layers, inputs: jax.Array) -> jax.Array:
        """A row for each cube: both policies' logits, then the value. See `symmetry.py`."""
        transform = symmetry.hadamard(len(inputs))
        units = inputs.astype(jnp.float32)
        for i, ((weights, _), bias) in enumerate(zip(free, self._biases(free), strict=True)):
            before, after = self._rows[i : i + 2]
            blocks = weights.ravel()[self._indices[i][before[:, :, None], after[0]]]
            blocks /= len(before) * symmetry.repeats(before)[:, None]
            units = jnp.tensordot(transform, jax.nn.relu(units) if i else units, 1)
            units = jnp.tensordot(transform, units @ jnp.tensordot(transform, blocks, 1), 1)
            units += bias[after[0]]
        row, column = symmetry.places(self._rows[-1])
        return units[row, :, column].T

    def network(self, free: Layers) -> Network:
        """Copy the free weights out into ordinary matrices."""
        free = jax.tree.map(np.asarray, free)
        matrices = [w.take(indices) for (w, _), indices in zip(free, self._indices, strict=True)]
        return Network(self.puzzle, list(zip(matrices, self._biases(free), strict=True)))

    def free_weights(self, network: Network) -> Layers:
        """The inverse of `network`."""
        free: Layers = []
        layers = zip(network.layers, self._indices, self._shapes, strict=True)
        for (matrix, bias), indices, shape in layers:
            weights = np.zeros(shape, np.float32)
            weights.put(indices, matrix)
            is_last = len(free) == len(network.layers) - 1
            free.append((weights, bias if is_last else bias[: shape[1]]))
        return free

    def _biases(self, free: Layers) -> list[Any]:
        order = self._output_sources.shape[1]
        hidden = [bias[np.tile(np.arange(len(bias)), order)] for _, bias in free[:-1]]
        return [*hidden, free[-1][1][self._output_sources].mean(axis=1)]


Model = Plain | Symmetric


def model_of(settings: CubeSettings) -> Model:
    kind = Symmetric if settings.symmetries else Plain
    return kind(puzzle(settings.size), settings.pairs, settings.hidden)


def _initial_weights(
    rng: np.random.Generator, shapes: list[tuple[int, int]], value: float, outputs: int = 0
) -> Layers:
    hidden = [
        (jnp.array(rng.normal(0, np.sqrt(2 / rows), (rows, columns))), jnp.zeros(columns))
        for rows, columns in shapes[:-1]
    ]
    return [*hidden, (jnp.zeros(shapes[-1]), jnp.zeros(outputs or shapes[-1][1]).at[-1].set(value))]
