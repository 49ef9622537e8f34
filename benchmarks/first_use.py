"""Time every feature through each interface, on a small input and a large one, cold and warm.

    python benchmarks/first_use.py [page] [endpoint] [command] [python] [-k WORD]

Cold is the first use after a fresh install, as soon as the server answers. Warm is with all the
machine code made and, on a server, the second use. A page is timed from the click. Needs Chromium
on the PATH, and about a quarter of an hour. Exits non-zero if a target is missed.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Error as PageError
from playwright.sync_api import Page, sync_playwright
from serving import QARCADE, Site, compile_everything, fresh_install, running

from qarcade.agents import new_maps
from qarcade.agents.cube.input import reading
from qarcade.app.lab.links import fragment

# Seconds for a small input, cold. A command may take longer if it says why.
TARGETS = {"Watch it learn": 2, "Lab": 3, "Four in a Row: a move": 2, "train": 2, "solve-cube": 2}

SCRAMBLE = "B2 L' D F2 R U' B D2 L F' U2 R' B' D L2 F U R2 D' B"
WORLD = new_maps.generate("large", seed=2027)
MAP = {"map": list(WORLD.map), "slip": 0.1}
START = list(WORLD.cell(WORLD.game.start))
OPENING = [3, 2, 3, 3, 4, 2, 5, 6, 2, 4]


def tower(disks: int) -> dict[str, Any]:
    return {"pegs": [list(range(disks - 1, -1, -1)), [], []]}


def part(page: Page, name: str) -> Any:
    return page.locator(f'[data-part="{name}"]')


def watch(page: Page) -> None:
    part(page, "more").click()
    part(page, "more-sheet").get_by_role("button", name="Watch it learn").click()
    part(page, "learn-toggle").wait_for()


def run_in_lab(link: str, page: Page) -> None:
    page.evaluate("(link) => (location.hash = link)", link)
    part(page, "news").get_by_text("Trained").wait_for()


def drop_discs(count: int, page: Page) -> None:
    for column in range(count):
        page.get_by_text("Your turn").first.wait_for()
        page.keyboard.press("4172"[column])
        page.locator("g:not(.waiting) > .four-disc").nth(2 * column + 1).wait_for()


def solve_cube(page: Page) -> None:
    page.get_by_role("button", name="Agent solve").click()
    page.get_by_role("button", name="Skip to the end").wait_for()


def lab(game: str, **settings: object) -> tuple[str, Callable[[Page], None]]:
    return "/lab", partial(run_in_lab, fragment(game, (), **settings))


def cube(scramble: str) -> tuple[str, Callable[[Page], None]]:
    return f"/cube#v=1&cube={reading.of_text(scramble).colours}&level=own", solve_cube


# Each feature has a small input and a large one.
PAGES = {
    "Watch it learn": [("/hanoi", watch), ("/hanoi#v=1&start=00000000&goal=1", watch)],
    "Lab": [lab("gridworld", world="cliff", algorithm="sarsa"), lab("hanoi", disks=8, seeds=10)],
    "Lab: cart-pole": [lab("cart-pole", episodes=20), lab("cart-pole", seeds=5)],
    "Cube": [cube("R U F' D"), cube(SCRAMBLE)],
    "Four in a Row: a move": [("/four", partial(drop_discs, count)) for count in (1, 3)],
}


def both(path: str, small: object, large: object) -> list[tuple[str, object]]:
    return [(path, small), (path, large)]


def trained(game: str, small: int, large: int) -> list[tuple[str, object]]:
    return both(f"lab/{game}", {"episodes": small}, {"episodes": large, "seeds": 5})


ENDPOINTS = {
    "Hanoi: solve": both("hanoi/solve", tower(3), tower(10)),
    "Hanoi: review": both(
        "hanoi/review", tower(3) | {"moves": []}, tower(10) | {"moves": [[0, 1], [1, 0]] * 5_000}
    ),
    "Gridworld: review": both(
        "gridworld/review",
        {"world": "cliff", "cell": [3, 0], "moves": ["up"]},
        {"world": MAP, "cell": START, "moves": [], "cells": []},
    ),
    "Gridworld: a new agent": both(
        "gridworld/learn", {"world": {"map": ["S...", ".CCG"]}}, {"world": MAP}
    ),
    "Look inside": both(
        "agents/inside", {"game": "hanoi", "key": "3"}, {"game": "hanoi", "key": "10"}
    ),
    "Watch it learn: Hanoi": both("hanoi/education", tower(3), tower(9)),
    "Watch it learn: gridworld": both(
        "gridworld/education", {"world": "frozen-lake"}, {"world": MAP}
    ),
    "Watch it learn: Four in a Row": both("four/education", {"agent": "10"}, {}),
    "Four in a Row: a move": both("four/move", {"moves": [3], "agent": "10"}, {"moves": OPENING}),
    "Four in a Row: review": both("four/review", {"moves": [3]}, {"moves": OPENING}),
    "Cube: solve": both("cube/solve", {"scramble": "R U"}, {"scramble": SCRAMBLE}),
    "Cube: read": both("cube/read", {"text": "R U"}, {"text": f"{SCRAMBLE} " * 40}),
    "Cube: review": both(
        "cube/review", {"scramble": "R", "moves": ["R'"]}, {"scramble": "R", "moves": ["U"] * 5_000}
    ),
    "Lab: gridworld": both("lab/gridworld", {}, {"map": "\n".join(WORLD.map), "seeds": 10}),
    "Lab: step by step": both(
        "lab/gridworld/steps", {"algorithm": "sarsa"}, {"algorithm": "dyna-q", "after": 100}
    ),
    "Lab: Hanoi": both("lab/hanoi", {"disks": 3}, {"disks": 8, "seeds": 10}),
    "Lab: Sunflower": trained("sunflower", 1_000, 200_000),
    "Lab: blackjack": trained("blackjack", 1_000, 500_000),
    "Lab: bandit": both("lab/bandit", {}, {"algorithm": "ucb", "seeds": 2_000}),
    "Lab: random walk": trained("random-walk", 100, 10_000),
    "Lab: cart-pole": trained("cart-pole", 20, 300),
    "Lab: mountain car": trained("mountain-car", 20, 1_000),
}

MARKING = "--game gridworld --world cliff"
COMMANDS = {
    "train gridworld": ["train gridworld --world cliff", "train gridworld --map map.txt --slip .1"],
    "train hanoi": ["train hanoi --disks 3", "train hanoi --disks 9"],
    "train sunflower": ["train sunflower --petals 12", "train sunflower --petals 40 --most 6"],
    "train blackjack": [f"train blackjack --episodes {count}" for count in (1_000, 2_000_000)],
    "train cart-pole": [f"train cart-pole --episodes {count}" for count in (20, 500)],
    "train mountain-car": [f"train mountain-car --episodes {count}" for count in (20, 2_000)],
    "train four": [f"train four --games {count}" for count in (100, 20_000)],
    "solve-cube": ["solve-cube 'R U'", f"solve-cube {shlex.quote(SCRAMBLE)}"],
    "evaluate": [f"evaluate one {MARKING}", f"evaluate many {MARKING}"],
}

PYTHON = {
    "train": ["train('CliffWalking-v1')", "train('Taxi-v4', algorithm='sarsa', episodes=50_000)"],
    "train CartPole": [f"train('CartPole-v1', episodes={count})" for count in (20, 500)],
    "compare": [
        f"compare('CliffWalking-v1', algorithm=['sarsa', 'q-learning'], episodes=50, seeds={seeds})"
        for seeds in (2, 100)
    ],
    **{
        name: [f"{name}('FrozenLake-v1', np.eye(16, 4))", f"{name}('Taxi-v4', np.eye(500, 6))"]
        for name in ("grade", "show", "diagnose")
    },
}

# It is given an input and an environment. It gives the seconds, and whether it said why it waited.
Timer = Callable[[Any, dict[str, str] | None], tuple[float, bool]]


class Failed(Exception):
    """The feature didn't work, so it has no time."""


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


