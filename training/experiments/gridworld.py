"""Claims from a research journal on SARSA in gridworlds. Its maps are lost, so these are ours."""

import numpy as np

from qarcade.agents import referee
from qarcade.agents.games.gridworld import LARGE, SMALL
from qarcade.agents.games.tabular import Values
from qarcade.agents.games.worlds import world
from qarcade.training.experiments.finding import Axis, Chart, Check, Finding, Level, Result
from qarcade.training.experiments.intervals import mean, mean_band, median, percent_band, share
from qarcade.training.experiments.seeds import SEEDS, column, each_seed, first, in_the_lab, rows
from qarcade.training.runs.progress import evenly
from qarcade.training.runs.table_run import TableRun
from qarcade.training.settings import BUDGET, GridworldSettings, Settings

TOPIC = "Gridworld"
MOST, FEW = 0.8, 0.2  # of the seeds
USUAL = GridworldSettings(recipe="journal")
EPISODES: int = USUAL.in_use["episodes"]
RECIPE = f"SARSA with Boltzmann selection, α {USUAL['alpha']}, γ {USUAL['gamma']}"


def _best(settings: Settings) -> float:
    game = settings.rules.game
    return float(referee.solve(game).best[game.start])


def disasters() -> Result:
    episodes = 500
    high = USUAL.but(world="meadow", temperature=10, episodes=episodes)
    low = high.but(disaster_alpha=high["alpha"])
    marks = range(1, episodes + 1)
    runs = {
        s["disaster_alpha"]: each_seed(s, TableRun.finish, marks, 2 * SEEDS) for s in (high, low)
    }
    falls = {rate: column(runs[rate], "falls") for rate in runs}
    waits = [[min(first(r, "episodes"), episodes) for r in arm] for arm in runs.values()]
    totals = [by_seed[:, -1] for by_seed in falls.values()]
    fewer, sooner = mean(totals[1] - totals[0]), mean(np.subtract(waits[1], waits[0]))
    shown = np.unique(np.geomspace(1, episodes, 50).round().astype(int))
    routes = {rate: np.isfinite(column(runs[rate], "greedy")) for rate in runs}
    label = "Rate {} for a fall".format
    finding = Finding(
        topic=TOPIC,
        claim="A higher learning rate for disasters means fewer falls and faster learning.",
        method=f"The 5×8 world. {RECIPE}, temperature {high['temperature']:g}, {episodes} "
        f"episodes, {2 * SEEDS} seeds. A step into a cliff is learned at rate "
        f"{high['disaster_alpha']}, or at the usual {low['disaster_alpha']}.",
        checks=[
            Check(
                criterion="Fewer falls in all: the interval for the saving lies above 0.",
                measured=f"{totals[0].mean():.1f} falls against {totals[1].mean():.1f}, a saving "
                f"of {fewer:.1f}.",
                met=fewer.low > 0,
            ),
            Check(
                criterion="Fewer episodes before the first greedy route to the goal: the interval "
                "for the saving lies above 0.",
                measured=f"{np.mean(waits[0]):.1f} episodes against {np.mean(waits[1]):.1f}, a "
                f"saving of {sooner:.1f}.",
                met=sooner.low > 0,
            ),
        ],
        charts=[
            Chart(
                title="Falls so far",
                x=Axis(label="Episodes", log=True),
                y=Axis(label="Falls"),
                series=[mean_band(label(r), shown, falls[r][:, shown - 1]) for r in runs],
            ),
            Chart(
                title="Seeds with a greedy route to the goal",
                x=Axis(label="Episodes", log=True),
                y=Axis(label="Seeds (%)"),
                series=[percent_band(label(r), shown, routes[r][:, shown - 1]) for r in runs],
            ),
        ],
        lab=in_the_lab(
            {f"rate {each['disaster_alpha']}": each for each in (high, low)},
            2 * SEEDS,
            "falls",
            "The lab repeats these very runs, and charts their falls.",
        ),
    )
    return finding, [row for rate in runs for row in rows(runs[rate], disaster_alpha=rate)]


