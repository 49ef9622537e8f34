"""The referee for the 2×2×2: the true distance of all 3,674,160 cubes. No agent consults it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube import table_cache
from qarcade.agents.cube.puzzle.geometry import ROTATIONS, Ints
from qarcade.agents.cube.puzzle.rules import States, puzzle


def _codes(states: States) -> tuple[Ints, Ints]:
    """Two numbers for each cube: where its corners are, and how they are twisted.

    A move changes each whatever the other is, so each has a small move table of its own.
    """
    cube = puzzle(2)
    places = cube.place[np.arange(cube.pieces)[:, None], states]
    # A corner's twist is the axis along which its top or bottom colour now looks.
    axes = np.abs(ROTATIONS[:, :, 1]).argmax(axis=1)[states]
    return 7 ** np.arange(7) @ places, (axes * 3**places).sum(axis=0)


@cache
def _coordinate(which: int) -> tuple[Ints, Ints]:
    """The sorted codes of places (0) or of twists (1), and their move table."""
    cube = puzzle(2)
    examples = cube.solved[:, None]
    while True:
        children = cube.children(examples).reshape(cube.pieces, -1)
        codes, first = np.unique(_codes(np.hstack([examples, children]))[which], return_index=True)
        if len(codes) == examples.shape[1]:
            return codes, codes.searchsorted(_codes(children)[which]).reshape(len(codes), -1).T
        examples = np.hstack([examples, children])[:, first]


def _build() -> NDArray[np.uint8]:
    """Breadth-first search, a whole layer at a time."""
    (orders, order_moves), (twists, twist_moves) = _coordinate(0), _coordinate(1)
    reached = np.zeros((len(orders), len(twists)), np.bool_)
    reached[_locate(puzzle(2).solved[:, None])] = True
    table = np.zeros(reached.shape, np.uint8)
    while not reached.all():
        table += ~reached
        before = reached.copy()
        for order, twist in zip(order_moves, twist_moves, strict=True):
            reached |= before[order].take(twist, axis=1)
    return table


def _locate(states: States) -> tuple[Ints, ...]:
    return tuple(
        _coordinate(which)[0].searchsorted(code) for which, code in enumerate(_codes(states))
    )


@cache
def table() -> NDArray[np.uint8]:
    """Distances in quarter turns, by order and twists."""
    return table_cache.table("exact-2", _build)


def distances(states: States) -> Ints:
    return table()[_locate(states)].astype(np.intp)
