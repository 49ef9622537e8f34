"""What a game's own file provides."""

import zlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

from qarcade.agents.games.tabular import Game, Mask

LONGEST_KEY = 60
AIMS = {
    "shortest": "Finish in as few moves as you can.",
    "score": "Finish with the best score that you can.",
    "win": "Beat the agent.",
}


@dataclass(frozen=True)
class Rules(ABC):
    """A frozen dataclass, whose fields are all that sets one puzzle of its kind apart."""

    has_arrays: ClassVar[bool] = True  # or else its states can't be listed: see continuous.py
    # Each way in which a table's headings may name the actions, in small letters; the usual first.
    action_names: ClassVar[tuple[tuple[str, ...], ...]] = ()
    numbered_by: ClassVar[str] = "Q-Arcade"  # whose order of the actions that is
    # Each part's size, where Gymnasium has the game too and its observation is a tuple.
    observation_shape: ClassVar[tuple[int, ...]] = ()

    @property
    @abstractmethod
    def game(self) -> Game:
        """The arrays. Make it a `cached_property`."""

    @property
    def key(self) -> str:
        """What a table for these rules is called, such as "heaps (1, 2)"."""
        unusual = [
            f"{field.name} {getattr(self, field.name)!r}"
            for field in fields(self)
            if getattr(self, field.name) != field.default
        ]
        key = ", ".join(unusual) or "usual"
        return key if len(key) <= LONGEST_KEY else f"rules-{zlib.crc32(key.encode()):08x}"

    @property
    def shape(self) -> tuple[int, ...]:
        """How the states are laid out, such as in rows and columns."""
        return (len(self.game.legal),)

    def observation(self, state: int) -> tuple[int, ...] | None:
        """That tuple, or None once the game is over."""
        return None

    @property
    def falls(self) -> Mask:
        """By state, action and outcome: the disasters, which a learning curve counts."""
        return np.zeros(self.game.reward.shape, bool)

    @property
    def other_orders(self) -> dict[tuple[int, ...], str]:
        """Other usual orders of the actions, with their names."""
        return {}

    @property
    def variants(self) -> "set[Rules]":
        """The rules that a table for this puzzle is likely to have been trained under."""
        return {self}

    def picture(self, state: int) -> list[str]:
        """A position as rows of characters, for Gymnasium's `render`."""
        return self.describe_state(state).splitlines()

    def move(self, action: int) -> Any:
        """An action as the JSON API writes it."""
        return action

    def describe_aim(self) -> str:
        """The one sentence of rules on the generic page."""
        return AIMS[self.game.objective]

    def describe_state(self, state: int) -> str:
        """A state in words, for the generic page. Several lines are set in a fixed width."""
        return f"State {state}"

    def describe_move(self, action: int) -> str:
        """An action in words, for its button and for reviews."""
        move = self.move(action)
        return move.capitalize() if isinstance(move, str) else f"Move {move}"


SomeRules = TypeVar("SomeRules", bound=Rules)
_first_of = lru_cache(maxsize=12)(lambda rules, _: rules)  # the largest map's arrays take 4 MB


def shared(rules: SomeRules) -> SomeRules:
    """Equal rules become one object, so their transitions are built and solved once."""
    # 1 equals 1.0, but a record would then be written as whoever came first had it.
    return cast(SomeRules, _first_of(rules, repr(rules)))