def temperature() -> Result:
    worlds, temperatures = {"5×8": "meadow", "15×24": "two-goals"}, (1, 10, 20, 40, 60)
    tenths = evenly(EPISODES, 10)
    soon = tenths[0]
    marks = sorted({*tenths, *np.geomspace(1, soon, 25).round().astype(int).tolist()})
    arms = {
        (size, t): USUAL.but(world=worlds[size], temperature=t)
        for size in worlds
        for t in temperatures
    }
    runs = {arm: each_seed(settings, TableRun.finish, marks) for arm, settings in arms.items()}
    routes = {arm: np.isfinite(column(runs[arm], "greedy")) for arm in arms}
    earnings = {arm: _mean_by_stretch(runs[arm], tenths) for arm in arms}
    best = {size: _best(arms[size, 1]) for size in worlds}

    early = share(routes["5×8", 60][:, marks.index(soon)])
    earned = mean(earnings["5×8", 60][:, -1])
    late = share(routes["15×24", 40][:, -1])
    useful = {s: [t for t in temperatures if routes[s, t][:, -1].mean() >= MOST] for s in worlds}
    narrows = len(useful["15×24"]) < len(useful["5×8"])
    at_best = {arm: column(runs[arm], "greedy")[:, -1] == best[arm[0]] for arm in arms}
    bold = {s: [t for t in temperatures if at_best[s, t].mean() >= MOST] for s in worlds}
    charts = []
    for size in worlds:
        charts += [
            Chart(
                title=f"{size}: seeds with a greedy route to a goal",
                x=Axis(label="Episodes", log=True),
                y=Axis(label="Seeds (%)"),
                series=[percent_band(f"T = {t}", marks, routes[size, t]) for t in temperatures],
            ),
            Chart(
                title=f"{size}: earnings while exploring",
                x=Axis(label="Episodes"),
                y=Axis(label="Score an episode"),
                series=[mean_band(f"T = {t}", tenths, earnings[size, t]) for t in temperatures],
                levels=[Level(label="Best possible", y=best[size])],
            ),
        ]
    finding = Finding(
        topic=TOPIC,
        claim="The useful range of temperatures narrows as the world grows. On 5×8, T = 60 soon "
        "has a route though it earns little; on 15×24, T = 40 never finds one.",
        method=f"{RECIPE}, {EPISODES:,} episodes from the start, {SEEDS} seeds for each "
        "temperature and world. The original maps are lost. Ours weren't drawn for this claim, "
        "and the larger one's goals are richer, and only a short walk from its start.",
        checks=[
            Check(
                criterion=f"On 5×8 at T = 60, at least {MOST:.0%} of seeds have a greedy route to "
                f"the goal after {soon:,} episodes.",
                measured=f"{early:.0%} had.",
                met=early.value >= MOST,
                side=True,
            ),
            Check(
                criterion="Yet in the last tenth of training they earn under half the best score.",
                measured=f"An episode earned {earned:.0f}; the best is {best['5×8']:g}.",
                met=earned.value < best["5×8"] / 2,
                side=True,
            ),
            Check(
                criterion=f"On 15×24 at T = 40, at most {FEW:.0%} of seeds end with a route.",
                measured=f"{late:.0%} did.",
                met=late.value <= FEW,
                side=True,
            ),
            Check(
                criterion=f"Fewer temperatures give {MOST:.0%} of seeds a route on 15×24 than on "
                "5×8.",
                measured=" ".join(
                    f"On {size}: {', '.join(map(str, useful[size])) or 'none'}." for size in worlds
                ),
                met=narrows,
            ),
        ],
        notes=[
            f"The range itself {'narrowed' if narrows else 'did not narrow'} between our two "
            "worlds. That is the claim itself, so it alone decides the verdict.",
            "That test counts a route to either goal, and 15×24 has a small one on the way. The "
            f"temperatures that gave {MOST:.0%} of seeds a best route differ more. "
            + " ".join(f"On {s}: {', '.join(map(str, bold[s])) or 'none'}." for s in worlds),
        ],
        charts=charts,
        lab=in_the_lab(
            {f"T = {t}": arms["15×24", t] for t in temperatures},
            SEEDS,
            "finishes",
            "The lab repeats the runs on 15×24, and charts the seeds that have a route to either "
            "goal. A route to the small goal counts there, though it isn't a best one.",
            "log-episodes",
        ),
    )
    return finding, [row for s, t in arms for row in rows(runs[s, t], world=s, temperature=t)]


def _mean_by_stretch(runs: list[TableRun], ends: list[int]) -> Values:
    """By seed: an episode's mean reward in the stretch up to each of these marks."""
    marks = column(runs, "episodes")[0]
    totals = np.cumsum(column(runs, "reward") * np.diff(marks, prepend=0), axis=1)
    return np.diff(totals[:, np.isin(marks, ends)], prepend=0) / np.diff(ends, prepend=0)


