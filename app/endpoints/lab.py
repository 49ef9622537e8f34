"""The lab: training as a stream, step mode, and grading a visitor's table."""

import json
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict
from functools import cache, partial
from typing import Any

from qarcade.agents.games import GAMES
from qarcade.app.api import Endpoint, Relay
from qarcade.app.lab import broadcast, catalogue, form, links, requests, work
from qarcade.app.lab.lines import (
    Finished,
    LastLine,
    Opened,
    Pooled,
    Progress,
    SeedStanding,
    Started,
    Traced,
)
from qarcade.app.lab.presets import PRESETS
from qarcade.app.lab.requests import Order
from qarcade.app.lab.scored import ScoredFinished, ScoredProgress
from qarcade.app.loaded_agents import Agents
from qarcade.app.pool import LAB, QUICK, Queued
from qarcade.training.runs.pooled import Pool

BATCH = 250  # the pooled seeds in one task


def games(_: Agents) -> catalogue.Catalogue:
    """The lab's games, with their settings and presets."""
    return catalogue.catalogue()


def names(request: form.PlanRequest, _: Agents) -> form.Names:
    """A game's states and moves in words, under the rules that some settings make."""
    return form.names(request.game, request.settings)


def plan(request: form.PlanRequest, _: Agents) -> form.RunPlan:
    """What some settings come to: their values, which of them apply, and any errors."""
    return form.plan(request.game, request.settings)


def read_link(request: links.LinkRequest, _: Agents) -> links.Link:
    """The runs that a link to the lab holds, or how it is damaged."""
    return links.read(request.text)


def train(
    request: requests.Training, _: Agents
) -> Relay[Queued | Started | Progress | Pooled | Finished]:
    """Train, reporting as it learns."""
    return _relay(request)


def train_scored(
    request: requests.Training, _: Agents
) -> Relay[Queued | Started | ScoredProgress | ScoredFinished]:
    """Train, reporting as it learns: its real tries, its values, and at last its weights."""
    return _relay(request)


def _relay(request: requests.Training) -> Relay[Any]:
    started, orders = _started(request), request.orders()
    # Only presets are shared, which bounds the lines that are kept for latecomers.
    lines = _shared_training if started in _presets(request.game) else _training
    return Relay(lines, started, orders, request.is_pooled)


@cache
def _presets(game: str) -> list[Started]:
    model: Any = requests.for_game(requests.Training, game)
    runs = [run for preset in PRESETS if preset.game == game for run in preset.requests]
    return [_started(model.model_validate_json(json.dumps(run))) for run in runs]


def _shared_training(started: Started, orders: list[Order], is_pooled: bool) -> Generator[Any]:
    key = repr(orders[0]), len(orders)
    return broadcast.follow(key, partial(_training, started, orders, is_pooled))


def _training(started: Started, orders: list[Order], is_pooled: bool) -> Generator[Any]:
    deadline = time.monotonic() + requests.RUN_SECONDS
    alone, pooled = (orders[:1], orders) if is_pooled else (orders, [])
    tasks: list[work.Seed | work.Batch] = [
        *(work.Seed(order, at == 0, deadline) for at, order in enumerate(alone)),
        *(work.Batch(pooled[at : at + BATCH], deadline) for at in range(0, len(pooled), BATCH)),
    ]
    pool: Pool | None = None
    start = [started]
    results: dict[int, Any] = {}
    with closing(LAB.stream(work.train_any, tasks)) as events:
        for event in events:
            if isinstance(event, Queued):
                yield event
            elif isinstance(event.value, LastLine):
                last = event.value
            elif isinstance(event.value, SeedStanding):
                results[event.task] = event.value
            else:
                if start:
                    yield start.pop()
                if not isinstance(event.value, Pool):
                    yield event.value
                    continue
                pool = pool.merge(event.value) if pool else event.value
                yield Pooled(seeds=pool.seeds, mean=pool.curve)
    last.results = [results[task] for task in sorted(results)]
    last.exhausted = any(result.exhausted for result in last.results)
    last.exhausted |= bool(pool and pool.exhausted)
    last.timed_out = (pool.seeds if pool else len(results)) < len(orders) or any(
        result.exhausted and result.steps < started.budget for result in last.results
    )
    yield last


def _started(request: requests.Training) -> Started:
    settings = request.settings
    in_use = {**settings.in_use, "seeds": request.seeds}
    title = None
    for name, setting in settings.parser.declared.items():
        if setting.read_file and name in in_use:
            title = setting.read_file(in_use.pop(name)).title
    return Started(
        method=settings.method,
        rules=asdict(settings.rules),
        settings=in_use,
        episodes=None if settings.algorithm.settles else settings.episodes,
        budget=request.share,
        title=title,
    )


def step(request: requests.Stepping, _: Agents) -> Relay[Queued | Traced]:
    """A run's single updates, from a given episode on."""
    return Relay(_stepping, request.order(), request.after, request.skip)


def _stepping(order: Order, after: int, skip: int) -> Generator[Queued | bytes]:
    with closing(LAB.stream(work.trace, [(order, after, skip)])) as events:
        for event in events:
            yield event if isinstance(event, Queued) else event.value


def open_table(request: requests.Upload, _: Agents) -> Opened:
    """Grade a table or a policy of your own. It isn't kept."""
    return work.open_table(request.order(), request.base64)


def _endpoints(game: str) -> list[Endpoint]:
    """Each request has that game's settings."""
    path = f"/api/lab/{game}"
    training = partial(requests.for_game, requests.Training, game)
    if not GAMES[game].has_arrays:
        return [Endpoint(path, train_scored, QUICK, model=training)]
    stepping = partial(requests.for_game, requests.Stepping, game)
    upload = partial(requests.upload_for, game)
    return [
        Endpoint(path, train, QUICK, model=training),
        Endpoint(f"{path}/steps", step, QUICK, model=stepping),
        Endpoint(f"{path}/table", open_table, QUICK, requests.UPLOAD_LIMIT, upload),
    ]


ENDPOINTS = [
    Endpoint("/api/lab/games", games),
    Endpoint("/api/lab/names", names, QUICK),
    Endpoint("/api/lab/plan", plan, QUICK),
    Endpoint("/api/lab/link", read_link, QUICK),
    *(endpoint for game in GAMES for endpoint in _endpoints(game)),
]
