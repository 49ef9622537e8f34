"""The agent's move and the review, for any tabular game that has no endpoints of its own."""

import json
from functools import partial
from typing import Any

from pydantic import Field

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.rules import Rules
from qarcade.agents.referee import reviews
from qarcade.app import lookup
from qarcade.app.api import Endpoint, Model
from qarcade.app.loaded_agents import Agents
from qarcade.app.lookup import AgentChoice, MoveReply
from qarcade.app.pool import QUICK


class Position(Model):
    key: str | None = Field(None, max_length=255, description="The puzzle, if not the usual one.")
    state: int | None = Field(None, description="Its row in a table; the start by default.")

    def state_in(self, rules: Rules) -> int:
        game = rules.game
        state = game.start if self.state is None else self.state
        if not 0 <= state < len(game.legal):
            raise InvalidInput(f"States run from 0 to {len(game.legal) - 1}, not to {state}.")
        if not (game.playable[state] or game.terminal[state]):
            raise InvalidInput(f"No game can be in state {state}.")
        return state


class MoveRequest(Position, AgentChoice):
    pass


class ReviewRequest(Position):
    moves: list[Any] = Field(max_length=lookup.MAX_REVIEW_MOVES)
    outcomes: list[int] | None = Field(
        None,
        max_length=lookup.MAX_REVIEW_MOVES,
        description="Which outcome each move had, from 0. A game with chance needs them.",
    )


def move(game: str, request: MoveRequest, agents: Agents) -> MoveReply[Any]:
    """The agent's greedy move."""
    key, rules = agents.tabular.puzzle(game, request.key)
    table = request.table(agents, game, key)
    return MoveReply[Any].of(table, request.state_in(rules), rules.move)


def review(game: str, request: ReviewRequest, agents: Agents) -> reviews.Review[Any]:
    """Price each move: `cost` is what it lost against best play, luck apart.

    `outlook` is the best result still possible, for the player of the first listed move.
    """
    _, rules = agents.tabular.puzzle(game, request.key)
    # As JSON, a list equals a tuple and `true` differs from 1.
    known = {json.dumps(rules.move(action)): action for action in range(rules.game.legal.shape[1])}
    actions = []
    for number, written in enumerate(map(json.dumps, request.moves), 1):
        if written not in known:
            raise InvalidInput(f"Move {number}, {written:.40}, is no move in this game.")
        actions.append(known[written])
    return reviews.of_any_game(rules, request.state_in(rules), actions, request.outcomes)


ENDPOINTS = [
    endpoint
    for game in lookup.games_without_module("qarcade.app.endpoints")
    for endpoint in (
        Endpoint(f"/api/{game}/move", partial(move, game)),
        Endpoint(f"/api/{game}/review", partial(review, game), QUICK, lookup.REVIEW_LIMIT),
    )
]
