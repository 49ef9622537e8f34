"""Matches between players, and a quick grade for a file. benchmarks/four.py measures in full."""

from collections.abc import Callable

import numpy as np

from qarcade.agents.four import board, files
from qarcade.agents.four.player import FourPlayer
from qarcade.agents.store import AgentFile

Chooser = Callable[[int, int, np.random.Generator], int]
GAMES = 100


def at_random(own: int, other: int, rng: np.random.Generator) -> int:
    return int(rng.choice([c for c in range(board.COLUMNS) if board.move_in(own, other, c)]))


def match(player: Chooser, rival: Chooser, games: int) -> tuple[int, int, int]:
    """The player's wins, draws and losses. The two take turns to start."""
    rng = np.random.default_rng(0)
    results = []
    for turn in range(games):
        own = other = 0
        while not board.is_over(own, other):
            column = (rival if turn % 2 else player)(own, other, rng)
            own, other = other, own | board.move_in(own, other, column)
            turn += 1
        results.append(0 if not board.has_four(other) else 1 if turn % 2 else -1)
    return results.count(1), results.count(0), results.count(-1)


def report(file: AgentFile) -> tuple[str, bool]:
    """A line for `qarcade evaluate`. No age falls short: the young ones are meant to be weak."""
    wins, _, _ = match(FourPlayer(files.load(file)).choose, at_random, GAMES)
    return f"won {wins} of {GAMES} games against random moves, with no search", False
