"""Watch it learn: a new agent's training, as a few scenes to play on the board."""

from functools import lru_cache

import numpy as np
from pydantic import Field

from qarcade.agents.games import GAMES
from qarcade.app.api import Model
from qarcade.app.pool import Pausing
from qarcade.training import lessons, watch_it_learn
from qarcade.training.settings import Settings


class Knowledge(Model):
    """Lists run by state, from `first`."""

    values: list[float | None] = Field(description="Null where it knows no way to an ending.")
    policy: list[int]


class Scene(Model):
    at: int = Field(description="Its place on the curve, from 0.")
    actions: list[int] = Field(description="A try's moves, as columns of the table.")
    before: Knowledge | None
    after: Knowledge


class Learning(Model):
    """Whole tries from the start or, if `steps` is given, moments of practice from everywhere."""

    first: int
    curve: list[float] = Field(description="Each try's score or moves; or the share of best moves.")
    steps: list[int] | None
    scenes: list[Scene]


def learning(settings: Settings, start: int) -> Pausing[Learning]:
    rules = settings.rules
    if watch_it_learn.can_be_watched(rules.game):
        return whole_tries(settings, start)
    filmed = []
    for moment in watch_it_learn.spreading(lessons.start(settings, marks=[])):
        filmed.append(moment)
        yield
    moments = watch_it_learn.moments(filmed)
    size = GAMES[settings.game].window or len(rules.game.legal)
    first = int(rules.game.terminal.argmax()) // size * size
    window = slice(first, first + size)
    return Learning(
        first=first,
        curve=[moment.optimal for moment in moments],
        steps=[moment.steps for moment in moments],
        scenes=[
            Scene(at=at, actions=[], before=None, after=_known(moment.after, window))
            for at, moment in enumerate(moments)
        ],
    )


@lru_cache(maxsize=16)
def whole_tries(settings: Settings, start: int) -> Learning:
    run = list(watch_it_learn.tries(settings, start))
    counts_moves = settings.rules.game.objective == "shortest"
    return Learning(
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
            for at in watch_it_learn.highlights(run)
        ],
    )


def _known(knowledge: watch_it_learn.Knowledge, window: slice = slice(None)) -> Knowledge:
    values = knowledge.values[window].tolist()
    return Knowledge(
        values=[round(value, 2) if np.isfinite(value) else None for value in values],
        policy=knowledge.policy[window].tolist(),
    )
