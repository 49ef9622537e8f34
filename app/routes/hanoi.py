"""Tower of Hanoi: the page, the agent's moves and the review."""

from typing import Annotated

from flask import Blueprint, render_template
from pydantic import Field

from qarcade.agents.games import hanoi
from qarcade.agents.referee import reviews
from qarcade.agents.tables import Table
from qarcade.app import lookup
from qarcade.app.api import Model, post
from qarcade.app.delivery import cached_page
from qarcade.app.lookup import AgentChoice, MoveReply, MoveValue, ReviewReply, SolveReply
from qarcade.app.pool import READER

blueprint = Blueprint("hanoi", __name__)

Peg = Annotated[int, Field(ge=0, le=2)]
Move = tuple[Peg, Peg]
Value = MoveValue[Move]


class HanoiPosition(Model):
    pegs: list[Annotated[list[int], Field(max_length=64)]] = Field(
        max_length=64,
        description="Three pegs, each from bottom to top. Disk 0 is the smallest.",
        examples=[[[2, 1, 0], [], []]],
    )
    goal: Peg = hanoi.MIDDLE


class HanoiQuestion(HanoiPosition, AgentChoice):
    def look_up(self) -> tuple[Table, int]:
        rules = hanoi.check(self.pegs)
        return self.table("hanoi", str(rules.disks)), rules.state(self.pegs, self.goal)


class HanoiPlayed(HanoiPosition):
    moves: list[Move] = Field(max_length=lookup.MAX_REVIEW_MOVES)


class HanoiMove(MoveReply[Move]):
    refused: str | None = Field(description="Why the move is illegal, if a broken agent chose it.")


class HanoiSolve(SolveReply[Move]):
    refused: Move | None = Field(
        default=None, description="The illegal move that a broken agent chose."
    )


@blueprint.get("/hanoi")
@cached_page
def page() -> str:
    sizes = [(disks, disks) for disks in hanoi.SIZES]
    return render_template("hanoi.html", agents=lookup.roster("hanoi"), sizes=sizes)


@post(blueprint, "/api/hanoi/move")
def move(request: HanoiQuestion) -> HanoiMove:
    """The agent's greedy move, as [from peg, to peg]."""
    table, state = request.look_up()
    chosen = hanoi.move_of(lookup.greedy_action(table, state), request.goal)
    values = [
        Value(move=hanoi.move_of(action, request.goal), value=value)
        for action, value in table.values(state).items()
    ]
    return HanoiMove(move=chosen, values=values, refused=hanoi.objection(request.pegs, chosen))


@post(blueprint, "/api/hanoi/solve")
def solve(request: HanoiQuestion) -> HanoiSolve:
    """The agent's greedy moves from here to the finished tower."""
    table, state = request.look_up()
    route = table.route(state)
    by_action = [hanoi.move_of(action, request.goal) for action in range(len(hanoi.MOVES))]
    moves = [by_action[action] for action in route.actions]
    next_move = by_action[table.policy[route.states[-1]]]
    return HanoiSolve(
        moves=moves,
        solved=not route.stuck,
        reason=route.stuck and lookup.STUCK[route.stuck],
        refused=next_move if route.stuck == "illegal" else None,
    )


@post(blueprint, "/api/hanoi/review", READER, lookup.REVIEW_LIMIT)
def review(request: HanoiPlayed) -> ReviewReply[Move]:
    """Price each move: `cost` is the moves it added, and `outlook` the shortest finish left."""
    return ReviewReply[Move].of(reviews.of_hanoi(request.pegs, request.goal, request.moves))
