"""Reads a cube's stickers as people write them. Facelet order is U R F D L B, each row by row.

First the text becomes rows of symbols. Then its labels or its shape say which face is which.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from qarcade.agents.cube.input.diagnosis import ImpossibleCube
from qarcade.agents.cube.input.painted import Painted
from qarcade.agents.cube.puzzle.geometry import FACE_NAMES, FACES
from qarcade.agents.cube.puzzle.notation import printable
from qarcade.agents.cube.puzzle.rules import SIZES
from qarcade.agents.cube.puzzle.stickers import COLOUR_NAMES

MAX_CHARACTERS = 1_000

_SIZE_OF = {6 * size * size: size for size in SIZES}
_SEPARATORS = ",;/|-\"'“”[]"
_BORDERS = re.compile("[-+=_.:*{}`\u2500-\u257f⬛]")  # and what fills a net's empty corners
_FACE_OF = dict(zip(FACE_NAMES, FACES, strict=True)) | {"up": "U", "down": "D"}
_COLOUR = rf"\b(?:{'|'.join(COLOUR_NAMES.values())})\b"
_COLOUR_WORD = re.compile(rf"(?={_COLOUR})(\w)\w+", re.IGNORECASE)  # its group is the initial
_CENTRE = rf"(?: \ ?\( (?:{_COLOUR}|\w\b) [\w ]* \) )?"  # as in "Front (green):"
_LABEL = re.compile(
    rf"""\b({"|".join(_FACE_OF)})\b (?:\ face)? {_CENTRE} ["']?[ \t]*[:=]?
       | \b([{FACES}]) {_CENTRE} ["']?[ \t]*[:=]""",
    re.IGNORECASE | re.VERBOSE,
)
_BARE_LABEL = re.compile(rf"^[ \t\ufeff]*()([{FACES}])(?=[\s,;])", re.IGNORECASE | re.MULTILINE)
_PHRASE = re.compile(r"[^\r\n:]*:(?=[^\r\n]{24})|[^\r\n]+")  # a line, or the title that starts it
_HEADINGS = {"U", "D", "LFRB", "FRBL", "BLFR", "RBLF"}  # over the rows of an unfolded cube
_ONLY_IN_SCRAMBLES = re.compile(rf"[{FACES}](?:['’′‘`´2](?![,\]])|i\b)|[()]|//", re.IGNORECASE)
_THREE_TOGETHER = re.compile(r"[^\s,;]{3}")
_NEARLY_RIGHT = 4  # with more bad pieces than this, the faces are probably in another order

Rows = list[list[str]]


def find(text: str) -> tuple[Painted, list[str]]:
    """The stickers in a text, in the order that makes the most sense of them, and notices."""
    if len(text) > MAX_CHARACTERS:
        raise ImpossibleCube(f"Facelets can have at most {MAX_CHARACTERS:,} characters.")
    rows, labelled, titles = _stickers(text)
    count = sum(map(len, rows))
    if count not in _SIZE_OF:
        raise ImpossibleCube(f"A 3×3×3 has 54 stickers and a 2×2×2 has 24, but this has {count}.")
    size = _SIZE_OF[count]
    if labelled:
        for face, row in zip(FACE_NAMES, rows, strict=True):
            if len(row) != size * size:
                raise ImpossibleCube(f"The {face} face has {len(row)} stickers, not {size * size}.")
    orders = list(_orders(rows, size, labelled))
    tried = [Painted(symbols, size) for symbols, _ in orders]
    # A legal cube wins. Failing that, a slip is looked for in the order that is nearly right.
    ranks = [(not cube.legal, len(cube.bad_places) > _NEARLY_RIGHT) for cube in tried]
    best = ranks.index(min(ranks))
    skipped = [f"Skipped “{printable(title[:40])}”." for title in titles]
    return tried[best], [f"Read {count} stickers, {orders[best][1]}.", *skipped]


def looks_like_stickers(text: str) -> bool:
    """Whether text that is no legal cube was still meant as one, and not as a scramble."""
    if len(text) > MAX_CHARACTERS or _ONLY_IN_SCRAMBLES.search(_LABEL.sub("", text)):
        return False
    rows, labelled, _ = _stickers(text)
    symbols = [symbol for row in rows for symbol in row]
    colours = len(set(symbols))
    if (
        labelled
        or len(_COLOUR_WORD.findall(text)) > 6
        or (len(symbols) in _SIZE_OF and 5 <= colours <= 8)
    ):
        return True
    # With stickers missing or extra, the sign is that they run together, or that few are moves.
    strange = 4 * sum(symbol not in FACES for symbol in symbols) > len(symbols)
    return (
        len(symbols) >= 20 and 5 <= colours <= 8 and (strange or bool(_THREE_TOGETHER.search(text)))
    )


def could_be_moves(text: str) -> bool:
    return bool(
        re.fullmatch(rf"[{FACES}\s,;]*", text, re.IGNORECASE)
    ) and not _THREE_TOGETHER.search(text)


def _stickers(text: str) -> tuple[Rows, bool, list[str]]:
    """Rows of symbols, whether they are the six labelled faces, and the titles round them."""
    titles = _titles(text)
    untitled = _PHRASE.sub(lambda phrase: "" if phrase[0] in titles else phrase[0], text)
    unheaded = "\n".join(line for line in untitled.splitlines() if not _is_heading(line))
    for rest, skipped in ((text, []), (untitled, titles), (unheaded, titles)):
        for parts, labelled in _divisions(rest):
            if sum(map(len, rows := _symbols(parts))) in _SIZE_OF:
                return rows, labelled, [title.strip(" \t\ufeff,;") for title in skipped]
    parts, labelled = next(_divisions(text))
    return _symbols(parts), labelled, []


def _titles(text: str) -> list[str]:
    """The phrases that have letters of their own, beyond the six symbols of the stickers."""
    phrases = _PHRASE.findall(text)
    unlabelled = (_COLOUR_WORD.sub(r"\1", _LABEL.sub("", phrase)) for phrase in phrases)
    letters = [list(filter(str.isalnum, phrase.upper())) for phrase in unlabelled]
    counts = Counter(letter for row in letters if len(set(row)) <= 6 for letter in row)
    colours = {letter for letter, count in counts.most_common(6) if count >= 4}
    return [p for p, row in zip(phrases, letters, strict=True) if len(set(row) - colours) > 1]


def _is_heading(line: str) -> bool:
    letters = "".join(filter(str.isalnum, _LABEL.sub("", line)))
    return letters in _HEADINGS or (not letters and bool(_LABEL.search(line)))


def _divisions(text: str) -> Iterator[tuple[list[str], bool]]:
    """Ways to divide the text, by six labels or by line: the parts, and whether by labels."""

    def by(label: re.Pattern[str]) -> Iterator[tuple[list[str], bool]]:
        before, *pieces = label.split(text)
        names = zip(pieces[::3], pieces[1::3], strict=True)
        faces = [_FACE_OF[word.lower()] if word else letter.upper() for word, letter in names]
        parts = pieces[2::3]
        # Labels with nothing between them are the headings of an unfolded cube.
        is_filled = all(re.search(r"[\r\n]|[^\s,;|]", part) for part in parts)
        if sorted(faces) == sorted(FACES) and is_filled and not any(map(str.isalnum, before)):
            yield [parts[faces.index(face)] for face in FACES], True

    yield from by(_LABEL)
    yield text.splitlines(), False
    yield from by(_BARE_LABEL)  # last, since a row of stickers can start the same way


def _symbols(parts: list[str]) -> Rows:
    """A symbol for each sticker, without what people put between them."""
    # Marks and format characters are invisible: a byte-order mark, an emoji's variation selector.
    written = [
        [
            symbol
            for symbol in unicodedata.normalize("NFC", _COLOUR_WORD.sub(r"\1", part))
            if not symbol.isspace() and unicodedata.category(symbol) not in ("Cf", "Mn")
        ]
        for part in parts
    ]
    # Any six symbols can be the colours, so punctuation goes only if that improves the count.
    bare = [[symbol for symbol in row if symbol not in _SEPARATORS] for row in written]
    barer = [[symbol for symbol in row if not _BORDERS.match(symbol)] for row in bare]
    rows = min(barer, bare, written, key=_oddness)
    capitals = [[symbol.upper() for symbol in row] for row in rows]
    return capitals if len({symbol for row in capitals for symbol in row}) >= 6 else rows


def _oddness(rows: Rows) -> tuple[bool, int]:
    """Least for the right number of stickers in six colours."""
    symbols = [symbol.upper() for row in rows for symbol in row]
    return (False, abs(len(set(symbols)) - 6)) if len(symbols) in _SIZE_OF else (True, 0)


def _orders(rows: Rows, size: int, labelled: bool) -> Iterator[tuple[list[str], str]]:
    """Each order that the faces could be in, the usual one first: the facelets, and it in words."""
    rows = [row for row in rows if row]
    symbols = [symbol for row in rows for symbol in row]
    per_face = size * size
    faces = [symbols[at : at + per_face] for at in range(0, 6 * per_face, per_face)]

    def ordered(names: str, faces: Rows) -> list[str]:
        return [symbol for face in FACES for symbol in faces[names.index(face)]]

    if labelled:
        yield symbols, "each face by its label"
        return
    if list(map(len, rows)) == [size] * size + [4 * size] * size + [size] * size:
        sides = [
            [symbol for row in rows[size:-size] for symbol in row[at : at + size]]
            for at in range(0, 4 * size, size)
        ]
        for belt in ("LFRB", "FRBL", "BLFR", "RBLF"):
            how = f"as an unfolded cube with the sides in the order {_in_words(belt)}"
            yield ordered(f"U{belt}D", [faces[0], *sides, faces[5]]), how
    for names in (FACES, "ULFRBD"):
        yield ordered(names, faces), f"with the faces in the order {_in_words(names)}"


def _in_words(faces: str) -> str:
    return ", ".join(FACE_NAMES[FACES.index(face)] for face in faces)
