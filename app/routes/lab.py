"""The lab: the page, training as a stream, step mode, and reading a map."""

import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict
from typing import Any, get_type_hints

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import GAMES, gridworld, map_text, worlds
from qarcade.app.api import BODY_LIMIT, Queued, Relay, post
from qarcade.app.delivery import cached_page
from qarcade.app.lab import form, links, requests, work
from qarcade.app.lab.lines import (
    CleanMap,
    Finished,
    Opened,
    Progress,
    Standing,
    Started,
    Traced,
)
from qarcade.app.lab.presets import PRESETS
from qarcade.app.lab.requests import Order
from qarcade.app.pool import LAB, READER, Waiting
from qarcade.app.problems import Refusal
from qarcade.training.settings import BUDGET

blueprint = Blueprint("lab", __name__)

FIELDS = {game: {name: dict(field) for name, field in form.fields(game).items()} for game in GAMES}
RECIPES = {game: form.recipes(game) for game in GAMES}
ALGORITHMS = {
    game: {name: dict(each) for name, each in form.algorithms(game).items()} for game in GAMES
}


@blueprint.record_once
def warm_up(_: BlueprintSetupState) -> None:
    LAB.warm_up(work.warm_up)


@blueprint.get("/lab")
@cached_page
def page() -> str:
    return render_template(
        "lab.html",
        fields=FIELDS,
        recipes=RECIPES,
        algorithms=ALGORITHMS,
        presets=PRESETS,
        worlds={name: worlds.world(name) for name in worlds.NAMES},
        rewards=gridworld.Rewards(),
        budgets=(BUDGET, requests.RUN_BUDGET),
        small_states=requests.SMALL_STATES,
    )


@post(blueprint, "/api/lab/plan", READER)
def plan(request: form.PlanRequest) -> form.RunPlan:
    """What some settings come to: their values, which of them apply, and any errors."""
    return form.plan(request.game, request.settings)


@post(blueprint, "/api/lab/link", READER)
def read_link(request: links.LinkRequest) -> links.Link:
    """The runs that a link to the lab holds, or how it is damaged."""
    return links.read(request.text)


@post(blueprint, "/api/lab/map", READER)
def read_map(request: requests.TypedMap) -> CleanMap:
    """The rows of a map, or what is wrong with it and where.

    If the rows can be read but not played, as with no start, the refusal holds them too.
    """
    parsed = map_text.parse(request.text)
    read = CleanMap(map=list(parsed.rows), title=parsed.title, notices=list(parsed.notices))
    try:
        gridworld.World(parsed.rows)
    except InvalidInput as fault:
        raise Refusal(422, str(fault), map=read.map, notices=read.notices) from None
    return read


def train(request: requests.Training) -> Relay[Queued | Started | Progress | Finished]:
    """Train, reporting as it learns."""
    return Relay(_training, _started(request), request.orders())


def _training(
    started: Started, orders: list[Order]
) -> Generator[Queued | Started | Finished | bytes]:
    deadline = time.monotonic() + requests.RUN_SECONDS
    tasks = [work.Seed(order, at == 0, deadline) for at, order in enumerate(orders)]
    start = [started]
    results: dict[int, Standing] = {}
    with closing(LAB.stream(work.train, tasks)) as events:
        for event in events:
            if isinstance(event, Waiting):
                yield Queued(waiting=event.ahead)
            elif isinstance(event.value, Finished):
                last = event.value
            elif isinstance(event.value, Standing):
                results[event.task] = event.value
            else:
                if start:
                    yield start.pop()
                yield event.value
    last.results = [results[task] for task in sorted(results)]
    last.exhausted = any(result.exhausted for result in last.results)
    last.timed_out = len(results) < len(tasks) or any(
        result.exhausted and result.steps < started.budget for result in last.results
    )
    yield last


def _started(request: requests.Training) -> Started:
    settings = request.in_use
    text = settings.pop("map", None)
    sizes_itself = request.algorithm is None or request.update_rule.plans
    return Started(
        method=request.method,
        rules=asdict(request.rules),
        settings=settings,
        episodes=None if sizes_itself else request.episodes,
        budget=request.share,
        title=text and map_text.parse(text).title,
    )


def step(request: requests.Stepping) -> Relay[Queued | Traced]:
    """A run's single updates, from a given episode on."""
    return Relay(_stepping, request.order(), request.after, request.skip)


def _stepping(order: Order, after: int, skip: int) -> Generator[Queued | bytes]:
    with closing(LAB.stream(work.trace, [(order, after, skip)])) as events:
        for event in events:
            yield Queued(waiting=event.ahead) if isinstance(event, Waiting) else event.value


def open_table(request: requests.Upload) -> Opened:
    """Grade a table or a policy of your own. It isn't kept."""
    return work.open_table(request.order(), request.base64)


def _serve(game: str, path: str, view: Any, body: type, limit: int = BODY_LIMIT) -> None:
    """A view for one game, whose request has that game's settings."""

    def for_game(request: Any) -> Any:
        return view(request)

    for_game.__annotations__ = {"request": body, "return": get_type_hints(view)["return"]}
    for_game.__name__, for_game.__doc__ = f"{view.__name__}_{game}", view.__doc__
    post(blueprint, f"/api/lab/{game}{path}", READER, limit)(for_game)


for game in GAMES:
    _serve(game, "", train, requests.for_game(requests.Training, game))
    _serve(game, "/steps", step, requests.for_game(requests.Stepping, game))
    _serve(game, "/table", open_table, requests.upload_for(game), requests.UPLOAD_LIMIT)
