"""Loads the tabular agents, and shows what is inside them."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from qarcade.agents.errors import InvalidInput, check_choice
from qarcade.agents.games import GAMES, tabular_games
from qarcade.agents.library import Library
from qarcade.agents.referee import Marking, comparison
from qarcade.agents.rounding import significant
from qarcade.agents.tables import TableRecord, Trained
from qarcade.app import lookup
from qarcade.app.api import Endpoint, Model
from qarcade.app.loaded_agents import Agents
from qarcade.app.pool import QUICK

Rows = list[list[float]]


class Health(Model):
    status: Literal["ok"]


class AgentRecords(Model):
    agents: list[dict[str, Any]]


class InsideRequest(lookup.AgentChoice):
    game: str = Field(json_schema_extra={"enum": list(tabular_games())}, examples=["hanoi"])
    key: str = Field(
        max_length=255, description='The disks, "flower" or a world\'s name.', examples=["3"]
    )
    around: int = Field(
        0, description="Hanoi above six disks gives the 729 states that include this one."
    )


class Inside(Model):
    """Lists run by state, from `first`. Their rows run by action."""

    record: TableRecord
    first: int
    learned: Rows
    best_play: Rows = Field(description="True values, if best play follows.")
    own_play: Rows | None = Field(description="True values, if its exploring play follows.")
    policy: list[int]
    mistakes: list[int] = Field(description="The states in which its move is not a best one.")
    visits: list[float] | None
    stages: list[float] | None = Field(description="When each state joined the curriculum.")
    r_matrix: Rows | None
    q_matrix: Rows | None


def prepare(agents: Agents) -> None:
    agents.of(Library)  # so that a damaged file stops the server from starting


def health(_: Agents) -> Health:
    """Answers once every agent is loaded."""
    return Health(status="ok")


def records(agents: Agents) -> AgentRecords:
    """Each loaded agent's record."""
    return AgentRecords(
        agents=[{**file.record, "name": file.name} for file in agents.tabular.files]
    )


def inside(request: InsideRequest, agents: Agents) -> Inside:
    """An agent's table beside the referee's true values."""
    check_choice("game", request.game, tabular_games())
    trained = agents.tabular.find(request.game, request.key, request.agent)
    return look_inside(trained, request.snapshot, request.around)


def look_inside(trained: Trained, snapshot: int | None = None, around: int = 0) -> Inside:
    table, arrays = trained.table(snapshot), trained.arrays
    states = len(table.q)
    if not 0 <= around < states:
        raise InvalidInput(f"States run from 0 to {states - 1}, so there is no {around}.")
    size = GAMES[trained.about.game].window or states
    first = around // size * size
    window = slice(first, first + size)

    def listed(array: NDArray[Any] | None) -> Any:
        return None if array is None else significant(array[window])

    finished = snapshot is None
    visits = arrays.get("visits" if finished else "snapshot_visits")
    mistakes = Marking.of(table.rules.game, table.policy).mistakes
    best_play, own_play = comparison.true_values(trained)
    return Inside(
        record=trained.record,
        first=first,
        learned=listed(table.q),
        best_play=listed(best_play),
        own_play=listed(own_play),
        policy=table.policy[window].tolist(),
        mistakes=(first + np.flatnonzero(mistakes[window])).tolist(),
        visits=listed(visits if finished or visits is None else visits[snapshot]),
        stages=listed(arrays.get("stages")),
        r_matrix=listed(arrays.get("r_matrix") if finished else None),
        q_matrix=listed(arrays.get("q_matrix") if finished else None),
    )


ENDPOINTS = [
    Endpoint("/health", health),
    Endpoint("/healthz", health),
    Endpoint("/api/agents", records),
    Endpoint("/api/agents/inside", inside, QUICK),
]
