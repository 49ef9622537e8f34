"""What a game provides if its states are real numbers, and so can't be listed."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, NoReturn, Protocol

import numpy as np
from numpy.random import Generator

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Values

State = tuple[float, ...]


class Quantity(NamedTuple):
    """One number of a state, and the range in which it usually lies."""

    name: str
    low: float
    high: float


class Physics(Protocol):
    """A NamedTuple of constants, whose methods are plain arithmetic that a run can compile."""

    def begin(self, anywhere: bool, rng: Generator) -> State:
        """The usual start or, for exploring starts, one from far and wide."""

    def advance(self, state: Any, action: int) -> tuple[State, float, bool]:
        """The next state, the reward, and whether the game has ended."""


@dataclass(frozen=True)
class Continuous(Rules):
    """No referee can solve such a game, so an agent is judged by its mean score."""

    has_arrays = False

    quantities: ClassVar[tuple[Quantity, ...]]
    moves: ClassVar[tuple[str, ...]]
    step_limit: ClassVar[int]
    pass_mark: ClassVar[float]  # the mean score at which Gymnasium calls it solved
    drawn: ClassVar[tuple[int, int]]  # the two quantities over which values are drawn

    @property
    @abstractmethod
    def physics(self) -> Physics: ...

    @cached_property
    def bounds(self) -> tuple[Values, Values]:
        """The quantities' lows, and their highs."""
        _, low, high = map(np.array, zip(*self.quantities, strict=True))
        return low, high

    @property
    def game(self) -> NoReturn:
        raise InvalidInput("This game's states are continuous, so no table can list them.")

    def describe_move(self, action: int) -> str:
        return self.moves[action]


def uniform(low: float, high: float, rng: Generator) -> float:
    return low + (high - low) * rng.random()


def check_range(name: str, value: float, bounds: tuple[float, float]) -> None:
    if not bounds[0] <= value <= bounds[1]:
        raise InvalidInput(f"“{name}” should be from {bounds[0]:g} to {bounds[1]:g}.")
