"""An opponent: the network at one age, and how much it searches."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import brief
from qarcade.agents.four import board, network
from qarcade.agents.four.board import COLUMNS
from qarcade.agents.four.network import Activations, Weights
from qarcade.agents.four.search import search


@dataclass(frozen=True)
class FourPlayer:
    weights: Weights
    positions: int = 0  # judged in each search. With none, it can miss even a win in one.
    margin: float = 0.03  # it may play any move whose value is this close to the best

    def values(self, own: int, other: int) -> NDArray[np.float64]:
        """What the network alone thinks of each column, for the side to move. NaN if it is full."""
        values = np.full(COLUMNS, np.nan)
        _judge_columns(self.weights, network.activations_for(self.weights), own, other, values)
        return values

    def choose(self, own: int, other: int, rng: np.random.Generator | None = None) -> int:
        """The column to play, in an unfinished game. Without `rng`, it is always the best."""
        bonus = rng.uniform(0, self.margin, COLUMNS) if rng else np.zeros(COLUMNS)
        if self.positions:
            return search(self.weights, own, other, self.positions, bonus).column
        return int(np.nanargmax(self.values(own, other) + bonus))


@brief
def _judge_columns(
    weights: Weights, work: Activations, own: int, other: int, values: NDArray[np.float64]
) -> None:
    network.set_position(weights, work, own, other)
    for column in range(COLUMNS):
        move = board.move_in(own, other, column)
        if move:
            network.set_child(weights, work, own, other, move)
            values[column] = -network.value(weights, work, board.ply(own, other) + 1)
