"""The lines of the lab's streams."""

from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from qarcade.agents.referee import Grade
from qarcade.agents.referee.diagnosis import Finding
from qarcade.app.api import Model
from qarcade.training.algorithms.working import Working
from qarcade.training.runs.pooled import Mean
from qarcade.training.runs.progress import Point

Rows = list[list[float]]

# A table's run and a continuous game's send the same lines, with their own kinds of these.
SomePoint = TypeVar("SomePoint")
SomeFrame = TypeVar("SomeFrame")
SomeStanding = TypeVar("SomeStanding")


class Started(Model):
    method: str
    rules: dict[str, Any]
    settings: dict[str, Any] = Field(description="Every setting in use, but the map.")
    episodes: int | None = Field(description="How many it will play, unless it sizes itself.")
    budget: int = Field(description="The steps that each seed may take.")
    title: str | None = Field(description="The map's first line, if it was skipped as a title.")


class SeedStanding(Model):
    """How far one seed has got."""

    seed: int
    episodes: int
    steps: int
    exhausted: bool = Field(description="Whether the budget, or the time limit, ended it.")
    trouble: str | None = Field(description="What to tell the visitor, if it diverged.")


class Standing(SeedStanding):
    """How far one seed has got, and the referee's grade for it."""

    grade: Grade = Field(description="Where steps are free, its moves are judged under its own γ.")
    mastered: bool = Field(
        description="Whether it plays as well as can be: alone from the start, or else everywhere."
    )
    true_value: float = Field(description="What the start is worth, under the run's own γ.")
    optimal_discounted: float = Field(description="The grade's `optimal`, under that γ.")
    error: float | None = Field(None, description="A prediction's, as a root mean square.")


class Frame(Standing):
    """A table at one moment of training. Lists run by state, and their rows by action."""

    q: Rows = Field(description="The learned values, to six figures.")
    truth: Rows | None = Field(None, description="What they ought to be, if the table is small.")
    policy: list[int]
    mistakes: list[int] = Field(description="The states in which its move is not a best one.")
    unexplored: list[int] = Field(description="The states of which it has learned nothing.")
    command: str = Field(description="Trains this very table.")


class SeedProgress(Model, Generic[SomePoint, SomeFrame, SomeStanding]):
    seed: int
    points: list[SomePoint] = Field(description="The curve's new points.")
    table: SomeFrame | None = Field(description="Only the first seed sends frames.")
    result: SomeStanding | None = Field(description="In each seed's last line.")


class Progress(SeedProgress[Point, Frame, Standing]):
    """One seed's news."""


class Pooled(Model):
    """Of over 100 seeds, only the first is sent by itself."""

    seeds: int = Field(description="How many have finished.")
    mean: list[Mean] = Field(description="Their whole mean curve.")


class Download(Model):
    name: str
    base64: str = Field(description="The .npz, which holds the exact table.")


class LastLine(Model, Generic[SomeStanding]):
    done: Literal[True] = True
    exhausted: bool = Field(description="Whether the budget, or the time limit, ended any seed.")
    timed_out: bool = Field(description="Whether the time limit ended the run, with seeds to go.")
    results: list[SomeStanding]
    file: Download


class Finished(LastLine[Standing]):
    """The route and the file are the first seed's."""

    route: list[Any] = Field(
        description="Greedy play from the start; with two players, both sides'."
    )
    states: list[int] = Field(description="Those on the route. With chance it is one sample.")
    solved: bool = Field(description="It is sure to finish, or never loses a game that it needn't.")


class WorkedUpdate(Model):
    """new = old + alpha × (target - old)"""

    episode: int
    kind: Literal["step", "trace", "replay", "sweep", "evaluate", "improve"]
    state: int
    action: int
    reward: float | None = Field(description="Null unless it learns from a step of this move.")
    next_state: int | None
    alpha: float
    target: float
    old: float
    new: float
    shown: float = Field(description="The new value in `q`, which is the mean of Double Q's two.")
    adopted: int | None = Field(description="The state's new action in `policy`, if it changes.")
    note: str
    working: list[Working]


class Traced(Model):
    done: Literal[True] = True
    q: Rows = Field(description="The table before the first update, to six figures.")
    policy: list[int] | None = Field(description="Policy iteration's own, at the same moment.")
    updates: list[WorkedUpdate] = Field(description="Empty, if the budget ran out first.")
    skipped: int = Field(description="The updates of their first episode that came before.")
    cut: bool = Field(description="Whether they stop part of the way through one long episode.")
    last: bool = Field(description="Whether the run ends with their last episode.")


class MarkedTable(Model):
    q: Rows = Field(description="To six figures. A policy has 1 for its action, and 0 otherwise.")
    policy: list[int]
    mistakes: list[int]
    grade: Grade
    mastered: bool


class Opened(Model):
    rules: dict[str, Any]
    table: MarkedTable
    notices: list[str] = Field(description="How the file was read, where that took a decision.")
    findings: list[Finding] = Field(description="Why its values are wrong, likeliest first.")
