"""The cube as people see it: stickers, which every kind of turn shuffles.

A painting lists each sticker's colour in facelet order. A colour is the number of the face that it
fills on the solved cube, so opposite colours differ by 3.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np

from qarcade.agents.cube.puzzle import geometry, notation
from qarcade.agents.cube.puzzle.geometry import FACES, NORMALS, ROTATIONS, Ints, clockwise, index_in
from qarcade.agents.cube.puzzle.rules import ANCHOR, Puzzle, States, puzzle
from qarcade.agents.errors import InvalidInput

COLOURS = "WRGYOB"  # the usual colour of each face
COLOUR_NAMES = {"W": "white", "Y": "yellow", "R": "red", "O": "orange", "G": "green", "B": "blue"}
# Each kind of layer: the face that it turns with, and the heights along that face's normal.
_LAYERS = (
    {face: (face, [1]) for face in FACES}
    | {face + "w": (face, [0, 1]) for face in FACES}
    | {name: (face, [0]) for name, face in zip("MES", "LDF", strict=True)}
    | {name: (face, [-1, 0, 1]) for name, face in zip("xyz", "RUF", strict=True)}
)


class Layout:
    """Where one size of cube has its stickers. Places are the puzzle's, then the fixed corner."""

    def __init__(self, size: int) -> None:
        self.puzzle = puzzle(size)
        self.stickers = geometry.stickers(size)
        self.solved = np.arange(6).repeat(size * size)
        self.places = self.puzzle.homes if size == 3 else np.vstack([self.puzzle.homes, ANCHOR])
        self.at = [self._stickers_at(place) for place in self.places]
        # The stickers that never move, and so say which colour belongs on which face.
        self.fixed = np.arange(4, 54, 9) if size == 3 else self.at[-1]
        self.turns = {
            layer + suffix: self._shuffle(face, heights, times)
            for layer, (face, heights) in _LAYERS.items()
            if size == 3 or len(heights) == 3 or 0 not in heights
            for times, suffix in enumerate(("", "2", "'"), start=1)
        }
        # By place, and the colours on its stickers: the rotation that carries that piece home.
        self.homeward = [np.zeros((6,) * len(at), np.uint8) for at in self.at]
        for table, at in zip(self.homeward, self.at, strict=True):
            colours = index_in(NORMALS, self.stickers[at, 1] @ ROTATIONS.mT)
            table[tuple(colours.T)] = np.arange(24)

    def _stickers_at(self, place: Ints) -> Ints:
        """A piece's stickers: top or bottom first, else front or back; a corner's go clockwise."""
        at = np.flatnonzero((self.stickers[:, 0] == place).all(axis=1))
        at = at[np.argsort(np.abs(self.stickers[at, 1]) @ (2, 0, 1))]
        if len(at) == 3 and np.linalg.det(self.stickers[at, 1]) > 0:
            at = at[[0, 2, 1]]
        return at

    def _shuffle(self, face: str, heights: list[int], times: int) -> Ints:
        """Where each sticker comes from."""
        normal = NORMALS[FACES.index(face)]
        moving = np.isin(self.stickers[:, 0] @ normal, heights)
        before = self.stickers @ np.linalg.matrix_power(clockwise(normal), times)
        return np.where(moving, index_in(self.stickers, before), np.arange(len(moving)))

    def follow(self, painting: Ints, moves: Iterable[str]) -> Ints:
        """The painting before each move and after the last, a row each."""
        shuffles = []
        for number, move in enumerate(moves, start=1):
            if move not in self.turns:
                shown = notation.printable(move[:12])
                raise InvalidInput(
                    f"Move {number}, “{shown}”, isn't a move on the {self.puzzle.name}."
                )
            shuffles.append(self.turns[move])
        return np.array(list(accumulate(shuffles, np.ndarray.take, initial=painting)))

    def states(self, paintings: Ints) -> States:
        """The states of legal paintings, a row each, however each cube is held."""
        rows = np.arange(len(paintings))[:, None]
        # The fixed stickers say on which face each colour belongs, and so also its opposite.
        faces = np.empty((len(paintings), 6), np.intp)
        for opposite in (0, 3):
            faces[rows, (paintings[:, self.fixed] + opposite) % 6] = (
                self.solved[self.fixed] + opposite
            ) % 6
        colours = faces[rows, paintings].T
        homeward = [
            table[tuple(colours[at])] for table, at in zip(self.homeward, self.at, strict=True)
        ]
        return self.puzzle.inverse(np.array(homeward[: self.puzzle.pieces]))


layout = cache(Layout)


@dataclass(frozen=True)
class Cube:
    """A legal cube, as it is held. Made by `scrambled`, `random_cube` or `reading.of_text`."""

    size: int
    facelets: str  # each sticker as the letter of its colour's face

    @classmethod
    def painted(cls, size: int, painting: Iterable[int]) -> "Cube":
        return cls(size, "".join(FACES[colour] for colour in painting))

    @property
    def puzzle(self) -> Puzzle:
        return puzzle(self.size)

    @property
    def painting(self) -> Ints:
        return np.array([FACES.index(letter) for letter in self.facelets])

    @property
    def state(self) -> States:
        return self.states_along([])[:, 0]

    @property
    def solved(self) -> bool:
        """Every face has one colour."""
        faces = self.painting.reshape(6, -1)
        return bool((faces == faces[:, :1]).all())

    def after(self, moves: Iterable[str]) -> "Cube":
        """The cube after moves in the spelling of `notation.parse`."""
        return Cube.painted(self.size, layout(self.size).follow(self.painting, moves)[-1])

    def states_along(self, moves: Iterable[str]) -> States:
        """The state before each move and after the last."""
        return layout(self.size).states(layout(self.size).follow(self.painting, moves))


def scrambled(scramble: str, size: int = 3) -> Cube:
    """The cube that a scramble leaves, rotations included."""
    return Cube.painted(size, layout(size).solved).after(notation.parse(scramble, size))


def colours_named(symbols: Iterable[str]) -> dict[str, str]:
    """The colour of each of the six commonest symbols, if they are initials or coloured shapes."""
    named = {}
    common = [symbol for symbol, _ in Counter(symbols).most_common(6)]
    for symbol in common:
        words = unicodedata.name(symbol[0], "").lower().split()
        for colour, name in COLOUR_NAMES.items():
            if symbol.upper() == colour or name in words:
                named[symbol] = colour
    # Some cubes have black for white, or purple for orange: that takes the colour left over.
    spare = set(COLOURS) - set(named.values())
    if len(spare) > 1 or len(named) + len(spare) != 6:
        return {}
    return {symbol: named.get(symbol) or min(spare) for symbol in common}
