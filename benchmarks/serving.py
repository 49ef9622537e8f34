"""For the load benchmarks: a server on loopback, and the visitors that they send to it."""

import gzip
import json
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection
from itertools import zip_longest
from pathlib import Path
from statistics import quantiles
from subprocess import PIPE
from typing import Any

import psutil

from qarcade.agents.four.ladder import LADDER
from qarcade.agents.games import GAMES
from qarcade.app.lab.presets import PRESETS
from qarcade.training.algorithms import ALGORITHMS

SCRIPT = Path(__file__).with_name("wrk.lua")
QARCADE = [sys.executable, "-m", "qarcade.app", "serve"]

# The least that Flask can do with a JSON request, under the same server.
ECHO = [
    sys.executable,
    "-c",
    """
import os
from flask import Flask, request
from qarcade.app.server import Server

app = Flask("echo")
app.add_url_rule("/healthz", "health", lambda: "ok")
app.add_url_rule("/api/echo", "echo", lambda: request.get_json(), methods=["POST"])
Server(app, "127.0.0.1", int(os.environ["PORT"]), workers=0).run()
""",
]

CLASS = 30
PLAYERS = 200
GZIP = {"Accept-Encoding": "gzip"}
LINES = {"Accept": "application/x-ndjson"}
LOOK_UPS: dict[str, dict[str, Any]] = {
    "hanoi/move": {"pegs": [[5, 4, 3, 2, 1, 0], [], []], "goal": 1},
    "sunflower/move": {"petals": 20},
    "gridworld/move": {"world": "cliff", "cell": [3, 0]},
    "bandit/move": {"state": 0},
    "blackjack/move": {"state": 100},
    "cart-pole/move": {"observation": [0, 0.1, 0.02, -0.1]},
    "mountain-car/move": {"observation": [-0.5, 0.01]},
}
FIELD = ["S" + "." * 99, *["." * 100] * 98, "." * 99 + "G"]

_RUNS_BY_GAME = [
    [(game, run) for preset in PRESETS if preset.game == game for run in preset.requests]
    for game in GAMES
]
# A game at a time, so that any few in a row are of several.
RUNS = [run for each in zip_longest(*_RUNS_BY_GAME) for run in each if run]


Findings = Iterator[tuple[str, bool]]  # what was measured, and whether it meets its target


@dataclass(frozen=True)
class Reply:
    status: int
    lines: list[Any]
    silence: float  # seconds before the first line
    seconds: float
    retry_after: float

    @property
    def succeeded(self) -> bool:
        """Whether a cube was solved, or a lab run reached its end."""
        last = self.lines[-1]
        return self.status == 200 and bool(last.get("solved" if "moves" in last else "done"))


