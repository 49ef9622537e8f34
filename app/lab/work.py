"""What the lab's workers do. A run loads Numba, which the web process avoids."""

import shlex
import time
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import inf
from typing import Any

import numpy as np

from qarcade.agents import plain_tables
from qarcade.agents.errors import InvalidInput
from qarcade.agents.rounding import significant
from qarcade.app.api import Model
from qarcade.app.lab import scored
from qarcade.app.lab.lines import (
    Download,
    Finished,
    Frame,
    MarkedTable,
    Opened,
    Progress,
    Standing,
    Traced,
    WorkedUpdate,
)
from qarcade.app.lab.requests import Order
from qarcade.app.pacing import CHUNK, PAUSE_SECONDS, Pacer
from qarcade.app.pool import Pausing
from qarcade.training import lessons
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.log import Update
from qarcade.training.runs import records
from qarcade.training.runs.pooled import Pool, taped
from qarcade.training.runs.progress import POINTS, evenly, geometrically
from qarcade.training.runs.table_run import TableRun

REPORT_SECONDS = 0.3
FRAMES = range(8, 25)
FRAME_VALUES = 60_000  # in all of a run's frames together, so a large table is sent less often
TRUE_VALUES = 250  # the most that a frame carries
UPDATES = 1_000
LONGEST = 100_000  # the updates of one episode that can be stepped through: 12 MB of log


@dataclass(frozen=True)
class Seed:
    order: Order
    on_show: bool = True  # it also sends its table as it forms, and at last its file
    deadline: float = inf  # by `time.monotonic`, which all processes share


@dataclass(frozen=True)
class Batch:
    """Some of the seeds that are pooled."""

    orders: list[Order]
    deadline: float = inf


def train(seed: Seed) -> Iterator[bytes | Model | None]:
    """Lines of `Progress`, and then what the run's last line needs from this seed."""
    if not seed.on_show and time.monotonic() > seed.deadline:
        return
    settings, on_show = seed.order.settings(), seed.on_show
    if not settings.rules.has_arrays:
        yield from scored.train(settings, on_show, seed.deadline)
        return
    lesson = lessons.lesson(settings)
    training = TableRun(lesson, None if lesson.algorithm.settles else _marks(lesson.episodes))
    frames = FRAME_VALUES // training.q.size
    each_point = on_show and settings.algorithm.plans and frames >= POINTS
    moments = (np.linspace(1, 0, np.clip(frames, FRAMES[0], FRAMES[-1])) ** 3).tolist()
    pacer, sent, reported = Pacer(training, seed.deadline), 0, time.monotonic()
    while not training.done:
        yield from pacer.advance(1 if each_point else min(CHUNK, _stride(training, on_show)))
        to_come = [moment for moment in moments if moment > training.along]
        due = len(training.curve) > sent if each_point else len(to_come) < len(moments)
        framed = on_show and due
        moments = to_come
        if framed or training.done or time.monotonic() > reported + REPORT_SECONDS:
            result = _standing(training) if training.done else None
            line = Progress(
                seed=settings.seed,
                points=training.curve[sent:],
                table=_frame(training) if framed else None,
                result=result,
            )
            yield _json(line)
            sent, reported = len(training.curve), time.monotonic()
    yield result
    if on_show:
        yield _finished(training)


def warm_up(game: str) -> Pausing[None]:
    """Have the loops of its usual run compiled."""
    for _ in train(Seed(Order(game, {"episodes": 1}), on_show=False)):
        yield


