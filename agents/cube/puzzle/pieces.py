"""Which pieces a painting shows, and the three laws that every cube reached by turns obeys.

The corners' twists add up to whole turns, the flipped edges are even in number, and so are the
swaps of two pieces that would sort the cube.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations

import numpy as np

from qarcade.agents.cube.puzzle.stickers import Cube, layout

Colours = tuple[int, ...]

# The 30 ways to colour six faces, counting those that differ only by a rotation once.
SCHEMES = np.array(
    [(0, *rest) for rest in permutations(range(1, 6)) if rest[0] == min(rest[:2] + rest[3:])]
)


@dataclass(frozen=True)
class Arrangement:
    """By place: the piece that is there, and how many steps it is twisted or flipped."""

    size: int
    pieces: list[int]
    twists: list[int]

    @property
    def corner_twist(self) -> int:
        return sum(self.twists[:8]) % 3

    @property
    def edge_flip(self) -> int:
        return sum(self.twists[8:]) % 2

    @property
    def odd_swap(self) -> bool:
        """A quarter turn is three swaps of corners and three of edges. A 2×2×2 has no edges."""
        return self.size == 3 and sum(a > b for a, b in combinations(self.pieces, 2)) % 2 == 1

    @property
    def legal(self) -> bool:
        return not (self.corner_twist or self.edge_flip or self.odd_swap)


@cache
def real_pieces(size: int) -> dict[Colours, tuple[int, int]]:
    """Every real piece, twisted every way: its colours, then its number and its twist."""
    cube = layout(size)
    return {
        tuple(np.roll(cube.solved[at], twist).tolist()): (piece, twist)
        for piece, at in enumerate(cube.at)
        for twist in range(len(at))
    }


def random_cube(size: int, rng: np.random.Generator | None = None) -> Cube:
    """Uniform over all legal cubes: put the pieces together at random until the laws hold."""
    rng = np.random.default_rng(rng)
    cube = layout(size)
    sides = [len(at) for at in cube.at]
    while True:
        pieces = [*rng.permutation(8), *(8 + rng.permutation(len(sides) - 8))]
        twists = rng.integers(sides).tolist()
        if Arrangement(size, pieces, twists).legal:
            break
    painting = cube.solved.copy()
    for at, piece, twist in zip(cube.at, pieces, twists, strict=True):
        painting[at] = np.roll(cube.solved[cube.at[piece]], twist)
    return Cube.painted(size, painting)
