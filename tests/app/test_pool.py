"""The tasks here come from the standard library, since workers import functions by name."""

import importlib
import itertools
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from threading import Event
from unittest.mock import patch

import pytest

from qarcade.app import pool as pools
from qarcade.app.pool import Output, Queued, WorkerPool
from qarcade.app.problems import Refusal


@pytest.fixture
def make_pool(monkeypatch):
    monkeypatch.setattr(pools, "TICK", 0.02)
    made = []

    def make_pool(workers=1, **changes):
        limits = {"niceness": 1, "capacity": 4, "time_limit": 60, "retry_after": 7}
        made.append(WorkerPool("lab", **limits | changes))
        if workers:
            made[-1].start(workers)
        return made[-1]

    yield make_pool
    for pool in made:
        pool.close()


def outputs(events):
    return (event for event in events if isinstance(event, Output))


def occupy(pool):
    """Start a job that never ends."""
    events = pool.stream(itertools.count, [0])
    next(outputs(events))
    return events


@contextmanager
def spinning(pool):
    """Have a job that never ends, and whose client keeps up with it."""
    events, over = occupy(pool), Event()

    def read():
        with closing(events):
            while not over.is_set():
                next(events)

    with ThreadPoolExecutor() as threads, patch.object(pools, "BUFFER", 10**9):
        reading = threads.submit(read)
        try:
            yield
        finally:
            over.set()
        reading.result()


def test_work_runs_in_a_low_priority_process_with_one_blas_thread(make_pool):
    pool = make_pool(workers=0)
    assert pool.call(os.getpid) != os.getpid()
    assert pool.call(os.nice, 0) == min(os.nice(0) + 1, 19)
    assert pool.call(os.getenv, "OPENBLAS_NUM_THREADS") == "1"


def test_a_stream_keeps_each_tasks_order(make_pool):
    events = list(outputs(make_pool(workers=2).stream(range, [100, 0, 3])))
    for task, length in enumerate([100, 0, 3]):
        assert [event.value for event in events if event.task == task] == list(range(length))


def test_tasks_run_side_by_side(make_pool):
    events = make_pool(workers=2).stream(itertools.count, [0, 0])
    assert any(event.task == 1 for event in outputs(events))  # though task 0 never ends


def test_an_error_reaches_the_caller_and_spares_the_worker(make_pool):
    pool = make_pool()
    worker = pool.call(os.getpid)
    with pytest.raises(ValueError, match="'seven'"):
        pool.call(int, "seven")
    assert pool.call(os.getpid) == worker


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_warm_up_happens_in_the_background_and_only_once(make_pool, tmp_path):
    pool = make_pool()
    (tmp_path / "once/once").mkdir(parents=True)
    pool.call(os.chdir, tmp_path)
    pool.warm_up(os.chdir, "once")
    pool.warm_up(os.chdir, "once")
    eventually(lambda: not tmp_path.samefile(pool.call(os.getcwd)))
    assert (tmp_path / "once").samefile(pool.call(os.getcwd))


def test_a_failed_warm_up_is_logged_and_work_goes_on(make_pool, caplog):
    pool = make_pool()
    pool.warm_up(int, "seven")
    eventually(lambda: "failed to warm up" in caplog.text)
    assert pool.call(abs, -1) == 1


# It is built once the file "go" is there, and notes who built it.
SLOW_TABLE = """
import os, time, numpy
from pathlib import Path
from qarcade.agents.cube import table_cache

def build():
    with open("builders", "a") as builders:
        print(os.getpid(), file=builders)
    while not Path("go").exists():
        time.sleep(0.01)
    return numpy.arange(int(Path("go").read_text()))

def length(_):
    yield os.getpid(), len(table_cache.table("slow", build))
"""