def _marks(episodes: int) -> list[int]:
    """Much is learned in the first hundredth of a run, so the curve has points there too."""
    return sorted({*geometrically(episodes // POINTS or 1, 12), *evenly(episodes)})


def train_any(task: Seed | Batch) -> Iterator[Any]:
    return train(task) if isinstance(task, Seed) else _pool(task)


def _pool(batch: Batch) -> Iterator[Pool | None]:
    pool = Pool(_marks(batch.orders[0].settings()["episodes"]))
    paused = time.monotonic()
    for order in batch.orders:
        if time.monotonic() > batch.deadline:
            break
        run = taped(lessons.lesson(order.settings()), pool.marks)
        yield from Pacer(run, batch.deadline).advance(run.settings.budget)
        pool.add(run)
        if time.monotonic() > paused + PAUSE_SECONDS:
            yield None
            paused = time.monotonic()
    yield pool


def _stride(run: TableRun, on_show: bool) -> int:
    """Short at first, so that the table can be caught as it forms."""
    return 1 + run.steps // 16 if on_show else CHUNK


def trace(task: tuple[Order, int, int]) -> Iterator[bytes | None]:
    """A line of `Traced`: the updates that follow so many episodes."""
    order, after, skip = task
    training = lessons.start(order.settings(), marks=[])
    pacer = Pacer(training)
    while training.episodes < after and not training.done:
        # Every episode takes a step, so this can't go past the episode wanted.
        yield from pacer.advance(after - training.episodes)
    yield _json((skip and _within_an_episode(training, skip)) or _whole_episodes(training))


def _within_an_episode(training: TableRun, skip: int) -> Traced | None:
    """The next episode's updates from the `skip`th on, or its last ones. None if it makes none."""
    before, held = training.table.q.astype(np.float64), training.held_policy
    wanted = UPDATES + 1  # one more shows whether the episode goes on
    log = training.trace_episode(LONGEST if skip < 0 else min(skip + wanted, LONGEST), wanted)
    if not (length := log.length):
        return None
    first = skip if 0 <= skip < length else max(0, length - UPDATES)
    end = min(first + UPDATES, length)
    updates = [_worked(log.read(at), training.lesson.algorithm) for at in range(first, end)]
    if end == LONGEST:
        updates[-1].note += " This episode goes on for longer than can be shown."
    rows = training.game.moves if training.predicts else None
    return Traced(
        q=significant(log.table(before, first, rows)),
        policy=None if held is None else log.policy(held, first).tolist(),
        updates=updates,
        skipped=first,
        cut=end < length,
        last=training.done,
    )


def _whole_episodes(training: TableRun) -> Traced:
    """As many as fit, or else the start of the first."""
    q, held = significant(training.table.q), training.held_policy
    updates = training.trace(UPDATES + 1)
    beyond = updates.pop().episode if len(updates) > UPDATES else None
    whole = [update for update in updates if update.episode != beyond]
    shown = whole or updates
    return Traced(
        q=q,
        policy=None if held is None else held.tolist(),
        updates=[_worked(update, training.lesson.algorithm) for update in shown],
        skipped=0,
        cut=beyond is not None and not whole,
        last=training.done and (beyond is None or shown[-1].episode == training.episodes),
    )


def _worked(update: Update, algorithm: Algorithm) -> WorkedUpdate:
    note, working = algorithm.explain(update, algorithm.future)
    fields = {name: it for name, it in vars(update).items() if name in WorkedUpdate.model_fields}
    fields["kind"] = update.kind.name.lower()
    return WorkedUpdate(**fields, note=note, working=working)


def open_table(order: Order, base64: str) -> Opened:
    """Somebody's own table, graded."""
    rules = order.settings().rules
    try:
        data = b64decode(base64, validate=True)
    except ValueError:
        raise InvalidInput("“base64” should hold the file in base 64.") from None
    table, notices = plain_tables.read(rules, data)
    marking = table.marking(order.given.get("gamma"))
    marked = MarkedTable(
        q=significant(table.q),
        policy=table.policy.tolist(),
        mistakes=np.flatnonzero(marking.mistakes).tolist(),
        grade=marking.grade,
        mastered=marking.mastered,
    )
    findings = table.findings(order.given.get("gamma"))
    return Opened(rules=asdict(rules), table=marked, notices=notices, findings=findings)


def _standing(run: TableRun) -> Standing:
    discounted = run.marked_under(run.lesson.limit.discount)
    return Standing(
        seed=run.settings.seed,
        episodes=run.episodes,
        steps=run.steps,
        exhausted=run.exhausted,
        trouble=run.trouble,
        grade=run.grade,
        mastered=run.mastered,
        true_value=run.game.at_start(run.true_state_values),
        optimal_discounted=discounted.optimal,
        error=run.error,
    )


def _frame(run: TableRun) -> Frame:
    # A budget of the steps taken so far ends the same training at the same moment.
    so_far = run.settings if run.done else run.settings.but(budget=run.steps)
    return Frame(
        **dict(_standing(run)),
        q=significant(run.table.q),
        truth=significant(run.true_values) if run.q.size <= TRUE_VALUES else None,
        policy=run.marking.policy.tolist(),
        mistakes=[] if run.predicts else np.flatnonzero(run.own_marking.mistakes).tolist(),
        unexplored=np.flatnonzero(run.unexplored).tolist(),
        command=shlex.join(so_far.command()),
    )


def _finished(run: TableRun) -> Finished:
    """The last line, but for what the other seeds add to it."""
    rules, grade = run.settings.rules, run.marking.grade
    agent = records.custom_agent(records.record(run))
    route = run.table.route(rules.game.start, run.settings.seed)
    alone = rules.game.players == 1
    return Finished(
        route=[rules.move(action) for action in route.actions],
        states=route.states,
        solved=grade.from_start is not None and not route.stuck if alone else grade.finishes == 1,
        exhausted=False,
        timed_out=False,
        results=[],
        file=Download(name=agent.file_name, base64=b64encode(agent.to_bytes()).decode()),
    )


def _json(line: Model) -> bytes:
    return line.model_dump_json().encode()
