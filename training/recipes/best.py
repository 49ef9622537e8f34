"""The `best` recipe, for any game: try every move, and replay until nothing more is learned.

It asks the game how many play, whether there is chance, how large its rewards are, and whether it
has a step limit. When to stop it decides from what the learner has seen.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from qarcade.agents.games.tabular import LONGEST_WALK, Game, Values
from qarcade.training.algorithms.environment import Model, Stage
from qarcade.training.algorithms.tabular import replay
from qarcade.training.recipes.base import DEFAULT_DISCOUNT

MAX_STEPS = 50

# What a free step is charged, so that a route beats a circle, as a share of the largest reward.
# With chance, a value that changes by less than this isn't passed on.
TOKEN, TOKEN_WITH_CHANCE = 1e-13, 1e-7

# With chance, each round tries every move 8 times as often as the last. It stops when, with enough
# tries, a round changes no choice by much; or when the next round would be too long.
FIRST_TRIES, GROWTH, ENOUGH_TRIES = 4, 8, 2_000
REGRET_TOLERANCE = 1e-3  # of the largest reward
LONGEST_ROUND = 12_000_000  # steps
LONGEST_NEEDED_ROUND = 30_000_000  # steps, while the tries are not yet enough

HORIZONS = (2, 1, 1 / 2, 1 / 3, 1 / 4)  # 1 / (1 - γ), as a share of a game's step limit


class Best:
    """What one run learns with, and its stages."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.largest = float(np.abs(game.reward).max()) or 1.0
        token = self.largest * (TOKEN_WITH_CHANCE if game.has_chance else TOKEN)
        self.gamma = 1.0 if game.objective == "score" or game.has_chance else DEFAULT_DISCOUNT

        self.env = Model.of(game)
        if game.players == 1 and self.gamma == 1:
            is_free = ~game.terminal[game.next_state] & (np.abs(game.reward) < token)
            self.env = self.env._replace(reward=np.where(is_free, -token, game.reward))

        # Alone, it starts from less than any route can earn. So values only rise, each to what some
        # route it has seen is worth, and none can sustain itself around a loop of states.
        worst = len(game.legal) * min(0.0, float(self.env.reward.min()))
        self.initial, floor = (worst, worst) if game.players == 1 else (0.0, -math.inf)
        threshold = token if game.has_chance else 0.0
        self.memory = replay.memory(self.env, self.initial, threshold)
        self.memory.task[0] = 1, True, self.gamma, floor
        self.task = self.memory.task[0]

    @property
    def episodes(self) -> int:
        """A guess at how many it will take."""
        each = ENOUGH_TRIES // MAX_STEPS if self.game.has_chance else 1
        return each * int(self.game.moves.sum())

    def finish(self, q: Values) -> Values:
        """A state whose values are all still on the floor has none to show."""
        has_risen = (q > self.task["floor"]) & (q != self.initial) | (self.game.players == 2)
        return np.where(has_risen.any(axis=1, where=self.game.moves, keepdims=True), q, 0)

    def stages(self, q: Values) -> Iterator[Stage]:
        if not self.game.has_chance:
            yield from self._until_tried()  # one try tells all that there is to know about a move
            return
        yield from self._in_rounds(q)
        if self.game.step_limit:
            yield from self._in_time(q, self.game.step_limit)

    def _in_rounds(self, q: Values) -> Iterator[Stage]:
        """An overestimate can sustain itself around a loop, so each round resets the values."""
        game, tries = self.game, FIRST_TRIES
        states = np.flatnonzero(game.playable)
        while True:
            before = game.greedy(q)[states]
            self.task["tries"] = tries
            self.task["replays"] = False
            yield from self._until_tried()
            self.task["replays"] = True
            yield Stage(states, 1)
            while tries > FIRST_TRIES and self._floor_is_too_high():
                self.task["floor"] *= GROWTH
                yield Stage(states, 1)

            regret = q[states, game.greedy(q)[states]] - q[states, before]
            if tries >= ENOUGH_TRIES and regret.max() < REGRET_TOLERANCE * self.largest:
                return
            longest = LONGEST_ROUND if tries >= ENOUGH_TRIES else LONGEST_NEEDED_ROUND
            affordable = longest // int(game.moves.sum())
            if affordable < tries * (GROWTH if tries >= ENOUGH_TRIES else 2):
                return
            tries = min(tries * GROWTH, affordable)

    def _in_time(self, q: Values, limit: int) -> Iterator[Stage]:
        """A table can't count the steps that are left, but a discount can make it hurry.

        So it replays under several, and keeps the one that does best in the game as it has seen it.
        """
        replaying = Stage(self.game.starts, 1)
        results = {1.0: self._remembered_result(q, limit)}
        for horizon in HORIZONS:
            self.task["gamma"] = gamma = max(0.0, 1 - 1 / (horizon * limit))
            yield replaying
            results[gamma] = self._remembered_result(q, limit)
        self.task["gamma"] = max(results, key=results.__getitem__)
        yield replaying

    def _remembered_result(self, q: Values, steps: int) -> float:
        """What so many steps of greedy play would earn, if outcomes came as often as they have."""
        moves = np.arange(len(q)), self.game.greedy(q)
        times = self.env.visits[moves]
        shares = times / np.maximum(times.sum(axis=1, keepdims=True), 1)
        rewards, next_states = self.game.reward[moves], self.game.next_state[moves]
        value = np.zeros(len(q))
        for _ in range(min(steps, LONGEST_WALK)):
            value = (shares * (rewards + value[next_states])).sum(axis=1)
        return self.game.at_start(value)

    def _floor_is_too_high(self) -> bool:
        """With chance a route can come back to a state, and so cost more than the floor allows for.

        The sign is a state left on the floor, though a way from it to an end has been seen.
        """
        floor = self.task["floor"]
        on_the_floor = self.game.playable & (self.memory.value <= floor)
        if floor == 0 or not on_the_floor.any():
            return False
        as_seen = replace(self.game, chance=self.env.visits.astype(float))
        return bool((on_the_floor & as_seen.safe_moves.any(axis=1)).any())

    def _until_tried(self) -> Iterator[Stage]:
        """Start where a move has been tried too seldom, until there is no such place."""
        tries = self.memory.tries.reshape(self.game.moves.shape)
        while (missing := np.maximum(self.task["tries"] - tries, 0) * self.game.moves).any():
            starts = np.flatnonzero(np.einsum("sa->s", missing))
            yield Stage(starts, max(int(missing.sum()) // MAX_STEPS, -(-len(starts) // 4)))
