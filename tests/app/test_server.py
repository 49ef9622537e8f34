"""A real `qarcade serve`, with one worker in each pool, under rough treatment."""

import json
import os
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import islice

import psutil
import pytest
import requests
from click.testing import CliRunner

from qarcade.app.api import BODY_LIMIT, JSON_LINES
from qarcade.app.cli import main
from qarcade.app.pool import CUBE, LAB, QUICK

SHORT_RUN = {"world": "meadow", "episodes": 100}
# A thousand million steps.
LONG_RUN = {"world": "two-goals", "recipe": "journal", "episodes": 10_000_000, "seeds": 10}


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "stdout"


@pytest.fixture(scope="module")
def server(serving, log):
    options = "--workers", "1", "--access-log", "--keep-alive", "620"
    with log.open("w") as file, serving(*options, log=file) as server:
        yield server


def post(server, endpoint, body=None, **options):
    return requests.post(f"{server.url}/api/{endpoint}", json=body, timeout=90, **options)


def lines(reply):
    return map(json.loads, reply.iter_lines(chunk_size=None))


def under_way(reply):
    """The lines of a lab run, from the first that shows it training."""
    stream = lines(reply)
    next(line for line in stream if "points" in line)
    return stream


def web_process(server):
    (process,) = filter(
        psutil.Process.net_connections, psutil.Process(server.process.pid).children()
    )
    return process


def workers_of(server):
    """The template's children, or the web process's where there is none."""
    children = psutil.Process(server.process.pid).children()
    return [worker for child in children for worker in child.children()]


def worker_of(server, pool):
    niceness = min(os.nice(0) + pool.niceness, 19)
    return eventually(
        lambda: next((child for child in workers_of(server) if child.nice() == niceness), None), 60
    )


def eventually(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_a_damaged_agent_stops_start_up_and_is_named(tmp_path):
    (tmp_path / "hanoi-default.npz").write_text("not an archive")
    result = CliRunner().invoke(main, ["serve", "--agents", str(tmp_path)])
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {tmp_path.resolve() / 'hanoi-default.npz'} is damaged")


@pytest.mark.parametrize("prefix", ["/a b", "/../up", "https://example.org/arcade", '/"'])
def test_a_prefix_must_be_a_plain_path(prefix):
    result = CliRunner().invoke(main, ["serve", "--prefix", prefix])
    assert result.exit_code == 2
    assert "isn't a plain path" in result.stderr


def test_the_log_goes_to_standard_output_and_a_visitor_cannot_forge_a_line(server, log):
    requests.get(f"{server.url}/lost%0Aforged%1B[31m", timeout=90)
    eventually(lambda: "forged" in log.read_text())
    assert "Listening at" in log.read_text()
    assert "GET /lost%0Aforged%1B" in log.read_text()


@pytest.mark.parametrize(("size", "status"), [(BODY_LIMIT, 200), (BODY_LIMIT + 1, 413)])
def test_a_chunked_body_has_the_same_limit(server, size, status):
    body = b'{"petals": 20}'.ljust(size)
    assert post(server, "sunflower/move", data=iter([body[:9], body[9:]])).status_code == status


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", b"400"),
        (b"Transfer-Encoding: chunked\r\n\r\nff\r\n{", b"400"),
        (b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n0\r\nbad trailer\r\n\r\n", b"400"),
        (b"Content-Length: 99\r\n\r\n{", b"400"),
        (b"Content-Length: 9999999999\r\n\r\n", b"413"),
    ],
)
def test_a_broken_upload_is_the_clients_fault(server, rest, status):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"POST /api/sunflower/move HTTP/1.1\r\nHost: a\r\n" + rest)
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12) == b"HTTP/1.1 " + status


PAST_A_LIMIT = [
    ("hanoi/solve", {"pegs": [list(range(63, -1, -1)), [], []]}),
    ("hanoi/solve", {"pegs": [[10**18], [], []]}),
    ("hanoi/review", {"pegs": [[2, 1, 0], [], []], "moves": [[0, 1], [1, 0]] * 15_000}),
    ("sunflower/move", {"petals": 10**30}),
    ("gridworld/solve", {"world": "cliff", "cell": [10**30, -(10**30)]}),
    ("cube/solve", {"scramble": "(R U)" + "9" * 5_000}),
    ("cube/solve", {"scramble": "((((((R U)99)99)99)99)99)99"}),
    ("cube/solve", {"scramble": "(" * 4_000 + "R" + ")" * 4_000}),
    ("cube/solve", {"scramble": "[R," * 40 + "U" + "]" * 40}),
    ("cube/solve", {"scramble": "R " * 100_000}),
    ("cube/solve", {"facelets": "UR" * 100_000}),
    ("lab/map", {"text": "S" + "." * 200_000 + "G"}),
    ("lab/map", {"text": "S\n" + ".\n" * 80_000 + "G"}),
    ("lab/gridworld", {"episodes": 10**15}),
    ("lab/gridworld", {"seeds": 10**9}),
    ("lab/hanoi", {"disks": 30}),
    ("lab/sunflower", {"petals": 10**9}),
]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_input_past_a_limit_is_refused_under_a_cap_on_memory_and_time(server):
    web = web_process(server)
    caps = {
        psutil.RLIMIT_AS: web.memory_info().vms + 64 * 2**20,
        psutil.RLIMIT_CPU: int(sum(web.cpu_times()[:2])) + 4,
    }
    with ExitStack() as restore:
        for resource, cap in caps.items():
            limits = web.rlimit(resource)
            restore.callback(web.rlimit, resource, limits)
            web.rlimit(resource, (cap, limits[1]))
        for endpoint, body in PAST_A_LIMIT:
            reply = post(server, endpoint, body)
            assert reply.status_code in (413, 422), (endpoint, reply.text)
            assert len(reply.json()["detail"]) < 400


