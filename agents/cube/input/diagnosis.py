"""Whether a painted cube can exist and, if not, how to mend it and what is wrong."""

from collections.abc import Iterable, Sequence

from qarcade.agents.cube.input import mends
from qarcade.agents.cube.input.mends import Mend
from qarcade.agents.cube.input.painted import Painted
from qarcade.agents.cube.puzzle.geometry import FACE_NAMES
from qarcade.agents.cube.puzzle.pieces import Arrangement
from qarcade.agents.cube.puzzle.stickers import Cube
from qarcade.agents.errors import InvalidInput
from qarcade.agents.words import listed

_MOST_NAMED = 4


class ImpossibleCube(InvalidInput):
    """Stickers that no real cube shows. `suspects` are the ones to check, counted from 0.

    The message leads with the mends, if there are any, and `fault` comes next.
    """

    def __init__(
        self, fault: str, suspects: Iterable[int] = (), mends: Sequence[Mend] = ()
    ) -> None:
        offers = [f"Or {m.action[0].lower()}{m.action[1:]}." for m in mends[1:]]
        message = " ".join([*(f"{mend.action}." for mend in mends[:1]), *offers, fault])
        stickers = sorted({int(sticker) for sticker in suspects})
        super().__init__(message, fault=fault, suspects=stickers, mends=list(mends))

    def adding(self, sentence: str) -> "ImpossibleCube":
        self.args = (f"{self} {sentence}",)
        return self


def examine(painted: Painted) -> Cube:
    """The cube with these stickers. Raises ImpossibleCube if there is none."""
    if painted.legal:
        return Cube.painted(painted.size, [painted.faces[symbol] for symbol in painted.symbols])
    offers = mends.likeliest(painted)
    suspects: list[int] = []
    if painted.arrangement:
        fault = _broken_laws(painted.arrangement)
    else:
        fault, suspects = (
            _miscounted(painted) or _shared_centres(painted) or _impossible_piece(painted)
        )
    raise ImpossibleCube(fault, [s for mend in offers for s in mend.stickers] or suspects, offers)


def _miscounted(painted: Painted) -> tuple[str, list[int]] | None:
    counts = painted.counts
    per_face = painted.per_face
    if strays := [symbol for symbol in counts if symbol not in painted.colours]:
        rarest = listed([painted.colour_name(symbol) for symbol in strays[:_MOST_NAMED]])
        fault = f"A cube has 6 colours, but this has {len(counts)}. The rarest: {rarest}."
        return fault, painted.showing(strays)
    surplus = painted.showing([symbol for symbol in counts if counts[symbol] > per_face])
    if len(counts) < 6:
        return f"A cube has 6 colours, but this has only {len(counts)}.", surplus
    if not surplus:
        return None
    wrong = [
        f"{n} {painted.colour_name(symbol)}" for symbol, n in counts.most_common() if n != per_face
    ]
    bad_places = painted.stickers_of(painted.bad_places)
    fault = f"Each colour needs {per_face} stickers, but this has {listed(wrong)}."
    return fault, [sticker for sticker in surplus if sticker in bad_places]


def _shared_centres(painted: Painted) -> tuple[str, list[int]] | None:
    if len(painted.faces) == 6:
        return None
    centres = [painted.symbols[sticker] for sticker in painted.layout.fixed]
    shared = [face for face, colour in enumerate(centres) if centres.count(colour) > 1]
    names = listed([FACE_NAMES[face] for face in shared])
    fault = f"The {names} centres repeat a colour, but each needs its own."
    return fault, painted.layout.fixed[shared].tolist()


def _impossible_piece(painted: Painted) -> tuple[str, list[int]]:
    """The message names one bad piece. The suspects are the stickers of them all."""
    pieces = painted.pieces
    bad_places = painted.bad_places
    place = min(bad_places, key=lambda place: pieces[place] is not None)
    if piece := pieces[place]:
        same = [
            painted.place_name(at)
            for at, other in enumerate(pieces)
            if other and other[0] == piece[0]
        ]
        fault = (
            f"{listed(same).capitalize()} have the same colours, {painted.colours_at(place)},"
            " but a cube has only one such piece."
        )
    else:
        shown = [painted.faces[painted.symbols[sticker]] for sticker in painted.layout.at[place]]
        if len(set(shown)) < len(shown):
            why = "no piece has a colour twice"
        elif len({face % 3 for face in shown}) < len(shown):
            why = "no piece has colours from opposite faces"
        else:
            why = "the real corner has those colours the other way round"
        fault = (
            f"{painted.place_name(place).capitalize()} can't be {painted.colours_at(place)}: {why}."
        )
    return fault, painted.stickers_of(bad_places)


def _broken_laws(arrangement: Arrangement) -> str:
    laws = {
        "a corner is twisted": arrangement.corner_twist,
        "an edge is flipped": arrangement.edge_flip,
        "two pieces are swapped": arrangement.odd_swap,
    }
    broken = listed([fault for fault, is_so in laws.items() if is_so]).capitalize()
    advice = "If the stickers match your cube, it needs mending by hand."
    return f"{broken}, which no turn can undo. {advice}"
