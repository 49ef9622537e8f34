"""Tic-tac-toe: a whole new game, as docs/architecture.md describes. Run this file to train it.

State: a board that play can reach, as the player to move sees it: 1 is theirs, -1 the other's.
Action: a cell, row by row. Reward: +1 for making three in a line, and 0 for a draw.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qarcade.agents import referee
from qarcade.agents.games import GAMES, Listing
from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Game
from qarcade.training import lessons
from qarcade.training.settings import settings_for

Board = tuple[int, ...]

ROWS = ["Top", "Middle", "Bottom"]
COLUMNS = ["left", "centre", "right"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def is_lost(board: Board) -> bool:
    return any(board[a] == board[b] == board[c] == -1 for a, b, c in LINES)


def after(board: Board, cell: int) -> Board:
    """The board as the other player sees it, once the cell is taken."""
    return tuple(-1 if at == cell else -mark for at, mark in enumerate(board))


@dataclass(frozen=True)
class TicTacToe(Rules):
    @cached_property
    def boards(self) -> dict[Board, int]:
        """Each board's state."""
        found: list[Board] = [(0,) * 9]
        states = {found[0]: 0}
        for board in found:
            for cell in self.free_cells(board):
                if (new := after(board, cell)) not in states:
                    states[new] = len(found)
                    found.append(new)
        return states

    @cached_property
    def by_state(self) -> list[Board]:
        return list(self.boards)

    @staticmethod
    def free_cells(board: Board) -> list[int]:
        return [] if is_lost(board) else [cell for cell in range(9) if not board[cell]]

    @cached_property
    def game(self) -> Game:
        next_state = np.arange(len(self.boards))[:, None].repeat(9, axis=1)
        legal = np.zeros(next_state.shape, bool)
        for board, state in self.boards.items():
            for cell in self.free_cells(board):
                next_state[state, cell], legal[state, cell] = self.boards[after(board, cell)], True
        wins = legal & np.array([is_lost(board) for board in self.boards])[next_state]
        return Game.without_chance(next_state, wins, legal, ~legal.any(axis=1), 0, "win")

    # The rest is optional: it puts the game's page into words.

    def describe_aim(self) -> str:
        return "Get three in a line. X goes first."

    def describe_state(self, state: int) -> str:
        board = self.by_state[state]
        symbols = "·XO" if sum(board) == 0 else "·OX"  # with as many of each, X is to move
        return "\n".join(" ".join(symbols[mark] for mark in board[at : at + 3]) for at in (0, 3, 6))

    def describe_move(self, action: int) -> str:
        return f"{ROWS[action // 3]} {COLUMNS[action % 3]}"


# In the package, this line would stand in `GAMES` itself.
GAMES["tic-tac-toe"] = Listing("Tic-tac-toe", TicTacToe)

if __name__ == "__main__":
    settings = settings_for("tic-tac-toe")()
    run = lessons.start(settings).finish()
    print(referee.grade(settings.rules.game, run.table.q))
