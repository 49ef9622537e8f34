"""Tower of Hanoi: the agent's moves, the review and Watch it learn."""

from functools import partial
from typing import Annotated

from pydantic import Field

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import hanoi
from qarcade.agents.games.hanoi import Move
from qarcade.agents.referee import reviews
from qarcade.agents.tables import Table
from qarcade.app import lookup
from qarcade.app.api import Endpoint, Model
from qarcade.app.loaded_agents import Agents
from qarcade.app.lookup import AgentChoice, MoveReply, SolveReply
from qarcade.app.pool import LAB, QUICK, Pausing
from qarcade.app.watch_it_learn import Learning, learning
from qarcade.training.settings import HanoiSettings

Peg = Annotated[int, Field(ge=0, le=2)]


class HanoiPosition(Model):
    pegs: list[Annotated[list[int], Field(max_length=64)]] = Field(
        max_length=64,
        description="Three pegs, each from bottom to top. Disk 0 is the smallest.",
        examples=[[[2, 1, 0], [], []]],
    )
    goal: Peg = hanoi.MIDDLE


class HanoiMoveRequest(HanoiPosition, AgentChoice):
    def look_up(self, agents: Agents) -> tuple[Table, int]:
        rules = hanoi.check(self.pegs)
        return self.table(agents, "hanoi", str(rules.disks)), rules.state(self.pegs, self.goal)


class HanoiReviewRequest(HanoiPosition):
    moves: list[tuple[Peg, Peg]] = Field(max_length=lookup.MAX_REVIEW_MOVES)


class HanoiMove(MoveReply[Move]):
    refused: str | None = Field(description="Why the move is illegal, if a broken agent chose it.")


class HanoiSolve(SolveReply[Move]):
    refused: Move | None = Field(
        default=None, description="The illegal move that a broken agent chose."
    )


def move(request: HanoiMoveRequest, agents: Agents) -> HanoiMove:
    """The agent's greedy move, as [from peg, to peg]."""
    table, state = request.look_up(agents)
    move_of = partial(hanoi.move_of, goal=request.goal)
    refused = hanoi.objection(request.pegs, move_of(table.policy.item(state)))
    return HanoiMove.of(table, state, move_of, refused=refused)


def solve(request: HanoiMoveRequest, agents: Agents) -> HanoiSolve:
    """The agent's greedy moves from here to the finished tower."""
    table, state = request.look_up(agents)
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


def review(request: HanoiReviewRequest, _: Agents) -> reviews.Review[Move]:
    """Price each move: `cost` is the moves it added, and `outlook` the shortest finish left."""
    return reviews.of_hanoi(request.pegs, request.goal, request.moves)


def watch_it_learn(request: HanoiPosition, _: Agents) -> Pausing[Learning]:
    """A new agent's training, with this position as its start."""
    rules = hanoi.check(request.pegs)
    if len(request.pegs[request.goal]) == rules.disks:
        raise InvalidInput("This tower is finished, so there is nothing to learn from here.")
    start = rules.state(request.pegs, request.goal)
    return learning(HanoiSettings(disks=rules.disks), start)


ENDPOINTS = [
    Endpoint("/api/hanoi/move", move),
    Endpoint("/api/hanoi/solve", solve),
    Endpoint("/api/hanoi/review", review, QUICK, lookup.REVIEW_LIMIT),
    Endpoint("/api/hanoi/education", watch_it_learn, LAB),
]
