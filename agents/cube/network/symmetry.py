"""A cube that is turned round, or inverted, is just as far from solved.

Each symmetry only shuffles a network's inputs and outputs. Give every hidden unit a twin for each
symmetry, with its weights shuffled to match, and the network obeys them all by construction
(Cohen and Welling, 2016). One example then teaches what 24 would.

Sharing also saves work. Eight of the 3×3×3's symmetries are flips: each undoes itself, and two of
them combine as the XOR of their numbers. Set a layer's units out in eight rows, a row for each
flip, and the weights from row a to row b depend only on a XOR b. That is a convolution, and the
Walsh-Hadamard transform turns it into eight small products: an eighth of the multiplications.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube.network.features import neighbours, width
from qarcade.agents.cube.puzzle.geometry import ROTATIONS, SYMMETRIES, Ints, index_in
from qarcade.agents.cube.puzzle.rules import ANCHOR, UNDO, Puzzle

FLIPS = 8


def all_symmetries(puzzle: Puzzle) -> Ints:
    """The turns and mirrors that keep the puzzle's fixed parts in place."""
    if puzzle.size == 3:
        return SYMMETRIES
    return np.asarray(SYMMETRIES[(SYMMETRIES @ ANCHOR == ANCHOR).all(axis=1)])


def rotations(puzzle: Puzzle) -> Ints:
    """Those that the network uses, the half and third turns. All would leave too few weights."""
    turns = all_symmetries(puzzle)
    return np.asarray(turns[(np.linalg.det(turns) > 0) & (np.linalg.det(np.abs(turns)) > 0)])


def turned(puzzle: Puzzle, turn: Ints) -> Ints:
    """Where turning or mirroring the whole cube sends each one-hot input."""
    piece = index_in(puzzle.homes, puzzle.homes @ turn.T)
    rotation = index_in(ROTATIONS, turn @ ROTATIONS @ turn.T)
    return np.ravel(24 * piece[:, None] + rotation)


def inverted(puzzle: Puzzle) -> Ints:
    """The same for inverting the cube, which swaps pieces with places."""
    inputs = np.arange(24 * puzzle.pieces)
    swapped = np.ravel(24 * puzzle.place + UNDO)
    # Nothing can take the place of a 2×2×2's fixed corner. The inputs that would say so stay put.
    return np.where(swapped[swapped] == inputs, swapped, inputs)


@cache
def _shuffles(puzzle: Puzzle) -> tuple[Ints, Ints]:
    """Where each symmetry sends each input, and each output: two arrays, a row a symmetry."""
    pairs = neighbours(puzzle).T
    one_hot = 24 * puzzle.pieces
    moves = len(puzzle.moves)
    by_piece, by_place = one_hot + np.arange(2 * len(pairs)).reshape(2, -1)
    forwards, backwards = np.arange(2 * moves).reshape(2, -1)
    value = [2 * moves]

    inputs, outputs = [], []
    for turn in rotations(puzzle):
        blocks = turned(puzzle, turn)
        pair = index_in(pairs, np.sort(blocks[24 * pairs] // 24))
        move = index_in(puzzle.normals, puzzle.normals @ turn.T) + forwards % 2
        inputs.append(np.r_[blocks, by_piece[pair], by_place[pair]])
        outputs.append(np.r_[forwards[move], backwards[move], value])

    # Inverting a cube also swaps one end of its solution with the other.
    invert_inputs = np.r_[inverted(puzzle), by_place, by_piece]
    invert_outputs = np.r_[backwards, forwards, value]
    return (
        np.array(inputs + [row[invert_inputs] for row in inputs]),
        np.array(outputs + [row[invert_outputs] for row in outputs]),
    )


@cache
def _products(puzzle: Puzzle) -> Ints:
    """The group's multiplication table: the symmetry that each two make together."""
    inputs, _ = _shuffles(puzzle)
    return index_in(inputs, inputs[:, inputs])


def shuffles(puzzle: Puzzle, pairs: bool, hidden: Sequence[int]) -> list[Ints]:
    """For the inputs, each hidden layer and the outputs: where each symmetry sends each unit."""
    inputs, outputs = _shuffles(puzzle)
    products = _products(puzzle)
    free = [units // len(products) for units in hidden]
    twins = [(products[:, :, None] * n + np.arange(n)).reshape(len(products), -1) for n in free]
    return [inputs[:, : width(puzzle, pairs)], *twins, outputs]


def flips(puzzle: Puzzle) -> list[int]:
    """The flips, in the order that makes them combine by XOR. A 2×2×2 has too few to use."""
    products = _products(puzzle)
    found = [0]
    for symmetry in np.flatnonzero(products.diagonal() == 0):
        if symmetry not in found:
            found += products[symmetry, found].tolist()
    return found if len(found) == FLIPS else [0]


def rows(flipped: Ints) -> Ints:
    """A layer's units in a row for each flip. A unit that a flip doesn't move is in several."""
    return flipped[:, np.unique(flipped.min(axis=0))]


def places(units: Ints) -> tuple[Ints, Ints]:
    """The row and the column in which `rows` has each unit."""
    return np.divmod(np.unique(units, return_index=True)[1], units.shape[1])


def repeats(units: Ints) -> NDArray[np.float32]:
    """How often each column of `rows` holds each of its units."""
    return np.asarray((units == units[0]).sum(axis=0), np.float32)


def hadamard(size: int) -> NDArray[np.float32]:
    """The Walsh-Hadamard transform, as a matrix. Doing it twice multiplies by its size."""
    shared_bits = np.bitwise_count(np.arange(size)[:, None] & np.arange(size))
    return np.asarray((-1.0) ** shared_bits, np.float32)
