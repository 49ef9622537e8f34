"""Random walks outwards from the solved cube: the only data that either network learns from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube.puzzle.geometry import Ints
from qarcade.agents.cube.puzzle.rules import Puzzle, States

# The first third of a walk is easy to learn, so only this share of it is shown.
EASY_SHARE = 0.2


class WalkBatch(NamedTuple):
    """A batch of walks after one more move. Several moves can be equally right."""

    move: Ints
    states: States
    undo_last: NDArray[np.bool_]  # by walk and move: it shortens the walk at its end
    undo_first: NDArray[np.bool_]  # the same for the inverse cube, whose walk runs backwards


def walk(puzzle: Puzzle, rng: np.random.Generator, count: int, length: int) -> Iterator[WalkBatch]:
    """Walks that waste no move: never R R', R R R or R L R', and R R rather than R' R'."""
    moves = len(puzzle.moves)
    direction = np.tile(np.array([1, -1], np.int8), moves // 2)
    walks = np.arange(count)
    states = np.zeros((puzzle.pieces, count), np.uint8)
    # Opposite faces commute, so count each face's turns since the walk last changed axis.
    turned = np.zeros((count, moves), np.int8)  # in each move's own direction
    axis = np.zeros(count, np.intp)
    on_first_axis = np.ones(count, np.bool_)
    undo_first = np.zeros((count, moves), np.bool_)
    for depth in range(length):
        allowed = (turned == 0) | ((turned == 1) & (direction == 1))
        move = ((1 + rng.random((count, moves), np.float32)) * allowed).argmax(axis=1)
        states = puzzle.step(states, move)
        same_axis = (move // 2 % 3 == axis) | (depth == 0)
        axis = move // 2 % 3
        on_first_axis &= same_axis
        turned *= same_axis[:, None]
        turned[walks, move] += 1
        turned[walks, move ^ 1] -= 1
        undo_first = np.where(on_first_axis[:, None], (turned > 0) | (turned == -2), undo_first)
        yield WalkBatch(move, states, (turned < 0) | (turned == 2), undo_first)


def walk_examples(
    puzzle: Puzzle, rng: np.random.Generator, examples: int, longest: int
) -> tuple[States, tuple[NDArray[np.bool_], Ints]]:
    """Cubes from all along many walks, shuffled; and each one's right moves and walk's length."""
    shares = np.where(np.arange(longest) < longest // 3, EASY_SHARE, 1)
    count = int(examples / shares.sum()) + longest
    steps = list(walk(puzzle, rng, count, longest))
    shown = rng.permutation(np.flatnonzero(np.arange(count) < count * shares[:, None]))[:examples]
    states = np.hstack([step.states for step in steps])
    right = np.vstack([np.stack([step.undo_last, step.undo_first], axis=1) for step in steps])
    return states[:, shown], (right[shown], 1 + shown // count)
