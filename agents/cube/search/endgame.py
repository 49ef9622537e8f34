"""The end-game table: every cube within a few turns of solved. It is plain search, not learned.

A cube that is turned round, mirrored or inverted is just as far from solved, so one entry stands
for up to 96 cubes.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import compiled
from qarcade.agents.cube import REACH, table_cache
from qarcade.agents.cube.network import symmetry
from qarcade.agents.cube.puzzle.rules import Puzzle, States

SPARE_BITS = np.uint64(63)  # a key's low bits are 0, which leaves room for a small number
FAR = 63  # stands for any distance past the table's reach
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
        self._numbers = np.ascontiguousarray(numbers[shuffles].T)  # by one-hot input and symmetry
        self.entries: Keys = table_cache.table(f"endgame-{puzzle.size}-{self.reach}", self._build)

    def keys(self, states: States) -> Keys:
        """A hash that symmetric cubes share. Clashes are very rare, and solutions are replayed."""
        keys = np.empty(states.shape[1], np.uint64)
        sums = np.empty(self._numbers.shape[1], np.uint32)
        _hash(np.ascontiguousarray(states), self._numbers, sums, keys)
        return keys & ~SPARE_BITS

    def distances(self, keys: Keys) -> Keys:
        """Each cube's distance, or FAR. An entry is a key, with the distance in its spare bits."""
        nearest = self.entries.take(self.entries.searchsorted(keys), mode="clip")
        return np.asarray(np.minimum(nearest ^ keys, FAR))

    def finishes(self, state: States) -> Iterator[list[int]]:
        """Every shortest solution of a cube that is in the table."""
        if not state.any():
            yield []
            return
        children = self.puzzle.children(state[:, None])[:, 0]
        nearer = self.distances(self.keys(children)) < self.distances(self.keys(state[:, None]))
        for move in np.flatnonzero(nearer).tolist():
            yield from ([move, *rest] for rest in self.finishes(children[:, move]))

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
def _hash(
    states: States, numbers: NDArray[np.uint32], sums: NDArray[np.uint32], keys: Keys
) -> None:
    """Hash each of a cube's symmetric forms, and add their squares, which ignores their order."""
    for cube in range(len(keys)):
        sums[:] = 0
        for piece in range(len(states)):
            row = numbers[24 * piece + states[piece, cube]]
            for form in range(len(sums)):
                sums[form] += row[form]
        key = np.uint64(0)
        for form in range(len(sums)):
            key += np.uint64(sums[form]) * np.uint64(sums[form])
        keys[cube] = key


endgame = cache(Endgame)
