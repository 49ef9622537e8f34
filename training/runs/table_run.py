"""A run whose learner holds a table: the referee grades it, and step mode can follow it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from qarcade.agents.games.tabular import Mask, Policy, Values
from qarcade.agents.referee import Grade, Marking, optimal_values, policy_values
from qarcade.agents.tables import Limit, Table
from qarcade.training.algorithms.environment import Model, Stage
from qarcade.training.algorithms.learner import Learner
from qarcade.training.algorithms.log import Log, Update
from qarcade.training.algorithms.prediction.policies import chances_of
from qarcade.training.runs.progress import Played, Point
from qarcade.training.runs.run import CHUNK, Lesson, Run


@dataclass(frozen=True)
class TableLesson(Lesson):
    learner: Learner[Any]
    method: str  # in words
    limit: Limit  # the discount, and which values the table tends to
    initial_value: float
    masks_illegal: bool = True
    # What the agent plays from, where that isn't the learner's table as it stands.
    finish: Callable[[Values], Values] = np.copy
    # Each state's value, if any, given the table's entry for its greedy move.
    state_values: Callable[[Values], Values | None] = np.copy


class TableRun(Run[Point]):
    """For a game that lists its outcomes."""

    lesson: TableLesson

    def __init__(self, lesson: TableLesson, marks: Iterable[int] | None = None) -> None:
        assert isinstance(lesson.env, Model)
        self.env = lesson.env
        self.game = lesson.settings.rules.game
        self.predicts = lesson.algorithm.predicts
        self.q = lesson.learner.q  # the learner's own table
        self.visits = lesson.env.visits
        self.first_stage = np.zeros(len(self.q), np.uint16)  # in which each state became a start
        self._markings: dict[float | None, Marking] = {}
        self._taken = np.zeros(self.q.shape, np.int64)  # each move's count, at the last point
        super().__init__(replace(lesson, stages=self._noted(lesson.stages)), marks)

    @property
    def table(self) -> Table:
        """A copy of what has been learned so far."""
        return Table(self.settings.rules, self.lesson.finish(self.q), self.lesson.masks_illegal)

    @property
    def held_policy(self) -> Policy | None:
        """A copy of the algorithm's own policy, if it keeps one apart from its table."""
        policy = self.lesson.algorithm.policy
        return np.array(policy(self.lesson.learner.memory)) if policy else None

    @property
    def marking(self) -> Marking:
        """The referee's view of the table as it stands. The learner is never shown it."""
        return self.marked_under(None)

    @property
    def own_marking(self) -> Marking:
        """The same, but under the run's γ where steps are free: there, only γ tells a long route
        from a short one."""
        return self.marked_under(self.lesson.limit.discount if self.game.has_free_steps else None)

    @property
    def grade(self) -> Grade:
        """Its result from the start is undiscounted, but its moves are judged by `own_marking`."""
        own = self.own_marking.grade
        return replace(self.marking.grade, optimal=own.optimal, perfect=own.perfect)

    @property
    def mastered(self) -> bool:
        return not self.predicts and self.own_marking.mastered

    @property
    def unexplored(self) -> Mask:
        """The states in which it has neither made a move nor changed a value."""
        known = (self.game.moves & (self.q != self.lesson.initial_value)).any(axis=1)
        if not self.lesson.algorithm.settles:
            known |= self.visits.any(axis=(1, 2))
        unexplored: Mask = self.game.playable & ~known
        return unexplored

    @cached_property
    def true_state_values(self) -> Values:
        """Under the run's own γ: those of the policy that it predicts, or else of best play."""
        game, gamma = self.game, self.lesson.limit.discount
        if not self.predicts:
            return self.marked_under(gamma).optimum.best
        chances = chances_of(self.settings["policy"], game.moves)
        values: Values = (chances * policy_values(game, gamma, chances)).sum(axis=1)
        return values

    @property
    def true_values(self) -> Values:
        """What the table ought to hold."""
        if self.predicts:
            return self.true_state_values[:, None] * self.game.moves
        return optimal_values(self.game, self.lesson.limit.discount)

    @property
    def error(self) -> float | None:
        """A prediction's root-mean-square error, over the states."""
        if not self.predicts:
            return None
        errors = np.abs(self.q - self.true_values).max(axis=1)[self.game.playable]
        return float(np.sqrt(np.mean(errors**2)))

    def marked_under(self, gamma: float | None) -> Marking:
        """It is kept for as long as the policy stays the same."""
        policy, last = self.table.policy, self._markings.get(gamma)
        if last is None or not np.array_equal(policy, last.policy):
            last = self._markings[gamma] = Marking.of(self.game, policy, gamma)
        return last

    def trace(self, count: int) -> list[Update]:
        """Train on, and return the next `count` updates, or as many as remain.

        The run goes on at least to the end of the last one's episode.
        """
        log, steps = Log.empty(count), 1
        while not self.done and (known := log.length) < count:
            self._play(self.lesson.learner._replace(log=log), steps)
            steps = 1 if log.length > known else min(2 * steps, CHUNK)  # replay can be far off
        return [log.read(at) for at in range(log.length)]

    def trace_episode(self, most: int, readable: int) -> Log:
        """Play the next episode, and keep its first `most` updates. The last few can be read."""
        log = Log.empty(most, readable)
        if not self.done:
            self._play(self.lesson.learner._replace(log=log), 1)
        return log

    def _noted(self, stages: Iterable[Stage]) -> Iterator[Stage]:
        for number, stage in enumerate(stages, 1):
            if stage.episodes:
                self.first_stage[stage.starts[self.first_stage[stage.starts] == 0]] = number
            yield stage

    def _measure(self, played: Played) -> Point:
        marking, q = self.marking, self.lesson.finish(self.q)
        judged = self.own_marking if self.game.has_free_steps else marking
        before, self._taken = self._taken, np.einsum("sao->sa", self.visits)
        # The learner's environment may have moves that the game lacks, such as a loop at the goal.
        taken = (self._taken - before)[:, : q.shape[1]]
        values = self.lesson.state_values(q[np.arange(len(q)), marking.policy])
        return Point(
            **vars(played),
            falls=int(self.visits.take(np.flatnonzero(self.settings.rules.falls)).sum()),
            greedy=marking.from_start,
            optimal=judged.optimal,
            estimate=None if values is None else self.game.at_start(values),
            best_taken=float(taken[judged.optimum.optimal].sum() / taken.sum())
            if taken.any()
            else None,
            error=self.error,
        )
