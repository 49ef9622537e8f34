"""Watch it learn: a real run, and the few moments of it that are worth showing.

A small puzzle without chance is learned by optimistic replay, in whole tries from the start. Where
tries would be too many to watch, or luck decides them, the `best` recipe is shown instead.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from qarcade.agents.games.tabular import Game, Policy, Route, Values
from qarcade.training import lessons
from qarcade.training.algorithms.environment import Model
from qarcade.training.algorithms.tabular import optimistic_replay
from qarcade.training.recipes.base import DEFAULT_DISCOUNT
from qarcade.training.runs.table_run import TableRun
from qarcade.training.settings import Settings

MOST_STATES = 15 * 24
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


def tries(puzzle: Settings, start: int) -> Iterator[Try]:
    gamma = DEFAULT_DISCOUNT if puzzle.rules.game.objective == "shortest" else 1
    settings = puzzle.but(recipe="textbook", algorithm="optimistic-replay", gamma=gamma)

    class FromHere(Model):
        def reset(self, *_: object) -> int:
            return start

    run = TableRun(replace(lessons.lesson(settings), env=FromHere.of(settings.rules.game)), [])
    learner = run.lesson.learner
    while not run.done:
        run.advance(1)
        walk = learner.memory.walk
        # It plays by what it still hopes for, but what it has found is what there is to see.
        found = optimistic_replay.replay(run.env, learner, untried=-np.inf)
        yield Try(
            actions=[step.action for step in walk],
            score=float(sum(step.reward for step in walk)),
            prize=float(walk[-1].reward) if walk[-1].terminal else None,
            after=Knowledge(found.max(axis=1), found.argmax(axis=1)),
        )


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


def spreading(run: TableRun) -> Iterator[Moment]:
    """A run of `best`, as its values spread."""
    playable = run.game.playable
    while not run.done:
        run.advance(max(run.steps // 6, int(playable.sum()) // 4, 1))
        values = np.where(run.game.moves, run.q, -np.inf).max(axis=1)
        values[~playable | (values <= run.lesson.learner.memory.task[0]["floor"])] = -np.inf
        policy = run.table.policy.astype(np.min_scalar_type(run.q.shape[1]))  # dozens are kept
        yield Moment(run.steps, run.marking.optimal, Knowledge(values.astype(np.float32), policy))


def moments(seen: list[Moment]) -> list[Moment]:
    """A few, at even steps of its skill where there are any."""
    while len(seen) > 1 and not np.isfinite(seen[1].after.values).any():
        seen = seen[1:]  # one blank picture is enough
    skill = np.maximum.accumulate([moment.optimal for moment in seen])
    progress = 3 * (skill - skill[0]) / (np.ptp(skill) or 1) + np.linspace(0, 1, len(seen))
    return [seen[at] for at in _evenly(progress)]


def reach(moment: Moment, route: Route) -> int:
    """How many moves back along a route, from its end, the values have spread."""
    known = np.flatnonzero(np.isfinite(moment.after.values[route.states[:-1]]))
    return len(route.actions) - int(known[0]) if len(known) else 0


def moments_along(seen: list[Moment], route: Route) -> list[Moment]:
    """A few, each reaching further back along the route than the one before; and the last."""
    by_reach = {reach(moment, route): moment for moment in reversed(seen)}
    reaches = sorted(by_reach.keys() - {0})
    # The root favours the early ones, whose few moves can be followed by eye.
    chosen = [by_reach[reaches[at]] for at in _evenly(np.sqrt(reaches))]
    return chosen if chosen[-1] is seen[-1] else [*chosen, seen[-1]]


def _evenly(progress: Values) -> list[int]:
    marks = np.linspace(progress[0], progress[-1], SCENES + 2)
    return sorted({int(np.abs(progress - mark).argmin()) for mark in marks})
