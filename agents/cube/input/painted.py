"""Stickers that may or may not make a real cube: which pieces they show, and words for them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from qarcade.agents.cube.puzzle.geometry import FACE_NAMES, Ints
from qarcade.agents.cube.puzzle.notation import printable
from qarcade.agents.cube.puzzle.pieces import SCHEMES, Arrangement, real_pieces
from qarcade.agents.cube.puzzle.stickers import COLOUR_NAMES, colours_named, layout
from qarcade.agents.words import listed

Pieces = list[tuple[int, int] | None]


class Painted:
    def __init__(self, symbols: Sequence[str], size: int) -> None:
        self.symbols = list(symbols)
        self.size = size
        self.layout = layout(size)
        self.counts = Counter(symbols)
        self.per_face = size * size
        self.colours = [symbol for symbol, _ in self.counts.most_common(6)]

    @cached_property
    def labels(self) -> Ints:
        """Each sticker's colour as a number, or -1 for a seventh colour."""
        return np.array([self.colours.index(s) if s in self.colours else -1 for s in self.symbols])

    @cached_property
    def faces(self) -> dict[str, int]:
        """The face on which each colour belongs. Centres that share a colour leave some out."""
        if self.size == 3:
            return {self.symbols[sticker]: face for face, sticker in enumerate(self.layout.fixed)}
        schemes = (dict(zip(self.colours, np.argsort(s).tolist(), strict=False)) for s in SCHEMES)
        return min(schemes, key=lambda faces: self._identify(faces).count(None))

    @cached_property
    def pieces(self) -> Pieces:
        """By place: the piece and its twist, or None if no piece has those colours."""
        return self._identify(self.faces)

    def _identify(self, faces: dict[str, int]) -> Pieces:
        shown = [faces.get(symbol, -1) for symbol in self.symbols]
        real = real_pieces(self.size)
        return [real.get(tuple(shown[s] for s in at.tolist())) for at in self.layout.at]

    @cached_property
    def bad_places(self) -> list[int]:
        """The places whose piece doesn't exist, or appears twice."""
        seen = Counter(piece[0] for piece in self.pieces if piece)
        return [place for place, piece in enumerate(self.pieces) if not piece or seen[piece[0]] > 1]

    @cached_property
    def arrangement(self) -> Arrangement | None:
        """If every piece is there, once."""
        if self.bad_places:
            return None
        pieces, twists = (list(column) for column in zip(*filter(None, self.pieces), strict=True))
        return Arrangement(self.size, pieces, twists)

    @property
    def legal(self) -> bool:
        return self.arrangement is not None and self.arrangement.legal

    def showing(self, symbols: Sequence[str]) -> list[int]:
        return [sticker for sticker, symbol in enumerate(self.symbols) if symbol in symbols]

    def stickers_of(self, places: Iterable[int]) -> list[int]:
        return [int(sticker) for place in places for sticker in self.layout.at[place]]

    def colour_name(self, symbol: str) -> str:
        colour = colours_named(self.symbols).get(symbol)
        return COLOUR_NAMES[colour] if colour else f"“{printable(symbol)}”"

    def colours_at(self, place: int) -> str:
        return listed([self.colour_name(self.symbols[s]) for s in self.layout.at[place]])

    def place_name(self, place: int) -> str:
        faces = sorted(self.layout.solved[self.layout.at[place]], key=lambda face: -face % 3)
        kind = "corner" if len(faces) == 3 else "edge"
        return f"the {'-'.join(FACE_NAMES[face] for face in faces)} {kind}"
