"""Whether one visitor can stall the rest: the trials of benchmarks/load.py that say so."""

import itertools
import json
import random
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from statistics import median
from typing import Any

from serving import CLASS, FIELD, LOOK_UPS, PLAYERS, Findings, Reply, Site, p95, running

from qarcade.app.lab.presets import PRESETS

LARGEST = {"map": "\n".join(FIELD), "episodes": 10_000_000, "seeds": 20, "algorithm": "sarsa"}
LONG_RUNS = {
    "the largest run": LARGEST,
    "the costliest episodes": LARGEST
    | {"algorithm": "sarsa-lambda", "lambda": 1, "gamma": 1, "epsilon": 1, "max_steps": 20_000},
    "the longest replays": {"map": LARGEST["map"], "seeds": 20, "slip": 0.5},
    "the costliest network": LARGEST | {"algorithm": "dqn", "batch": 128, "max_steps": 200},
}
# By name: a path, and a body unless it is a GET.
REFUSED: dict[str, tuple[str, Any]] = {
    "a refused 50,000-row map": ("/api/lab/gridworld", {"map": "S\n" + ".\n" * 49_998 + "G"}),
    "20,000 unknown fields": ("/api/hanoi/move", dict.fromkeys(map(str, range(20_000)), 0)),
    "500 unknown fields": ("/api/hanoi/move", dict.fromkeys(map(str, range(500)), 0)),
}
HEAVY: dict[str, tuple[str, Any]] = {
    "the longest review": (
        "/api/hanoi/review",
        {"pegs": [[2, 1, 0], [], []], "moves": [[0, 1], [1, 0]] * 10_000},
    ),
    "the largest map": ("/api/lab/map", {"text": LARGEST["map"]}),
    "its shortest run": ("/api/lab/gridworld", LARGEST | {"episodes": 1, "seeds": 1}),
    "its steps": ("/api/lab/gridworld/steps", {"map": LARGEST["map"], "algorithm": "sarsa"}),
    "its new agent": ("/api/gridworld/learn", {"world": {"map": FIELD}}),
    "the longest solution": ("/api/hanoi/solve", {"pegs": [list(range(9, -1, -1)), [], []]}),
    "the largest table": ("/api/agents/inside", {"game": "gridworld", "key": "canyon"}),
    "Four in a Row's strongest move": ("/api/four/move", {"moves": [3, 3]}),
    "its review": ("/api/four/review", {"moves": [3, 2, 3, 3, 4, 2, 5, 6, 2, 4, 0, 0, 6, 6]}),
    "a network's run": ("/api/lab/cart-pole", {"algorithm": "dqn", "episodes": 50}),
    "every agent's record": ("/api/agents", None),
    "the lab's page": ("/lab", None),
    "the cube's page": ("/cube", None),
}


def three_disks(site: Site) -> float:
    """The seconds that this preset takes, one run after another as on its page."""
    (preset,) = [preset for preset in PRESETS if preset.title == "Three disks"]
    replies = [site.post(f"lab/{preset.game}", settings) for settings in preset.requests]
    return sum(reply.seconds if reply.succeeded else float("inf") for reply in replies)


@contextmanager
def meanwhile(clients: int, ask: Callable[[int], Reply], pause: float = 0) -> Iterator[list[Reply]]:
    """Have so many clients ask over and over, each time with a new seed."""
    replies: list[Reply] = []
    over, seeds = threading.Event(), itertools.count()

    def keep_asking() -> None:
        while not over.wait(random.uniform(0, 2 * pause)):
            replies.append(ask(next(seeds)))

    with ThreadPoolExecutor(clients) as threads:
        asking = [threads.submit(keep_asking) for _ in range(clients)]
        try:
            yield replies
        finally:
            over.set()
    for client in asking:
        client.result()


def turns() -> Findings:
    """A small preset, sent while somebody's very long run has every worker."""
    with running() as site:
        site.settle()
        alone = three_disks(site)
        for name, run in LONG_RUNS.items():
            with site.wrk("/api/lab/gridworld", run, clients=1, seconds=8) as long:
                time.sleep(2)
                slowest = max(three_disks(site) for _ in range(3))
            yield (
                f"Beside {name}, Three disks takes {slowest:.2f} s at most, {alone:.2f} s alone",
                slowest < 3 and not long["rate"],  # the long run must have lasted throughout
            )
            site.settle()


def flood() -> Findings:
    """Memory, with the lab's queue nearly full of its largest runs, each on a map of its own."""
    with running() as site, ExitStack() as runs:
        site.settle()
        for row in range(1, 61):
            rows = [*FIELD[:row], "#" + FIELD[row][1:], *FIELD[row + 1 :]]
            run = LARGEST | {"map": "\n".join(rows), "slip": 0.2, "algorithm": "dyna-q"}
            connection = runs.enter_context(closing(site.connect()))
            connection.request("POST", "/api/lab/gridworld", json.dumps(run))
        time.sleep(25)
        memory = site.megabytes()[0]
    yield f"{memory:.0f} MB", memory < 1000


def lanes() -> Findings:
    """The largest run, to its end, while two clients solve cubes without a pause."""
    with running() as site, ThreadPoolExecutor() as visitor:
        site.settle()
        idle = median(site.solve_cube(seed).seconds for seed in range(9))
        with meanwhile(2, site.solve_cube) as cubes:
            long = visitor.submit(site.post, "lab/gridworld", LARGEST)
            time.sleep(5)
            small = three_disks(site)
            run = long.result()
    last = run.lines[-1]
    yield (
        f"The run gives {len(last.get('results', []))} seeds' results after {run.seconds:.0f} s; "
        f"timed out: {last.get('timed_out')}",
        run.succeeded,
    )
    yield f"Three disks meanwhile takes {small:.2f} s", small < 3
    ratio = median(cube.seconds for cube in cubes) / idle
    yield (
        f"{len(cubes)} cubes meanwhile take {ratio:.1f}× idle",
        ratio < 4 and all(cube.succeeded for cube in cubes),
    )


