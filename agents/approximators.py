"""Learned functions of a state, as plain NumPy: a small network, and tiles.

Each takes states as rows, with every number scaled so that its usual range is -1 to 1, and gives a
row of outputs for each. `training/algorithms/approximate/` learns them.
"""

from dataclasses import dataclass
from functools import cache
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.games.tabular import Values

DECIMALS = 4  # to which weights are kept, so that a page can be sent the very same ones as text
LARGEST = 1e9  # A value or a weight beyond this has diverged.


@dataclass(frozen=True, eq=False)
class Network:
    """Each layer has a row for each input and a last row of biases. ReLUs lie between layers."""

    arrays: tuple[Values, ...]

    def __call__(self, inputs: Values) -> Values:
        first = self.arrays[0]
        return self._from_sums(inputs @ first[:-1] + first[-1])

    def of_each_input(self) -> Values:
        """Its outputs when each input in turn is 1, and the rest are 0."""
        first = self.arrays[0]
        return self._from_sums(first[:-1] + first[-1])

    def _from_sums(self, sums: Values) -> Values:
        for layer in self.arrays[1:]:
            sums = np.maximum(sums, 0) @ layer[:-1] + layer[-1]
        return sums


@dataclass(frozen=True, eq=False)
class Tiles:
    """One array, by tiling, then by tile along each of the state's numbers, then by action."""

    arrays: tuple[Values, ...]

    def __call__(self, inputs: Values) -> Values:
        (weights,) = self.arrays
        tilings, across = len(weights), weights.shape[1] - 1
        places = (inputs.clip(-1.0, 1.0) + 1) / 2 * across
        tiles = (places + shifts(tilings, inputs.shape[1])[:, None]).astype(int)
        total: Values = weights[np.arange(tilings)[:, None], *tiles.transpose(2, 0, 1)].sum(axis=0)
        return total


@cache
def shifts(tilings: int, dimensions: int) -> Values:
    """How far each tiling is moved along each dimension, in tiles: by 1, 3, 5… parts at a time.

    Moving them all along the diagonal would generalise along it too (section 9.5.4).
    """
    parts = np.outer(np.arange(tilings), 2 * np.arange(dimensions) + 1) % tilings
    return parts / tilings


Approximator = Network | Tiles


def rounded(*arrays: NDArray[np.floating]) -> tuple[Values, ...]:
    return tuple(array.astype(float).round(DECIMALS) + 0.0 for array in arrays)


@dataclass(frozen=True, eq=False)
class Weights:
    """All that an agent has learned. It plays the action with the highest output."""

    actions: Approximator
    # A policy's outputs are preferences, whose softmax is each action's chance.
    outputs: Literal["values", "preferences"] = "values"
    critic: Approximator | None = None  # a state's value, if it learned that beside a policy

    @classmethod
    def of_policy(cls, actor: Approximator, critic: Approximator | None) -> Self:
        return cls(actor, "preferences", critic)

    @property
    def has_diverged(self) -> bool:
        arrays = [*self.actions.arrays, *(self.critic.arrays if self.critic else ())]
        return not all((np.abs(array) < LARGEST).all() for array in arrays)

    def shown(self, outputs: Values, legal: NDArray[np.bool_] | bool = True) -> Values:
        """Outputs as people see them: each action's value, or else its chance."""
        if self.outputs == "values":
            return outputs
        preferences = np.where(legal, outputs, -LARGEST * LARGEST)
        powers = np.exp(preferences - preferences.max(axis=1, keepdims=True))
        chances: Values = powers / powers.sum(axis=1, keepdims=True)
        return chances

    def state_values(self, inputs: Values) -> Values | None:
        """What it takes each state to be worth. A policy alone has no view on that."""
        if self.outputs == "values":
            values: Values = self.actions(inputs).max(axis=1)
            return values
        return self.critic(inputs)[:, 0] if self.critic else None
