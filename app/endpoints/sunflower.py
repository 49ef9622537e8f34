"""Sunflower: the agent's move and the review."""

from typing import cast

from pydantic import Field

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.sunflower import FLOWER, Sunflower
from qarcade.agents.referee import reviews
from qarcade.app import lookup
from qarcade.app.api import Endpoint, Model
from qarcade.app.loaded_agents import Agents
from qarcade.app.lookup import AgentChoice, MoveReply
from qarcade.app.pool import QUICK


class Flower(Model):
    petals: int = Field(description="The petals left.", examples=[20])


class SunflowerMoveRequest(Flower, AgentChoice):
    pass


class SunflowerReviewRequest(Flower):
    most: int = Field(Sunflower.most, description="The most petals that a turn may take.")
    moves: list[int] = Field(
        max_length=lookup.MAX_REVIEW_MOVES, description="The petals taken, turn by turn."
    )


def move(request: SunflowerMoveRequest, agents: Agents) -> MoveReply[int]:
    """How many petals the agent takes."""
    table = request.table(agents, "sunflower", FLOWER)
    state = cast(Sunflower, table.rules).state(request.petals)
    if not state:
        raise InvalidInput("With 0 petals the game is over, so there is no move to make.")
    return MoveReply[int].of(table, state, table.rules.move)


def review(request: SunflowerReviewRequest, _: Agents) -> reviews.Review[int]:
    """Price each turn: `cost` is 1 for a won game thrown away.

    `outlook` is 1 while the player of the first listed move should win, and otherwise -1.
    """
    rules = Sunflower(max(request.petals, Sunflower.petals), request.most)
    return reviews.of_sunflower(rules, request.petals, request.moves)


ENDPOINTS = [
    Endpoint("/api/sunflower/move", move),
    Endpoint("/api/sunflower/review", review, QUICK, lookup.REVIEW_LIMIT),
]
