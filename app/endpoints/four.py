"""Four in a Row: the agent's move at any age, its games against itself, and the referee's word.

The functions import the compiled code themselves, since only workers run them. A move takes under
a tenth of a second, so it joins the quick jobs. The rest may take longer, and take turns.
"""

from typing import Literal, cast

import numpy as np
from pydantic import Field

from qarcade.agents.four.ladder import FourAgents
from qarcade.agents.referee.reviews import Review
from qarcade.app.api import Endpoint, Model
from qarcade.app.loaded_agents import Agents
from qarcade.app.lookup import MoveReply
from qarcade.app.pool import LAB, QUICK, Pausing

Result = Literal[-1, 0, 1]


class FourGame(Model):
    moves: list[int] = Field(description="The columns played so far, from 0.", examples=[[3, 3]])


class FourPlayerChoice(Model):
    agent: str | None = Field(
        None,
        max_length=255,
        description="Its age in games of practice. The strongest by default.",
        examples=["5000"],
    )
    seed: int | None = Field(
        None, ge=0, lt=2**53, description="With one, it picks among nearly equal moves."
    )

    def rng(self, ply: int) -> np.random.Generator | None:
        """One seed serves a whole game, with new luck at each move."""
        return None if self.seed is None else np.random.default_rng([self.seed, ply])


class FourMoveRequest(FourGame, FourPlayerChoice):
    pass


class ColumnResult(Model):
    move: int
    result: Result = Field(description="A win, a draw or a loss for its player, given best play.")


class Truth(Model):
    results: list[ColumnResult] = Field(description="One for each legal move.")


def prepare(agents: Agents) -> None:
    agents.of(FourAgents)  # so that a damaged record stops the server from starting


def move(request: FourMoveRequest, agents: Agents) -> MoveReply[int]:
    """The agent's column. `values` are its network's, which an age that searches may overrule."""
    from qarcade.agents.four import board

    position = board.unfinished_after(request.moves)
    player = agents.of(FourAgents).player(request.agent)
    values = [
        (column, value)
        for column, value in enumerate(player.values(*position).tolist())
        if not np.isnan(value)
    ]
    column = player.choose(*position, request.rng(len(request.moves)))
    return MoveReply[int].among(values, column)


def warm_up(agents: Agents) -> None:
    move(FourMoveRequest(moves=[3], agent=None, seed=None), agents)


def education(request: FourPlayerChoice, agents: Agents) -> Pausing[FourGame]:
    """A whole game of the agent against itself, at one age."""
    from qarcade.agents.four import board

    player = agents.of(FourAgents).player(request.agent)
    moves: list[int] = []
    while not board.is_over(*(position := board.position_after(moves))):
        moves.append(player.choose(*position, request.rng(len(moves))))
        yield
    return FourGame(moves=moves)


def truth(request: FourGame, _: Agents) -> Pausing[Truth]:
    """The referee's exact result for each move from here."""
    from qarcade.agents.four import board
    from qarcade.agents.referee.four import solver

    results = yield from solver.results_by_column(*board.unfinished_after(request.moves))
    return Truth(results=[ColumnResult(move=c, result=cast(Result, r)) for c, r in results.items()])


def review(request: FourGame, _: Agents) -> Pausing[Review[int]]:
    """Price each move: `cost` is 1 for each step down from win to draw to loss.

    `outlook` is 1 while the first player should win, 0 for a draw, and otherwise -1.
    """
    from qarcade.agents.referee.four.review import of_four

    return (yield from of_four(request.moves))


ENDPOINTS = [
    Endpoint("/api/four/move", move, QUICK),
    Endpoint("/api/four/education", education, LAB),
    Endpoint("/api/four/truth", truth, LAB),
    Endpoint("/api/four/review", review, LAB),
]
