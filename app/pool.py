"""Heavy work, kept out of the web process so that a move never waits for it.

    review = QUICK.call(price, moves)

    for event in LAB.stream(train, seeds):
        ...  # Queued(waiting) until it starts, then Output(task, value) for each value yielded

A pool is a queue with its own worker processes, so a cube solve never waits behind lab runs.
Within a pool, jobs take turns: wherever a task yields, its worker may set it aside for another
job's. A task that yields None pauses without giving a value, and one that is waiting for the
compiler is passed over.

Functions are pickled by name. One that needs a heavy library imports it in its body, which
keeps that library out of the web process.
"""

import logging
import queue
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Annotated, Any, ClassVar, Generic, TypeVar, TypeVarTuple

from pydantic import Field

from qarcade.app.problems import Refusal
from qarcade.app.workers.channel import Report, Task, peek
from qarcade.app.workers.process import Worker

A = TypeVar("A")
T = TypeVar("T")
Args = TypeVarTuple("Args")
Pausing = Generator[None, None, T]  # long work, which yields wherever it can be set aside

TICK = 0.25  # seconds between looks at the clock, the client and the worker
STUCK = 60.0  # seconds that a task may go without yielding, before its worker is killed
BUFFER = 32  # values held for a slow client, before its work is set aside
# Tasks that a worker may have begun at once. The largest lab run's takes 12 MB of memory.
MOST_BEGUN = 12
# Bytes that a worker may have grown by, and still begin a third task. More workers mean a larger
# machine, so it is multiplied by their number.
ROOM = 50 * 10**6
# Python gives little memory back, so a worker that has grown by more is replaced between jobs.
MOST_KEPT = 30 * 10**6
MOST_KEPT_WHILE_COMPILING = 3 * 10**6  # the compiler needs up to 100 MB

# The connection of the request in hand, so that its job can end as soon as it closes.
CLIENT: ContextVar[socket.socket | None] = ContextVar("client", default=None)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Queued:
    waiting: Annotated[int, Field(description="How many requests are ahead of this one.")]
    compiling: Annotated[bool, Field(description="It waits for code to be compiled.")] = False


@dataclass(frozen=True)
class Output(Generic[T]):
    task: int
    value: T


@dataclass(eq=False)
class Job:
    """One request's tasks."""

    unstarted: deque[tuple[int, Task]]
    deadline: float
    queued: float = field(default_factory=time.monotonic)  # when it arrived, or was last served
    # The class is looked up late, since gevent replaces it.
    reports: queue.Queue[tuple[int, Report]] = field(default_factory=lambda: queue.Queue())
    slots: set["WorkerSlot"] = field(default_factory=set)  # where its tasks are under way
    started: bool = False
    next_try: float = 0  # while it waits for the compiler
    ended: bool = False

    @property
    def wanted(self) -> bool:
        return not self.ended and time.monotonic() < self.deadline


@dataclass(eq=False)
class WorkerSlot:
    """A worker, and which of each job's tasks it has begun. No other worker can carry that on."""

    worker: Worker
    room: int  # bytes
    begun: dict[Job, int] = field(default_factory=dict)
    is_full: bool = False
    last_turn: float = 0
    last_compiling: ClassVar[float] = 0  # when any worker last said so

    @property
    def is_swollen(self) -> bool:
        most = MOST_KEPT_WHILE_COMPILING if self.last_compiling > self.last_turn else MOST_KEPT
        return not self.begun and self.worker.growth > most

    def weigh(self) -> None:
        self.is_full = len(self.begun) > 1 and self.worker.growth > self.room

    def can_serve(self, job: Job) -> bool:
        # Most places are kept for jobs that have no other worker.
        most = MOST_BEGUN // 4 if job.slots else MOST_BEGUN
        has_room = len(self.begun) < most and not self.is_full
        has_work = job in self.begun or (bool(job.unstarted) and has_room)
        is_due = job.next_try < time.monotonic()
        return has_work and is_due and job.wanted and job.reports.qsize() < BUFFER


