"""The referee for the 2×2×2: the true distance of all 3,674,160 cubes. No agent consults it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube import table_cache
from qarcade.agents.cube.puzzle.geometry import FACES, ROTATIONS, Ints
from qarcade.agents.cube.puzzle.rules import States, puzzle
from qarcade.agents.cube.puzzle.stickers import Cube, layout
from qarcade.agents.errors import InvalidInput

QUARTER_TURNS = [face + prime for face in FACES for prime in ("", "'")]


@dataclass(frozen=True)
class Priced:
    """One move of a game, in quarter turns. R2 counts as two, and a rotation as none."""

    before: int  # the distance from solved
    after: int
    cost: int  # how much the move added to the shortest finish
    best: list[str]  # every quarter turn that would have led nearer, as the cube was held


def _codes(states: States) -> tuple[Ints, Ints]:
    """Two numbers that fix a cube and that moves change separately: its order and its twists."""
    cube = puzzle(2)
    places = cube.place[np.arange(cube.pieces)[:, None], states]
    # A corner's twist is the axis along which its top or bottom colour now looks.
    axes = np.abs(ROTATIONS[:, :, 1]).argmax(axis=1)[states]
    return 7 ** np.arange(7) @ places, (axes * 3**places).sum(axis=0)


@cache
def _coordinate(which: int) -> tuple[Ints, Ints]:
    """Every code of one kind, sorted, and by move which of them each turns into."""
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


def price(cube: Cube, moves: Sequence[str]) -> list[Priced]:
    """Each of `moves`, played from a 2×2×2, against the shortest finish."""
    if cube.size != 2:
        raise InvalidInput("Only the 2×2×2 is small enough to review exactly.")
    stickers = layout(2)
    paintings = stickers.follow(cube.painting, moves)
    course = distances(stickers.states(paintings)).tolist()
    options = [
        distances(stickers.states(paintings[:, stickers.turns[turn]])) for turn in QUARTER_TURNS
    ]
    priced = []
    for move, before, after, row in zip(
        moves, course, course[1:], np.transpose(options).tolist(), strict=False
    ):
        length = 0 if move[0] in "xyz" else 2 if move.endswith("2") else 1
        best = [
            turn for turn, distance in zip(QUARTER_TURNS, row, strict=True) if distance < before
        ]
        priced.append(Priced(before, after, length + after - before, best))
    return priced
