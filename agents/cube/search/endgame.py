"""The end-game table: every cube within a few turns of solved. It is plain search, not learned.

A cube that is turned round, mirrored or inverted is just as far from solved, so one entry stands
for up to 96 cubes.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import compiled
from qarcade.agents.cube import REACH, table_cache
from qarcade.agents.cube.network import symmetry
from qarcade.agents.cube.puzzle.geometry import Ints
from qarcade.agents.cube.puzzle.rules import Puzzle, States
from qarcade.agents.simd import LANES, aligned, load, store, zeros

SPARE_BITS = np.uint64(63)  # a key's low bits are 0, which leaves room for a small number
FAR = 63  # stands for any distance past the table's reach
FORMS = 6 * LANES  # the most cubes that share a key
_PREFIX_BITS = 17  # a look-up starts at the first entry that shares these leading bits
_AT_ONCE = 8192  # cubes whose children are made together, which bounds the memory for a build

Keys = NDArray[np.uint64]


class Endgame:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.reach = REACH[puzzle.size]
        shuffles = np.array(
            [symmetry.turned(puzzle, turn) for turn in symmetry.all_symmetries(puzzle)]
        )
        shuffles = np.vstack([shuffles, shuffles[:, symmetry.inverted(puzzle)]])
        # A bit generator's raw stream, unlike a Generator's, is the same in every release of NumPy.
        numbers = np.array(np.random.PCG64(0).random_raw(shuffles.shape[1])).astype(np.uint32)
        # By one-hot input and symmetry. The 2×2×2 has fewer symmetries, and zeros for the rest.
        self._numbers = aligned(np.pad(numbers[shuffles].T, [(0, 0), (0, FORMS - len(shuffles))]))
        self.entries: Keys = table_cache.table(f"endgame-{puzzle.size}-{self.reach}", self._build)
        prefixes = np.arange(2**_PREFIX_BITS, dtype=np.uint64) << np.uint64(64 - _PREFIX_BITS)
        self._starts = self.entries[:-1].searchsorted(prefixes).astype(np.uint32)

    def keys(self, states: States) -> Keys:
        """A hash that symmetric cubes share. Clashes are very rare, and solutions are replayed."""
        keys = np.empty(states.shape[1], np.uint64)
        sums = np.empty(FORMS, np.uint32)
        _hash(np.ascontiguousarray(states.T), self._numbers, sums, keys)
        return keys & ~SPARE_BITS

    def distances(self, keys: Keys) -> Keys:
        """Each cube's distance, or FAR. An entry is a key, with the distance in its spare bits."""
        distances = np.empty_like(keys)
        _look_up(self.entries, self._starts, keys, distances)
        return distances

    def finishes(self, states: States) -> tuple[Ints, Ints]:
        """Every shortest solution of cubes that are in the table, all at one distance.

        Gives the cube that each solves, and a row of moves for each.
        """
        cubes = np.arange(states.shape[1])
        solutions = np.empty((len(cubes), 0), np.int64)
        for distance in range(self.distances(self.keys(states[:, :1])).item(), 0, -1):
            children = self.puzzle.children(states).reshape(len(states), -1)
            nearer = np.flatnonzero(self.distances(self.keys(children)) < distance)
            parents, moves = np.divmod(nearer, len(self.puzzle.moves))
            states = children[:, nearer]
            cubes = cubes[parents]
            solutions = np.column_stack([solutions[parents], moves])
        return cubes, solutions

    def _build(self) -> Keys:
        """Breadth-first search. Gives the keys in order, each with its distance."""
        puzzle = self.puzzle
        states = self.puzzle.solved[:, None]
        entries = self.keys(states)
        for distance in range(1, self.reach + 1):
            # A cube's inverse shares its key, but its children are new.
            parents = np.hstack([states, puzzle.inverse(states)])
            families = (
                self.keys(puzzle.children(parents[:, at : at + _AT_ONCE]).reshape(len(states), -1))
                for at in range(0, parents.shape[1], _AT_ONCE)
            )
            keys = np.concatenate(list(families))
            if distance < self.reach:
                parent, move = np.divmod(np.unique(keys, return_index=True)[1], len(puzzle.moves))
                states = puzzle.step(parents[:, parent], move)
            keys |= np.uint64(distance)
            entries = np.concatenate([entries, keys])
            entries.sort()  # so each cube's least distance comes first
            entries = entries[np.r_[True, (entries[1:] ^ entries[:-1]) > SPARE_BITS]]
        return entries


@compiled
def _hash(cubes: States, numbers: NDArray[np.uint32], sums: NDArray[np.uint32], keys: Keys) -> None:
    """Hash each of a cube's symmetric forms, and add their squares, which ignores their order."""
    for cube in range(len(keys)):
        a = b = c = d = e = f = zeros(numbers)
        for piece in range(cubes.shape[1]):
            row = FORMS * (24 * piece + cubes[cube, piece])
            a = a + load(numbers, row)
            b = b + load(numbers, row + LANES)
            c = c + load(numbers, row + 2 * LANES)
            d = d + load(numbers, row + 3 * LANES)
            e = e + load(numbers, row + 4 * LANES)
            f = f + load(numbers, row + 5 * LANES)
        for i, total in enumerate((a, b, c, d, e, f)):
            store(sums, i * LANES, total)
        key = np.uint64(0)
        for form in range(FORMS):
            key += np.uint64(sums[form]) * np.uint64(sums[form])
        keys[cube] = key


@compiled
def _look_up(entries: Keys, starts: NDArray[np.uint32], keys: Keys, distances: Keys) -> None:
    for cube, key in enumerate(keys):
        at = np.int64(starts[key >> np.uint64(64 - _PREFIX_BITS)])
        while at < len(entries) - 1 and entries[at] < key:
            at += 1
        distances[cube] = min(entries[at] ^ key, np.uint64(FAR))


endgame = cache(Endgame)
