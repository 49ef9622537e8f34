"""Claims about Hanoi."""

import numpy as np

from qarcade.agents.games.tabular import Values
from qarcade.training.experiments.finding import Axis, Chart, Check, Finding, Result
from qarcade.training.experiments.intervals import mean, mean_band, median, percent_band, share
from qarcade.training.experiments.seeds import SEEDS, column, each_seed, first, in_the_lab, rows
from qarcade.training.runs.progress import evenly
from qarcade.training.runs.table_run import TableRun
from qarcade.training.settings import HanoiSettings
from qarcade.training.shipped.r_matrix import random_walks, through_the_goal

TOPIC = "Tower of Hanoi"
SHORTEST = 2**6 - 1
CLASSIC = HanoiSettings(recipe="classic")


def random_play() -> Result:
    long, rare, games = 20_000, 0.05, 500
    settings = CLASSIC.but(
        curriculum="none", epsilon=1, final_epsilon=1, episodes=1, max_steps=1_000_000
    )
    moves = np.array(each_seed(settings, lambda run: run.finish().steps, seeds=games))
    slow, grid = share(moves > long), range(0, 100_001, 2_000)
    finding = Finding(
        topic=TOPIC,
        claim=f"Random play can need more than {long:,} moves to finish 6-disk Hanoi.",
        method=f"{games} games from the tidy start, a seed each. Every move is a random legal one.",
        checks=[
            Check(
                criterion=f"At least {rare:.0%} of games take over {long:,} moves, at the low "
                "end of the interval.",
                measured=f"{slow:.0%} did.",
                met=slow.low >= rare,
            )
        ],
        notes=[
            f"The mean number of moves was {mean(moves):,.0f}. The quickest game took "
            f"{moves.min():,} and the slowest {moves.max():,}; the least possible is {SHORTEST}."
        ],
        charts=[
            Chart(
                title="How long random play goes on",
                x=Axis(label="Moves"),
                y=Axis(label="Games unfinished (%)"),
                series=[percent_band("Random moves", grid, moves[:, None] > np.array(grid))],
            )
        ],
        lab=in_the_lab(
            {"learning as it goes": settings.but(episodes=games // 5)},
            5,
            "length",
            f"The lab plays {games} such games, from five seeds, and charts their length.",
        ),
    )
    return finding, [{"seed": seed, "moves": count} for seed, count in enumerate(moves)]


def curriculum() -> Result:
    factor, bonus = 3, 10
    shared = CLASSIC.but(max_steps=10_000)
    arms = {
        "Reverse curriculum": shared,
        "Sparse reward alone": shared.but(curriculum="none"),
        "Shaped rewards": shared.but(curriculum="none", shaping=bonus),
    }
    marks = evenly(shared.in_use["episodes"], 300)
    runs = {arm: each_seed(settings, TableRun.finish, marks) for arm, settings in arms.items()}
    steps = {arm: np.array([first(r, "steps", SHORTEST) for r in runs[arm]]) for arm in arms}
    reverse, sparse, shaped = steps.values()
    cut_short = [
        np.array(
            [first(run, "steps", SHORTEST) for run in each_seed(settings, TableRun.finish, marks)]
        )
        for settings in (CLASSIC, CLASSIC.but(curriculum="none"))
    ]
    farmers = [_farms(run) for run in runs["Shaped rewards"]]
    grid = np.geomspace(1e5, 1e8, 46).round(-3)
    finding = Finding(
        topic=TOPIC,
        claim=f"A reverse curriculum reaches the {SHORTEST}-move solution far sooner than sparse "
        "reward alone.",
        method=f"SARSA on 6 disks, {SEEDS} seeds each way: α {shared['alpha']}, "
        f"γ {shared['gamma']}, ε from {shared['epsilon']} to 0, {shared.episodes:,} episodes of "
        f"at most {shared['max_steps']:,} "
        f"steps. Shaping adds {bonus} each time a disk lands in its final place. Greedy play from "
        f"the tidy start is tried every {marks[0]} episodes, and what is counted is steps.",
        checks=[
            Check(
                criterion=f"With the curriculum, the median seed needs at most 1/{factor} of the "
                "steps.",
                measured=f"With it: {_arrival(reverse)} Without: {_arrival(sparse)}",
                met=bool(
                    np.median(reverse) * factor <= np.median(sparse) and np.median(reverse) < np.inf
                ),
            )
        ],
        notes=[
            f"Sparse reward alone took {np.median(sparse) / np.median(reverse):.1f} times as many "
            "steps as the curriculum.",
            "The result turns on the longest episode allowed. Random play needs tens of thousands "
            f"of moves to find the reward, so with episodes cut at {CLASSIC['max_steps']:,} "
            "steps, as in the lab's “Start at the end”, sparse reward seldom finds it. "
            "With the curriculum, "
            f"then: {_arrival(cut_short[0])} Without: {_arrival(cut_short[1])}",
            f"With shaped rewards: {_arrival(shaped)}",
            f"{sum(farmers)} of {SEEDS} shaped agents ended up farming: they go round a loop that "
            "places a disk and lifts it off again, and never finish the tower.",
        ],
        charts=[
            Chart(
                title=f"Seeds that have found the {SHORTEST} moves",
                x=Axis(label="Steps of training", log=True),
                y=Axis(label="Seeds (%)"),
                series=[percent_band(arm, grid, steps[arm][:, None] <= grid) for arm in arms],
            )
        ],
        lab=in_the_lab(
            {"curriculum": shared, "sparse reward": arms["Sparse reward alone"]},
            SEEDS,
            "finishes",
            "The lab repeats the runs with and without the curriculum, and charts the seeds that "
            "can finish, by any route. Both curves rise, the curriculum's first. A seed can find "
            "the shortest way and lose it again, so fewer may end on it than got there.",
            "log-steps",
        ),
    )
    return finding, [row for arm in arms for row in rows(runs[arm], training=arm)]


def _arrival(steps: Values) -> str:
    arrived = f"{np.isfinite(steps).sum()} of {len(steps)} seeds got there"
    middle = median(steps)
    if middle.value == np.inf:
        return f"{arrived}."
    return f"{arrived}; the median number of steps was {middle:,.0f}.".replace("inf", "never")


def _farms(run: TableRun) -> bool:
    """Does greedy play from the start end in a loop that earns rewards?"""
    table, game = run.table, run.game
    loop = table.route(table.route(game.start).states[-1])
    return loop.stuck == "circles" and bool(run.env.reward[loop.steps].sum() > 0)


def r_matrix() -> Result:
    per_position = np.geomspace(0.1, 100, 31).round(3)
    runs = {}
    for disks in range(3, 7):
        settings, marks = random_walks(disks), (per_position * 3**disks).astype(int).tolist()
        runs[disks] = each_seed(settings, TableRun.finish, marks, lesson=through_the_goal)
    optimal = [run.curve[-1].optimal == 1 for size in runs.values() for run in size]
    finding = Finding(
        topic=TOPIC,
        claim="Q-learning from the R matrix is optimal from every position.",
        method=f"3 to 6 disks, {SEEDS} seeds each, γ {settings['gamma']}. The learner takes random "
        f"walks of {settings['max_steps']} moves, 100 for each position. The referee then checks "
        "its move in every position.",
        checks=[
            Check(
                criterion="Every seed, at every size, ends with a best move in every position.",
                measured=f"{sum(optimal)} of {len(optimal)} runs did: {share(optimal):.0%}.",
                met=all(optimal),
            )
        ],
        charts=[
            Chart(
                title="The reward spreads back from the goal",
                x=Axis(label="Episodes", log=True),
                y=Axis(label="Best moves (%)"),
                series=[
                    mean_band(
                        f"{n} disks", column(size, "episodes")[0], column(size, "optimal"), 100
                    )
                    for n, size in runs.items()
                ],
            )
        ],
    )
    return finding, [row for disks, size in runs.items() for row in rows(size, disks=disks)]
