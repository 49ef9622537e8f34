"""What a network sees of a cube: a row of zeros and ones.

First comes a one-hot block of 24 for each piece, which is all that DeepCube's network gets. Then,
for each pair of neighbours on the solved cube, whether those two pieces are still together; and
for each pair of neighbouring places, whether the two pieces now in them belong together.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube.puzzle.geometry import Ints
from qarcade.agents.cube.puzzle.rules import Puzzle, States


@cache
def neighbours(puzzle: Puzzle) -> Ints:
    """The pairs of pieces that touch along a side or an edge: (2, pairs)."""
    gaps = ((puzzle.homes[:, None] - puzzle.homes) ** 2).sum(axis=-1)
    return np.array(np.nonzero(np.triu(gaps <= (2 if puzzle.size == 3 else 8), k=1)))


def width(puzzle: Puzzle, pairs: bool) -> int:
    return 24 * puzzle.pieces + (neighbours(puzzle).size if pairs else 0)


def encode(puzzle: Puzzle, states: States, pairs: bool) -> NDArray[np.uint8]:
    """A row for each cube."""
    count = states.shape[1]
    columns = width(puzzle, pairs)
    rows = np.zeros((count, columns), np.uint8)
    blocks = 24 * np.arange(puzzle.pieces)[:, None]
    rows.ravel()[states + blocks + columns * np.arange(count)] = 1
    if pairs:
        first, second = neighbours(puzzle)
        together = [side[first] == side[second] for side in (states, puzzle.inverse(states))]
        rows[:, 24 * puzzle.pieces :] = np.concatenate(together).view(np.uint8).T
    return rows
