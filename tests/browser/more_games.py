"""Games for the generic page, besides tic-tac-toe. Running this file lists them all."""

import runpy
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path

import numpy as np

from qarcade.agents.games import GAMES, Listing
from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Game


@dataclass(frozen=True)
class Doubling(Rules):
    """From 1, add one or double, to reach the target in the fewest moves. It has no words."""

    target: int = 10

    @cached_property
    def game(self):
        numbers = np.arange(self.target + 1)[:, None]
        after = np.hstack([numbers + 1, numbers * 2])
        legal = (after <= self.target) & (numbers > 0)
        done = numbers[:, 0] == self.target
        rewards = legal & (after == self.target)
        return Game.without_chance(
            np.where(legal, after, numbers), rewards, legal, done, 1, "shortest"
        )


@dataclass(frozen=True)
class Race(Rules):
    """First home wins. A walk is one step. A dash is two and another turn, or as often none."""

    n: int = 4  # as n-step SARSA has too

    @cached_property
    def game(self):
        side = self.n + 1  # a state is the steps left to the mover, and to the other player
        next_state = np.arange(side**2, dtype=np.int32)[:, None, None].repeat(2, 1).repeat(2, 2)
        reward, again = np.zeros(next_state.shape), np.zeros(next_state.shape, bool)
        legal = np.zeros((side**2, 2), bool)
        for mine, theirs in product(range(1, side), repeat=2):
            state = mine * side + theirs
            legal[state] = True
            for (action, outcome), steps in np.ndenumerate([[1, 1], [2, 0]]):
                left, at = max(0, mine - steps), (state, action, outcome)
                reward[at], again[at] = left == 0, steps == 2
                next_state[at] = left * side + theirs if again[at] else theirs * side + left
        chance, over = np.full(reward.shape, 0.5), ~legal[:, 0]
        return Game(next_state, reward, chance, legal, over, side**2 - 1, "win", extra_turn=again)

    def move(self, action):
        return ["walk", "dash"][action]

    def describe_state(self, state):
        return "The mover has {} to go, and the other {}.".format(*divmod(state, self.n + 1))


runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/tic_tac_toe.py"))
for name in list(GAMES)[:-1]:  # so a game for two comes first, which the lab has to cope with
    GAMES[name] = GAMES.pop(name)
GAMES["doubling"] = Listing("Doubling", Doubling)
GAMES["race"] = Listing("Race", Race)
GAMES["untrained"] = Listing("Untrained", Doubling)