def loops() -> Findings:
    """Somebody's moves, while six connections loop one heavy request."""

    def moves() -> float:
        seconds = []
        for _ in range(200):  # apart, as people's are: back to back, most would slip into the gaps
            reply = site.post("hanoi/move", LOOK_UPS["hanoi/move"])
            seconds.append(reply.seconds if reply.status == 200 else float("inf"))
            time.sleep(0.005)
        return p95(seconds) * 1000

    with running() as site:
        site.settle()
        idle = median(moves() for _ in range(3))
        for name, (path, body) in (HEAVY | REFUSED).items():
            with site.wrk(path, body, clients=6, seconds=5) as heavy:
                time.sleep(0.5)
                busy = moves()
            yield (
                f"{name}, {heavy['rate']:.0f} a second and {heavy['failed']:.0f} refused: "
                f"p95 {busy:.1f} ms, {busy / idle:.1f}× idle",
                busy <= 20 * idle
                and heavy["rate"] > 0
                and bool(heavy["failed"]) == (name in REFUSED),
            )
            site.settle()


def crowd() -> Findings:
    """A class sends cubes, and another sends ten-seed runs, at once, among 200 players."""

    with running() as site, ThreadPoolExecutor(2 * CLASS) as pupils:
        site.settle()
        lone = median(site.solve_cube(seed).seconds for seed in range(CLASS))
        with meanwhile(PLAYERS, site.move, pause=1) as moves:
            time.sleep(2)
            asked = [
                (pupils.submit(site.train, seed), pupils.submit(site.solve_cube, seed))
                for seed in range(CLASS)
            ]
            runs, cubes = zip(*[(run.result(), cube.result()) for run, cube in asked], strict=True)

    refused = sum(not reply.succeeded for reply in (*runs, *cubes))
    yield f"{refused} cubes and runs are turned away", not refused
    failed = sum(reply.status != 200 for reply in moves)
    yield f"{failed} of {len(moves):,} moves fail", not failed
    told = sum("waiting" in reply.lines[0] for reply in (*runs, *cubes))
    silence = max(reply.silence for reply in (*runs, *cubes))
    yield f"{told} are told their place; all hear within {silence:.2f} s", silence < 3
    last = max(cube.seconds for cube in cubes)
    yield f"The last cube takes {last:.1f} s, {last / lone:.1f}× a lone one", last <= 15 * lone
    hurried = [cube.lines[-1]["quarter_turns"] for cube in cubes if cube.lines[-1].get("hurried")]
    yield (
        f"{len(hurried)} are hurried, to a median of {median(hurried or [0]):g} quarter turns; "
        f"the last run takes {max(run.seconds for run in runs):.0f} s",
        max(run.seconds for run in runs) < 180,
    )


def varied(site: Site, seed: int) -> Reply:
    """A request of any kind, with a map or a cube that has seldom been seen before."""
    rng = random.Random(seed)
    side = rng.randint(3, 30)
    rows = ["S" + "." * side]
    rows += ["".join(rng.choices(".#C", (8, 1, 1), k=side)) + "." for _ in range(side)]
    rows[-1] = rows[-1][:-1] + "G"
    world, text, disks = {"map": rows}, "\n".join(rows), rng.randint(3, 10)
    pegs = [list(range(disks - 1, -1, -1)), [], []]
    scramble = " ".join(rng.choices("URF", k=rng.randint(1, 6)))
    requests: list[tuple[str, Any]] = [
        *LOOK_UPS.items(),
        ("hanoi/solve", {"pegs": pegs}),
        ("hanoi/review", {"pegs": pegs, "moves": [[0, 1], [1, 0]] * side}),
        ("gridworld/solve", {"world": "four-by-three", "cell": [2, 0]}),
        ("gridworld/review", {"world": world, "cell": [0, 0], "moves": ["right"]}),
        ("gridworld/learn", {"world": world}),
        ("agents/inside", {"game": "hanoi", "key": str(disks)}),
        ("lab/map", {"text": text}),
        ("lab/map", {"text": text + "?"}),
        ("lab/gridworld", {"map": text, "episodes": 2, "algorithm": "sarsa"}),
        ("cube/solve", {"scramble": scramble}),
        ("cube/read", {"text": scramble + "?"}),
        ("four/move", {"moves": rng.choices(range(7), k=6), "agent": "200000"}),
        ("lab/bandit", {"episodes": 2, "seed": seed}),
        ("lab/blackjack", {"episodes": 2, "seed": seed}),
        ("lab/cart-pole", {"episodes": 1, "seed": seed}),
        ("lab/mountain-car", {"episodes": 1, "seed": seed}),
        (f"nowhere-{seed}", {}),
    ]
    return site.post(*rng.choice(requests))


def level() -> Findings:
    """The web process's memory, after each 2,000 of 12,000 varied requests."""
    with running() as site, ThreadPoolExecutor(6) as visitors:
        site.settle()
        sizes, faults = [], 0
        for first in range(0, 12_000, 2_000):
            replies = visitors.map(lambda seed: varied(site, seed), range(first, first + 2_000))
            faults += sum(reply.status >= 500 for reply in replies)
            sizes.append(site.web.memory_info().rss / 1e6)
        whole = site.megabytes()[0]
    yield (
        f"{', '.join(f'{size:.1f}' for size in sizes)} MB; {whole:.0f} MB with the workers; "
        f"{faults} faults",
        sizes[-1] - sizes[2] < 1 and whole < 1000 and not faults,
    )
