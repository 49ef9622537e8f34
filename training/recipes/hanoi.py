"""How Hanoi is taught, with or without help in finding its one reward."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from qarcade.agents.games.gridworld import MAX_REWARD
from qarcade.agents.games.hanoi import MIDDLE, SIZES, Hanoi
from qarcade.agents.games.tabular import Values
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import Model, Stage
from qarcade.training.fields import Chosen, Setting, between
from qarcade.training.recipes import base
from qarcade.training.recipes.base import BEST, TEXTBOOK, Recipe, stage_of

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
RULES = {"disks": Setting(between(SIZES[0], SIZES[-1], int), "The tower's height.", 6, lab_limit=8)}
AIDS = {
    "curriculum": Setting(
        Literal["none", "reverse", "widening"],
        "Where episodes start: at the tidy start; with one more disk off the tower at each stage; "
        "or one move back from the positions learned so far.",
    ),
    "shaping": Setting(
        between(0, MAX_REWARD), "A reward each time a disk lands in its final place."
    ),
    # The curriculum says where they start.
    "exploring_starts": Setting(bool, "Begin each episode with a random move."),
}


class Teaching(base.Teaching[Hanoi]):
    recipes = RECIPES
    usual = "classic"
    rule_settings = RULES
    aids = AIDS

    def gym_rules(self, given: dict[str, Any]) -> dict[str, Any]:
        return {"disks": SIZES[0], **given}

    def unused(self, rules: Hanoi, algorithm: Algorithm) -> Iterator[tuple[str, str]]:
        if reason := algorithm.ignores.get("exploring_starts"):
            yield "curriculum", reason
        if algorithm.predicts:
            yield "exploring_starts", "a predictor's first move is its policy's, like the rest"

    def aids_in_words(self, chosen: Chosen) -> list[str]:
        curricula = {"reverse": "a reverse curriculum", "widening": "a widening reverse curriculum"}
        words = [aid for name, aid in curricula.items() if name == chosen.get("curriculum")]
        return [*words, "a shaping reward"] if chosen.get("shaping") else words

    def environment(self, rules: Hanoi, chosen: Chosen) -> Model:
        env = Model.of(rules.game)
        if shaping := chosen.get("shaping"):
            env = env._replace(reward=env.reward + shaping * disks_placed(rules))
        return env

    def stages(self, rules: Hanoi, chosen: Chosen, q: Values) -> Iterator[Stage]:
        curricula = {"none": _tidy_start, "reverse": _disk_by_disk, "widening": _widening}
        return curricula[chosen.get("curriculum", "none")](rules, chosen, q)


def disks_placed(rules: Hanoi) -> Values:
    """By state, action and outcome: 1 if the move lands a disk in its final place, or else 0."""
    largest_first = 3 ** np.arange(rules.disks)[::-1]
    pegs = np.arange(3**rules.disks)[:, None] // largest_first % 3
    placed = np.cumprod(pegs == MIDDLE, axis=1).sum(axis=1)
    return np.where(placed[rules.game.next_state] > placed[:, None, None], 1.0, 0.0)


def _tidy_start(rules: Hanoi, chosen: Chosen, _: Values) -> Iterator[Stage]:
    yield stage_of([rules.game.start], chosen["episodes"], chosen)


def _disk_by_disk(rules: Hanoi, chosen: Chosen, _: Values) -> Iterator[Stage]:
    """Start with the smallest disk off the tower, then the two smallest, and so on."""
    disks, episodes = rules.disks, chosen["episodes"]
    for off in range(1, disks + 1):
        start = rules.state([range(off), range(off, disks), []])
        yield stage_of([start], episodes * off // disks - episodes * (off - 1) // disks, chosen)


def _widening(rules: Hanoi, chosen: Chosen, q: Values) -> Iterator[Stage]:
    """Start one move back from the positions that the table has learned to be worth something."""
    game, left = rules.game, chosen["episodes"]
    per_position = WIDENING * left / len(q)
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
        yield stage_of(starts, share, chosen)
        learned = starts[q[starts].max(axis=1) > 0]
        recent = new
        left -= share
    yield stage_of(np.flatnonzero(practised & ~game.terminal), left, chosen)