@dataclass(eq=False)
class WorkerPool:
    """Worker processes, and the jobs that they serve round-robin."""

    name: str
    niceness: int
    capacity: int  # jobs, waiting and running together
    time_limit: float  # seconds from a job's arrival to its end
    retry_after: int
    turn: float = inf  # seconds that a job keeps a worker, before it goes to the back of the queue
    most_workers: float = inf

    def __post_init__(self) -> None:
        self._warmed_up: set[object] = set()
        self._jobs: list[Job] = []  # in order of arrival
        self._threads: list[threading.Thread] = []
        self._closed = False
        # Made before gevent patches the module, so it must never be held across a wait.
        self._lock = threading.Lock()

    def warm_up(self, function: Callable[[*Args], object], *args: *Args) -> None:
        """Call `function` in the background, the first time only, to load what will be needed."""

        def call() -> None:
            try:
                self.call(function, *args)
            except Exception as error:
                if not self._closed:
                    log.warning("The %s failed to warm up: %r", self.name, error)

        if self._threads and (function, args) not in self._warmed_up:
            self._warmed_up.add((function, args))
            threading.Thread(target=call, daemon=True).start()

    def start(self, workers: int) -> None:
        """Start the workers in the background. Otherwise the first job starts a single one."""
        self._wakeups = [threading.Event() for _ in range(int(min(workers, self.most_workers)))]
        self._threads = [
            threading.Thread(target=self._supervise, args=[wakeup], daemon=True)
            for wakeup in self._wakeups
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closed = True
        for thread in self._threads:
            thread.join(8 * TICK)

    @property
    def load(self) -> float:
        """Jobs for each worker."""
        return len(self._jobs) / (len(self._threads) or 1)

    def call(self, function: Callable[[*Args], object], *args: *Args) -> Any:
        """What `function(*args)` returns, computed by a worker. It may be `Pausing`."""
        with closing(self._submit([partial(_single_result, function, *args)])) as events:
            return next(event.value[0] for event in events if isinstance(event, Output))

    def stream(
        self, function: Callable[[A], Iterable[T | None]], arguments: Sequence[A]
    ) -> Generator[Queued | Output[T]]:
        """What `function` yields for each argument, with the arguments run in parallel.

        Closing the stream stops each task at its next `yield`.
        """
        return self._submit([partial(function, argument) for argument in arguments])

    # The request's side

    def _submit(self, tasks: list[Task]) -> Generator[Queued | Output[Any]]:
        job = Job(deque(enumerate(tasks)), deadline=time.monotonic() + self.time_limit)
        with self._lock:
            if len(self._jobs) >= self.capacity:
                raise self._unavailable("is busy with other players")
            if not self._threads:
                self.start(1)
            self._jobs.append(job)
        try:
            self._wake_workers()
            yield from self._follow(job, len(tasks))
        finally:
            job.ended = True
            self._jobs.remove(job)

    def _follow(self, job: Job, unfinished: int) -> Iterator[Queued | Output[Any]]:
        has_output = False
        while unfinished:
            check_client()
            if not job.wanted:
                raise self._unavailable(
                    f"stopped at its limit of {self.time_limit:g} seconds"
                    if job.started
                    else "is busy with other players"
                )
            try:
                index, (kind, value) = job.reports.get(timeout=TICK)
            except queue.Empty:
                if not job.started:
                    yield Queued(waiting=self._jobs.index(job))
                elif not has_output and (job.next_try or self.turn < inf):
                    # It has begun, but waits for the compiler or for its next turn.
                    yield Queued(waiting=0, compiling=bool(job.next_try))
                continue
            if job.reports.qsize() == BUFFER - 1:
                self._wake_workers()
            if kind == "error":
                raise value
            if kind == "done":
                unfinished -= 1
            else:
                has_output = True
                yield Output(index, value)

    def _wake_workers(self) -> None:
        for wakeup in self._wakeups:
            wakeup.set()

    def _unavailable(self, why: str) -> Refusal:
        detail = f"The {self.name} {why}. Try again in a few seconds."
        return Refusal(503, detail, retry_after=self.retry_after)

    # The workers' side

    def _supervise(self, wakeup: threading.Event) -> None:
        """Keep one worker at work, and replace it whenever it dies, sticks or has grown."""
        while not self._closed:
            try:
                with closing(Worker(self.niceness)) as worker:
                    worker.greet(self._receive(worker))
                    self._serve(WorkerSlot(worker, ROOM * len(self._threads)), wakeup)
            except Exception as error:
                if not self._closed:
                    log.warning("Replacing a worker of the %s: %r", self.name, error)
                    time.sleep(TICK)

    def _serve(self, slot: WorkerSlot, wakeup: threading.Event) -> None:
        try:
            while not self._closed and not slot.worker.ready(0):  # an idle one sends only EOF
                wakeup.clear()
                for unwanted in [job for job in slot.begun if not job.wanted]:
                    slot.worker.send(("drop", id(unwanted), None))
                    del slot.begun[unwanted]
                slot.weigh()
                if ready := list(filter(slot.can_serve, self._jobs.copy())):
                    job = min(ready, key=lambda job: job.queued)
                    if not job.started and slot.is_swollen:  # a busy worker may never be idle
                        return
                    self._take_turn(slot, job)
                elif not wakeup.wait(TICK) and slot.is_swollen:
                    return
        finally:
            for job, index in slot.begun.items():
                job.reports.put((index, ("error", self._unavailable("was interrupted"))))

    def _take_turn(self, slot: WorkerSlot, job: Job) -> None:
        job.started, until = True, time.monotonic() + self.turn
        while time.monotonic() < until and slot.can_serve(job):
            task = None
            if job not in slot.begun:
                try:
                    slot.begun[job], task = job.unstarted.popleft()
                except IndexError:  # another worker has just taken the last
                    break
                job.slots.add(slot)
            job.queued = time.monotonic()
            slot.worker.send(("begin" if task else "next", id(job), task))
            kind, value = report = self._receive(slot.worker)
            if kind == "compiling":
                WorkerSlot.last_compiling = time.monotonic()
                if value == "waits":
                    job.next_try = time.monotonic() + TICK / 2
                    job.deadline = time.monotonic() + self.time_limit  # it hasn't really begun
                continue
            if kind != "value" or value is not None:
                job.reports.put((slot.begun[job], report))
            if kind != "value":
                del slot.begun[job]
                job.slots.remove(slot)
        job.queued = slot.last_turn = time.monotonic()

    def _receive(self, worker: Worker) -> Any:
        deadline = time.monotonic() + STUCK
        while not self._closed and time.monotonic() < deadline:
            if worker.ready(TICK):
                return worker.receive()
        raise TimeoutError("its task never yielded")


def check_client() -> None:
    if (client := CLIENT.get()) and peek(client, 0) == b"":
        raise Refusal(400, "The connection closed before the reply was ready.")


def _single_result(function: Callable[..., Any], *args: object) -> Iterator[list[Any] | None]:
    """The result comes in a list, so that None isn't taken for a pause."""
    result = function(*args)
    yield [(yield from result) if isinstance(result, Generator) else result]


# A search takes well under a second, so it is soonest done if nothing interrupts it.
CUBE = WorkerPool("cube solver", niceness=5, capacity=64, time_limit=60, retry_after=3)
# With both pools busy, Linux gives this one a third of their time.
LAB = WorkerPool("lab", niceness=8, capacity=64, time_limit=300, retry_after=5, turn=0.1)
# Its jobs take hundredths of a second, and must not wait for a search or a run.
QUICK = WorkerPool("server", niceness=1, capacity=256, time_limit=60, retry_after=1, most_workers=1)
POOLS = [CUBE, LAB, QUICK]
