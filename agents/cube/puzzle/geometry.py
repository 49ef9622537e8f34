"""The cube in space: x points right, y up and z towards the player.

face      one of U R F D L B: up, right, front, down, left, back
normal    the direction in which a face, or a sticker on it, looks
piece     a corner or an edge, known by its home: a point with coordinates -1, 0 or 1
rotation  one of the 24 ways to turn a solid cube onto itself; number 0 leaves it alone
symmetry  a rotation, or a rotation and a mirror: 48 in all
"""

from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]

FACES = "URFDLB"
FACE_NAMES = ("top", "right", "front", "bottom", "left", "back")
NORMALS = np.array([(0, 1, 0), (1, 0, 0), (0, 0, 1), (0, -1, 0), (-1, 0, 0), (0, 0, -1)])
# Which way is up on each face when its stickers are read row by row.
_TOPS = NORMALS[[FACES.index(face) for face in "BUUFUU"]]

SYMMETRIES = np.array(
    [
        np.diag(signs)[list(axes)]
        for axes in permutations(range(3))
        for signs in product((1, -1), repeat=3)
    ]
)
ROTATIONS = SYMMETRIES[np.linalg.det(SYMMETRIES) > 0]


def index_in(table: Ints, items: Ints) -> Ints:
    """Where each of `items` stands in `table`, a list of vectors or matrices that holds it."""
    entry_axes = tuple(range(1 - table.ndim, 0))
    matches = (np.expand_dims(items, -table.ndim) == table).all(axis=entry_axes)
    return np.asarray(matches.argmax(axis=-1))


def clockwise(normal: Ints) -> Ints:
    """A quarter turn, clockwise as seen from outside the face with this normal."""
    return np.outer(normal, normal) + np.cross(normal, np.eye(3, dtype=np.intp))


def stickers(size: int) -> Ints:
    """Each sticker in facelet order, as the place of its piece and its normal: (count, 2, 3)."""
    steps = (-1, 0, 1) if size == 3 else (-1, 1)
    return np.array(
        [
            (normal - row * top + column * np.cross(top, normal), normal)
            for normal, top in zip(NORMALS, _TOPS, strict=True)
            for row in steps
            for column in steps
        ]
    )
