"""Gymnasium: our games as environments, and `grade`, `train` and `save` for your own agents.

Importing this registers the environments. An `agent` is a Q-table, an action for each state, or a
function from observation to action.
"""

from dataclasses import replace
from functools import cached_property
from os import PathLike, fspath, sep
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from qarcade.agents import referee, store
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Values
from qarcade.agents.plain_tables import table_of
from qarcade.training.gym.environments import GridworldEnv, HanoiEnv, SunflowerEnv, TabularEnv
from qarcade.training.gym.outside import Outside
from qarcade.training.settings import Settings, checked, settings_for

__all__ = ["GridworldEnv", "HanoiEnv", "SunflowerEnv", "TabularEnv", "grade", "save", "train"]

Env = gymnasium.Env[Any, Any]

# No best route comes near these: the longest, on a 100×100 map, is some 6,500 steps.
for _name, _limit in {"Hanoi": 10_000, "Sunflower": 1_000, "Gridworld": 10_000}.items():
    gymnasium.register(f"QArcade/{_name}-v0", f"{__name__}:{_name}Env", max_episode_steps=_limit)


def grade(env: Env, agent: Any, gamma: float | None = None) -> referee.Grade:
    """The agent against exact best play, in one of ours or any environment that has `P`."""
    inner = env.unwrapped
    if isinstance(inner, TabularEnv):
        return referee.grade(inner.game, table_of(inner.rules, agent).policy, gamma)
    rules = Outside.of(inner)
    return referee.grade(rules.game, rules.padded(table_of(rules.as_seen, agent).policy), gamma)


def train(env: Env, **settings: Any) -> Values:
    """A Q-table for the environment, from the settings that `qarcade train` takes."""
    from qarcade.training import lessons

    inner = env.unwrapped
    if isinstance(inner, TabularEnv):
        chosen = checked(settings_for(inner.name), inner.given | settings)
        return np.asarray(lessons.start(chosen, marks=[]).finish().table.q, np.float64)
    outside = Outside.of(inner)

    class OutsideSettings(Settings):
        @cached_property
        def rules(self) -> Rules:
            # Its rewards may pay for going round for ever, and then only a discount can grade it.
            return replace(outside, arrays=replace(outside.game, discount=self.gamma))

    q = lessons.start(checked(OutsideSettings, settings), marks=[]).finish().table.q
    return np.asarray(q[: outside.states], np.float64)


def save(env: Env, agent: Any, path: str | PathLike[str], gamma: float | None = None) -> Path:
    """Write a file that `qarcade serve --agents FOLDER` plays, under the file's name.

    `gamma` is the discount of the true values that the site sets beside the table's.
    """
    from qarcade.training import records

    inner = env.unwrapped
    if not isinstance(inner, TabularEnv):
        raise InvalidInput(
            "The site plays only the QArcade environments, so only they can be saved."
        )
    is_folder = Path(path).is_dir() or fspath(path).endswith(("/", sep))
    path = Path(path, f"{inner.name}-mine") if is_folder else Path(path)
    path = path.with_name(path.name.removesuffix(".npz") + ".npz")
    name = store.served_name(inner.name, path)
    table, game = table_of(inner.rules, agent), inner.game
    illegal = np.flatnonzero(game.playable & ~game.legal[np.arange(len(table.q)), table.policy])
    if game.players == 2 and len(illegal):
        raise InvalidInput(
            f"Nobody can play against it: its move in state {illegal[0]} is illegal."
        )
    return records.brought_agent(inner.name, name, table, gamma).write(path)
