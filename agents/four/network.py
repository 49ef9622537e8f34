"""The value network: how good a position is for the side to move, from -1 (lost) to 1 (won).

    features -> sums -> ReLU -> 32 units -> ReLU -> tanh

Each feature has a row of weights, and the first layer sums the rows of a position's features. It
does so twice, for the board and for its mirror image, so what is learned on one side is known on
the other. A move changes only a few features, so a child's sums are worked out from its parent's.
The later layers have one set of weights for each side to move.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import inlined
from qarcade.agents.four.board import CELLS, ply
from qarcade.agents.four.features import MOST_FEATURES, VIEWS, Ints, list_features, list_touched
from qarcade.agents.simd import (
    LANES,
    aligned,
    load,
    lowest_bit,
    positive,
    relu,
    spread,
    store,
    total,
)

Floats = NDArray[np.float32]
UNITS = 2 * LANES  # in the second layer
TILE = 4 * LANES  # sums that are kept in registers at once. The width is a multiple of this.
SIDES = 2


class Weights(NamedTuple):
    first: Floats  # by feature and sum. Every position has 7 column features, so it needs no bias.
    second: Floats  # by side to move, sum and unit. The last row is the bias.
    last: Floats  # by side to move and unit. The last number is the bias.


class Activations(NamedTuple):
    """Room for the network's work, since compiled loops allocate nothing."""

    sums: Floats  # for each ply, the board's and then the mirror image's
    units: Floats  # before ReLU
    added: Ints  # features
    removed: Ints


def activations_for(weights: Weights) -> Activations:
    width = weights.first.shape[1]
    return Activations(
        sums=aligned(np.zeros((CELLS + 1, 2 * width), np.float32)),
        units=aligned(np.zeros(UNITS, np.float32)),
        added=np.zeros(MOST_FEATURES + 1, np.int64),
        removed=np.zeros(MOST_FEATURES + 1, np.int64),
    )


@inlined
def set_position(weights: Weights, work: Activations, own: int, other: int) -> int:
    """Work out a position's sums from nothing. Returns how many features are in `work.added`."""
    count = list_features(own, other, work.added)
    sums = work.sums[ply(own, other)]
    for i in range(len(sums)):
        sums[i] = 0
    _add_rows(weights.first, sums, work.added[:count], work.removed[:0], sums)
    return count


@inlined
def set_child(weights: Weights, work: Activations, own: int, other: int, move: int) -> None:
    """Work out the sums after a move, from those before it."""
    removed = work.removed[: list_touched(own, other, move, work.removed)]
    added = work.added[: list_touched(other, own | move, move, work.added)]
    parent = ply(own, other)
    _add_rows(weights.first, work.sums[parent], added, removed, work.sums[parent + 1])


@inlined
def _add_rows(rows: Floats, start: Floats, added: Ints, removed: Ints, sums: Floats) -> None:
    width = rows.shape[1]
    for view in range(2):
        for i in range(0, width, TILE):
            at = view * width + i
            a = load(start, at)
            b = load(start, at + LANES)
            c = load(start, at + 2 * LANES)
            d = load(start, at + 3 * LANES)
            for feature in added:
                row = VIEWS[view, feature] * width + i
                a = a + load(rows, row)
                b = b + load(rows, row + LANES)
                c = c + load(rows, row + 2 * LANES)
                d = d + load(rows, row + 3 * LANES)
            for feature in removed:
                row = VIEWS[view, feature] * width + i
                a = a - load(rows, row)
                b = b - load(rows, row + LANES)
                c = c - load(rows, row + 2 * LANES)
                d = d - load(rows, row + 3 * LANES)
            store(sums, at, a)
            store(sums, at + LANES, b)
            store(sums, at + 2 * LANES, c)
            store(sums, at + 3 * LANES, d)


@inlined
def active(sums: Floats, start: int) -> int:
    """A bit for each of the TILE sums from `start` that ReLU lets through."""
    bits = 0
    for i in range(0, TILE, LANES):
        bits |= positive(load(sums, start + i)) << i
    return bits


@inlined
def value(weights: Weights, work: Activations, moves_made: int) -> float:
    """The value of the position whose sums were last worked out for this ply."""
    sums = work.sums[moves_made]
    second = weights.second[moves_made % SIDES]
    last = weights.last[moves_made % SIDES]
    low = load(second, len(sums) * UNITS)
    high = load(second, len(sums) * UNITS + LANES)
    # ReLU turns most sums to zero, so it pays to visit only the others.
    for start in range(0, len(sums), TILE):
        bits = active(sums, start)
        while bits:
            i = start + lowest_bit(bits)
            bits &= bits - 1
            low = low + spread(sums, i) * load(second, i * UNITS)
            high = high + spread(sums, i) * load(second, i * UNITS + LANES)
    store(work.units, 0, low)
    store(work.units, LANES, high)
    output = total(relu(low) * load(last, 0) + relu(high) * load(last, LANES)) + last[UNITS]
    return float(1 - 2 / (1 + np.exp(output + output)))  # tanh, but quicker
