"""A network compiled for searching: the outputs of `Network`, to about 0.01, many times as fast.

It works in 16-bit integers, with a scale for each layer. The first layer adds up the weights of the
few inputs that are 1. The others work on the Walsh-Hadamard transform of their units, which
`symmetry.py` explains. A network without symmetries runs through the same loops, with all of a
layer's units in one row.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import compiled, inlined
from qarcade.agents.cube.network import features, symmetry
from qarcade.agents.cube.network.network import Floats, Network
from qarcade.agents.cube.network.symmetry import FLIPS
from qarcade.agents.cube.puzzle.geometry import Ints
from qarcade.agents.cube.puzzle.rules import UNDO, Puzzle, States
from qarcade.agents.simd import (
    LANES,
    aligned,
    load,
    lowest_bit,
    narrow,
    pair_products,
    relu,
    store,
    wide_zeros,
    zeros,
)

TILE = 6  # cubes multiplied at once: their sums fill 12 of AVX2's 16 registers
CHUNK = 2 * TILE  # cubes taken through all the layers at once, within the fastest cache
LARGEST = 2**15 - 1
HEADROOM = 2  # a unit overflows only at this many times the most that its layer reached in a sample

Shorts = NDArray[np.int16]


class CompiledNetwork:
    def __init__(self, network: Network) -> None:
        self.network = network
        puzzle = network.puzzle
        flipped = _flipped(network)
        rows = [symmetry.rows(units) for units in flipped[1:]]
        transform = symmetry.hadamard(len(flipped[0]))
        scales = LARGEST / (HEADROOM * _peaks(network, rows))

        weights, bias = network.layers[0]
        self._rows, self._inputs = flipped[0].shape
        # The first layer always adds up eight rows, so a lone row is cut into eight parts.
        parts = FLIPS // self._rows
        table = _padded(weights[:, rows[0][0]], parts * LANES) * scales[0]
        # With the inputs in this order, flip r sends the one in slot s to slot s XOR r.
        inputs = symmetry.rows(flipped[0])
        row, column = symmetry.places(inputs)
        slots = column * FLIPS + row
        strips = table[inputs.T].reshape(inputs.shape[1] * FLIPS, -1, LANES).swapaxes(0, 1)
        pairs = features.neighbours(puzzle)
        self._first = (
            np.ascontiguousarray(puzzle.place, np.uint8),
            UNDO,  # Numba would freeze a global, and its cache doesn't watch the puzzle's folder
            np.ascontiguousarray(pairs.T if network.pairs else pairs.T[:0], np.uint8),
            np.ascontiguousarray(slots * LANES, np.uint32),
            _rounded(strips),
        )

        blocks = []
        biases = [_padded(bias[rows[0][0]], parts * LANES) * scales[0]]
        for i, (weights, bias) in enumerate(network.layers[1:], 1):
            before, after = rows[i - 1 : i + 1]
            transformed = np.tensordot(
                transform / len(before), weights[before[:, :, None], after[0]], 1
            )
            transformed *= 2**16 / scales[i - 1]  # `narrow` divides the sums by 2**16
            scales[i] = LARGEST / max(LARGEST / scales[i], np.abs(transformed).max())
            blocks.append(_strips(transformed * scales[i]))
            biases.append(_padded(bias[after[0]], LANES) * scales[i])
        self._weights, self._biases = map(_rounded, map(np.concatenate, (blocks, biases)))
        self._widths = np.array([(r.shape[1], len(b)) for r, b in zip(rows, biases, strict=True)])
        self._step = np.float32(1 / scales[-1])
        # Where each output ends up, in a cube's padded rows.
        row, column = symmetry.places(rows[-1])
        self._outputs = row * len(biases[-1]) + column

    def __call__(self, states: States) -> Floats:
        """The network's outputs, a column for each cube."""
        outputs = np.empty((len(self._outputs), states.shape[1]), np.int16)
        size = CHUNK * self._rows * self._widths.max()
        scratch = (
            np.zeros((CHUNK, self._inputs), np.uint16),
            np.zeros(CHUNK, np.int64),
            np.zeros(len(states), np.uint8),
            aligned(np.zeros(size, np.int16)),
            aligned(np.zeros(size, np.int16)),
        )
        layers = (self._weights, self._biases, self._widths, self._rows, self._outputs)
        _run(np.ascontiguousarray(states.T), self._first, layers, scratch, outputs)
        return outputs * self._step