@contextmanager
def on_a_server(use: Callable[[Site, Any], float]) -> Iterator[Timer]:
    def timer(given: Any, environment: dict[str, str] | None) -> tuple[float, bool]:
        if environment:
            with running(QARCADE, environment) as new:
                return use(new, given), False
        use(warm, given)
        return use(warm, given), False

    with running() as warm:
        yield timer


def endpoints() -> Any:
    def use(site: Site, given: tuple[str, object]) -> float:
        reply = site.post(*given)
        if reply.status != 200 or "error" in reply.lines[-1]:
            raise Failed(f"{given[0]}: {reply.lines[-1]}")
        return reply.seconds

    return on_a_server(use)


@contextmanager
def pages() -> Iterator[Timer]:
    def use(site: Site, given: tuple[str, Callable[[Page], None]]) -> float:
        with browser.new_page() as page:
            page.set_default_timeout(120_000)
            page.goto(f"http://127.0.0.1:{site.port}{given[0]}")
            return seconds(partial(given[1], page))

    with sync_playwright() as playwright, on_a_server(use) as timer:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        yield timer


@contextmanager
def processes(arguments: Callable[[str], list[str]]) -> Iterator[Timer]:
    def timer(given: str, environment: dict[str, str] | None) -> tuple[float, bool]:
        taken, has_compiled = run(given, environment)
        # Some loops, which no server needs, are compiled only now.
        return run(given, None) if has_compiled and not environment else (taken, has_compiled)

    def run(given: str, environment: dict[str, str] | None) -> tuple[float, bool]:
        shutil.rmtree(Path(folder, "runs"), ignore_errors=True)
        command, began = [sys.executable, *arguments(given)], time.perf_counter()
        done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise Failed(f"{given}: {done.stderr or done.stdout}")
        return time.perf_counter() - began, "Compiling" in done.stderr

    compile_everything()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "map.txt").write_text("\n".join(WORLD.map))
        for name, count in [("one", 1), ("many", 100)]:
            Path(folder, name).mkdir()
            for seed in range(count):
                table = -np.random.default_rng(seed).random((48, 4))
                np.save(Path(folder, name, f"{seed}.npy"), table)
        yield timer