def test_half_sent_requests_block_nobody(server):
    start = b"POST /api/sunflower/move HTTP/1.1\r\nHost: a\r\nContent-Length: 14\r\n\r\n{"
    with ExitStack() as stack:
        for sent in [start[:20], start] * 100:
            held = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            held.sendall(sent)
        assert post(server, "sunflower/move", {"petals": 20}).json()["move"] == 3
        held.sendall(b'"petals": 20}')
        assert held.recv(15) == b"HTTP/1.1 200 OK"


def test_keep_alive_holds_an_idle_connection_but_not_a_half_sent_request(server):
    with ExitStack() as stack:
        idle, stalled = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(2)]
        for connection in idle, stalled:
            stack.enter_context(closing(connection)).request("POST", "/api/sunflower/move", "{}")
            connection.getresponse().read()
        stalled.sock.sendall(b"GET /hea")
        assert stalled.sock.recv(1) == b""  # by when the other has idled for longer
        idle.sock.sendall(b"GET /health HTTP/1.1\r\nHost: a\r\n\r\n" * 2)
        replies = idle.sock.makefile("rb")
        answered = (line for line in stack.enter_context(replies) if b"200 OK" in line)
        assert len(list(islice(answered, 2))) == 2


def test_a_long_run_holds_up_neither_a_short_one_nor_a_cube(server):
    with post(server, "lab/gridworld", LONG_RUN | {"seeds": 1}, stream=True) as reply:
        stream = under_way(reply)
        assert post(server, "cube/solve", {"scramble": "R U"}).json()["moves"] == ["U'", "R'"]
        assert list(lines(post(server, "lab/gridworld", SHORT_RUN)))[-1]["done"]
        worker_of(server, LAB).kill()
        assert "was interrupted" in list(stream)[-1]["error"]["detail"]  # so it hadn't finished


def test_a_crowd_of_cubes_see_their_places_and_the_later_ones_are_hurried(server):
    def ask():
        body, accept = {"scramble": "R U F' D B L' U R' B D' F L"}, {"Accept": JSON_LINES}
        return lines(post(server, "cube/solve", body, headers=accept, stream=True))

    assert not list(ask())[-1]["hurried"]
    worker = worker_of(server, CUBE)
    worker.suspend()  # until all have joined the queue
    with ThreadPoolExecutor() as threads:
        try:
            # One is begun, and hears nothing. Which, depends on who arrives first.
            pair = [threads.submit(ask) for _ in range(2)]
            second = next(as_completed(pair)).result()
            later = [ask(), ask()]
            assert [next(each)["waiting"] for each in (second, *later)] == [1, 2, 3]
        finally:
            worker.resume()
    replies = [list(each)[-1] for each in (*(asked.result() for asked in pair), *later)]
    assert [reply["hurried"] for reply in replies] == [False, False, True, True]
    assert all(reply["solved"] for reply in replies)
    assert replies[-1]["looked_at"] < replies[0]["looked_at"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere workers have no template")
def test_a_worker_that_a_large_request_has_swollen_is_replaced(server):
    worker = worker_of(server, QUICK)
    assert post(server, "agents/inside", {"game": "hanoi", "key": "10"}).ok
    eventually(lambda: not worker.is_running())
    assert post(server, "cube/read", {"text": "R"}).ok


def test_a_killed_web_process_is_replaced_and_leaves_no_workers_behind(server):
    web = web_process(server)
    eventually(lambda: len(workers_of(server)) == 3)
    workers = workers_of(server)
    web.kill()
    psutil.wait_procs([web], timeout=30)
    assert post(server, "cube/solve", {"scramble": "R"}).json()["moves"] == ["R'"]
    assert psutil.wait_procs(workers, timeout=30)[1] == []


def test_sigterm_to_the_whole_group_lets_a_run_finish(serve):
    server = serve("--workers", "1")
    run = LONG_RUN | {"seeds": 1, "budget": 40_000_000}
    with post(server, "lab/gridworld", run, stream=True) as reply:
        stream = under_way(reply)
        workers = workers_of(server)
        os.killpg(server.process.pid, signal.SIGTERM)
        assert list(stream)[-1]["done"]
    assert server.process.wait(timeout=30) == 0
    assert psutil.wait_procs(workers, timeout=30)[1] == []


def test_sigterm_leaves_no_error_in_the_log(serving, tmp_path):
    log = tmp_path / "stdout"
    with log.open("w") as file, serving("--workers", "1", log=file) as server:
        server.process.terminate()
        assert server.process.wait(timeout=60) == 0
    assert "Shutting down" in log.read_text()
    assert "Traceback" not in log.read_text()


def test_closing_the_terminal_stops_the_server(serve):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # in case the tests run under nohup
    server = serve("--workers", "1")
    signal.signal(signal.SIGHUP, inherited)
    os.killpg(server.process.pid, signal.SIGHUP)
    assert server.process.wait(timeout=30) == 0
    with pytest.raises(requests.ConnectionError):
        requests.get(f"{server.url}/healthz", timeout=5)
