"""Whether the site fits one CPU and 512 MB: the trials of benchmarks/load.py that say so."""

import os
import re
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from json import dumps
from pathlib import Path
from typing import Any

import psutil
from serving import CLASS, FIELD, LOOK_UPS, QARCADE, Findings, Site, fresh_install, running

from qarcade.app.lab.presets import PRESETS

LIMIT, BUDGET = 512, 460  # MB
# A limit of 512 MB or of one CPU makes one worker the default, as tests/app/test_machine.py checks.
SMALL = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *QARCADE]

_CLIFFS = ["C" * 99 + ".", "." + "C" * 99]
_PATH = [_CLIFFS[row // 2 % 2] if row % 2 else "." * 100 for row in range(1, 98)]
WINDING = ["S" + "." * 99, *_PATH, "G" + "." * 99]
SCRAMBLE = "D2 F' L2 U B2 R' F D' L U2 B R2 D F2 L' U' B' R D2 F"
TOWER = {"pegs": [list(range(9, -1, -1)), [], []]}

EVERY_GAME: list[tuple[str, Any]] = [
    *LOOK_UPS.items(),
    ("hanoi/education", {"pegs": [[2, 1, 0], [], []]}),
    ("gridworld/education", {"world": "frozen-lake"}),
    ("cube/solve", {"scramble": SCRAMBLE}),
    ("cube/solve", {"scramble": SCRAMBLE, "size": 2}),
    ("cube/review", {"scramble": "R U", "moves": ["U'"]}),
    ("four/move", {"moves": [3]}),
    ("four/review", {"moves": [3, 3, 2, 4]}),
    ("lab/cart-pole", {"algorithm": "dqn", "episodes": 20}),
]
_FIELD = {"map": "\n".join(FIELD), "slip": 0.2}
LARGEST: list[tuple[str, Any]] = [
    *(
        ("gridworld/review", {"world": {"map": WINDING, "slip": slip}, **nothing_yet})
        for slip in (0.01, 0.3)
        for nothing_yet in [{"cell": [0, 0], "moves": [], "cells": []}]
    ),
    ("hanoi/review", TOWER | {"moves": [[0, 1], [1, 0]] * 10_000}),
    ("hanoi/move", {"pegs": [[0] * 80_000]}),  # refused
    ("hanoi/education", TOWER),
    ("agents/inside", {"game": "hanoi", "key": "10"}),
    ("gridworld/learn", {"world": {"map": FIELD}}),
    ("lab/gridworld", _FIELD | {"algorithm": "dyna-q", "seeds": 2, "budget": 200_000}),
    ("lab/gridworld/steps", _FIELD | {"algorithm": "dyna-q", "skip": 99_000}),
    ("lab/cart-pole", {"algorithm": "dqn", "replay": 10**5, "hidden": 128, "episodes": 5}),
    ("cube/solve", {"scramble": SCRAMBLE, "agent": "adi"}),
    ("cube/solve", {"scramble": SCRAMBLE, "agent": "walks"}),
]


def megabytes(site: Site) -> float:
    """PSS, as on a machine of its own: here, other programs take shares of the libraries' pages."""
    anonymous, shares, files = 0, 0, defaultdict[str, int](int)
    for process in site.processes():
        with suppress(psutil.Error, OSError):
            rollup = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
            sizes = {name: 1024 * int(kb) for name, kb in re.findall(r"(\w+): +(\d+) kB", rollup)}
            anonymous += sizes.get("Pss_Anon", 0)
            shares += sizes.get("Pss_File", 0) + sizes.get("Pss_Shmem", 0)
            for mapped in process.memory_maps():
                files[mapped.path] = max(files[mapped.path], mapped.rss - mapped.anonymous)
    return (anonymous + max(shares, sum(files.values()))) / 1e6


@contextmanager
def watched(site: Site) -> Iterator[list[float]]:
    """Its memory, some four times a second."""
    seen, over = [megabytes(site)], threading.Event()

    def watch() -> None:
        while not over.wait(0.2):
            seen.append(megabytes(site))

    with ThreadPoolExecutor() as threads:
        watching = threads.submit(watch)
        try:
            yield seen
        finally:
            over.set()
    watching.result()


def ask_each(site: Site, requests: list[tuple[str, Any]]) -> list[str]:
    """Those that fail. Only a move with too many disks should be refused."""
    failed = []
    for endpoint, body in requests:
        reply = site.post(endpoint, body)
        status = 422 if endpoint == "hanoi/move" and body not in LOOK_UPS.values() else 200
        if reply.status != status or "error" in reply.lines[-1]:
            failed.append(f"{endpoint}: {str(reply.lines[-1])[:200]}")
    return failed


def small() -> Findings:
    """Every game, and then the largest requests: from a fresh install, and after a restart."""
    at_rest = []
    with fresh_install() as environment:
        for start in ("cold", "warm"):
            with running(SMALL, environment) as site:
                for name, requests in [("every game", EVERY_GAME), ("the largest", LARGEST)]:
                    with watched(site) as seen:
                        failed = ask_each(site, requests)
                        site.settle()
                    yield (
                        f"After a {start} start, {name}: {max(seen):.0f} MB at most, and then "
                        f"{seen[-1]:.0f} MB; failed: {failed or 'none'}",
                        max(seen) < BUDGET and not failed,
                    )
                at_rest.append(seen[-1])
                if start == "warm":
                    yield from _flood(site)
    yield f"Cold is {at_rest[0] / at_rest[1]:.2f}× warm", at_rest[0] < 1.05 * at_rest[1]
    yield from _all_at_once()


def _all_at_once() -> Findings:
    """The worst moment. From cold, the compiler runs beside the largest requests."""
    requests = [[request] for request in [*EVERY_GAME, *LARGEST]]
    with fresh_install() as environment:
        for start, most in [("cold", LIMIT), ("warm", BUDGET)]:
            with (
                running(SMALL, environment) as site,
                watched(site) as seen,
                ThreadPoolExecutor(len(requests)) as visitors,
            ):
                failed = [*chain(*visitors.map(ask_each, [site] * len(requests), requests))]
            yield (
                f"After a {start} start, all of those at once: {max(seen):.0f} MB, against {most}; "
                f"failed: {failed or 'none'}",
                max(seen) < most and not failed,
            )


def _flood(site: Site) -> Findings:
    with watched(site) as seen, ExitStack() as runs:
        for row in range(1, CLASS + 1):
            rows = [*FIELD[:row], "#" + FIELD[row][1:], *FIELD[row + 1 :]]
            run = _FIELD | {"map": "\n".join(rows), "algorithm": "dyna-q", "episodes": 10**7}
            connection = runs.enter_context(closing(site.connect()))
            connection.request("POST", "/api/lab/gridworld", dumps(run))
        time.sleep(25)
    yield f"{CLASS} of the largest runs at once: {max(seen):.0f} MB", max(seen) < BUDGET


def course() -> Findings:
    """From a fresh install, every game. Then a class runs each preset, all at the same moment."""
    with fresh_install() as environment, running(SMALL, environment) as site:
        with watched(site) as seen, ThreadPoolExecutor(CLASS) as pupils:
            failed, cut, slowest = ask_each(site, EVERY_GAME), 0, (0.0, "")
            for preset in PRESETS:
                began, path = time.monotonic(), f"lab/{preset.game}"
                for settings in preset.requests:
                    replies = list(pupils.map(site.post, [path] * CLASS, [settings] * CLASS))
                    failed += [preset.title for reply in replies if not reply.succeeded]
                    cut += sum(bool(reply.lines[-1].get("timed_out")) for reply in replies)
                slowest = max(slowest, (time.monotonic() - began, preset.title))
        yield f"{len(failed)} are turned away or fail {sorted(set(failed))}", not failed
        yield f"{cut} are cut short; the longest, {slowest[1]}, takes {slowest[0]:.0f} s", not cut
        yield f"{max(seen):.0f} MB at most, and {seen[-1]:.0f} MB at the end", max(seen) < BUDGET
