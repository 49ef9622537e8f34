"""From settings to a run: the one way in, for the scripts and the lab alike."""

from collections.abc import Iterable
from importlib import import_module

import numpy as np

from qarcade.agents.tables import Limit
from qarcade.training import algorithms
from qarcade.training.algorithms.parts import Stage
from qarcade.training.recipes import best
from qarcade.training.recipes.lesson import Lesson, stage_of
from qarcade.training.run import Run
from qarcade.training.settings import Settings

UNTIL_SETTLED = 2**62
PLANNERS_GUESS = 100  # sweeps or rounds


def start(settings: Settings, marks: Iterable[int] | None = None) -> Run:
    return Run(lesson(settings), marks)


def lesson(settings: Settings) -> Lesson:
    return best.lesson(settings) if settings.recipe == "best" else settings.adapt(_plain(settings))


def _plain(settings: Settings) -> Lesson:
    """One stage and one α, by the settings that every game has."""
    game, chosen, algorithm = settings.rules.game, settings.in_use, settings.update_rule
    module = import_module(f"{algorithms.__name__}.{algorithm.module}")
    memory = getattr(module, "memory", lambda *_: None)
    own = [chosen[name] for name in algorithm.own]
    everywhere, episodes = np.flatnonzero(game.playable), chosen["episodes"]
    if algorithm.plans:
        stage, episodes = Stage(everywhere, UNTIL_SETTLED), min(episodes, PLANNERS_GUESS)
    else:
        stage = stage_of(
            everywhere if settings.exploring_starts else game.starts, episodes, settings
        )
    still_explores = (stage.last_exploration or None) if algorithm.on_policy else None
    boltzmann = settings.selection == "boltzmann"
    return Lesson(
        settings,
        settings.method,
        game,
        module.learn,
        lambda env, q: memory(env, q, *own),
        stages=lambda *_: iter([stage]),
        episodes=episodes,
        max_steps=chosen.get("max_steps", 0),
        alpha=np.full(game.reward.shape, float(chosen.get("alpha", 1))),
        limit=Limit(
            discount=chosen["gamma"],
            epsilon=None if boltzmann else still_explores,
            temperature=still_explores if boltzmann else None,
        ),
        sizes_itself=algorithm.plans,
        initial_value=float(chosen["initial_value"]),
    )
