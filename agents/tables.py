"""Tabular agents: what their files hold, and how they choose a move."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from qarcade.agents import store
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import GAMES
from qarcade.agents.games.rules import Rules, shared
from qarcade.agents.games.tabular import Policy, Route
from qarcade.agents.referee import Grade


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Curve(_Record):
    x_label: str
    y_label: str
    x: list[float]
    y: list[float]


class Snapshot(_Record):
    """A moment in training at which the table was copied."""

    episodes: int
    steps: int
    grade: Grade


class Limit(_Record):
    """Which values the method converges to: best play's, or those of play that keeps exploring."""

    discount: float = Field(ge=0, le=1)
    epsilon: float | None = Field(None, ge=0, le=1)
    temperature: float | None = Field(None, gt=0)


class TableRecord(_Record):
    """One table of an agent. Its arrays are named `KEY/q`, `KEY/visits` and so on."""

    key: str  # "6" for six disks, "21" for the usual flower, a world's name
    parameters: dict[str, Any]  # the fields of the game's rules
    settings: dict[str, Any]  # all that it was trained with, the recipe's name among them
    seed: int
    episodes: int
    steps: int
    limit: Limit
    curve: Curve
    grade: Grade
    snapshots: list[Snapshot] = []


class Bug(_Record):
    """The puzzle that an agent broken on purpose sets."""

    symptom: str
    guesses: list[str]
    answer: int  # which guess is right
    explanation: str
    right_line: str
    wrong_line: str


class AgentRecord(_Record):
    game: str
    title: str
    description: str
    algorithm: str
    command: str  # rebuilds the tables exactly
    masks_illegal: bool = True
    bug: Bug | None = None
    tables: list[TableRecord] = Field(min_length=1, max_length=32)  # each builds a game


@dataclass(frozen=True, eq=False)
class Table:
    rules: Rules
    q: NDArray[np.floating]
    masks_illegal: bool = True

    @cached_property
    def policy(self) -> Policy:
        policy: Policy = self.q.argmax(axis=1)
        return self.rules.game.greedy(self.q) if self.masks_illegal else policy

    def values(self, state: int) -> dict[int, float]:
        """The learned value of each legal action."""
        row = zip(self.q[state].tolist(), self.rules.game.legal[state].tolist(), strict=True)
        return {action: value for action, (value, legal) in enumerate(row) if legal}

    def route(self, state: int, seed: int = 0) -> Route:
        return self.rules.game.route(self.policy, state, seed)


@dataclass(frozen=True, eq=False)
class Trained:
    """What an agent learned about one set of rules.

    `arrays` holds `q` by state and action, and may hold:
    - `snapshots`: `q` at each of the record's snapshots;
    - `visits`, `snapshot_visits`: how often training had stood in each state;
    - `stages`: the curriculum stage, from 1, at which each state became a start (0 for never);
    - `r_matrix`, `q_matrix`: state by state, with -1 in R where there is no link.
    """

    agent: str
    about: AgentRecord
    record: TableRecord
    rules: Rules
    arrays: store.Arrays

    def __post_init__(self) -> None:
        states, actions = self.rules.game.legal.shape
        count = len(self.record.snapshots)
        shapes = {
            "q": (states, actions),
            "snapshots": (count, states, actions),
            "visits": (states,),
            "snapshot_visits": (count, states),
            "stages": (states,),
            "r_matrix": (states, states),
            "q_matrix": (states, states),
        }
        for name in {"q", *self.arrays, *(["snapshots"] if count else [])}:
            array = self.arrays.get(name)
            if array is None or array.shape != shapes.get(name) or not np.isfinite(array).all():
                raise ValueError(f"{self.record.key}/{name} is missing or misshapen")

    @cached_property
    def _tables(self) -> dict[int | None, Table]:
        versions = [(None, self.arrays["q"]), *enumerate(self.arrays.get("snapshots", ()))]
        return {at: Table(self.rules, q, self.about.masks_illegal) for at, q in versions}

    def table(self, snapshot: int | None = None) -> Table:
        """The finished table, or the one saved at a moment in training."""
        if snapshot not in self._tables:
            raise InvalidInput(
                f"There is no snapshot {snapshot}: this agent has "
                f"{len(self.record.snapshots)} here, counted from 0."
            )
        return self._tables[snapshot]


def load(file: store.AgentFile) -> list[Trained]:
    arrays = file.arrays()
    with store.as_file_errors(file.path):
        about = AgentRecord.model_validate(file.record)
        rules_from: TypeAdapter[Rules] = TypeAdapter(GAMES[about.game].rules)
        return [
            Trained(
                file.name,
                about,
                record,
                shared(rules_from.validate_python(record.parameters)),
                {
                    name.removeprefix(f"{record.key}/"): array
                    for name, array in arrays.items()
                    if name.startswith(f"{record.key}/")
                },
            )
            for record in about.tables
        ]
