"""DeepCube's Monte Carlo tree search, and its breadth-first shortening. No table helps either.

N, W, L and P are the paper's: for each move out of a cube, its visits, the best value found beyond
it, its virtual loss and its prior. Virtual loss steers the descents of one batch apart, as it does
the paper's parallel workers.
"""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import compiled, inlined
from qarcade.agents.cube.network.network import Floats, log_softmax
from qarcade.agents.cube.puzzle.rules import Puzzle, States

VIRTUAL_LOSS = 0.3  # the paper's ν
BATCH = 96
REPORT = 4096  # cubes between reports

# L counts the descents that are under way. `child` is 0 until the move has been tried.
MOVE = np.dtype([("P", "f4"), ("W", "f4"), ("N", "i4"), ("child", "i4"), ("L", "u1")])
CLOSED = -np.inf  # the W of a move that no descent should take
HASH = np.random.PCG64(0).random_raw(20)  # by piece
Numbers = NDArray[np.int32]


class Tree(NamedTuple):
    """Node 0 is the root. The arrays are by node, and take memory only as they fill."""

    cubes: States
    moves: NDArray[np.void]  # and by move
    parents: Numbers
    arrivals: NDArray[np.uint8]  # the move from the parent
    slots: Numbers  # a hash table from cubes to nodes, with -1 for an empty slot
    after: States  # the puzzle's rules


def search(
    puzzle: Puzzle, network: Callable[[States], Floats], start: States, budget: int, c: float
) -> Generator[int, None, list[int] | None]:
    """Yields how many more cubes it has looked at. Returns moves, or None after `budget` cubes.

    The greater the paper's constant `c`, the more it explores: a shorter solution, found later.
    """
    room = budget + 1  # the last node is a spare, for trying moves
    actions = len(puzzle.moves)
    tree = Tree(
        np.zeros((room, puzzle.pieces), np.uint8),
        np.zeros((room, actions), MOVE),
        np.zeros(room, np.int32),
        np.zeros(room, np.uint8),
        np.full(2 * room, -1, np.int32),
        puzzle.after,
    )
    tree.cubes[0] = start
    reported = judged = 0
    size = 1
    while judged < size:
        leaves = tree.cubes[judged:size]
        if not leaves.any(axis=1).all():
            yield judged - reported
            return _shortest(tree, size)
        outputs = network(leaves.T)
        _back_up(tree, judged, np.exp(log_softmax(outputs[:actions], 0)), outputs[-1])
        judged = size
        size = _grow(tree, size, min(BATCH, 1 + size // 16, budget - size), c)
        if judged - reported >= REPORT:
            yield judged - reported
            reported = judged
    yield judged - reported
    return None


@compiled
def _grow(tree: Tree, size: int, leaves: int, c: float) -> int:
    """Descend from the root to a new leaf, several times. Returns the tree's new size."""
    tree.slots[_slot(tree, 0)] = 0  # the root, on the first call
    for _ in range(leaves):
        node = 0
        while True:
            action = _choose(tree.moves[node], c)
            if action < 0:  # a dead end
                if node == 0:
                    return size
                way_in = tree.moves[tree.parents[node], tree.arrivals[node]]
                way_in.W = CLOSED
                way_in.L -= 1
                node = tree.parents[node]
                continue
            move = tree.moves[node, action]
            if move.child:
                move.L += 1
                node = move.child
                continue
            # The move stays closed until its leaf is judged. If the tree holds that cube already,
            # it stays closed for good, which keeps the descents out of circles.
            move.W = CLOSED
            slot = _turn(tree, node, action, size)
            if tree.slots[slot] < 0:
                tree.slots[slot] = move.child = size
                tree.parents[size] = node
                tree.arrivals[size] = action
                move.L += 1
                size += 1
                break
    return size


@inlined
def _choose(moves: Any, c: float) -> int:
    """The move with the greatest Q + U, or -1 if all are closed."""
    visits = 1
    for action in range(len(moves)):
        visits += moves[action].N
    spread = c * np.sqrt(visits)
    best, most = -1, CLOSED
    for action in range(len(moves)):
        move = moves[action]
        score = move.W - VIRTUAL_LOSS * move.L + spread * move.P / (1 + move.N)
        if score > most:
            best, most = action, score
    return best


@compiled
def _back_up(tree: Tree, first: int, priors: Floats, values: Floats) -> None:
    """Give the new leaves their moves, and pass each one's value up to the root."""
    for leaf in range(len(values)):
        node = first + leaf
        value = values[leaf]
        for action in range(len(priors)):
            move = tree.moves[node, action]
            # Values are negative, so a W that began at 0 would outrank every real one.
            move.P = priors[action, leaf]
            move.W = value
        while node:
            move = tree.moves[tree.parents[node], tree.arrivals[node]]
            move.W = max(move.W, value)
            move.N += 1
            move.L -= 1
            node = tree.parents[node]


def _shortest(tree: Tree, size: int) -> list[int]:
    """The shortest way to the solved cube, by any moves between the tree's cubes."""
    tree.parents[:size] = -1
    _breadth_first(tree, size, np.zeros(size, np.int32))
    node = int(tree.cubes[:size].any(axis=1).argmin())
    moves = []
    while node:
        moves.append(int(tree.arrivals[node]))
        node = tree.parents[node]
    return moves[::-1]


@compiled
def _breadth_first(tree: Tree, size: int, queue: Numbers) -> None:
    """Give every node the parent that is nearest to the root."""
    tree.parents[0] = 0
    queued = 1
    for at in range(size):
        for action in range(tree.moves.shape[1]):
            node = tree.slots[_turn(tree, queue[at], action, size)]
            if node >= 0 and tree.parents[node] < 0:
                tree.parents[node] = queue[at]
                tree.arrivals[node] = action
                queue[queued] = node
                queued += 1


@inlined
def _turn(tree: Tree, node: int, action: int, spare: int) -> Any:
    """Put the cube that a move makes in a spare node, and give its slot."""
    for piece in range(tree.cubes.shape[1]):
        tree.cubes[spare, piece] = tree.after[piece, action, tree.cubes[node, piece]]
    return _slot(tree, spare)


@inlined
def _slot(tree: Tree, node: int) -> Any:
    """Where the hash table has this node's cube, or the empty slot where it would go."""
    key = np.uint64(0)
    for piece in range(tree.cubes.shape[1]):
        key += HASH[piece] * np.uint64(tree.cubes[node, piece])
    slot = np.int64((key >> np.uint64(32)) * np.uint64(len(tree.slots)) >> np.uint64(32))
    while tree.slots[slot] >= 0 and not _same(tree.cubes[tree.slots[slot]], tree.cubes[node]):
        slot = (slot + 1) % len(tree.slots)
    return slot


@inlined
def _same(cube: States, other: States) -> bool:
    piece = 0
    while piece < len(cube) and cube[piece] == other[piece]:
        piece += 1
    return piece == len(cube)