def late_switch() -> Result:
    about, within, seeds = 8_000, 2_000, 2 * SEEDS
    marks = evenly(EPISODES, 50)
    arms = {t: USUAL.but(world="two-goals", temperature=t) for t in (20, 30, 40)}
    goals = {t: np.array(each_seed(arms[t], _goals_reached, marks, seeds)) for t in arms}

    settles = share(goals[20][:, -1] == SMALL)
    switches = {t: [_switch(row.tolist(), marks) for row in goals[t]] for t in arms}
    times = {t: [at for at in switches[t] if at] for t in arms}
    switched = share([at is not None for at in switches[30]])
    when = median(times[30]) if times[30] else None
    finding = Finding(
        topic=TOPIC,
        claim="On 15×24, T = 20 settles on the small goal, while T = 30 takes it first and "
        f"switches to the large one after about {about:,} episodes.",
        method=f"{RECIPE}, {EPISODES:,} episodes, {seeds} seeds for each temperature. The "
        "original map is lost, and ours was chosen in order to show this effect, so the test says "
        "that it can happen, not that it is usual.",
        checks=[
            Check(
                criterion=f"At T = 20, at least {MOST:.0%} of seeds end on the small goal.",
                measured=f"{settles:.0%} did.",
                met=settles.value >= MOST,
            ),
            Check(
                criterion="At T = 30, more than half take the small goal first and end on the "
                "large.",
                measured=f"{switched:.0%} did.",
                met=switched.value > 0.5,
            ),
            Check(
                criterion=f"Their median switch comes within {within:,} episodes of {about:,}.",
                measured=f"It came at {when:,.0f}." if when else "None switched.",
                met=when is not None and abs(when.value - about) <= within,
            ),
        ],
        notes=[
            f"At T = {t}, {len(times[t])} of {seeds} seeds switched, between episodes "
            f"{min(times[t]):,} and {max(times[t]):,}."
            for t in arms
            if times[t]
        ],
        charts=[
            Chart(
                title="Seeds whose greedy route goes to the large goal",
                x=Axis(label="Episodes"),
                y=Axis(label="Seeds (%)"),
                series=[percent_band(f"T = {t}", marks, goals[t] == LARGE) for t in arms],
            )
        ],
        lab=in_the_lab(
            {f"T = {t}": settings for t, settings in arms.items()},
            seeds,
            "greedy",
            "The lab repeats these very runs, and charts their mean score, which climbs as seeds "
            "switch.",
        ),
    )
    names = {SMALL: "small", LARGE: "large", "": "none"}
    return finding, [
        {"temperature": t, "seed": seed, "episodes": marks[at], "goal": names[goal]}
        for t in arms
        for (seed, at), goal in np.ndenumerate(goals[t])
    ]


def _goals_reached(run: TableRun) -> list[str]:
    """At each point, the symbol of the goal that greedy play reaches, if any."""
    symbols, start = world("two-goals").symbols.ravel(), run.game.start
    routes = (run.table.route(start) for _ in run.points())
    return ["" if route.stuck else str(symbols[route.states[-1]]) for route in routes]


def _switch(goals: list[str], marks: list[int]) -> int | None:
    """When a run that began on the small goal went over to the large one for good."""
    reached = [goal for goal in goals if goal]
    if goals[-1] != LARGE or reached[0] != SMALL:
        return None
    return marks[len(goals) - goals[::-1].index(SMALL)]


def large_world() -> Result:
    warm = USUAL.but(world="canyon")
    cool = warm.but(gamma=1, temperature=1, episodes=100_000)
    arms = {
        "Warm and discounted": warm,
        "Cool and undiscounted": cool,
        "Exploring starts": cool.but(exploring_starts=True, max_steps=4, episodes=3_000_000),
    }
    best = _best(warm)
    runs = {arm: each_seed(settings, TableRun.finish) for arm, settings in arms.items()}
    steps = {arm: np.array([first(run, "steps", best) for run in runs[arm]]) for arm in arms}
    found = {arm: np.isfinite(steps[arm]) for arm in arms}
    winner = max(arms, key=lambda arm: found[arm].mean())

    def what_it_takes(arm: str) -> str:
        routes = sum(run.curve[-1].greedy is not None for run in runs[arm])
        middle = median(steps[arm])
        cost = (
            f" The median number of steps to one was {middle:,.0f}." if middle.high < np.inf else ""
        )
        return (
            f"{arm}: {found[arm].sum()} of {SEEDS} seeds found a best route, and {routes} ended "
            f"with a route to some goal.{cost} A whole run was "
            f"{np.median([run.steps for run in runs[arm]]):,.0f} steps."
        )

    grid = np.geomspace(1e6, BUDGET, 41).round(-3)
    finding = Finding(
        topic=TOPIC,
        claim="A 50×80 world is too slow to test.",
        method=f"SARSA in the 50×80 world, {SEEDS} seeds each way. The first recipe has "
        f"T = {warm['temperature']:g} and γ {warm['gamma']}, for {warm.episodes:,} episodes "
        f"from the start, each cut short at {warm['max_steps']:,} steps, or until the budget runs "
        f"out. The second has T = {cool['temperature']:g} and γ {cool['gamma']:g}, for "
        f"{cool.episodes:,}. The third is like the second, but its "
        f"{arms['Exploring starts'].episodes:,} episodes start anywhere and last 4 steps. A line "
        "stays level once its runs have ended.",
        checks=[
            Check(
                criterion=f"No recipe gives {MOST:.0%} of seeds a best route from the start within "
                f"{BUDGET:,} steps, the default budget of one run.",
                measured=f"{winner} gave one to {share(found[winner]):.0%}.",
                met=bool(found[winner].mean() < MOST),
            )
        ],
        notes=[what_it_takes(arm) for arm in arms],
        charts=[
            Chart(
                title="Seeds that have found a best route",
                x=Axis(label="Steps of training", log=True),
                y=Axis(label="Seeds (%)"),
                series=[percent_band(arm, grid, steps[arm][:, None] <= grid) for arm in arms],
            )
        ],
        lab=in_the_lab(
            {arm.lower(): settings for arm, settings in arms.items()},
            1,
            "optimal",
            "The lab repeats the first seed of each, and charts its share of best moves.",
            "log-steps",
        ),
    )
    return finding, [row for arm in arms for row in rows(runs[arm], recipe=arm)]
