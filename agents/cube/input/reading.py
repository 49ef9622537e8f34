"""From someone's text to a cube, with an account of how the text was read.

Text that could mean two cubes is never read silently. Each `Interpretation` is offered with a
text of its own, which has no other meaning.
"""

import re
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import parse_qsl

from pydantic import Field

from qarcade.agents.cube.input import diagnosis, facelets, scrambles
from qarcade.agents.cube.input.diagnosis import ImpossibleCube
from qarcade.agents.cube.puzzle import notation
from qarcade.agents.cube.puzzle.geometry import FACES
from qarcade.agents.cube.puzzle.notation import BadScramble, printable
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
    return of_scramble(text, size or 3)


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


def of_scramble(text: str, size: int = 3) -> Reading:
    if len(text) > MAX_CHARACTERS or len(text.splitlines()) > MAX_LINES:
        raise BadScramble(
            f"The text can have at most {MAX_CHARACTERS:,} characters, on {MAX_LINES:,} lines."
        )
    notices, others = [], []
    if linked := _in_link(text):
        part, text = linked
        notices.append(f"Took the moves from the link's “{part}”.")
    plain = notation.plain(text)
    found, skipped = scrambles.find(plain, size)
    if len(found) > 1:
        texts = [" ".join(plain[run].split()) for run in found]
        raise InvalidInput(
            f"The text holds {len(found):,} scrambles. Choose one.",
            choices=[Interpretation(f"{at}. {moves}", moves) for at, moves in enumerate(texts, 1)],
        )
    run = found[0] if found else slice(0, 0)
    written = plain[run]
    if capitals := notation.in_capitals(written):
        if size == 2:
            written = capitals
            notices.append("Read the small letters as face turns: a 2×2×2 has no wide ones.")
        else:
            notices.append("Read the small letters as wide turns. For face turns, use capitals.")
            others.append(Interpretation("I meant face turns", capitals.strip()))
    if written.split()[:1] == ["E2"] and written.split()[1:]:
        notices.append("Read E2 as a slice turn. If it labels an extra scramble, leave it out.")
        others.append(Interpretation("E2 is a label", written.replace("E2", "", 1).strip()))

    moves = notation.parse(written, size, within=(text, run.start))
    if not moves and any(map(str.isalnum, text)):
        raise BadScramble(f"There are no moves in {_quoted(text)}. Moves look like R, U' and F2.")
    if meanings := notation.twice_or_rotation(written):
        labels = "x2 means twice", "x2 turns the cube over"
        raise InvalidInput(
            "After a bracket, x2 could mean twice or a rotation. "
            "Write (R U)2 to repeat, or (R U) (x2) to turn the cube over.",
            choices=list(map(Interpretation, labels, meanings)),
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


def _in_link(text: str) -> tuple[str, str] | None:
    """If the text is a link to alg.cubing.net or a site like it: the part with moves, by name."""
    link = re.fullmatch(r"\s*https?://[^\s?]*\?([^\s#]*)\S*\s*", text)
    query = dict(parse_qsl(link[1])) if link else {}
    for part in ("setup", "setup-alg", "scramble", "alg"):
        if part in query:
            return part, query[part].translate(_LINK_SPELLING)
    return None


def _quoted(text: str) -> str:
    return f"“{printable(' '.join(text.split())[:_QUOTED])}”"
