"""What the tabular games' endpoints and pages share: the loaded agents, and the common models."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from flask import current_app
from flask.sansio.app import App
from pydantic import Field

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import GAMES
from qarcade.agents.games.tabular import LONGEST_WALK
from qarcade.agents.library import Library
from qarcade.agents.referee.reviews import Review
from qarcade.agents.tables import Table, Trained
from qarcade.agents.words import numbered
from qarcade.app.api import Model

MAX_REVIEW_MOVES = 20_000
REVIEW_LIMIT = 2 * 2**20  # bytes: room for any link, so that a refusal is about its moves
STUCK = {
    "circles": "The agent came back to a position it had already been in, so it would circle for "
    "ever.",
    "illegal": "The agent chose an illegal move.",
    "wanders": f"The agent was still wandering after {LONGEST_WALK:,} moves.",
}

Agents = TypeVar("Agents")
Move = TypeVar("Move")


def loaded(kind: Callable[[Path | None], Agents], app: App = current_app) -> Agents:
    """The site's agents of one kind, read from their files on first use."""
    if (name := kind.__name__) not in app.extensions:
        app.extensions[name] = kind(app.config["AGENTS"])
    agents: Agents = app.extensions[name]
    return agents


def library() -> Library:
    return loaded(Library)


class AgentChoice(Model):
    agent: str | None = Field(None, max_length=255, description="The strongest by default.")
    snapshot: int | None = Field(
        default=None, description="Use a table saved during training, from 0."
    )

    def trained(self, game: str, key: str) -> Trained:
        return library().find(game, key, self.agent)

    def table(self, game: str, key: str) -> Table:
        return self.trained(game, key).table(self.snapshot)


class MoveValue(Model, Generic[Move]):
    move: Move
    value: float


class MoveReply(Model, Generic[Move]):
    move: Move
    values: list[MoveValue[Move]] = Field(description="The learned value of each legal move.")


class SolveReply(Model, Generic[Move]):
    moves: list[Move]
    solved: bool
    reason: str | None = Field(default=None, description="Why the moves stop short.")


class ReviewedMove(Model, Generic[Move]):
    cost: float
    comment: str
    better: Move | None = Field(description="A best move, where this one was a mistake.")
    outlook: float = Field(description="How the game stands after it, given best play.")


class ReviewReply(Model, Generic[Move]):
    outlook: float = Field(description="How the game stood before the first move.")
    moves: list[ReviewedMove[Move]]

    @classmethod
    def of(cls, review: Review[Move]) -> Self:
        moves = [vars(verdict) for verdict in review.moves]
        return cls.model_validate({"outlook": review.outlook, "moves": moves})


def greedy_action(table: Table, state: int, over: str = "This game is over") -> int:
    if table.rules.game.terminal[state]:
        raise InvalidInput(f"{over}, so there is no move to make.")
    return int(table.policy[state])


def roster(game: str) -> list[dict[str, Any]]:
    """What a game's page needs to know about its agents."""
    agents = []
    for name, by_key in library().agents(game).items():
        about = next(iter(by_key.values())).about
        tables = {
            key: {
                "episodes": trained.record.episodes,
                "snapshots": [snapshot.episodes for snapshot in trained.record.snapshots],
                "grade": asdict(trained.record.grade),
                "rules": trained.record.parameters if GAMES[game].only_key else {},
            }
            for key, trained in by_key.items()
        }
        described = about.model_dump(include={"title", "description", "bug"})
        agents.append({"name": name, **described, "tables": tables})
    for agent, title in zip(agents, numbered(agent["title"] for agent in agents), strict=True):
        agent["title"] = title
    return agents
