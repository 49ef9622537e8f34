"""Gradient descent on the network: backpropagation and RMSProp, written out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import compiled, inlined
from qarcade.agents.four import network
from qarcade.agents.four.features import FEATURES, VIEWS, Ints, list_features, list_touched
from qarcade.agents.four.network import SIDES, TILE, UNITS, Activations, Floats, Weights
from qarcade.agents.simd import LANES, aligned, load, lowest_bit, relu, spread, store, total


class Episode(NamedTuple):
    """A game, by ply."""

    own: Ints
    other: Ints
    explored: NDArray[np.bool_]  # whether the move made here wasn't the best
    target: Floats  # what the network should have said


def untrained(width: int, rng: np.random.Generator) -> Weights:
    first = rng.normal(0, 0.02, (FEATURES, width))
    second = rng.normal(0, (2 * width) ** -0.5, (SIDES, 2 * width + 1, UNITS))
    last = rng.normal(0, UNITS**-0.5, (SIDES, UNITS + 1))
    return Weights(*(aligned(layer.astype(np.float32)) for layer in (first, second, last)))


def zeros_like(weights: Weights) -> Weights:
    return Weights(*(aligned(np.zeros_like(layer)) for layer in weights))


@inlined
def add_gradient(
    weights: Weights, work: Activations, game: Episode, first: int, last: int, gradient: Weights
) -> float:
    """Add the gradient of the cross-entropy, over a game's plies from `first` to `last`.

    `work` must hold their sums, and is overwritten. Returns the summed squared error.
    """
    squares = 0.0
    for ply in range(last, first - 1, -1):
        error = network.value(weights, work, ply) - game.target[ply]  # the slope before the tanh
        squares += error**2
        # Going backwards, each layer's activations are replaced with the loss's slope there.
        side = ply % SIDES
        sums = work.sums[ply]
        _back_through_last(weights.last[side], work.units, error, gradient.last[side])
        _back_through_second(weights.second[side], sums, work.units, gradient.second[side])
        if ply < last:  # the next position's sums were made from these
            for i in range(len(sums)):
                sums[i] += work.sums[ply + 1, i]
        own = game.own[ply]
        other = game.other[ply]
        if ply > first:
            move = other ^ game.own[ply - 1]
            added = list_touched(own, other, move, work.added)
            removed = list_touched(other ^ move, own, move, work.removed)
        else:
            added = list_features(own, other, work.added)
            removed = 0
        _back_through_first(work.added[:added], work.removed[:removed], sums, gradient.first)
    return squares


@inlined
def _back_through_last(last: Floats, units: Floats, error: float, gradient: Floats) -> None:
    gradient[UNITS] += error
    for unit in range(UNITS):
        slope = error * (units[unit] > 0)
        gradient[unit] += slope * units[unit]
        units[unit] = slope * last[unit]


@inlined
def _back_through_second(second: Floats, sums: Floats, slopes: Floats, gradient: Floats) -> None:
    low = load(slopes, 0)
    high = load(slopes, LANES)
    bias = len(sums) * UNITS
    store(gradient, bias, load(gradient, bias) + low)
    store(gradient, bias + LANES, load(gradient, bias + LANES) + high)
    for start in range(0, len(sums), TILE):
        bits = network.active(sums, start)
        for i in range(start, start + TILE, LANES):
            store(sums, i, relu(load(sums, i)))
        while bits:
            i = start + lowest_bit(bits)
            bits &= bits - 1
            row = i * UNITS
            store(gradient, row, load(gradient, row) + spread(sums, i) * low)
            store(gradient, row + LANES, load(gradient, row + LANES) + spread(sums, i) * high)
            sums[i] = total(load(second, row) * low + load(second, row + LANES) * high)


@inlined
def _back_through_first(added: Ints, removed: Ints, slopes: Floats, gradient: Floats) -> None:
    width = gradient.shape[1]
    for view in range(2):
        for feature in added:
            row = gradient[VIEWS[view, feature]]
            for i in range(0, width, LANES):
                store(row, i, load(row, i) + load(slopes, view * width + i))
        for feature in removed:
            row = gradient[VIEWS[view, feature]]
            for i in range(0, width, LANES):
                store(row, i, load(row, i) - load(slopes, view * width + i))


@compiled
def rmsprop(
    weights: Floats, gradient: Floats, squares: Floats, rate: float, share: float, decay: float
) -> None:
    """Take a step, on flat arrays, and clear the gradient.

    `squares` is the gradient's running mean square, in which this step has the given `share`.
    """
    step = np.float32(rate)
    newest = np.float32(share)
    kept = np.float32(1 - rate * decay)
    for i in range(len(weights)):
        # The constant also keeps an unused weight's mean from sinking to slow, subnormal numbers.
        squares[i] += newest * (gradient[i] * gradient[i] + np.float32(1e-6) - squares[i])
        weights[i] = kept * weights[i] - step * gradient[i] / np.sqrt(squares[i])
        gradient[i] = 0
