"""Puts faces that came in the wrong order, or the wrong way up, back together.

With the first face held still, the other five can go in 5! × 4⁵ = 122,880 ways. All are tried at
once, and scored by how many different real pieces they show.
"""

from functools import cache
from itertools import permutations

import numpy as np

from qarcade.agents.cube.puzzle.geometry import Ints
from qarcade.agents.cube.puzzle.pieces import SCHEMES, real_pieces
from qarcade.agents.cube.puzzle.stickers import layout

_ORDERS = np.array([(0, *rest) for rest in permutations(range(1, 6))])


def placings(colours: Ints, size: int, slack: int, most: int) -> Ints:
    """The best ways, a row each: `colours[row]` is a cube with at most `slack` pieces missing.

    Each is held so that as few faces as possible differ from those given.
    """
    cube = layout(size)
    per_face = size * size
    stickers = turned_faces(size)
    faces = colours[stickers]
    if size == 3:  # the centres go with their faces, and give the scheme
        orders = _ORDERS
        schemes = faces[_ORDERS, 0, 4]
    else:
        orders = _ORDERS.repeat(len(SCHEMES), axis=0)
        schemes = np.tile(SCHEMES, (len(_ORDERS), 1))
    face_of = np.argsort(schemes).astype(np.uint8)

    # By each face's turns, then by order: a bit for each real piece on show.
    seen = np.zeros(1, _bits(size)[3].dtype)
    for at in sorted(cube.at, key=lambda at: at.max()):
        code = np.zeros(1, np.uint8)
        for face, within in zip(*np.divmod(at, per_face), strict=True):
            shown = np.take_along_axis(
                face_of, faces[orders[:, face], : 4 if face else 1, within], 1
            )
            shape = [-1 if axis == face else 1 for axis in range(6)]
            code = code * 6 + np.ascontiguousarray(shown.T).reshape(*shape, len(orders))
        seen = seen | _bits(size)[len(at)].take(code)
    missing = len(cube.at) - np.bitwise_count(seen)

    near = np.flatnonzero(missing <= slack)
    *turns, order = np.unravel_index(near, missing.shape)
    chosen = orders[order], np.transpose(turns)
    # A face with symmetry looks the same at several turns. Keep the first.
    first = (faces[:, :, None] == faces[:, None]).all(axis=3).argmax(axis=2) == np.arange(4)
    kept = np.flatnonzero(first[chosen].all(axis=1))
    kept = kept[np.argsort(missing.ravel()[near[kept]], kind="stable")[:most]]
    held = stickers[chosen[0][kept], chosen[1][kept]].reshape(-1, 6 * per_face)[
        :, orientations(size)
    ]
    ways: Ints = held[np.arange(len(held)), faces_changed(colours, held).argmin(axis=1)]
    return ways[np.sort(np.unique(colours[ways], axis=0, return_index=True)[1])]


def faces_changed(colours: Ints, ways: Ints) -> Ints:
    """How many faces each way changes."""
    changed = (colours[ways] != colours).reshape(*ways.shape[:-1], 6, len(colours) // 6)
    counts: Ints = changed.any(axis=-1).sum(axis=-1)
    return counts


@cache
def turned_faces(size: int) -> Ints:
    """By face and clockwise quarter turns: its stickers, row by row."""
    faces = np.arange(6 * size * size).reshape(6, size, size)
    return np.stack([np.rot90(faces, -turns, (1, 2)).reshape(6, -1) for turns in range(4)], axis=1)


@cache
def orientations(size: int) -> Ints:
    """The 24 ways to hold a cube, as shuffles of its stickers."""
    cube = layout(size)
    tops = ("y", "x", "x2", "x'", "z", "z'")
    stickers = np.arange(len(cube.solved))
    shuffles = np.vstack([cube.follow(stickers, [top, "y", "y", "y"])[1:] for top in tops])
    return np.roll(shuffles, -3, axis=0)  # as it was, first


@cache
def _bits(size: int) -> dict[int, Ints]:
    """By a piece's number of sides, and its colours as digits in base 6: its bit, or 0."""
    tables = {
        sides: np.zeros((6,) * sides, np.uint8 if size == 2 else np.uint32) for sides in (2, 3)
    }
    for colours, (piece, _) in real_pieces(size).items():
        tables[len(colours)][colours] = 1 << piece
    return {sides: table.ravel() for sides, table in tables.items()}
