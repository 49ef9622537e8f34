"""The `best` recipe, for any game: try every move, and replay until nothing more is learned.

It asks the game how many play, whether there is chance, and how large its rewards are. When to stop
it decides from what the learner has seen.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.games.tabular import Game, Values
from qarcade.agents.tables import Limit
from qarcade.training.algorithms import replay
from qarcade.training.algorithms.parts import Stage
from qarcade.training.recipes.base import HASTE, Settings
from qarcade.training.recipes.lesson import Lesson

MAX_STEPS = 50

# What a free step is charged, so that a route beats a circle, as a share of the largest reward.
# With chance, a value that changes by less than this isn't passed on.
TOKEN, TOKEN_WITH_CHANCE = 1e-13, 1e-7

# With chance, each round tries every move 8 times as often as the last. It stops when, with enough
# tries, a round changes no choice by much; or when the next round would be too long.
FIRST_TRIES, GROWTH, ENOUGH_TRIES = 4, 8, 2_000
MUCH = 1e-3  # of the largest reward
LONGEST_ROUND = 12_000_000  # steps
LONGEST_NEEDED_ROUND = 30_000_000  # steps, while the tries are not yet enough


def lesson(settings: Settings) -> Lesson:
    game = settings.rules.game
    largest = float(np.abs(game.reward).max()) or 1.0
    token = largest * (TOKEN_WITH_CHANCE if game.has_chance else TOKEN)
    gamma = 1.0 if game.objective == "score" or game.has_chance else HASTE
    if game.players == 1 and gamma == 1:
        is_free = ~game.terminal[game.next_state] & (np.abs(game.reward) < token)
        game = replace(game, reward=np.where(is_free, -token, game.reward))

    # Alone, it starts from less than any route can earn. So values only rise, each to what some
    # route it has seen is worth, and a circle can never hold up its own value.
    worst = len(game.legal) * min(0.0, float(game.reward.min()))
    initial, floor = (worst, worst) if game.players == 1 else (0.0, -math.inf)
    threshold = token if game.has_chance else 0.0
    guess = int(game.moves.sum()) * (ENOUGH_TRIES // MAX_STEPS if game.has_chance else 1)
    return Lesson(
        settings,
        settings.method,
        game,
        replay.learn,
        partial(
            replay.memory, initial=initial, floor=floor, threshold=threshold, afresh=game.has_chance
        ),
        partial(_in_rounds, game, MUCH * largest) if game.has_chance else partial(_once, game),
        episodes=min(guess, settings.episodes or guess),
        max_steps=MAX_STEPS,
        alpha=np.ones(game.reward.shape),
        limit=Limit(discount=gamma, epsilon=None, temperature=None),
        sizes_itself=True,
        initial_value=initial,
        finish=lambda q: np.where((q > floor).any(axis=1, where=game.moves, keepdims=True), q, 0),
    )


def _once(game: Game, _: Values, visits: NDArray[np.int64]) -> Iterator[Stage]:
    """Without chance, one try tells all that there is to know about a move."""
    return _until_tried(game, visits, 1, replays=True)


def _in_rounds(game: Game, much: float, q: Values, visits: NDArray[np.int64]) -> Iterator[Stage]:
    """A lucky value could hold itself up in a circle, so each round replays from the bottom."""
    tries, states = FIRST_TRIES, np.flatnonzero(game.playable)
    while True:
        before = game.greedy(q)[states]
        yield from _until_tried(game, visits, tries, replays=False)
        yield Stage(states, 1, tries=tries, replays=True)
        regret = q[states, game.greedy(q)[states]] - q[states, before]
        if tries >= ENOUGH_TRIES and regret.max() < much:
            return
        longest = LONGEST_ROUND if tries >= ENOUGH_TRIES else LONGEST_NEEDED_ROUND
        affordable = longest // int(game.moves.sum())
        if affordable < tries * (GROWTH if tries >= ENOUGH_TRIES else 2):
            return
        tries = min(tries * GROWTH, affordable)


def _until_tried(
    game: Game, visits: NDArray[np.int64], tries: int, replays: bool
) -> Iterator[Stage]:
    """Start where a move has been tried too seldom, until there is no such place."""
    while (missing := np.maximum(tries - np.einsum("sao->sa", visits), 0) * game.moves).any():
        starts = np.flatnonzero(np.einsum("sa->s", missing))
        episodes = max(int(missing.sum()) // MAX_STEPS, -(-len(starts) // 4))
        yield Stage(starts, episodes, tries=tries, replays=replays)
