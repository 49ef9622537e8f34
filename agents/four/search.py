"""Alpha-beta search, which deepens until it has judged a set number of positions.

Depth isn't counted in moves. The network's values give each move a probability, and a move uses up
more depth the less likely it is, so likely lines are followed far and forced moves are free. A
transposition table remembers each position's value, its best move and the bounds found so far.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qarcade.agents.compiled import compiled, inlined
from qarcade.agents.four import board, network
from qarcade.agents.four.board import CELLS, COLUMNS
from qarcade.agents.four.features import Ints
from qarcade.agents.four.network import Activations, Weights
from qarcade.agents.simd import count_bits

WIN = 100  # less the ply at which it comes. The network's values lie between -1 and 1.
PROVEN = WIN // 2
TEMPERATURE = 0.15  # a move that is worse by this much is e times less likely
LEAST_COST = 0.3  # the depth that any choice uses up
MOST_REDUCTION = 4.0  # the most depth that a move loses by being worse than the best
FIRST_DEPTH = LEAST_COST / 2  # one move ahead
DEEPER = 1.0  # from one pass to the next
DEEPEST = CELLS * (LEAST_COST + np.log(COLUMNS) + MOST_REDUCTION)  # which cuts no line short
NULL_WINDOW = 1e-4

ENTRY = np.dtype(
    [
        ("key", np.int64),
        ("value", np.float32),  # the network's
        ("lower", np.float32),  # bounds, from a search to `depth`
        ("upper", np.float32),
        ("depth", np.float32),
        ("best", np.int64),  # a move
    ]
)


class Tree(NamedTuple):
    table: NDArray[Any]  # of entries
    untried: NDArray[np.float64]  # by ply and column, the values of the moves not yet tried
    bonus: NDArray[np.float64]  # by ply and column, added to a move's value
    budget: Ints  # one number: how many more positions may be judged, or -1 once it ran out


class BestMove(NamedTuple):
    column: int
    value: float  # beyond ±PROVEN, the result is certain


def search(
    weights: Weights, own: int, other: int, positions: int, bonus: ArrayLike = 0
) -> BestMove:
    """The best move in an unfinished game, once each column's `bonus` is added to its value."""
    if positions < COLUMNS:
        raise ValueError(f"A search needs at least {COLUMNS} positions, one for each column.")
    tree = Tree(
        table=np.zeros(2 * positions + 101, ENTRY),  # never more than half full
        untried=np.zeros((CELLS, COLUMNS)),
        bonus=np.zeros((CELLS, COLUMNS)),
        budget=np.array([positions]),
    )
    tree.bonus[(own | other).bit_count()] = bonus
    return BestMove(*_deepen(weights, network.activations_for(weights), tree, own, other))


@compiled
def _deepen(
    weights: Weights, work: Activations, tree: Tree, own: int, other: int
) -> tuple[int, float]:
    any_sensible = board.column_of(board.sensible_moves(own, other))
    if board.winning_moves(own, other):
        return any_sensible, WIN - board.ply(own, other)
    network.set_position(weights, work, own, other)
    root = tree.table[_slot(tree.table, own, other)]
    root.key = board.key(own, other)
    # With a bare 0, Numba compiles a second _alpha_beta, which crashes when read from its cache.
    no_move: Any = np.int64(0)
    depth = FIRST_DEPTH
    value = 0.0
    while depth < DEEPEST and abs(value) < PROVEN:
        result = _alpha_beta(weights, work, tree, own, other, no_move, depth, -np.inf, np.inf)
        if tree.budget[0] < 0:
            break  # though a better move that this pass has found stands
        value = result
        depth += DEEPER
    return board.column_of(root.best) if root.best else any_sensible, value


@compiled
def _alpha_beta(
    weights: Weights,
    work: Activations,
    tree: Tree,
    own: int,
    other: int,
    last_move: int,
    depth: float,
    alpha: float,
    beta: float,
) -> float:
    """The value, if it is between alpha and beta; or else a bound. `own` has no win in one."""
    ply = board.ply(own, other)
    moves = board.safe_moves(own, other)
    if ply == CELLS - 1:
        return 0.0
    if not moves:
        return float(ply + 1 - WIN)
    entry = tree.table[_slot(tree.table, own, other)]
    if depth <= 0:
        return float(entry.value)
    if entry.depth >= depth:
        if entry.lower >= beta or entry.lower == entry.upper:
            return float(entry.lower)
        if entry.upper <= alpha:
            return float(entry.upper)
    if last_move:
        tree.budget[0] -= 1  # coming back to a position takes time too
        network.set_child(weights, work, other ^ last_move, own, last_move)
    if tree.budget[0] < COLUMNS:
        tree.budget[0] = -1
        return 0.0

    _judge_moves(weights, work, tree, own, other, moves)
    untried = tree.untried[ply]
    top = untried[_highest(untried)]
    full = depth - _cost_of_best(untried, top) if count_bits(moves) > 1 else depth
    best = -np.inf
    for tried in range(count_bits(moves)):
        column = board.column_of(entry.best) if entry.best and not tried else _highest(untried)
        reduced = full - min(MOST_REDUCTION, (top - untried[column]) / TEMPERATURE)
        untried[column] = -np.inf
        move = board.in_column(moves, column)
        bonus = tree.bonus[ply, column]
        to_beat = max(alpha, best) - bonus
        child = weights, work, tree, other, own | move, move
        value = np.inf
        if tried:  # first a quick test of whether it beats the best so far
            value = -_alpha_beta(*child, reduced, -to_beat - NULL_WINDOW, -to_beat)
        if value > to_beat:
            value = -_alpha_beta(*child, full, bonus - beta, -to_beat)
        if tree.budget[0] < 0:
            return 0.0
        if value > to_beat:
            entry.best = move
        best = max(best, value + bonus)
        if best >= beta:
            break
    entry.depth = depth
    entry.lower = best if best > alpha else -np.inf
    entry.upper = best if best < beta else np.inf
    return best


@inlined
def _judge_moves(
    weights: Weights, work: Activations, tree: Tree, own: int, other: int, moves: int
) -> None:
    """Fill in this ply's `untried`, asking the network about any position that is new."""
    ply = board.ply(own, other)
    for column in range(COLUMNS):
        tree.untried[ply, column] = -np.inf
        move = board.in_column(moves, column)
        if move:
            child = tree.table[_slot(tree.table, other, own | move)]
            if not child.key:
                tree.budget[0] -= 1
                child.key = board.key(other, own | move)
                network.set_child(weights, work, own, other, move)
                child.value = network.value(weights, work, ply + 1)
            tree.untried[ply, column] = -child.value


@inlined
def _cost_of_best(values: NDArray[np.float64], top: float) -> float:
    """The depth that the likeliest move uses up: -log of its softmax probability, and a little."""
    odds = 0.0
    for value in values:
        odds += np.exp((value - top) / TEMPERATURE)
    return LEAST_COST + float(np.log(odds))


@inlined
def _highest(values: NDArray[np.float64]) -> int:
    highest = 0
    for column in range(1, COLUMNS):
        if values[column] > values[highest]:
            highest = column
    return highest


@inlined
def _slot(table: NDArray[Any], own: int, other: int) -> int:
    """Where the position is in the table, or the blank entry that it would take."""
    key = board.key(own, other)
    slot = key % len(table)
    while table[slot].key not in (0, key):
        slot = (slot + 1) % len(table)
    return slot
