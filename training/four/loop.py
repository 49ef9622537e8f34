"""The training run: play a batch of games, take a step, and save the agent at each age."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from qarcade.agents import store
from qarcade.agents.four import files
from qarcade.agents.four.network import Weights, activations_for
from qarcade.training import checkpoints
from qarcade.training.four import learning, selfplay
from qarcade.training.four.settings import FourSettings

CHECKPOINT = "four.checkpoint"
MEMORY = 500  # steps over which RMSProp averages


@dataclass(frozen=True)
class Played:
    games: int
    error: float  # the mean squared difference between values and their targets


def ages(games: int) -> Iterator[int]:
    """After how many games the agent is saved: 5, 10, 20, 50, 100 and so on, and at the end."""
    for age in (digits * 10**power for power in count() for digits in (5, 10, 20)):
        yield min(age, games)
        if age >= games:
            return


def learning_rate(settings: FourSettings, played: int) -> float:
    """Level for the first half of the run, and then a straight line down to zero."""
    return settings.learning_rate * min(1, 2 * (1 - played / settings.games))


def train(settings: FourSettings, out: Path, resume: bool = False) -> Iterator[Played]:
    """Train, reporting after each step. A resumed run ends as one that was never stopped."""
    weights = learning.untrained(settings.width, np.random.default_rng(settings.seed))
    gradient = learning.zeros_like(weights)
    squares = learning.zeros_like(weights)
    state = {f"array{i}": array for i, array in enumerate([*weights, *squares])}
    played = steps = 0
    started = time.process_time()
    if saved := checkpoints.stopped_run(out / CHECKPOINT, resume):
        with store.as_file_errors(saved.path):
            fits = _could_have_led_to(settings, saved.record)
        if not fits:
            raise checkpoints.other_settings(saved)
        with store.as_file_errors(saved.path):
            arrays = saved.arrays()
            for name, array in state.items():
                array[...] = arrays[name]
            played = saved.record["games"]
            steps = saved.record["steps"]
            started -= saved.record["cpu_seconds"]

    def record() -> dict[str, Any]:
        return {
            "game": "four",
            "algorithm": "TD(λ) self-play",
            "command": settings.command(),
            "settings": settings._asdict(),
            "games": played,
            "steps": steps,
            "cpu_seconds": round(time.process_time() - started, 1),
        }

    work = activations_for(weights)
    episode = selfplay.blank_episode()
    saved_at = time.monotonic()
    for age in ages(settings.games):
        while played < age:
            games = min(settings.batch, age - played)
            rng = np.random.default_rng([settings.seed, 1, played])
            error = selfplay.play(weights, work, episode, gradient, settings, rng, games)
            steps += 1
            _step(weights, gradient, squares, settings, played, steps)
            played += games
            if played == age:
                store.write(files.path_of(out, age), record(), files.quantised(weights))
            if time.monotonic() - saved_at >= checkpoints.CHECKPOINT_SECONDS:
                store.write(out / CHECKPOINT, record(), state)
                saved_at = time.monotonic()
            yield Played(played, error)
    (out / CHECKPOINT).unlink(missing_ok=True)


def _step(
    weights: Weights,
    gradient: Weights,
    squares: Weights,
    settings: FourSettings,
    played: int,
    steps: int,
) -> None:
    rate = learning_rate(settings, played)
    for arrays in zip(weights, gradient, squares, strict=True):
        layer, its_gradient, its_squares = (array.ravel() for array in arrays)
        share = 1 / min(steps, MEMORY)
        learning.rmsprop(layer, its_gradient, its_squares, rate, share, settings.weight_decay)


def _could_have_led_to(settings: FourSettings, record: dict[str, Any]) -> bool:
    """A run's length may change, as long as neither length's learning rate has begun to fall."""
    earlier = FourSettings(**record["settings"])
    is_level = 2 * record["games"] <= min(earlier.games, settings.games)
    return settings == (earlier._replace(games=settings.games) if is_level else earlier)
