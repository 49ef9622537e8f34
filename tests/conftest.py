import gc
import os
import signal
import socket
import subprocess
import sys
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from urllib.request import urlopen

import pytest
from hypothesis import HealthCheck, settings

from qarcade.agents import compiled
from qarcade.agents.cube.search.solver import CubeAgents
from qarcade.agents.errors import InvalidInput
from qarcade.app import machine
from qarcade.app.factory import create_app
from qarcade.training import lessons
from qarcade.training.algorithms import TABULAR
from qarcade.training.runs import head_start
from qarcade.training.settings import settings_for

settings.register_profile(
    "quick", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
# For a longer search: pytest --hypothesis-profile=fuzz
settings.register_profile(
    "fuzz", settings.get_profile("quick"), derandomize=False, max_examples=20_000
)
settings.load_profile("quick")

compiled.PLAIN_CALLS = head_start.SECONDS = 0  # or which loop a test ran would depend on the cache

# With JAX, Numba and the rest loaded, each full collection takes a third of a second.
gc.set_threshold(100_000)
# The tests' networks are so small that optimising them takes longer than running them.
os.environ["JAX_DISABLE_MOST_OPTIMIZATIONS"] = "1"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="A skipped test fails, as in CI.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.option.no_skips and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", report.longrepr[-1]
    return report


def pytest_terminal_summary(terminalreporter):
    """End by saying which tests didn't run, and how to get them."""
    by_reason = defaultdict(Counter)
    for report in terminalreporter.stats.get("skipped", []):
        by_reason[report.longrepr[-1].removeprefix("Skipped: ")][report.fspath] += 1
    for reason, files in by_reason.items():
        terminalreporter.section(f"{files.total()} tests did not run", yellow=True)
        for path, count in sorted(files.items()):
            terminalreporter.line(f"{count:4} in {path}")
        terminalreporter.line(reason)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are CPUs, since a browser test spends much of its time waiting."""
    return machine.cpus() + 1


def pytest_itemcollected(item):
    if "serving" in item.fixturenames:
        item.add_marker("server")


def pytest_collection_modifyitems(items):
    """First come the files that compile, since a server would load the compiler for each loop anew.

    Then come those with servers, longest first, so that no worker is left with one at the end.
    """
    served = {item.path for item in items if item.get_closest_marker("server")}
    tests_in = Counter(item.path for item in items)

    def place(item):
        compiles = not {"training", "four"}.isdisjoint(item.nodeid.split("::")[0].split("/"))
        return not compiles, -tests_in[item.path] * (item.path in served)

    items.sort(key=place)


def pytest_collection_finish():
    gc.freeze()  # the libraries and the tests themselves will never be garbage


@pytest.fixture(scope="session", autouse=True)
def share_the_compiling(request):
    """Otherwise, from a cold cache, every process of every server compiles each loop at once."""
    if not (worker := getattr(request.config, "workerinput", None)):
        return

    def train(algorithm):
        for game in ("hanoi", "bandit"):  # the first that it suits
            with suppress(InvalidInput):
                lessons.start(settings_for(game)(algorithm=algorithm, episodes=1)).finish()
                return

    def solve(agent):
        CubeAgents().get(2, agent).warm_up()

    jobs = [(solve, "adi-beam"), (solve, "adi"), *((train, name) for name in [*TABULAR, None])]
    for job, name in jobs[int(worker["workerid"].removeprefix("gw")) :: worker["workercount"]]:
        job(name)


@pytest.fixture(scope="session")
def app():
    return create_app()


@pytest.fixture(scope="session")
def client(app):
    return app.test_client()


@dataclass
class Server:
    url: str
    port: int
    process: subprocess.Popen


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(*options, log=None):
    port = free_port()
    command = [sys.executable, "-m", "qarcade.app", "serve", *options]
    # In a session of its own, Linux doesn't let the browser starve its low-priority workers.
    with subprocess.Popen(
        command, env=os.environ | {"PORT": str(port)}, stdout=log, start_new_session=True
    ) as process:
        try:
            url = f"http://127.0.0.1:{port}"
            wait_until_healthy(url, process)
            yield Server(url, port, process)
        finally:
            process.send_signal(signal.SIGINT)  # which, unlike SIGTERM, waits for nothing


def wait_until_healthy(url, process):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return urlopen(f"{url}/healthz", timeout=30).close()
        except OSError:
            time.sleep(0.05)
    pytest.fail(f"{process.args} didn't start")


@pytest.fixture(scope="session")
def serving():
    """`with serving(*options) as server`, for a fixture with a server of its own."""
    return running


@pytest.fixture
def serve(serving):
    """Start a `qarcade serve` for this test alone: `serve("--agents", folder).url`."""
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(serving(*options))


@pytest.fixture(scope="session")
def site(serving):
    """The address of a real `qarcade serve`, which the tests share."""
    with serving() as server:
        yield server.url
