"""Moves as cubers write them.

R U F L D B   a face, a quarter turn clockwise; R' goes back and R2 is a half turn
Rw or r       a face and the slice behind it
M E S         the middle slices, turning as L, D and F do
x y z         the whole cube, turning as R, U and F do
(R U)3        repeated; (R U)' is undone
[R, U]        the commutator R U R' U'; [R: U] is the conjugate R U R'
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from qarcade.agents.cube.puzzle.geometry import FACES
from qarcade.agents.errors import InvalidInput

MAX_CHARACTERS = 10_000
MAX_MOVES = 10_000  # once repeats are written out
MAX_NESTING = 10

_SUFFIXES = {1: "", 2: "2", 3: "'"}
_PRIMES = dict.fromkeys(map(ord, "’′‘`´ʼʹ‛＇"), "'")
_CLOSERS = {"(": ")", "[": "]"}
# "#1" is a number and starts no comment. A smart cube gives each move's time, as in R@210.
_COMMENT = re.compile(
    r"""(?://|\#(?!\d+\b))[^\r\n]* | /\*(?:.*?\*/|(?P<unclosed>.*)) | @[\d.]+(?![^\s,;")])""",
    re.VERBOSE | re.DOTALL,
)
_QUOTED = re.compile(r'(?<![^\s,;])["“][^"“”]*["”](?![^\s,;])')
_TOKEN = re.compile(
    r"""
    (?P<gap> \s+ | [;.] )
  | (?P<word> (?<![A-Za-z]) (?=[A-Za-z]*[mes]|(?i:red|blue)\b) [A-Za-z]{3,} )
  | (?P<move> (?P<layer>[URFDLBurfdlb][wW]?|[MESmesxyzXYZ]) (?P<amount>[0-9'i]*) )
  | (?P<old_rotation> \[[urfdlb]['2]?\] )
  | (?P<open> [(\[] )
  | (?P<close> [)\]] (?P<prime>'?)
              (?:\ *+(?:[*×^]|[xX](?!2(?![0-9])))?\ *+(?P<times>[0-9]+)(?P<late_prime>'?))? )
  | (?P<mark> [,:] )
  | (?P<other> . )
    """,
    re.VERBOSE | re.DOTALL,
)
_X2_AFTER_BRACKET = re.compile(r"([)\]]'?) *[xX]2(?![0-9])")


class BadScramble(InvalidInput):
    """A scramble that can't be read. `position` counts characters from 0."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message, position=position)


def split(move: str) -> tuple[str, int]:
    """A move's layer and its clockwise quarter turns: R' is ("R", 3)."""
    return move.rstrip("2'"), {"2": 2, "'": 3}.get(move[-1], 1)


def invert(moves: Sequence[str]) -> list[str]:
    return [layer + _SUFFIXES[4 - turns] for layer, turns in map(split, reversed(moves))]


def merge(moves: Iterable[str]) -> list[str]:
    """The same face turns with neighbours combined: R R is R2, and R L R' is L."""
    merged: list[tuple[str, int]] = []
    for face, turns in map(split, moves):
        opposite = FACES[FACES.index(face) - 3]
        at = len(merged) - (2 if merged and merged[-1][0] == opposite else 1)
        if at >= 0 and merged[at][0] == face:
            turns = (turns + merged[at][1]) % 4
            merged[at : at + 1] = [(face, turns)] if turns else []
        else:
            merged.append((face, turns))
    return [face + _SUFFIXES[turns] for face, turns in merged]


def quarter_turns(moves: Iterable[str]) -> int:
    return sum(2 if move.endswith("2") else 1 for move in moves)


def parse(text: str, size: int = 3, within: tuple[str, int] | None = None) -> list[str]:
    """The moves in `text`, written out in one spelling: R, R', R2, Rw, M, x and so on.

    `within` is a longer text and this one's place in it, for errors to point into.
    """
    if len(text.strip()) > MAX_CHARACTERS:
        raise BadScramble(f"A scramble can have at most {MAX_CHARACTERS:,} characters.")
    return _Reader(size, *(within or (text, 0))).read(plain(text))


def in_capitals(text: str) -> str | None:
    """If the moves look typed without capitals, the same with them. A phone supplies the first."""
    faces = re.findall("[URFDLBurfdlb](?![wW])", text)
    if any(map(str.islower, faces)) and not any(map(str.isupper, faces[1:])):
        return re.sub("[urfdlb]", lambda face: face[0].upper(), text)
    return None


def repeat_or_rotation(text: str) -> tuple[str, str, str] | None:
    """An x2 or x3 that could be either, and the text with it as a repeat, and as a rotation."""
    if _X2_AFTER_BRACKET.search(text):
        return "x2", _X2_AFTER_BRACKET.sub(r"\g<1>2", text), _X2_AFTER_BRACKET.sub(r"\1 (x2)", text)
    text = re.sub(r"\( *[xX]3 *\)", "\nx3", text)
    for token in _TOKEN.finditer(text):
        if token[0].lower() == "x3":
            before, after = text[: token.start()].strip(), text[token.end() :].strip()
            return "x3", f"({before})3 {after}" if before else f"({after})3", f"{before} x' {after}"
    return None


