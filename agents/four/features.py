"""What the network is shown: the pattern in each column, and on each line that is still open.

A line is one of the 69 places for a four. It is open while it holds discs of just one colour.
Each pattern in each place is a feature, with a number. A position has about 30 of them.
"""

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import inlined
from qarcade.agents.four.board import BOARD, COLUMNS, DIRECTIONS, STRIDE, key, ply
from qarcade.agents.simd import lowest_bit

Ints = NDArray[np.int64]
BITS = COLUMNS * STRIDE
LINES = [
    cells
    for step in DIRECTIONS
    for cells in (range(start, start + 4 * step, step) for start in range(BITS))
    if all(BOARD >> cell & 1 for cell in cells)
]
COLUMN_PATTERNS = 1 << STRIDE
LINE_PATTERNS = 2 * 16  # a colour, and which of the four cells it holds
FIRST_LINE_FEATURE = COLUMNS * COLUMN_PATTERNS
FEATURES = FIRST_LINE_FEATURE + len(LINES) * LINE_PATTERNS
MOST_FEATURES = COLUMNS + len(LINES)  # in one position

_CELLS = np.array([sum(1 << cell for cell in cells) for cells in LINES])
# Multiplying a line's discs by this moves its four cells to bits 56 to 59.
_GATHER = np.array([sum({1 << 56 + i - cell for i, cell in enumerate(cells)}) for cells in LINES])
# For each cell, the lines through it, and then -1.
_THROUGH = np.full((BITS, 14), -1)
for _cell in range(BITS):
    _lines = np.flatnonzero(_CELLS >> _cell & 1)
    _THROUGH[_cell, : len(_lines)] = _lines


def _mirrored() -> Ints:
    """For each feature, the one that it becomes in a mirror."""
    columns = np.arange(FIRST_LINE_FEATURE).reshape(COLUMNS, -1)[::-1]
    features = list(columns.flat)
    for cells in LINES:
        image = [(COLUMNS - 1 - cell // STRIDE) * STRIDE + cell % STRIDE for cell in cells]
        line = [list(each) for each in LINES].index(sorted(image))
        for colour, discs in np.ndindex(2, 16):
            held = sum((discs >> i & 1) << LINES[line].index(image[i]) for i in range(4))
            features.append(FIRST_LINE_FEATURE + line * LINE_PATTERNS + 16 * colour + held)
    return np.array(features, np.int64)


VIEWS = np.stack([np.arange(FEATURES), _mirrored()])  # each feature as it is, and in a mirror


@inlined
def _column_feature(column: int, own: int, other: int) -> int:
    first_players = key(other, own) if ply(own, other) % 2 else key(own, other)
    return column * COLUMN_PATTERNS + (first_players >> STRIDE * column) % COLUMN_PATTERNS


@inlined
def _line_feature(line: int, own: int, other: int) -> int:
    """Or 0, if the line is empty or holds both colours."""
    is_own = own & _CELLS[line] != 0
    is_others = other & _CELLS[line] != 0
    colour = (ply(own, other) + is_others) % 2
    discs = ((own | other) & _CELLS[line]) * _GATHER[line] >> 56 & 15
    feature = FIRST_LINE_FEATURE + line * LINE_PATTERNS + 16 * colour + discs
    return int(feature * (is_own != is_others))


@inlined
def list_features(own: int, other: int, features: Ints) -> int:
    """Write a position's features in `features`, and return how many there are."""
    for column in range(COLUMNS):
        features[column] = _column_feature(column, own, other)
    count = COLUMNS
    for line in range(len(_CELLS)):
        features[count] = _line_feature(line, own, other)
        count += features[count] != 0
    return count


@inlined
def list_touched(own: int, other: int, move: int, features: Ints) -> int:
    """The same, but only the features that include the cell of `move`."""
    cell = lowest_bit(move)
    features[0] = _column_feature(cell // STRIDE, own, other)
    count = 1
    for line in _THROUGH[cell]:
        if line < 0:
            break
        features[count] = _line_feature(line, own, other)
        count += features[count] != 0
    return count
