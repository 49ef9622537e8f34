"""A recipe made to be watched: whole tries from the start, as a person would play them.

It is Q-learning with optimistic values and replay. A move that has never been tried is hoped to
earn the game's largest reward, so no smaller prize can hold the agent. After each try it replays
all that it remembers, twice: for what it may still hope, which it plays by, and for what it has
really found, which is what there is to see. It stops when a try shows it nothing new.

Where tries would be too many to watch, or luck decides them, the `best` recipe is filmed instead.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from qarcade.agents.games.tabular import Game, Policy, Values
from qarcade.training.recipes.base import HASTE

if TYPE_CHECKING:
    from qarcade.training.run import Run

MOST_STATES = 15 * 24
TOKEN = 1e-6  # of the largest reward: what a free step is charged, so that a route beats a circle
SCENES = 6


@dataclass(frozen=True)
class Knowledge:
    """By state: the worth of the best way to an ending that it knows, or minus infinity."""

    values: Values
    policy: Policy


@dataclass(frozen=True)
class Try:
    actions: list[int]
    score: float
    prize: float | None  # the reward of its ending, unless it ran out of moves
    after: Knowledge


def can_be_watched(game: Game) -> bool:
    return len(game.legal) <= MOST_STATES and not game.has_chance


def tries(game: Game, start: int, seed: int = 0) -> Iterator[Try]:
    rng = np.random.default_rng(seed)
    gamma = HASTE if game.objective == "shortest" else 1.0
    rewards = game.reward[game.moves]
    token = TOKEN * (float(np.abs(rewards).max()) or 1.0)
    hope = float(rewards.max())
    tried = np.zeros_like(game.moves)
    earned, led_to = np.zeros(tried.shape), np.zeros(tried.shape, np.intp)  # its memory
    q = np.where(game.moves, hope, -np.inf)

    def replay(untried: float) -> Values:
        """Pass news back along the remembered moves until no value rises."""
        guesses, values = np.where(game.moves, untried, -np.inf), np.full(len(tried), -np.inf)
        while True:
            future = np.where(game.terminal, 0, values)
            table = np.where(tried, earned + gamma * future[led_to], guesses)
            if np.array_equal(values, values := table.max(axis=1)):
                return table

    news = True
    while news:
        state, score, news = start, 0.0, False
        actions: list[int] = []
        # No route without a circle is longer than there are states.
        while not game.terminal[state] and len(actions) < len(tried):
            best = np.flatnonzero(q[state] == q[state].max())
            action = int(best[rng.integers(len(best))])
            reward = float(game.reward[state, action, 0])
            after = int(game.next_state[state, action, 0])
            news |= not tried[state, action]
            tried[state, action], led_to[state, action] = True, after
            earned[state, action] = reward if game.terminal[after] else min(reward, -token)
            future = 0 if game.terminal[after] else q[after].max()
            q[state, action] = earned[state, action] + gamma * future
            state, score = after, score + reward
            actions.append(action)
        q, found = replay(hope), replay(-np.inf)
        knowledge = Knowledge(found.max(axis=1), found.argmax(axis=1))
        yield Try(actions, score, reward if game.terminal[state] else None, knowledge)


def highlights(run: list[Try]) -> list[int]:
    """The first and the last, the first to reach each prize, and others evenly between."""
    prizes = [each.prize for each in run]
    ended = [at for at, prize in enumerate(prizes) if prize is not None]
    chosen = {0, len(run) - 1, *(prizes.index(prizes[at]) for at in ended)}
    while len(chosen) < SCENES and (rest := set(ended) - chosen):
        chosen.add(max(sorted(rest), key=lambda at: min(abs(at - other) for other in chosen)))
    return sorted(chosen)


@dataclass(frozen=True)
class Moment:
    steps: int
    optimal: float  # the share of positions in which its move is a best one
    after: Knowledge


def film(run: "Run") -> Iterator[Moment]:
    """A run of `best`, as its values spread."""
    playable = run.lesson.game.playable
    while not run.done:
        run.advance(max(run.steps // 6, int(playable.sum()) // 4, 1))
        values = np.where(run.lesson.game.moves, run.q, -np.inf).max(axis=1)
        values[~playable | (values <= run.lesson.initial_value)] = -np.inf
        yield Moment(run.steps, run.marking.optimal, Knowledge(values, run.table.policy))


def moments(filmed: list[Moment]) -> list[Moment]:
    """A few, at even steps of that spread where there are any."""
    while len(filmed) > 1 and not np.isfinite(filmed[1].after.values).any():
        filmed = filmed[1:]  # one blank picture is enough
    skill = np.maximum.accumulate([moment.optimal for moment in filmed])
    progress = 3 * (skill - skill[0]) / (np.ptp(skill) or 1) + np.linspace(0, 1, len(filmed))
    marks = np.linspace(0, progress[-1], SCENES + 2)
    return [filmed[at] for at in sorted({int(np.abs(progress - m).argmin()) for m in marks})]
