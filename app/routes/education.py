"""Watch it learn: a new agent's training, as a few scenes to play on the board."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

import numpy as np
from flask import Blueprint
from pydantic import Field

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import GAMES, hanoi
from qarcade.agents.games.rules import Rules
from qarcade.app import newcomer
from qarcade.app.api import Model, post
from qarcade.app.newcomer import OwnWorld
from qarcade.app.pool import LAB, Pausing
from qarcade.app.routes.gridworld import rules_of
from qarcade.app.routes.hanoi import HanoiPosition
from qarcade.training import education
from qarcade.training.settings import HanoiSettings, Settings

blueprint = Blueprint("education", __name__)


class Known(Model):
    """Lists run by state, from `first`."""

    values: list[float | None] = Field(description="Null where it knows no way to an ending.")
    policy: list[int]


class Scene(Model):
    at: int = Field(description="Its place on the curve, from 0.")
    actions: list[int] = Field(description="A try's moves, as columns of the table.")
    before: Known | None
    after: Known


class Education(Model):
    """Whole tries from the start or, if `steps` is given, moments of practice from everywhere."""

    first: int
    curve: list[float] = Field(description="Each try's score or moves; or the share of best moves.")
    steps: list[int] | None
    scenes: list[Scene]


class Somewhere(Model):
    world: Annotated[str, Field(max_length=255)] | OwnWorld = Field(examples=["meadow"])


@post(blueprint, "/api/gridworld/education", LAB)
def gridworld_education(request: Somewhere) -> Pausing[Education]:
    """A new agent's training in this world."""
    world = rules_of(request.world)
    if world.discount is not None:
        raise InvalidInput("Steps earn points in this world, so it has no best try to watch.")
    return _educate(world, world.game.start, lambda: newcomer.settings_for(world))


@post(blueprint, "/api/hanoi/education", LAB)
def hanoi_education(request: HanoiPosition) -> Pausing[Education]:
    """A new agent's training, with this position as its start."""
    rules = hanoi.check(request.pegs)
    if len(request.pegs[request.goal]) == rules.disks:
        raise InvalidInput("This tower is finished, so there is nothing to learn from here.")
    start = rules.state(request.pegs, request.goal)
    return _educate(rules, start, lambda: HanoiSettings(recipe="best", disks=rules.disks))


def _educate(rules: Rules, start: int, best: Callable[[], Settings]) -> Pausing[Education]:
    if education.can_be_watched(rules.game):
        return whole_tries(rules, start)
    from qarcade.training import lessons  # which the web process never loads

    settings = best()
    filmed = []
    for moment in education.film(lessons.start(settings, marks=[])):
        filmed.append(moment)
        yield
    moments = education.moments(filmed)
    size = GAMES[settings.game].window or len(rules.game.legal)
    first = int(rules.game.terminal.argmax()) // size * size
    window = slice(first, first + size)
    return Education(
        first=first,
        curve=[moment.optimal for moment in moments],
        steps=[moment.steps for moment in moments],
        scenes=[
            Scene(at=at, actions=[], before=None, after=_known(moment.after, window))
            for at, moment in enumerate(moments)
        ],
    )


@lru_cache(maxsize=16)
def whole_tries(rules: Rules, start: int) -> Education:
    run = list(education.tries(rules.game, start))
    counts_moves = rules.game.objective == "shortest"
    return Education(
        first=0,
        curve=[float(len(each.actions)) if counts_moves else each.score for each in run],
        steps=None,
        scenes=[
            Scene(
                at=at,
                actions=run[at].actions,
                before=_known(run[at - 1].after) if at else None,
                after=_known(run[at].after),
            )
            for at in education.highlights(run)
        ],
    )


def _known(knowledge: education.Knowledge, window: slice = slice(None)) -> Known:
    values = knowledge.values[window].tolist()
    return Known(
        values=[round(value, 2) if np.isfinite(value) else None for value in values],
        policy=knowledge.policy[window].tolist(),
    )
