"""Finds the scrambles in a text, among what timers and competitions print round them.

Each line is a run of moves, perhaps with a label before it and a note after it:

    3. 12.48   R U2 F'   @2026-03-01 10:15:00

A label or a note holds no move. Everything between a scramble's first move and its last goes to
the parser, so a slip is refused and never skipped.
"""

import re
from bisect import bisect

# Random-state scrambles run from about 17 moves, or from 9 on a 2×2×2, which turns only U, R and F.
_FULL_LENGTH = {2: 9, 3: 16}

# A word that can only be moves, such as R, Rw2 or RUR'U', but not "By", "Group B" or "12 s".
_MOVES = re.compile(
    r"(?<![\w'])(?<![Gg]roup\ )(?!(?:[mes]|[A-Za-z][a-hj-vx-z][a-z]*+)(?![\w']))"
    r"(?i:[urfdlbmesxyz]w?[\d'i]*+)++(?!\w)"
)
_LABEL = re.compile(
    rf"""(?: [\s",;]*+ (?: (?: [-=_*•–—>]+ | '{{3}}\w* ) (?![^\s,;])  # a bullet, a rule or a fence
                       | E\d+[.):] | E1(?![\w']) ) )?  # a competition's extra scramble
         (?: (?!\s*[)\]]) (?: (?!{_MOVES.pattern}) \w[\w']*+ | \W )*  # anything but moves, and then
             (?: (?<=\d[.,])\d++ [+)]* \[[^\]]{{0,200}}\]  # a time with a comment,
               | (?: (?:\dx)*\d++s? | DN[FS] ) [+)]* (?![^\s,;"])  # a number or a time,
               | \d++[.)](?!\d) | : ) )?  # or the end of a heading
    """,
    re.VERBOSE,
)
# How a date, a time or a length starts. A bare number, or (3) after a bracket, could be a repeat.
_NOTE = re.compile(r"[@#] *\d|(?<=[\s,;])\d+[.,:/-]\d|\(\d+[fqhs]\b|(?<![)\]])(?<![)\]] )\(\d+\)")
_NUMBER_CELL = re.compile(r'(?<![^;,\t"]) *+\d[\d.:/ T+-]*+Z?[;,\t"]')
# 2x2 or 2×2×2, but not the end of (R U)2x2, nor the 2x2 block that a 3×3×3's solve starts with.
_SIZE = re.compile(r"(?i)(?<![\w')\]×])([2-9])(?:[x×]\1){1,2}(?![\w×]| block)")
_GAPS = ' \t";,'


def find(text: str, size: int) -> tuple[list[slice], list[str]]:
    """Where each scramble is, and what is skipped. The text has been through `notation.plain`."""
    # E2 is a slice turn, unless other lines are numbered too.
    is_list = bool(re.search(r'^[ \t"]*+(?:E1|\d+[.)]?)\s', text, re.MULTILINE))
    sections: list[list[slice]] = [[]]  # a label starts one, and a note ends it
    for line in re.finditer(r"[^\r\n]+", text):
        start, end = _table_cell(line[0]) or _run_of_moves(line[0], is_list)
        moves = line[0][start:end]
        if start:
            sections.append([])
        is_prose = _has_word(moves) and not has_move(moves)
        if moves.strip(_GAPS) and not is_prose:
            sections[-1].append(slice(line.start() + start, line.start() + end))
        if end < len(line[0]):
            sections.append([])
    found = [run for lines in sections if lines for run in _scrambles(text, lines, size)]
    gaps = zip(
        [0, *(run.stop for run in found)], [*(run.start for run in found), None], strict=True
    )
    between = (line.strip(_GAPS) for start, end in gaps for line in text[start:end].splitlines())
    return found, [line for line in between if re.search(r"\w", line)]


def stated_sizes(text: str, runs: list[slice]) -> list[int | None]:
    """For each scramble, the last size of cube that is named before it, or else the first after."""
    named = list(_SIZE.finditer(text))
    nearest = (max(0, bisect(named, run.start, key=re.Match.start) - 1) for run in runs)
    return [int(named[at][1]) if named else None for at in nearest]


def has_move(text: str) -> bool:
    return bool(_MOVES.search(text))


def _run_of_moves(line: str, is_list: bool) -> tuple[int, int]:
    """Where a line's label ends, and where its note starts."""
    extra = re.match(r"\s*E\d(?=\s)", line) if is_list else None
    label = _LABEL.match(line, extra.end() if extra else 0)
    start = label.end() if label else 0
    last_move = max((moves.end() for moves in _MOVES.finditer(line, start)), default=start)
    note = _NOTE.search(line, last_move)
    return start, note.start() if note else len(line)


def _table_cell(line: str) -> tuple[int, int] | None:
    """In a row of a timer's table, the one cell of moves. A number or a time comes before it."""
    cells = [
        cell
        for cell in re.finditer(r'[^;,\t"]+', line)
        if has_move(cell[0]) and not _has_word(cell[0])
    ]
    if len(cells) != 1 or _MOVES.sub("", cells[0][0]).strip():
        return None
    return cells[0].span() if _NUMBER_CELL.search(line, 0, cells[0].start()) else None


def _has_word(text: str) -> bool:
    """A word has two letters that are in no move. With only one, it may be moves with a slip."""
    words = re.findall(r"[^\W\d_]{3,}", text)
    return any(len(re.sub("(?i:[urfdlbxyzwi])|[MES]", "", word)) > 1 for word in words)


def _scrambles(text: str, lines: list[slice], size: int) -> list[slice]:
    """Lines make one scramble, unless several lines or paragraphs are each of full length."""
    paragraphs = lines[:1]
    for line in lines[1:]:
        if len(text[paragraphs[-1].stop : line.start].splitlines()) > 1:
            paragraphs.append(line)
        else:
            paragraphs[-1] = slice(paragraphs[-1].start, line.stop)
    for runs in (lines, paragraphs):
        parts = [text[run] for run in runs]
        is_balanced = all(part.count("(") == part.count(")") for part in parts)
        if is_balanced and sum(_is_full_length(part, size) for part in parts) > 1:
            return runs
    return [slice(lines[0].start, lines[-1].stop)]


def _is_full_length(text: str, size: int) -> bool:
    faces = re.findall("[URFDLB]", text.upper())
    return len(faces) >= _FULL_LENGTH[2 if set(faces) <= set("URF") else size]