@pytest.fixture
def slow_table(tmp_path, monkeypatch):
    (tmp_path / "slow_table.py").write_text(SLOW_TABLE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    yield importlib.import_module("slow_table").length
    del sys.modules["slow_table"]
    (tmp_path / "go").touch()  # or a failed test would leave its builder waiting


def let_go(folder, text):
    (folder / "ready").write_text(text)
    (folder / "ready").rename(folder / "go")


def test_what_is_slow_to_make_is_made_once_by_no_worker_and_holds_up_no_other_job(
    slow_table, make_pool, tmp_path
):
    both = make_pool(), make_pool()
    streams = [pool.stream(slow_table, [0]) for pool in both for _ in range(2)]
    for stream in streams:
        assert Queued(waiting=0, compiling=True) in stream
    workers = {pool.call(os.getpid) for pool in both}
    streams.pop(0).close()  # the one that it is being made for
    let_go(tmp_path, "7")
    results = {event.value for stream in streams for event in outputs(stream)}
    assert results == {(worker, 7) for worker in workers}
    (builder,) = (tmp_path / "builders").read_text().split()
    assert int(builder) not in workers


def test_a_failure_to_make_it_reaches_the_caller(slow_table, make_pool, tmp_path):
    let_go(tmp_path, "seven")
    with pytest.raises(ValueError, match="'seven'"):
        list(make_pool().stream(slow_table, [0]))


def test_jobs_wait_their_turn_and_a_full_queue_refuses(make_pool):
    pool = make_pool(capacity=3)
    second, third = pool.stream(range, [1]), pool.stream(range, [1])
    with spinning(pool):
        assert (next(second), next(third)) == (Queued(waiting=1), Queued(waiting=2))

        with pytest.raises(Refusal, match="busy") as refusal:
            pool.call(abs, -1)
        assert (refusal.value.status, refusal.value.members) == (503, {"retry_after": 7})

        second.close()
        assert next(third) == Queued(waiting=1)
    assert list(outputs(third)) == [Output(0, 0)]


def test_a_job_waits_only_so_long(make_pool):
    pool = make_pool()
    with spinning(pool):
        pool.time_limit = 0.1
        with pytest.raises(Refusal, match="busy"):
            pool.call(abs, -1)


def test_jobs_take_turns_on_one_worker_and_each_carries_on_where_it_was(make_pool):
    pool = make_pool(turn=0.001)
    with spinning(pool):
        counts = [outputs(pool.stream(range, [200])) for _ in range(2)]
        assert [(a.value, b.value) for a, b in zip(*counts, strict=True)] == [
            (n, n) for n in range(200)
        ]


def test_a_worker_begins_only_so_many_tasks_at_once(make_pool, monkeypatch):
    monkeypatch.setattr(pools, "MOST_BEGUN", 2)
    pool = make_pool(turn=0.001)
    first, second, third = occupy(pool), occupy(pool), pool.stream(range, [1])
    assert list(itertools.islice(third, 5)) == [Queued(waiting=2)] * 5
    first.close()
    assert list(outputs(third)) == [Output(0, 0)]
    second.close()


def test_closing_a_stream_frees_its_worker_without_killing_it(make_pool):
    pool = make_pool()
    worker = pool.call(os.getpid)
    occupy(pool).close()
    assert pool.call(os.getpid) == worker


def test_a_client_that_stops_reading_holds_no_worker_and_loses_nothing(make_pool):
    pool = make_pool()
    stalled = outputs(pool.stream(range, [10 * pools.BUFFER]))
    next(stalled)
    assert pool.call(abs, -1) == 1
    assert [event.value for event in stalled] == list(range(1, 10 * pools.BUFFER))


def test_work_past_its_deadline_is_dropped_and_its_worker_spared(make_pool):
    pool = make_pool()
    worker = pool.call(os.getpid)
    pool.time_limit = 1
    with pytest.raises(Refusal, match="limit of 1 seconds"):
        list(pool.stream(itertools.repeat, [None]))
    pool.time_limit = 60
    assert pool.call(os.getpid) == worker


def test_a_task_that_never_yields_is_killed_and_those_beside_it_are_told(make_pool):
    pool = make_pool()
    worker, beside = pool.call(os.getpid), occupy(pool)
    with patch.object(pools, "STUCK", 0.5), pytest.raises(Refusal, match="interrupted"):
        pool.call(time.sleep, 600)
    with pytest.raises(Refusal, match="interrupted"):
        list(beside)
    assert pool.call(os.getpid) != worker


def test_a_worker_killed_at_work_is_replaced(make_pool):
    pool = make_pool()
    with pytest.raises(Refusal, match="interrupted"):
        pool.call(signal.raise_signal, signal.SIGKILL)
    assert pool.call(abs, -1) == 1


def test_a_worker_killed_while_idle_fails_no_job(make_pool):
    pool = make_pool()
    worker = pool.call(os.getpid)
    os.kill(worker, signal.SIGKILL)
    with suppress(ProcessLookupError):
        while True:  # until the pool has noticed
            os.kill(worker, 0)
            time.sleep(0.01)
    assert pool.call(os.getpid) != worker


def test_a_swollen_worker_begins_no_new_job_however_soon_it_comes(make_pool, monkeypatch):
    monkeypatch.setattr(pools, "TICK", 1)
    pool = make_pool()
    swollen = pool.call(os.getpid)
    growth = property(lambda worker: (worker.pid == swollen) * (pools.MOST_KEPT + 1))
    monkeypatch.setattr(pools.Worker, "growth", growth)
    assert pool.call(os.getpid) != swollen


def test_callers_get_their_own_results(make_pool):
    pool = make_pool(workers=2, capacity=8)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(partial(pool.call, abs), range(0, -99, -1))) == list(range(99))