def plain(text: str) -> str:
    """Blank comments, and undo what phones and spreadsheets do. Each character keeps its place."""
    changes = {ord(character): _plain(character) for character in set(text)}
    text = text.translate(changes | _PRIMES)
    text = _COMMENT.sub(
        lambda c: c[0] if c["unclosed"] is not None else re.sub(".", " ", c[0]), text
    )
    return _QUOTED.sub(lambda line: re.sub('["“”]', " ", line[0]), text)


def _plain(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    invisible = unicodedata.category(character) == "Cf"
    return " " if invisible else plain if len(plain) == 1 else character


@dataclass
class _Group:
    opener: re.Match[str] | None
    moves: list[str] = field(default_factory=list)
    # Each , or : and its place among the moves.
    marks: list[tuple[re.Match[str], int]] = field(default_factory=list)


class _Reader:
    def __init__(self, size: int, source: str, start: int) -> None:
        self.size = size
        self.source = source
        self.start = start
        self.groups = [_Group(None)]

    def read(self, text: str) -> list[str]:
        for token in _TOKEN.finditer(text):
            group = self.groups[-1]
            match token.lastgroup:
                case "move":
                    self.add(token, [self.move(token)])
                case "open" if len(self.groups) > MAX_NESTING:
                    self.refuse(token, f"nests brackets more than {MAX_NESTING} deep.")
                case "open":
                    self.groups.append(_Group(token))
                case "close":
                    self.close(token)
                case "mark" if group.opener and group.opener[0] == "[":
                    group.marks.append((token, len(group.moves)))
                case "mark" if token[0] == ",":
                    pass
                case "old_rotation":
                    self.refuse(
                        token, "could be a wide turn or a rotation. Write Rw, or x, y or z."
                    )
                case "mark" | "word" | "other":
                    self.refuse(token, "isn't a move. Moves look like R, U' and F2.")
        if opener := self.groups[-1].opener:
            self.refuse(opener, "is never closed.")
        return self.groups[0].moves

    def move(self, token: re.Match[str]) -> str:
        letter = token["layer"][0]
        wide = token["layer"][1:]
        if letter in "xyzXYZ":
            layer = letter.lower()
        else:
            layer = letter.upper() + ("w" if wide or letter in FACES.lower() else "")
            if self.size == 2 and layer not in FACES:
                self.refuse(
                    token,
                    "turns a middle layer, and a 2×2×2 has none."
                    " Its faces are U R F D L B, in capitals.",
                )
        amount = token["amount"].replace("i", "'")
        if not re.fullmatch("[123]?'?|'[123]", amount):
            self.refuse(token, f"isn't a move. Write {layer}, {layer}' or {layer}2.")
        turns = int(amount.strip("'") or 1)
        return layer + _SUFFIXES[4 - turns if "'" in amount else turns]

    def close(self, token: re.Match[str]) -> None:
        group = self.groups.pop()
        if group.opener is None or _CLOSERS[group.opener[0]] != token[0][0]:
            self.refuse(token, "closes a bracket that isn't open.")
        moves = self.expand(group)
        if bool(token["prime"]) != bool(token["late_prime"]):
            moves = invert(moves)
        times = token["times"] or "1"
        if not times.strip("0"):
            self.refuse(token, "repeats its moves no times at all.")
        if len(times) > len(str(MAX_MOVES)):
            self.refuse(token, f"makes the scramble longer than {MAX_MOVES:,} moves.")
        self.add(token, moves, int(times))

    def expand(self, group: _Group) -> list[str]:
        """Write out a commutator or conjugate. With several commas, brackets just hold a list."""
        colons = [mark for mark, _ in group.marks if mark[0] == ":"]
        if len(group.marks) != 1:
            if colons:
                self.refuse(colons[0], "needs brackets of its own, as in [F: [R, U]].")
            return group.moves
        at = group.marks[0][1]
        first, second = group.moves[:at], group.moves[at:]
        return first + second + invert(first) + ([] if colons else invert(second))

    def add(self, token: re.Match[str], moves: list[str], times: int = 1) -> None:
        if sum(len(group.moves) for group in self.groups) + len(moves) * times > MAX_MOVES:
            self.refuse(token, f"makes the scramble longer than {MAX_MOVES:,} moves.")
        self.groups[-1].moves += moves * times

    def refuse(self, token: re.Match[str], why: str) -> NoReturn:
        at, end = (self.start + index for index in token.span())
        lines = re.split(r"\r\n?|\n", self.source[:at])
        where = f"character {len(lines[-1]) + 1}"
        if len(lines) > 1:
            where = f"line {len(lines)}, {where}"
        raise BadScramble(f"“{printable(self.source[at:end][:12])}” at {where} {why}", at)


def printable(text: str) -> str:
    """Someone's text, safe to quote in a message or on a terminal."""
    return "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in text)
