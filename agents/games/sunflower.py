"""Sunflower, a game of 21 for two players.

State: the petals left. Action a takes a + 1 of them.
Reward: -1 to whoever takes the final petal, which ends the game; the opponent gets the opposite.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Game

PETALS = range(2, 51)
MOST = range(2, 10)
FLOWER = "flower"  # Each agent brings its own flower, so requests have one name for them all.


@dataclass(frozen=True)
class Sunflower(Rules):
    petals: int = 21
    most: int = 3

    def __post_init__(self) -> None:
        if self.petals not in PETALS:
            raise InvalidInput(f"A flower has {PETALS[0]} to {PETALS[-1]} petals.")
        if self.most not in MOST:
            raise InvalidInput(f"The most petals a turn may take is {MOST[0]} to {MOST[-1]}.")

    @property
    def key(self) -> str:
        usual = self.most == Sunflower.most
        return str(self.petals) if usual else f"{self.petals}-take-{self.most}"

    @cached_property
    def game(self) -> Game:
        petals = np.arange(self.petals + 1)
        left = petals[:, None] - np.arange(1, self.most + 1)
        legal = left >= 0
        return Game.without_chance(
            next_state=np.where(legal, left, petals[:, None]),
            reward=np.where(left == 0, -1.0, 0.0),
            legal=legal,
            terminal=petals == 0,
            start=self.petals,
            objective="win",
        )

    def picture(self, state: int) -> list[str]:
        """Ten petals to a row."""
        petals = "*" * state + "-" * (self.petals - state)
        rows = [" ".join(petals[at : at + 10]) for at in range(0, len(petals), 10)]
        return [f" {line}".ljust(21) for row in rows for line in ("", row)] + [""]

    def move(self, action: int) -> int:
        return action + 1

    def state(self, petals: int) -> int:
        if not 0 <= petals <= self.petals:
            raise InvalidInput(f"This flower has 1 to {self.petals} petals, not {petals}.")
        return petals
