"""A network compiled for searching: the same outputs as `Network`, about ten times as fast.

The first layer adds up the weights of the few inputs that are 1, in 16-bit integers. The others
work on the Walsh-Hadamard transform of their units, which `symmetry.py` explains. A network without
symmetries runs through the same loops, with all of a layer's units in one row.
"""

from typing import Any

import numpy as np
from llvmlite.binding import get_host_cpu_features
from numpy.typing import NDArray

from qarcade.agents.compiled import compiled, inlined
from qarcade.agents.cube.network import features, symmetry
from qarcade.agents.cube.network.network import Floats, Network
from qarcade.agents.cube.network.symmetry import FLIPS
from qarcade.agents.cube.puzzle.geometry import Ints
from qarcade.agents.cube.puzzle.rules import UNDO, States
from qarcade.agents.simd import LANES, aligned, floats, load, relu, spread, store, zeros

TILE = 6  # cubes multiplied at once: their sums fill 12 of AVX2's 16 registers
CHUNK = 2 * TILE  # cubes taken through all the layers at once, within the fastest cache
# AVX-512 has registers for three times as many sums, which makes the network 1.4 times as fast.
WIDE = bool(get_host_cpu_features().get("avx512f"))
SUMS = 4 * LANES  # units of the first layer that are added up at once


class CompiledNetwork:
    def __init__(self, network: Network) -> None:
        self.network = network
        puzzle = network.puzzle
        flipped = _flipped(network)
        rows = [symmetry.rows(units) for units in flipped[1:]]
        transform = symmetry.hadamard(len(flipped[0]))

        weights, bias = network.layers[0]
        table = _padded(weights[:, rows[0][0]], SUMS)
        # Each unit's weights are rounded to multiples of a step, so large that no sum overflows.
        one_hot, flags = np.split(np.abs(table), [24 * puzzle.pieces])
        most = one_hot.reshape(puzzle.pieces, 24, -1).max(axis=1).sum(axis=0) + flags.sum(axis=0)
        step = (most / 32_000 + 1e-9).astype(np.float32)
        pairs = features.neighbours(puzzle)
        self._rows, self._inputs = flipped[0].shape
        self._first = (
            np.ascontiguousarray(puzzle.place, np.uint8),
            UNDO,  # Numba would freeze a global, and its cache doesn't watch the puzzle's folder
            np.ascontiguousarray(pairs.T if network.pairs else pairs.T[:0], np.uint8),
            np.ascontiguousarray(flipped[0] * len(step), np.uint32),
            aligned(np.round(table / step).astype(np.int16)),
            step,
        )

        blocks = []
        biases = [_padded(bias[rows[0][0]], SUMS)]
        for (weights, bias), before, after in zip(network.layers[1:], rows, rows[1:], strict=False):
            transformed = np.tensordot(
                transform / len(before), weights[before[:, :, None], after[0]], 1
            )
            # Strips of LANES outputs, each in the order in which it is read.
            strips = _padded(transformed, LANES).reshape(*before.shape, -1, LANES)
            blocks.append(strips.swapaxes(1, 2).ravel())
            biases.append(_padded(bias[after[0]], LANES))
        self._weights, self._biases = map(aligned, map(np.concatenate, (blocks, biases)))
        self._widths = np.array([(r.shape[1], len(b)) for r, b in zip(rows, biases, strict=True)])
        # Where each output ends up, in a cube's padded rows.
        row, column = symmetry.places(rows[-1])
        self._outputs = row * len(biases[-1]) + column

    def __call__(self, states: States) -> Floats:
        """The network's outputs, a column for each cube."""
        outputs = np.empty((len(self._outputs), states.shape[1]), np.float32)
        size = CHUNK * self._rows * self._widths.max()
        scratch = (
            np.zeros(self._inputs + 1, np.uint32),
            np.zeros(len(states), np.uint8),
            aligned(np.zeros(size, np.float32)),
            aligned(np.zeros(size, np.float32)),
        )
        layers = (self._weights, self._biases, self._widths, self._outputs, WIDE)
        _run(np.ascontiguousarray(states.T), self._first, layers, scratch, outputs)
        return outputs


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
def _run(cubes: States, first: Any, layers: Any, scratch: Any, outputs: Floats) -> None:
    place, undo, pairs, sources, table, step = first
    weights, biases, widths, places, wide = layers
    ones, inverse, units, spare = scratch
    rows = len(sources)
    for start in range(0, len(cubes), CHUNK):
        count = min(CHUNK, len(cubes) - start)
        for cube in range(count):
            active = ones[: _active_inputs(cubes[start + cube], place, undo, pairs, inverse, ones)]
            for row in range(rows):
                _first_layer_row(
                    table, step, sources[row], active, units, (cube * rows + row) * len(step)
                )
        weight = bias = 0
        for layer in range(len(widths) - 1):
            used = widths[layer, 0]
            width = widths[layer, 1]
            after = widths[layer + 1, 1]
            _activate(units, biases[bias:], count, rows, width, layer > 0, True)
            strips = 3 if wide and after % (3 * LANES) == 0 else 1
            for row in range(rows):
                for column in range(0, after, strips * LANES):
                    block = weights[weight : weight + strips * used * LANES]
                    for cube in range(0, count, TILE):
                        source = units[(cube * rows + row) * width :]
                        target = spare[(cube * rows + row) * after + column :]
                        if strips == 3:
                            _multiply_three(source, rows * width, block, target, rows * after)
                        else:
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
        for pair in range(len(pairs)):
            ones[np.uint64(count)] = flag
            count += side[pairs[pair, 0]] == side[pairs[pair, 1]]
            flag += 1
    return count


