"""The rules, on bitboards: a set of cells is an integer with a bit for each.

5 12 19 26 33 40 47      A position is two such sets: `own`, the discs of the side to move,
4 11 18 25 32 39 46      and `other`. A move is the set of the one cell that it fills, and
3 10 17 24 31 38 45      leads from (own, other) to (other, own | move).
2  9 16 23 30 37 44
1  8 15 22 29 36 43      A spare bit above each column keeps a line from running on into
0  7 14 21 28 35 42      the next.
"""

from collections.abc import Iterable

from qarcade.agents.compiled import inlined
from qarcade.agents.errors import InvalidInput
from qarcade.agents.simd import count_bits, lowest_bit

COLUMNS = 7
ROWS = 6
CELLS = COLUMNS * ROWS
STRIDE = ROWS + 1  # bits from one column to the next
FIRST_COLUMN = (1 << ROWS) - 1
BOTTOM = sum(1 << STRIDE * column for column in range(COLUMNS))
BOARD = BOTTOM * FIRST_COLUMN
DIRECTIONS = (1, STRIDE, STRIDE - 1, STRIDE + 1)  # up, across and the two diagonals


@inlined
def in_column(cells: int, column: int) -> int:
    return cells & FIRST_COLUMN << STRIDE * column


@inlined
def column_of(move: int) -> int:
    return int(lowest_bit(move)) // STRIDE


@inlined
def ply(own: int, other: int) -> int:
    """How many moves have been made."""
    return int(count_bits(own | other))


@inlined
def key(own: int, other: int) -> int:
    """A number for each position: `own`, and a marker on top of each column."""
    return own | (own | other) + BOTTOM


@inlined
def legal_moves(own: int, other: int) -> int:
    return (own | other) + BOTTOM & BOARD


@inlined
def threats(discs: int) -> int:
    """The cells, empty or not, that would make a four with three of these discs."""
    cells = 0
    for step in DIRECTIONS:
        two_before = discs << step & discs << 2 * step
        two_after = discs >> step & discs >> 2 * step
        cells |= two_before & (discs << 3 * step | discs >> step)
        cells |= two_after & (discs >> 3 * step | discs << step)
    return cells & BOARD


@inlined
def winning_moves(own: int, other: int) -> int:
    return legal_moves(own, other) & threats(own)


@inlined
def safe_moves(own: int, other: int) -> int:
    """The moves after which the other side can't win at once."""
    moves = legal_moves(own, other)
    danger = threats(other) & ~own
    blocks = moves & danger
    if count_bits(blocks) > 1:
        return 0
    return (blocks or moves) & ~(danger >> 1)


@inlined
def sensible_moves(own: int, other: int) -> int:
    """Take a win in one, and avoid a loss in one if there is a way to."""
    return winning_moves(own, other) or safe_moves(own, other) or legal_moves(own, other)


@inlined
def has_four(discs: int) -> bool:
    return threats(discs) & discs != 0


def position_after(columns: Iterable[int]) -> tuple[int, int]:
    """Play these columns, counted from 0, on an empty board."""
    own = other = 0
    for number, column in enumerate(columns, 1):
        if is_over(own, other):
            raise InvalidInput(f"Move {number} comes after the end of the game.")
        if not 0 <= column < COLUMNS:
            raise InvalidInput(f"Move {number} is in a column that doesn't exist: they are 0 to 6.")
        move = move_in(own, other, column)
        if not move:
            raise InvalidInput(f"Move {number} is in a full column.")
        own, other = other, own | move
    return own, other


def unfinished_after(columns: Iterable[int]) -> tuple[int, int]:
    own, other = position_after(columns)
    if is_over(own, other):
        last = (own | other).bit_count()
        raise InvalidInput(f"The game ended at move {last}, so there is no move to make.")
    return own, other


@inlined
def move_in(own: int, other: int, column: int) -> int:
    """The move that drops a disc in this column, or 0 if it is full."""
    return in_column(legal_moves(own, other), column)


@inlined
def is_over(own: int, other: int) -> bool:
    return has_four(other) or own | other == BOARD
