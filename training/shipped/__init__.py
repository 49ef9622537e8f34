"""How the agents that ship with the site are made. Every figure in their words is measured.

Each agent that `GAMES` lists has a function of its name, in a file of its game's name.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name

from qarcade.agents.tables import Bug
from qarcade.training.runs import records
from qarcade.training.runs.records import Agent, Recorded
from qarcade.training.runs.table_run import TableLesson, TableRun


@dataclass(frozen=True)
class Build:
    """One shipped agent in the making."""

    game: str
    name: str
    seed: int
    report: Callable[[TableRun], None] = lambda _: None

    def make(self) -> Agent:
        agent: Agent = resolve_name(f"{__name__}.{self.game}:{self.name.replace('-', '_')}")(self)
        return agent

    def train(self, lesson: TableLesson, snapshots: bool = True) -> Recorded:
        return records.train(lesson, self.report, snapshots)

    def agent(
        self, title: str, description: str, tables: Sequence[Recorded], bug: Bug | None = None
    ) -> Agent:
        command = ["qarcade", "train", self.game, "--only", self.name, "--seed", str(self.seed)]
        return records.agent(self.name, title, description, command, tables, bug)
