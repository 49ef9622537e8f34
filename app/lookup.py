"""What the tabular games' endpoints and pages share: the common requests and replies."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from typing import Generic, Self, TypeVar

from pydantic import Field

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import tabular_games
from qarcade.agents.games.tabular import LONGEST_WALK
from qarcade.agents.tables import Table
from qarcade.app.api import Model
from qarcade.app.loaded_agents import Agents

MAX_REVIEW_MOVES = 20_000
REVIEW_LIMIT = 2 * 2**20  # bytes: room for any link, so that a refusal is about its moves
STUCK = {
    "circles": "The agent came back to a position it had already been in, so it would circle for "
    "ever.",
    "illegal": "The agent chose an illegal move.",
    "wanders": f"The agent was still wandering after {LONGEST_WALK:,} moves.",
}

Move = TypeVar("Move")


class AgentChoice(Model):
    agent: str | None = Field(None, max_length=255, description="The strongest by default.")
    snapshot: int | None = Field(
        default=None, description="Use a table saved during training, from 0."
    )

    def table(self, agents: Agents, game: str, key: str) -> Table:
        return agents.tabular.find(game, key, self.agent).table(self.snapshot)


class MoveValue(Model, Generic[Move]):
    move: Move
    value: float


class MoveReply(Model, Generic[Move]):
    move: Move
    values: list[MoveValue[Move]] = Field(description="The learned value of each legal move.")

    @classmethod
    def among(cls, values: Iterable[tuple[Move, float]], move: Move, **more: object) -> Self:
        """Validated in one call, which is quicker than making each `MoveValue`."""
        listed = [{"move": each, "value": value} for each, value in values]
        return cls.model_validate({"move": move, "values": listed, **more})

    @classmethod
    def of(cls, table: Table, state: int, move_of: Callable[[int], Move], **more: object) -> Self:
        """The table's greedy move. `move_of` writes an action as the endpoint does."""
        if table.rules.game.terminal[state]:
            raise InvalidInput("This game is over, so there is no move to make.")
        values = [(move_of(action), value) for action, value in table.values(state).items()]
        return cls.among(values, move_of(table.policy.item(state)), **more)


class SolveReply(Model, Generic[Move]):
    moves: list[Move]
    solved: bool
    reason: str | None = Field(default=None, description="Why the moves stop short.")


def games_without_module(package: str) -> list[str]:
    """The games that get the generic endpoints or page, since the package has none of their own."""
    return [
        game for game in tabular_games() if not find_spec(f"{package}.{game.replace('-', '_')}")
    ]
