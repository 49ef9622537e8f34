"""A claim about Sunflower."""

import numpy as np

from qarcade.training.experiments.finding import Axis, Chart, Check, Finding, Level, Result
from qarcade.training.experiments.intervals import mean, mean_band, share
from qarcade.training.experiments.seeds import SEEDS, column, each_seed, in_the_lab, rows
from qarcade.training.runs.table_run import TableRun
from qarcade.training.settings import SunflowerSettings


def self_play() -> Result:
    settings, steady = SunflowerSettings(recipe="textbook"), 0.1
    games, legal = settings.in_use["episodes"], settings.rules.game.legal
    marks = sorted({games, 2 * games, *np.geomspace(10, games, 31).round().astype(int).tolist()})
    halves = [mark // 2 for mark in marks]
    every = sorted({*marks, *halves})

    def watch(run: TableRun) -> tuple[TableRun, list[float]]:
        values = {p.episodes: run.table.q[legal] for p in run.points()}
        return run, [float(np.abs(values[mark] - values[mark // 2]).mean()) for mark in marks]

    runs, changes = zip(*each_seed(settings.but(episodes=2 * games), watch, every), strict=True)
    optimal = column(runs, "optimal")[:, [every.index(mark) for mark in marks]]
    perfect = optimal[:, marks.index(games)] == 1
    drift = mean([change[-1] for change in changes])
    settled = np.array(marks)[optimal.min(axis=0) == 1]
    finding = Finding(
        topic="Sunflower",
        claim=f"Sunflower's values are stable, and its play perfect, after {games:,} games.",
        method=f"Monte Carlo self-play with α {settings['alpha']} and ε {settings['epsilon']}, "
        f"{SEEDS} seeds. Each is graded after {games:,} games, then trained as long again to see "
        "how far its values move. Values run from -1 to +1, and with a constant α they never stop "
        "jittering.",
        checks=[
            Check(
                criterion="Every seed takes the winning move wherever there is one.",
                measured=f"{perfect.sum()} of {SEEDS} did: {share(perfect):.0%}.",
                met=bool(perfect.all()),
            ),
            Check(
                criterion=f"Over the next {games:,} games a value moves by less than {steady} on "
                "average, at the high end of the interval.",
                measured=f"It moved by {drift:.3f}.",
                met=drift.high < steady,
            ),
        ],
        notes=[
            f"All the seeds were first perfect together after {n:,} games." for n in settled[:1]
        ],
        charts=[
            Chart(
                title="Winning moves found",
                x=Axis(label="Games played", log=True),
                y=Axis(label="Winning moves (%)"),
                series=[mean_band("Mean of the seeds", marks, optimal, 100)],
            ),
            Chart(
                title="How far a value has moved since half as many games",
                x=Axis(label="Games played", log=True),
                y=Axis(label="Mean change"),
                series=[mean_band("Mean of the seeds", marks, changes)],
                levels=[Level(label="Our line for stable", y=steady)],
            ),
        ],
        lab=in_the_lab(
            {f"after {games:,} games": settings},
            SEEDS,
            "optimal",
            "The lab repeats these runs, and charts the winning moves found.",
            "log-episodes",
        ),
    )
    moved = {
        (seed, at): by
        for seed, row in enumerate(changes)
        for at, by in zip(marks, row, strict=True)
    }
    return finding, [
        row | {"change": moved.get((row["seed"], row["episodes"]))} for row in rows(runs)
    ]
