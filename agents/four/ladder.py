"""The opponents, weakest first: one agent at seven ages. Only the last two search."""

from dataclasses import dataclass
from pathlib import Path

from qarcade.agents import store
from qarcade.agents.four import files
from qarcade.agents.four.board import COLUMNS
from qarcade.agents.four.player import FourPlayer


@dataclass(frozen=True)
class Opponent:
    games: int  # of practice
    positions: int = 0
    margin: float = 0.15  # with less, a rematch is too often the same game

    def player(self, folder: Path = store.SHIPPED) -> FourPlayer:
        weights = files.load(store.read(files.path_of(folder, self.games)))
        return FourPlayer(weights, self.positions, self.margin)


LADDER = (
    Opponent(10),
    Opponent(1_000),
    Opponent(5_000),
    Opponent(20_000),
    Opponent(100_000),
    Opponent(200_000, positions=COLUMNS),
    Opponent(8_000_000, positions=100_000, margin=0.03),
)
