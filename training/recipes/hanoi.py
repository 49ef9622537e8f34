"""How Hanoi is taught, with or without help in finding its one reward."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np
from pydantic import Field

from qarcade.agents.games.gridworld import MAX_REWARD
from qarcade.agents.games.hanoi import MIDDLE, SIZES, Hanoi
from qarcade.agents.games.rules import shared
from qarcade.agents.games.tabular import Values
from qarcade.training.algorithms.parts import Stage
from qarcade.training.recipes.base import BEST, PLAYS, TEXTBOOK, Recipe, Settings, setting
from qarcade.training.recipes.lesson import Lesson, stage_of

WIDENING = 0.9  # the share of a widening curriculum's episodes that comes before its last stage

_TEXTBOOK = TEXTBOOK.but(curriculum="none", shaping=0.0)
RECIPES = {
    "best": BEST,
    "textbook": _TEXTBOOK,
    "classic": Recipe(
        "Classic",
        "SARSA with a reverse curriculum, exploring less and less in each stage.",
        {**_TEXTBOOK.defaults, "curriculum": "reverse", "episodes": 9_000, "max_steps": 1_000}
        | {"alpha": 0.3, "gamma": 0.9, "epsilon": 0.7, "final_epsilon": 0.0},
    ),
}
NEEDS = {**Settings.needs, "curriculum": [PLAYS]}


class HanoiSettings(Settings):
    """A run on a tower."""

    game = "hanoi"
    recipes = RECIPES
    usual = "classic"
    needs = NEEDS

    disks: int = Field(default=6, ge=SIZES[0], le=SIZES[-1], description="The tower's height.")
    curriculum: Literal["none", "reverse", "widening"] | None = setting(
        "Where episodes start: at the tidy start; with one more disk off the tower at each stage; "
        "or one move back from the positions learned so far."
    )
    shaping: float | None = setting(
        "A reward each time a disk lands in its final place.", ge=0, le=MAX_REWARD
    )
    exploring_starts: bool | None = setting("Begin each episode with a random move.")

    @cached_property
    def rules(self) -> Hanoi:
        return shared(Hanoi(self.disks))

    def _aids(self) -> list[str]:
        curricula = {"reverse": "a reverse curriculum", "widening": "a widening reverse curriculum"}
        aids = [curricula.get(str(self.curriculum)), "a shaping reward" if self.shaping else None]
        return [aid for aid in aids if aid]

    def adapt(self, lesson: Lesson) -> Lesson:
        game = lesson.game
        if self.shaping:
            game = replace(game, reward=game.reward + self.shaping * disks_placed(self.rules))
        if self.curriculum is None:
            return replace(lesson, game=game)
        stages = {"none": _tidy_start, "reverse": _disk_by_disk, "widening": _widening}
        curriculum = stages[self.curriculum]
        return replace(lesson, game=game, stages=lambda q, _: curriculum(self, lesson.episodes, q))


def disks_placed(rules: Hanoi) -> Values:
    """By state, action and outcome: 1 if the move lands a disk in its final place, or else 0."""
    largest_first = 3 ** np.arange(rules.disks)[::-1]
    pegs = np.arange(3**rules.disks)[:, None] // largest_first % 3
    placed = np.cumprod(pegs == MIDDLE, axis=1).sum(axis=1)
    return np.where(placed[rules.game.next_state] > placed[:, None, None], 1.0, 0.0)


def _tidy_start(settings: HanoiSettings, episodes: int, _: Values) -> Iterator[Stage]:
    yield stage_of([settings.rules.game.start], episodes, settings)


def _disk_by_disk(settings: HanoiSettings, episodes: int, _: Values) -> Iterator[Stage]:
    """Start with the smallest disk off the tower, then the two smallest, and so on."""
    disks = settings.disks
    for off in range(1, disks + 1):
        start = settings.rules.state([range(off), range(off, disks), []])
        yield stage_of([start], episodes * off // disks - episodes * (off - 1) // disks, settings)


def _widening(settings: HanoiSettings, episodes: int, q: Values) -> Iterator[Stage]:
    """Start one move back from the positions that the table has learned to be worth something."""
    game, left = settings.rules.game, episodes
    per_position = WIDENING * episodes / len(q)
    practised = game.terminal.copy()
    learned = recent = np.flatnonzero(game.terminal)
    while True:
        # Every move can be undone, so the positions one move on are also those one move back.
        near = np.unique(game.next_state[learned]).astype(np.intp)
        new = near[~practised[near]]
        if not len(new):
            break
        practised[new] = True
        # The last stage's starts come again, since their moves outwards now lead somewhere known.
        starts = np.union1d(new, recent[~game.terminal[recent]])
        share = int(per_position * len(new))
        yield stage_of(starts, share, settings)
        learned, recent, left = starts[q[starts].max(axis=1) > 0], new, left - share
    yield stage_of(np.flatnonzero(practised & ~game.terminal), left, settings)