@inlined
def _first_layer_row(
    table: Any, step: Floats, sources: Any, ones: Any, units: Floats, at: int
) -> None:
    """One row of the first layer, for one cube."""
    for column in range(0, len(step), SUMS):
        a = b = c = d = zeros(table)
        for one in range(len(ones)):
            source = sources[ones[one]] + column
            a = a + load(table, source)
            b = b + load(table, source + LANES)
            c = c + load(table, source + 2 * LANES)
            d = d + load(table, source + 3 * LANES)
        for i, total in enumerate((a, b, c, d)):
            unit = column + i * LANES
            store(units, at + unit, floats(total) * load(step, unit))


@inlined
def _multiply(units: Floats, stride: int, weights: Floats, sums: Floats, sums_stride: int) -> None:
    """LANES outputs, for each of TILE cubes."""
    a = b = c = d = e = f = zeros(weights)
    for unit in range(len(weights) // LANES):
        strip = load(weights, unit * LANES)
        a = a + strip * spread(units, unit)
        b = b + strip * spread(units, unit + stride)
        c = c + strip * spread(units, unit + 2 * stride)
        d = d + strip * spread(units, unit + 3 * stride)
        e = e + strip * spread(units, unit + 4 * stride)
        f = f + strip * spread(units, unit + 5 * stride)
    for cube, total in enumerate((a, b, c, d, e, f)):
        store(sums, cube * sums_stride, total)


@inlined
def _multiply_three(
    units: Floats, stride: int, weights: Floats, sums: Floats, sums_stride: int
) -> None:
    """As `_multiply`, for three strips of weights at once."""
    a = b = c = d = e = f = (zeros(weights), zeros(weights), zeros(weights))
    length = len(weights) // 3
    for unit in range(length // LANES):
        at = unit * LANES
        strips = load(weights, at), load(weights, at + length), load(weights, at + 2 * length)
        a = _plus(a, strips, spread(units, unit))
        b = _plus(b, strips, spread(units, unit + stride))
        c = _plus(c, strips, spread(units, unit + 2 * stride))
        d = _plus(d, strips, spread(units, unit + 3 * stride))
        e = _plus(e, strips, spread(units, unit + 4 * stride))
        f = _plus(f, strips, spread(units, unit + 5 * stride))
    for cube, (first, second, third) in enumerate((a, b, c, d, e, f)):
        store(sums, cube * sums_stride, first)
        store(sums, cube * sums_stride + LANES, second)
        store(sums, cube * sums_stride + 2 * LANES, third)


@inlined
def _plus(sums: Any, strips: Any, unit: Any) -> Any:
    return sums[0] + strips[0] * unit, sums[1] + strips[1] * unit, sums[2] + strips[2] * unit


@inlined
def _activate(
    units: Floats,
    biases: Floats,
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
def _load_four(units: Floats, at: int, stride: int) -> Any:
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
