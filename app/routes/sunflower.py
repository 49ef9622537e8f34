"""Sunflower: the page, the agent's move and the review."""

from typing import cast

from flask import Blueprint, render_template
from pydantic import Field

from qarcade.agents.games.sunflower import FLOWER, Sunflower
from qarcade.agents.referee import reviews
from qarcade.app import lookup
from qarcade.app.api import Model, post
from qarcade.app.delivery import cached_page
from qarcade.app.lookup import AgentChoice, MoveReply, MoveValue, ReviewReply
from qarcade.app.pool import READER

blueprint = Blueprint("sunflower", __name__)


class Flower(Model):
    petals: int = Field(description="The petals left.", examples=[20])


class SunflowerQuestion(Flower, AgentChoice):
    pass


class SunflowerPlayed(Flower):
    most: int = Field(Sunflower.most, description="The most petals that a turn may take.")
    moves: list[int] = Field(
        max_length=lookup.MAX_REVIEW_MOVES, description="The petals taken, turn by turn."
    )


@blueprint.get("/sunflower")
@cached_page
def page() -> str:
    return render_template("sunflower.html", agents=lookup.roster("sunflower"))


@post(blueprint, "/api/sunflower/move")
def move(request: SunflowerQuestion) -> MoveReply[int]:
    """How many petals the agent takes."""
    table = request.table("sunflower", FLOWER)
    state = cast(Sunflower, table.rules).state(request.petals)
    return MoveReply[int](
        move=lookup.greedy_action(table, state, "With 0 petals the game is over") + 1,
        values=[MoveValue[int](move=a + 1, value=v) for a, v in table.values(state).items()],
    )


@post(blueprint, "/api/sunflower/review", READER, lookup.REVIEW_LIMIT)
def review(request: SunflowerPlayed) -> ReviewReply[int]:
    """Price each turn: `cost` is 1 for a won game thrown away.

    `outlook` is 1 while the player of the first listed move should win, and otherwise -1.
    """
    rules = Sunflower(max(request.petals, Sunflower.petals), request.most)
    return ReviewReply[int].of(reviews.of_sunflower(rules, request.petals, request.moves))