def commands() -> Any:
    return processes(lambda line: ["-m", "qarcade.app", *shlex.split(line)])


def python() -> Any:
    return processes(lambda call: ["-c", f"import numpy as np, qarcade; print(qarcade.{call})"])


INTERFACES: dict[str, tuple[Callable[[], Any], dict[str, Any]]] = {
    "page": (pages, PAGES),
    "endpoint": (endpoints, ENDPOINTS),
    "command": (commands, COMMANDS),
    "python": (python, PYTHON),
}


def report(feature: str, inputs: list[Any], timer: Timer) -> bool:
    """Print its row. False if it fails, or misses a target."""
    cold = []
    try:
        for given in inputs:
            with fresh_install() as environment:
                cold.append(timer(given, environment))
        warm = [timer(given, None) for given in inputs]
    except (Failed, PageError) as error:
        print(f"  {feature:30}FAILED: {error}", flush=True)
        return False
    times = [cold[0], warm[0], cold[1], warm[1]]
    row = "".join(f"{taken:9.2f}{'*' if said else ' '}" for taken, said in times)
    target = next((limit for name, limit in TARGETS.items() if feature.startswith(name)), None)
    is_met = not target or cold[0][0] <= target or cold[0][1]
    verdict = f"{'ok' if is_met else 'MISSED'}: {target} s" if target else ""
    print(f"  {feature:30}{row}  {verdict}", flush=True)
    return is_met


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("interfaces", nargs="*")
    parser.add_argument("-k", dest="word", default="", help="only features with this in the name")
    asked, met = parser.parse_args(), []
    if not set(asked.interfaces) <= set(INTERFACES):
        sys.exit(__doc__)
    print(f"{'Seconds; * if it said why':32}     small      warm     large      warm")
    for name in asked.interfaces or INTERFACES:
        start, features = INTERFACES[name]
        print(name)
        with start() as timer:
            met += [report(*each, timer) for each in features.items() if asked.word in each[0]]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