@cache
def _sample(puzzle: Puzzle) -> States:
    """Cubes from solved to well scrambled."""
    walks = [puzzle.solved[:, None].repeat(8, axis=1)]
    for moves in np.random.default_rng(0).integers(len(puzzle.moves), size=(24, 8)):
        walks.append(puzzle.step(walks[-1], moves))
    return np.hstack(walks)


def _peaks(network: Network, rows: list[Ints]) -> Floats:
    """By layer, the largest number that it holds for any cube of a sample, transformed or not."""
    units = features.encode(network.puzzle, _sample(network.puzzle), network.pairs)
    peaks = []
    for (weights, bias), layout in zip(network.layers[:-1], rows, strict=False):
        sums = units @ weights + bias
        units = np.maximum(sums, 0)
        peaks.append(max(np.abs(sums).max(), units[:, layout].sum(axis=1).max(), 1))
    weights, bias = network.layers[-1]
    return np.array([*peaks, max(np.abs(units @ weights + bias).max(), 1)], np.float32)


def _strips(weights: Floats) -> Floats:
    """Weights by row, input and output, in the order in which `_multiply` reads them."""
    rows, inputs, _ = weights.shape
    padded = np.pad(_padded(weights, LANES), [(0, 0), (0, inputs % 2), (0, 0)])
    by_pair = padded.reshape(rows, padded.shape[1] // 2, 2, -1, LANES)
    return by_pair.transpose(0, 3, 1, 4, 2).ravel()


def _rounded(numbers: Floats) -> Shorts:
    """Out of range, they wrap round. So do their sums, which are right if they end in range."""
    return aligned(np.round(numbers).astype(np.int64).astype(np.int16))


def _flipped(network: Network) -> list[Ints]:
    """Where each flip sends each layer's units. Weights that aren't symmetric get no flips."""
    puzzle = network.puzzle
    hidden = [len(bias) for _, bias in network.layers[:-1]]
    widths = [len(network.layers[0][0]), *hidden, len(network.layers[-1][1])]
    flipped = [
        units[symmetry.flips(puzzle)] for units in symmetry.shuffles(puzzle, network.pairs, hidden)
    ]
    obeys = [units.shape[1] for units in flipped] == widths and all(
        np.array_equal(weights[before[flip]][:, after[flip]], weights)
        and np.allclose(bias[after[flip]], bias, atol=1e-5)
        for (weights, bias), before, after in zip(
            network.layers, flipped, flipped[1:], strict=False
        )
        for flip in (1, 2, 4)[: len(before) - 1]  # the other flips are products of these
    )
    return flipped if obeys else [np.arange(width)[None] for width in widths]


def _padded(array: NDArray[Any], multiple: int) -> NDArray[Any]:
    return np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, -array.shape[-1] % multiple)])


@compiled
def _run(cubes: States, first: Any, layers: Any, scratch: Any, outputs: Shorts) -> None:
    place, undo, pairs, slots, strips = first
    weights, biases, widths, rows, places = layers
    ones, counts, inverse, units, spare = scratch
    for start in range(0, len(cubes), CHUNK):
        count = min(CHUNK, len(cubes) - start)
        for cube in range(count):
            state = cubes[start + cube]
            counts[cube] = _active_inputs(state, place, undo, pairs, inverse, ones[cube])
        # One strip of the weights fits in the fastest cache, so all the cubes use it in turn.
        stride = len(strips) * LANES
        for strip in range(len(strips)):
            for cube in range(count):
                target = units[cube * FLIPS * stride + strip * LANES :]
                _add_up(strips[strip], slots, ones[cube, : counts[cube]], target, stride)
        weight = bias = 0
        for layer in range(len(widths) - 1):
            used = widths[layer, 0] + widths[layer, 0] % 2
            width = widths[layer, 1]
            after = widths[layer + 1, 1]
            _activate(units, biases[bias:], count, rows, width, layer > 0, True)
            for row in range(rows):
                for column in range(0, after, LANES):
                    block = weights[weight : weight + used * LANES]
                    for cube in range(0, count, TILE):
                        source = units[(cube * rows + row) * width :]
                        target = spare[(cube * rows + row) * after + column :]
                        _multiply(source, rows * width, block, target, rows * after)
                    weight += len(block)
            units, spare = spare, units
            bias += width
        width = widths[-1, 1]
        _activate(units, biases[bias:], count, rows, width, True, False)
        for output in range(len(places)):
            for cube in range(count):
                outputs[output, start + cube] = units[cube * rows * width + places[output]]


