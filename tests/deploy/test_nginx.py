"""deploy/nginx.conf in a real nginx, in front of two replicas, under a path prefix."""

import json
import os
import runpy
import shutil
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest
import requests

from qarcade.app.pool import LAB

DEPLOY = Path(__file__).parents[2] / "deploy"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SMOKE = runpy.run_path(DEPLOY / "smoke.py")
OPTIONS = ["--prefix", "/arcade", "--workers", "1"]

pytestmark = pytest.mark.skipif(not NGINX, reason="They need nginx: `apt install nginx-light`.")


@pytest.fixture(scope="module")
def replicas(serving):
    with serving(*OPTIONS) as first, serving(*OPTIONS) as second:
        yield first, second


@pytest.fixture(scope="module")
def site(replicas, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        address = f"127.0.0.1:{unused.getsockname()[1]}"
    config = (DEPLOY / "nginx.conf").read_text().replace("listen 8080", f"listen {address}")
    for number, replica in enumerate(replicas, start=1):
        config = config.replace(f"replica-{number}:8000", f"127.0.0.1:{replica.port}")
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    folder = tmp_path_factory.mktemp("nginx")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log stderr; events {}"
        f"http {{ access_log off; {folders} {config} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            SMOKE["wait_for"](f"http://{address}/arcade", seconds=20)
            yield f"http://{address}/arcade"
        finally:
            nginx.terminate()


def test_every_game_can_be_played(site, capsys):
    SMOKE["play"](site)
    assert "Moves for six disks: 63" in capsys.readouterr().out


def new_lab_worker(replica):
    """One that has done some work may have grown, and so be replaced at any moment."""
    niceness = min(os.nice(0) + LAB.niceness, 19)
    old, deadline = None, time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(replica.process.pid).children()
            for worker in (worker for child in children for worker in child.children()):
                if worker != old and worker.nice() == niceness:
                    if old:
                        return worker
                    (old := worker).kill()
        time.sleep(0.05)
    pytest.fail("The lab's worker wasn't replaced.")


def test_the_labs_stream_arrives_line_by_line(site, replicas):
    """With both replicas' lab workers stopped, one of three runs can only say that it is waiting.

    Those lines are so few and short that a buffer would hold them all back.
    """
    body = {"disks": 3, "episodes": 1}
    start = partial(requests.post, f"{site}/api/lab/hanoi", json=body, stream=True, timeout=20)
    with ThreadPoolExecutor() as threads, ExitStack() as stopped:
        for replica in replicas:
            worker = new_lab_worker(replica)
            worker.suspend()
            stopped.callback(worker.resume)
        runs = [threads.submit(start) for _ in range(3)]
        lines = next(as_completed(runs)).result().iter_lines(chunk_size=None)
        assert all("waiting" in json.loads(next(lines)) for _ in range(3))
    for run in runs:
        run.result().close()


def test_killing_a_replica_in_the_middle_of_a_game_loses_nothing(site, replicas):
    pegs = [[5, 4, 3, 2, 1, 0], [], []]
    for turn in range(63):
        if turn == 30:
            os.killpg(replicas[0].process.pid, signal.SIGKILL)
        reply = requests.post(f"{site}/api/hanoi/move", json={"pegs": pegs}, timeout=90)
        source, target = reply.json()["move"]
        pegs[target].append(pegs[source].pop())
    assert pegs == [[], [5, 4, 3, 2, 1, 0], []]
