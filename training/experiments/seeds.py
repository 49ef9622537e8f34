"""Runs the same settings from many seeds, in parallel."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from qarcade.training import lessons
from qarcade.training.experiments.finding import Lab
from qarcade.training.runs.table_run import TableLesson, TableRun
from qarcade.training.settings import Settings

SEEDS = 20

Measured = TypeVar("Measured")


def each_seed(
    settings: Settings,
    measure: Callable[[TableRun], Measured],
    marks: Sequence[int] | None = None,
    seeds: int = SEEDS,
    lesson: Callable[[Settings], TableLesson] = lessons.lesson,
) -> list[Measured]:
    """What `measure` makes of a fresh run, for seeds 0, 1, 2 and so on."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(
            lambda n: measure(TableRun(lesson(settings.but(seed=n)), marks)), range(seeds)
        )
        return list(tqdm(results, total=seeds, unit=" seeds", leave=False, disable=None))


def in_the_lab(
    arms: Mapping[str, Settings], seeds: int, chart: str, shows: str, axis: str = "episodes"
) -> Lab:
    """A link to these runs, and what the lab will say of them, found by running them."""
    mastered = [
        sum(each_seed(settings, lambda run: run.finish().mastered, [], seeds))
        for settings in arms.values()
    ]
    tallies = [f"{count} of {seeds} ({arm})" for arm, count in zip(arms, mastered, strict=True)]
    first = next(iter(arms.values()))
    feat = "perfect" if first.rules.game.players == 2 else "on a best route"
    if seeds > 1:
        shows += f" Under the chart it counts the seeds that end {feat}: {'; '.join(tallies)}."
    else:
        masters = [arm for arm, count in zip(arms, mastered, strict=True) if count]
        shows += f" The runs that end {feat}: {', '.join(masters) or 'none'}."
    return Lab(
        game=first.game,
        runs=[settings.essentials for settings in arms.values()],
        view={"seeds": seeds, "chart": chart, "axis": axis},
        mastered=mastered,
        shows=shows,
    )


def column(runs: Iterable[TableRun], field: str) -> NDArray[np.float64]:
    """One field of the curve, by seed and point. None becomes NaN."""
    return np.array([[getattr(point, field) for point in run.curve] for run in runs], dtype=float)


def first(run: TableRun, field: str, greedy: float | None = None) -> float:
    """The episodes or steps before greedy play first got this result, or any; infinity if never."""
    finished = (point for point in run.curve if point.greedy is not None)
    return next((getattr(p, field) for p in finished if greedy in (None, p.greedy)), np.inf)


def rows(runs: Iterable[TableRun], **labels: object) -> list[dict[str, Any]]:
    return [{**labels, "seed": run.settings.seed, **asdict(p)} for run in runs for p in run.curve]