@dataclass(frozen=True)
class Site:
    port: int
    process: psutil.Process
    start_up: float  # seconds from the command to the first answer

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=310)

    def get(self, path: str) -> int:
        with closing(self.connect()) as connection:
            connection.request("GET", path, headers=GZIP)
            response = connection.getresponse()
            response.read()
            return response.status

    def post(self, endpoint: str, body: object) -> Reply:
        """As a page does it, which takes JSON lines wherever they are offered."""
        began = time.perf_counter()
        with closing(self.connect()) as connection:
            connection.request("POST", f"/api/{endpoint}", json.dumps(body), GZIP | LINES)
            response = connection.getresponse()
            silence = time.perf_counter() - began
            data = response.read()
        text = gzip.decompress(data) if "Content-Encoding" in response.headers else data
        lines = [json.loads(line) for line in text.splitlines()]
        retry_after = float(response.headers.get("Retry-After", 0))
        return Reply(response.status, lines, silence, time.perf_counter() - began, retry_after)

    def solve_cube(self, seed: int) -> Reply:
        rng = random.Random(seed)
        turns = [rng.choice("URFDLB") + rng.choice(["", "'", "2"]) for _ in range(100)]
        return self.post("cube/solve", {"scramble": " ".join(turns)})

    def move(self, seed: int) -> Reply:
        """A move in any game. One in twenty is Four in a Row's, by any of its ages."""
        rng = random.Random(seed)
        if rng.random() > 1 / 20:
            return self.post(*rng.choice(list(LOOK_UPS.items())))
        moves, age = rng.choices(range(7), k=rng.randrange(7)), rng.choice(LADDER).games
        return self.post("four/move", {"moves": moves, "agent": str(age)})

    def train(self, seed: int) -> Reply:
        """One of the runs in the lab's presets, with ten seeds of its own."""
        game, settings = RUNS[seed % len(RUNS)]
        algorithm = ALGORITHMS.get(str(settings.get("algorithm")))
        seeds = {} if algorithm and algorithm.plans else {"seed": 10 * seed, "seeds": 10}
        return self.post(f"lab/{game}", settings | seeds)

    @contextmanager
    def wrk(
        self, path: str, body: object, clients: int, seconds: int
    ) -> Iterator[dict[str, float]]:
        """Send one request over and over. The figures are there once the block has ended."""
        figures: dict[str, float] = {}
        options = [f"-c{clients}", f"-d{seconds}s", "-t1", "--timeout=60s", f"-s{SCRIPT}"]
        command = ["wrk", *options, f"http://127.0.0.1:{self.port}{path}"]
        with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as wrk:
            assert wrk.stdin
            assert wrk.stdout
            with wrk.stdin:
                wrk.stdin.write("" if body is None else json.dumps(body, separators=(",", ":")))
            yield figures
            figures.update(json.loads(wrk.stdout.readlines()[-1]))

    def look_up(self, endpoint: str, body: object, clients: int, seconds: int) -> dict[str, float]:
        with self.wrk(f"/api/{endpoint}", body, clients, seconds) as figures:
            return figures

    @property
    def web(self) -> psutil.Process:
        (process,) = filter(psutil.Process.net_connections, self.process.children())
        return process

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def megabytes(self) -> tuple[float, float]:
        """All processes' memory, with shared pages counted once (PSS) and for each (RSS)."""
        each = []
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                each.append(process.memory_full_info())
        return sum(memory.pss for memory in each) / 1e6, sum(memory.rss for memory in each) / 1e6

    def processor_seconds(self) -> float:
        """Of the processes that it has now, so it falls when one ends."""
        seconds = 0.0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:2])
        return seconds

    def settle(self) -> None:
        """Wait until the workers have started, or have dropped their work."""
        before = -1.0
        while abs((spent := self.processor_seconds()) - before) > 0.03:
            before = spent
            time.sleep(1)


@contextmanager
def fresh_install() -> Iterator[dict[str, str]]:
    """An environment in which nothing has been compiled, and no table built."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield os.environ | {"NUMBA_CACHE_DIR": folder, "TMPDIR": folder}


@cache
def compile_everything() -> None:
    subprocess.run([sys.executable, Path(__file__).parents[1] / "deploy/compile.py"], check=True)


@contextmanager
def running(
    command: list[str] = QARCADE, environment: dict[str, str] | None = None
) -> Iterator[Site]:
    """Unless it is given an environment, it has all its machine code, as in the image."""
    if environment is None:
        compile_everything()
        environment = dict(os.environ)
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    began, environment = time.perf_counter(), environment | {"PORT": str(port)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
        try:
            process = psutil.Process(server.pid)
            while not _answers(Site(port, process, 0)):
                if server.poll() is not None:
                    sys.exit("The server didn't start.")
                time.sleep(0.01)
            yield Site(port, process, time.perf_counter() - began)
        finally:
            _stop(server)


def _stop(server: subprocess.Popen[bytes]) -> None:
    """A compiler would outlive it, and slow whatever is timed next."""
    if server.poll() is None:
        children = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(signal.SIGINT)
        server.wait()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()


def p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


def _answers(site: Site) -> bool:
    try:
        return site.get("/healthz") == 200
    except ConnectionError:
        return False
