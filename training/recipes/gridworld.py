"""How a gridworld is taught, with learning rates of their own for falls and goals."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from pydantic import field_validator

from qarcade.agents.errors import InvalidInput, check_choice
from qarcade.agents.games import map_text, worlds
from qarcade.agents.games.gridworld import (
    CLIFF,
    HOLE,
    LARGE,
    MAX_REWARD,
    MAX_WIND,
    SMALL,
    Rewards,
    World,
)
from qarcade.agents.games.rules import shared
from qarcade.training.recipes.base import (
    BEST,
    TEXTBOOK,
    Need,
    Rate,
    Recipe,
    Settings,
    Share,
    for_algorithms,
    one_of,
    setting,
)
from qarcade.training.recipes.lesson import Lesson

_TEXTBOOK = TEXTBOOK.but(episodes=12_500, temperature=30.0, disaster_alpha=None, goal_alpha=None)
RECIPES = {
    "best": BEST,
    "textbook": _TEXTBOOK,
    "journal": Recipe(
        "Journal",
        "SARSA with Boltzmann selection, which learns nine times as much from a fall.",
        _TEXTBOOK.but(selection="boltzmann", gamma=0.95, disaster_alpha=0.9).defaults,
    ),
}

_ONE_STEP = for_algorithms(
    lambda algorithm: algorithm.one_step,
    "this algorithm's updates don't each come from one step, so no kind of step can have a rate "
    "of its own",
)
NEEDS = {
    **Settings.needs,
    "disaster_alpha": [_ONE_STEP, Need("symbols", [CLIFF, HOLE], "the map has no cliff or hole")],
    "goal_alpha": [_ONE_STEP],
    "cliff_reward": [Need("symbols", [CLIFF], f"the map has no cliff, {CLIFF}")],
    "hole_reward": [Need("symbols", [HOLE], f"the map has no hole, {HOLE}")],
    "small_reward": [Need("symbols", [SMALL], f"the map has no small goal, {SMALL}")],
    "large_reward": [Need("symbols", [LARGE], f"the map has no large goal, {LARGE}")],
}


def _reward(event: str, usual: float, most: float = MAX_REWARD) -> Any:
    about = f"The reward for {event}: the world's own by default, or {usual} on a map."
    return setting(about, ge=-MAX_REWARD, le=most)


class GridworldSettings(Settings):
    """A run in a shipped world or on a map."""

    game = "gridworld"
    recipes = RECIPES
    usual = "journal"
    needs = NEEDS

    world: str | None = one_of(worlds.NAMES, "A shipped world: two-goals, unless a map is given.")
    map: str | None = setting("A map of your own, as text.")
    slip: Share | None = setting("The chance that a move veers, to either side alike.")
    wind: str | None = setting(
        "How far each column blows upwards, a digit for each, as in 0001112210; or 0 for no wind.",
    )
    step_reward: float | None = _reward("a step", Rewards.step)
    cliff_reward: float | None = _reward("a cliff", Rewards.cliff, most=0)
    hole_reward: float | None = _reward("a hole", Rewards.hole)
    small_reward: float | None = _reward("the small goal, a coin", Rewards.small)
    large_reward: float | None = _reward("the large goal, a star", Rewards.large)
    disaster_alpha: Rate | None = setting("The learning rate for a fall, in place of α.")
    goal_alpha: Rate | None = setting("The learning rate for a step into a goal, in place of α.")

    @field_validator("wind", mode="before")
    @classmethod
    def _as_digits(cls, wind: object) -> object:
        """A list will do too, as will digits with spaces or commas between."""
        if isinstance(wind, list | tuple):
            wind = ",".join(map(str, wind)) + "," if wind else "0"
        if not isinstance(wind, str):
            return wind
        text = wind.strip().strip("[]()")
        strengths = re.findall(r"[^\s,;]+", text) if re.search(r"[\s,;]", text) else list(text)
        if not strengths or not all(re.fullmatch("[0-9]", each) for each in strengths):
            raise InvalidInput(
                f"Give the wind as a whole number from 0 to {MAX_WIND} for each column, "
                "as in 0001112210."
            )
        return "".join(strengths)

    @cached_property
    def rules(self) -> World:
        if self.world is not None and self.map is not None:
            raise InvalidInput("Give a world or a map, not both.")
        if self.map is None:
            name = "two-goals" if self.world is None else self.world
            check_choice("world", name, worlds.NAMES)
            listed = worlds.world(name)
            rows, rewards, slip, wind = listed.map, listed.rewards, listed.slip, listed.wind
        else:
            rows, rewards, slip, wind = map_text.parse(self.map).rows, Rewards(), 0, ()
        chosen = {kind: getattr(self, f"{kind}_reward") for kind in vars(rewards)}
        rewards = replace(rewards, **{kind: r for kind, r in chosen.items() if r is not None})
        if self.wind is not None:
            wind = tuple(map(int, self.wind)) if self.wind.strip("0") else ()
        slip = slip if self.slip is None else self.slip
        return shared(World(rows, rewards, slip, wind, self.gamma if rewards.step > 0 else None))

    def _facts(self) -> dict[str, set[str]]:
        return super()._facts() | {"symbols": set("".join(self.rules.map))}

    def adapt(self, lesson: Lesson) -> Lesson:
        game = self.rules.game
        rates = [self.disaster_alpha or lesson.alpha, self.goal_alpha or lesson.alpha]
        kinds = [self.rules.falls, game.terminal[game.next_state]]
        return replace(lesson, alpha=np.select(kinds, rates, lesson.alpha))
