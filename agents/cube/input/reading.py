"""From someone's text to a cube, with an account of how the text was read.

Text that could mean two cubes is never read silently. Each `Interpretation` is offered with a
text of its own, which has no other meaning.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import parse_qsl

from pydantic import Field

from qarcade.agents.cube.input import diagnosis, facelets, scrambles
from qarcade.agents.cube.input.diagnosis import ImpossibleCube
from qarcade.agents.cube.puzzle import notation
from qarcade.agents.cube.puzzle.geometry import FACES
from qarcade.agents.cube.puzzle.notation import BadScramble, printable
from qarcade.agents.cube.puzzle.rules import SIZES
from qarcade.agents.cube.puzzle.stickers import COLOURS, Cube, colours_named, scrambled
from qarcade.agents.errors import InvalidInput
from qarcade.agents.words import count

# A timer's list of a thousand solves.
MAX_CHARACTERS = 100_000
MAX_LINES = 2_000

_USUAL_COLOURS = str.maketrans(FACES, COLOURS)
_LINK_SPELLING = str.maketrans("_-", " '")
_QUOTED = 40
_MOST_SKIPPED = 3


@dataclass(frozen=True)
class Interpretation:
    label: str
    text: Annotated[str, Field(description="Says this alone, and can be sent in its turn.")]


@dataclass(frozen=True)
class Reading:
    cube: Cube
    colours: str  # its facelets as W, Y, R, O, G and B
    notices: list[str]
    others: list[Interpretation] = field(default_factory=list)  # what else the text could mean


def of_text(text: str, size: int | None = None) -> Reading:
    """Stickers of any size, or a scramble for this size. U R F D L B alone can spell either."""
    try:
        return of_stickers(text)
    except ImpossibleCube as fault:
        if facelets.looks_like_stickers(text):
            if facelets.could_be_moves(text):
                raise fault.adding("If these are moves, put them in brackets.") from None
            raise
    return of_scramble(text, size)


def of_stickers(text: str, size: int | None = None) -> Reading:
    found, notices = facelets.find(text)
    if size not in (None, found.size):
        raise ImpossibleCube(
            f"These {len(found.symbols)} stickers make a cube of size {found.size}, not {size}."
        )
    try:
        cube = diagnosis.examine(found)
    except ImpossibleCube as fault:
        raise fault.adding(notices[0]) from None
    if named := colours_named(found.symbols):
        return Reading(cube, "".join(map(named.__getitem__, found.symbols)), notices)
    # A 2×2×2 has no centres to say which face is which, but its letters may.
    lettered = cube.size == 2 and set(found.symbols) == set(FACES)
    colours = ("".join(found.symbols) if lettered else cube.facelets).translate(_USUAL_COLOURS)
    usual = "The symbols name no colours, so the usual ones stand for them."
    return Reading(cube, colours, [*notices, usual])


def of_scramble(text: str, chosen: int | None = None, usual: int = 3) -> Reading:
    """The cube has the size that was chosen, or else that the text states, or else the usual."""
    if len(text) > MAX_CHARACTERS or len(text.splitlines()) > MAX_LINES:
        raise BadScramble(
            f"The text can have at most {MAX_CHARACTERS:,} characters, on {MAX_LINES:,} lines."
        )
    source, notices = _from_link(text) or (text, [])
    others = []
    plain = notation.plain(source)
    found, skipped = scrambles.find(plain, chosen or usual)
    if len(found) > 1:
        sizes = scrambles.stated_sizes(plain, found)
        texts = map(_labelled, (plain[run] for run in found), sizes)
        raise _choose_one(list(texts))
    run = found[0] if found else slice(0, 0)
    [stated] = scrambles.stated_sizes(plain, [run])
    size = chosen or stated or usual
    if size not in SIZES:
        raise BadScramble(f"The text names a {_name(size)}. Only a 2×2×2 or a 3×3×3 can be read.")
    if stated and stated != size:
        notices.append(f"The text names a {_name(stated)}, but a {_name(size)} was chosen.")
        with suppress(InvalidInput):
            others.append(Interpretation(f"I meant a {_name(stated)}", of_scramble(text).colours))
    elif stated and not chosen:
        notices.append(f"Read it for a {_name(size)}, as the text says.")
    written = plain[run]
    if capitals := notation.in_capitals(written):
        if size == 2:
            written = capitals
            notices.append("Read the small letters as face turns: a 2×2×2 has no wide ones.")
        else:
            notices.append("Read the small letters as wide turns. For face turns, use capitals.")
            others.append(Interpretation("I meant face turns", _labelled(capitals, stated)))
    if written.split()[:1] == ["E2"] and written.split()[1:]:
        notices.append("Read E2 as a slice turn. If it labels an extra scramble, leave it out.")
        others.append(Interpretation("E2 is a label", _labelled(written.lstrip()[2:], stated)))

    moves = notation.parse(written, size, within=(source, run.start))
    if not moves and any(map(str.isalnum, text)):
        raise BadScramble(f"There are no moves in {_quoted(text)}. Moves look like R, U' and F2.")
    if doubt := notation.repeat_or_rotation(written):
        mark, repeated, rotated = doubt
        times, rotation = {"x2": ("twice", "(x2)"), "x3": ("three times", "x'")}[mark]
        raise InvalidInput(
            f"Here, {mark} could mean {times} or a rotation. "
            f"Write (R U){mark[1]} to repeat, or (R U) {rotation} to turn the cube.",
            choices=[
                Interpretation(f"{mark} means {times}", _labelled(repeated, stated)),
                Interpretation(f"{mark} turns the cube", _labelled(rotated, stated)),
            ],
        )
    cube = scrambled("", size).after(moves)
    shown = " ".join(moves[:_QUOTED]) + (" …" if moves[_QUOTED:] else "")
    notices.insert(
        0, f"Read a scramble of {count(len(moves), 'move')}" + (f": {shown}" if moves else ".")
    )
    if skipped:
        more = f" and {len(skipped) - _MOST_SKIPPED:,} more" if skipped[_MOST_SKIPPED:] else ""
        notices.append(f"Skipped {', '.join(map(_quoted, skipped[:_MOST_SKIPPED]))}{more}.")
    return Reading(cube, cube.facelets.translate(_USUAL_COLOURS), notices, others)


def _from_link(text: str) -> tuple[str, list[str]] | None:
    """The moves in a link to alg.cubing.net or a site like it, if the words round it hold none."""
    links = {word: linked for word in text.split() if (linked := _in_link(word))}
    if not links or any(scrambles.has_move(word) for word in text.split() if word not in links):
        return None
    if len(links) > 1:
        raise _choose_one(list(links))
    [(part, moves)] = links.values()
    return moves, [f"Took the moves from the link's “{part}”."]


def _in_link(word: str) -> tuple[str, str] | None:
    """The name of a link's part with moves, and those moves, under the name of their puzzle."""
    written = word.partition("?")[2].partition("#")[0].rstrip('.,!?>"”')
    if written.count(")") > written.count("("):  # the link stands in brackets
        written = written.removesuffix(")")
    query = dict(parse_qsl(written))
    heading = f"{query['puzzle']}:\n" if "puzzle" in query else ""
    for part in ("setup", "setup-alg", "scramble", "alg"):
        if part in query:
            return part, heading + query[part].translate(_LINK_SPELLING)
    return None


def _choose_one(texts: list[str]) -> InvalidInput:
    choices = [Interpretation(f"{at}. {text}", text) for at, text in enumerate(texts, 1)]
    return InvalidInput(f"The text holds {len(texts):,} scrambles. Choose one.", choices=choices)


def _labelled(moves: str, size: int | None) -> str:
    return (f"{_name(size)}: " if size else "") + " ".join(moves.split())


def _name(size: int) -> str:
    return f"{size}×{size}×{size}"


def _quoted(text: str) -> str:
    return f"“{printable(' '.join(text.split())[:_QUOTED])}”"
