"""A training run: it plays a lesson in chunks, within a budget, and measures how it is going."""

from collections.abc import Iterable, Iterator

import numpy as np

from qarcade.agents.games.tabular import Mask, Policy
from qarcade.agents.referee import Marking
from qarcade.agents.tables import Table
from qarcade.training.algorithms import log
from qarcade.training.algorithms.parts import Chunk, Env, Learner
from qarcade.training.progress import Point, Update
from qarcade.training.recipes.lesson import Lesson

POINTS = 100
CHUNK = 2_000_000  # steps: some hundredths of a second


def evenly(episodes: int, points: int = POINTS) -> list[int]:
    return sorted({-(-episodes * point // points) for point in range(1, points + 1)})


def geometrically(episodes: int, points: int) -> list[int]:
    """From 1 on, each the same multiple of the last."""
    # Without the nudge, a whole number could round down on one processor and not on another.
    return sorted({int(mark + 1e-6) for mark in np.geomspace(1, episodes, points)})


OPEN_ENDED = sorted({*range(1, 41), *geometrically(10**9, 180)})  # then an eighth more each time


class Run:
    """One seed's training. It measures a `Point` after each number of episodes in `marks`, and at
    the end."""

    def __init__(self, lesson: Lesson, marks: Iterable[int] | None = None) -> None:
        self.lesson, self.settings = lesson, lesson.settings
        self.episodes = self.steps = 0
        self.curve: list[Point] = []
        game = lesson.game
        self.gamma = float(lesson.limit.discount) * (-1 if game.players == 2 else 1)
        self.visits = np.zeros(game.reward.shape, np.int64)  # by state, action and outcome
        self.q = np.where(game.moves, lesson.initial_value, 0.0)  # the loop's own table
        self.first_stage = np.zeros(len(self.q), np.uint16)  # in which each state became a start
        self._env = Env(
            game.legal,
            game.terminal,
            lesson.max_steps,
            game.next_state,
            game.reward,
            game.chance,
            self.visits,
        )
        self._learner = Learner(
            self.q,
            lesson.alpha,
            gamma=self.gamma,
            boltzmann=self.settings.selection == "boltzmann",
            exploring_starts=bool(self.settings.exploring_starts),
            chances=np.zeros(self.q.shape[1]),
            settled=np.zeros(1, bool),
            log=log.empty(0),
        )
        self._memory = lesson.memory(self._env, self.q)
        self._rng = np.random.default_rng(self.settings.seed)

        self._last = self.settings.episodes or self.settings.budget  # each takes a step
        if marks is None:
            marks = OPEN_ENDED if lesson.sizes_itself else evenly(self._last)
        self._marks = sorted({self._last, *(m for m in marks if 0 < m < self._last)}, reverse=True)
        self._stages = enumerate(lesson.stages(self.q, self.visits), 1)
        self._next_stage()
        self._measured = (0, 0, 0.0)  # episodes, real steps and rewards up to the last point
        self._marking: Marking | None = None
        self._falls = np.flatnonzero(self.settings.rules.falls)

    @property
    def table(self) -> Table:
        """A copy of what has been learned so far."""
        return Table(self.settings.rules, self.lesson.finish(self.q), self.lesson.masks_illegal)

    @property
    def held_policy(self) -> Policy | None:
        """A copy of the algorithm's own policy, if it keeps one apart from its table."""
        policy = getattr(self._memory, "policy", None)
        return None if policy is None else np.array(policy)

    @property
    def marking(self) -> Marking:
        """The referee's view of the table as it stands. The learner is never shown it."""
        policy = self.table.policy
        if self._marking is None or not np.array_equal(policy, self._marking.policy):
            self._marking = Marking.of(self.settings.rules.game, policy)
        return self._marking

    @property
    def unexplored(self) -> Mask:
        """The states in which it has neither made a move nor changed a value."""
        game = self.lesson.game
        changed = (game.moves & (self.q != self.lesson.initial_value)).any(axis=1)
        known = changed if self.lesson.sizes_itself else changed | self.visits.any(axis=(1, 2))
        unexplored: Mask = game.playable & ~known
        return unexplored

    @property
    def done(self) -> bool:
        return self._stage is None or self.limited or self.exhausted

    @property
    def along(self) -> float:
        """How much of it is done, from 0 to 1. If it sizes itself, that is a guess."""
        if self.done:
            return 1
        share = self.episodes / self.lesson.episodes
        share = share / (1 + share) if self.lesson.sizes_itself else share
        return max(share, self.steps / self.settings.budget)

    @property
    def limited(self) -> bool:
        """Did `episodes` end a run that sizes itself before it was ready?"""
        return self._stage is not None and self.episodes == self.settings.episodes

    @property
    def exhausted(self) -> bool:
        """Did the budget of steps end the run?"""
        return self.steps >= self.settings.budget

    def advance(self, steps: int = CHUNK) -> list[Point]:
        """Train for about this many steps, to an episode's end. Return the curve's new points."""
        known, until = len(self.curve), self.steps + steps
        while not self.done and self.steps < until:
            self._play(self._learner, until - self.steps)
        return self.curve[known:]

    def points(self) -> Iterator[Point]:
        """Train to the end, stopping at each point so that the table can be looked at."""
        while not self.done:
            known = len(self.curve)
            self._play(self._learner, CHUNK)
            yield from self.curve[known:]

    def finish(self) -> "Run":
        self.advance(self.settings.budget)
        return self

    def cut_short(self) -> None:
        """End it here, exactly as a budget of the steps taken so far would have."""
        if not self.done:
            self.settings = self.settings.model_copy(update={"budget": self.steps})
            if not self.curve or self.curve[-1].episodes < self.episodes:
                self.curve.append(self._measure())

    def trace(self, count: int) -> list[Update]:
        """Train on, and return the next `count` updates, or as many as remain.

        The run goes on at least to the end of the last one's episode.
        """
        updates: list[Update] = []
        watched, steps = self._learner._replace(log=log.empty(count)), 1
        while not self.done and len(updates) < count:
            began, known = self._stage_began, len(updates)
            self._play(watched, steps)
            updates += [
                log.read(watched.log, at, began) for at in range(known, watched.log.filled[0])
            ]
            steps = 1 if len(updates) > known else min(2 * steps, CHUNK)  # replay can be far off
        return updates

    def trace_episode(self, most: int) -> log.Episode:
        """Play the next episode, and keep its first `most` updates."""
        watched, began = self._learner._replace(log=log.empty(most)), self._stage_began
        if not self.done:
            self._play(watched, 1)
        return log.Episode(watched.log, began)

    def _next_stage(self) -> None:
        self._stage, self._stage_began = None, self.episodes
        for number, stage in self._stages:
            if stage.episodes:
                self._stage = stage
                self.first_stage[stage.starts[self.first_stage[stage.starts] == 0]] = number
                return

    def _play(self, learner: Learner, steps: int) -> None:
        """One call of the loop: up to the next mark or the end of the stage, if `steps` allow."""
        stage, began, left = self._stage, self._stage_began, self.settings.budget - self.steps
        assert stage is not None
        end = min(stage.episodes, self._marks[-1] - began)
        chunk = Chunk(self.episodes - began, end, min(steps, left), left)
        episode, taken = self.lesson.loop(self._env, learner, self._memory, stage, chunk, self._rng)
        self.episodes, self.steps = began + episode, self.steps + taken
        if episode == stage.episodes or learner.settled[0]:
            self._next_stage()
        if self.episodes == self._marks[-1] or self.done:
            self._marks.pop()
            self.curve.append(self._measure())

    def _measure(self) -> Point:
        visits, marking, game = self.visits, self.marking, self.settings.rules.game
        so_far = self.episodes, int(visits.sum()), float((visits * self.lesson.game.reward).sum())
        episodes, moves, earned = (a - b for a, b in zip(so_far, self._measured, strict=True))
        self._measured = so_far
        return Point(
            episodes=self.episodes,
            steps=self.steps,
            reward=earned / episodes if moves else None,
            length=moves / episodes if moves else None,
            falls=int(visits.take(self._falls).sum()),
            greedy=marking.from_start,
            optimal=marking.optimal,
            estimate=float(self.lesson.finish(self.q)[game.start, marking.policy[game.start]]),
        )