@inlined
def _active_inputs(
    cube: States, place: States, undo: States, pairs: States, inverse: States, ones: Any
) -> int:
    """List the inputs that `features.encode` would set to 1, and say how many there are."""
    count = len(cube)
    for piece in range(count):
        ones[piece] = 24 * piece + cube[piece]
        inverse[place[piece, cube[piece]]] = undo[cube[piece]]
    flag = 24 * len(cube)
    for side in (cube, inverse):
        together = 0  # a bit for each pair
        for pair in range(len(pairs) - 1, -1, -1):
            first, second = pairs[np.uint64(pair), 0], pairs[np.uint64(pair), 1]
            together = 2 * together + (side[first] == side[second])
        while together:
            ones[count] = flag + lowest_bit(together)
            count += 1
            together &= together - 1
        flag += len(pairs)
    return count


@inlined
def _add_up(strip: Shorts, slots: Any, ones: Any, sums: Shorts, stride: int) -> None:
    """LANES units of the first layer in each of eight rows, for one cube."""
    a = b = c = d = e = f = g = h = zeros(strip)
    for i in range(len(ones)):
        slot = slots[ones[i]]
        a = a + load(strip, slot)
        b = b + load(strip, slot ^ LANES)
        c = c + load(strip, slot ^ (2 * LANES))
        d = d + load(strip, slot ^ (3 * LANES))
        e = e + load(strip, slot ^ (4 * LANES))
        f = f + load(strip, slot ^ (5 * LANES))
        g = g + load(strip, slot ^ (6 * LANES))
        h = h + load(strip, slot ^ (7 * LANES))
    for row, total in enumerate((a, b, c, d, e, f, g, h)):
        store(sums, row * stride, total)


@inlined
def _multiply(units: Shorts, stride: int, weights: Shorts, sums: Shorts, sums_stride: int) -> None:
    """LANES outputs, for each of TILE cubes."""
    a = b = c = d = e = f = wide_zeros()
    for pair in range(len(weights) // (2 * LANES)):
        unit = 2 * pair
        at = unit * LANES
        a = a + pair_products(weights, at, units, unit)
        b = b + pair_products(weights, at, units, unit + stride)
        c = c + pair_products(weights, at, units, unit + 2 * stride)
        d = d + pair_products(weights, at, units, unit + 3 * stride)
        e = e + pair_products(weights, at, units, unit + 4 * stride)
        f = f + pair_products(weights, at, units, unit + 5 * stride)
    for cube, total in enumerate((a, b, c, d, e, f)):
        store(sums, cube * sums_stride, narrow(total))


@inlined
def _activate(
    units: Shorts,
    biases: Shorts,
    cubes: int,
    rows: int,
    width: int,
    transformed: bool,
    hidden: bool,
) -> None:
    """Transform a layer's sums back and add its biases. If hidden, apply ReLU and transform."""
    for cube in range(cubes):
        for column in range(0, width, LANES):
            at = cube * rows * width + column
            bias = load(biases, column)
            if rows != FLIPS:
                total = load(units, at) + bias
                store(units, at, relu(total) if hidden else total)
                continue
            a, b, c, d = _load_four(units, at, width)
            e, f, g, h = _load_four(units, at + 4 * width, width)
            if transformed:  # the transform spreads the first row's bias over all eight
                a, b, c, d, e, f, g, h = _hadamard(a + bias, b, c, d, e, f, g, h)
            else:
                a, b, c, d = a + bias, b + bias, c + bias, d + bias
                e, f, g, h = e + bias, f + bias, g + bias, h + bias
            if hidden:
                a, b, c, d, e, f, g, h = _hadamard(
                    relu(a), relu(b), relu(c), relu(d), relu(e), relu(f), relu(g), relu(h)
                )
            for row, total in enumerate((a, b, c, d, e, f, g, h)):
                store(units, at + row * width, total)


@inlined
def _load_four(units: Shorts, at: int, stride: int) -> Any:
    return (
        load(units, at),
        load(units, at + stride),
        load(units, at + 2 * stride),
        load(units, at + 3 * stride),
    )


@inlined
def _hadamard(a: Any, b: Any, c: Any, d: Any, e: Any, f: Any, g: Any, h: Any) -> Any:
    a, b, c, d, e, f, g, h = a + b, a - b, c + d, c - d, e + f, e - f, g + h, g - h
    a, b, c, d, e, f, g, h = a + c, b + d, a - c, b - d, e + g, f + h, e - g, f - h
    return a + e, b + f, c + g, d + h, a - e, b - f, c - g, d - h
