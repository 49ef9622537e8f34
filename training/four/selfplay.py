"""Games against itself, which give each position a target: its λ-return (Sutton & Barto, 12.1)."""

import numpy as np

from qarcade.agents.compiled import compiled, inlined
from qarcade.agents.four import board, network
from qarcade.agents.four.board import CELLS
from qarcade.agents.four.network import Activations, Weights
from qarcade.agents.simd import count_bits
from qarcade.training.four.learning import Episode, add_gradient
from qarcade.training.four.settings import FourSettings


def blank_episode() -> Episode:
    return Episode(
        own=np.zeros(CELLS + 1, np.int64),
        other=np.zeros(CELLS + 1, np.int64),
        explored=np.zeros(CELLS + 1, np.bool_),
        target=np.zeros(CELLS + 1, np.float32),
    )


@compiled
def play(
    weights: Weights,
    work: Activations,
    game: Episode,
    gradient: Weights,
    settings: FourSettings,
    rng: np.random.Generator,
    games: int,
) -> float:
    """Play games, and add what they teach to `gradient`. Returns the mean squared error."""
    squares = 0.0
    positions = 0
    for _ in range(games):
        own, other = _opening(weights, work, settings, rng)
        first = last = board.ply(own, other)
        game.own[first] = own
        game.other[first] = other
        while not board.is_over(own, other):
            moves = board.sensible_moves(own, other)
            best_move, game.target[last] = _best_move(weights, work, own, other, moves)
            move = _random_move(rng, moves) if rng.random() < settings.epsilon else best_move
            game.explored[last] = move != best_move
            network.set_child(weights, work, own, other, move)
            own, other = other, own | move
            last += 1
            game.own[last] = own
            game.other[last] = other

        game.target[last] = -1 if board.has_four(other) else 0
        for ply in range(last - 1, first - 1, -1):
            # What follows an exploring move says nothing about the best one.
            lam = 0.0 if game.explored[ply] else settings.lam
            later = -game.target[ply + 1]
            game.target[ply] = settings.gamma * ((1 - lam) * game.target[ply] + lam * later)
        squares += add_gradient(weights, work, game, first, last, gradient)
        positions += last + 1 - first
    return squares / positions


@inlined
def _opening(
    weights: Weights, work: Activations, settings: FourSettings, rng: np.random.Generator
) -> tuple[int, int]:
    """Random moves. Close positions teach most, so a one-sided one is usually drawn again."""
    length = int(rng.random() * (settings.opening + 1))
    while True:
        own = other = 0
        for _ in range(length):
            moves = board.safe_moves(own, other) & ~board.winning_moves(own, other)
            if moves:
                own, other = other, own | _random_move(rng, moves)
        network.set_position(weights, work, own, other)
        closeness = 1 - network.value(weights, work, board.ply(own, other)) ** 2
        if rng.random() < closeness + settings.one_sided:
            return own, other


@inlined
def _best_move(
    weights: Weights, work: Activations, own: int, other: int, moves: int
) -> tuple[int, float]:
    """The move that leaves the other side worst off, and its value."""
    child = board.ply(own, other) + 1
    if board.winning_moves(own, other):
        return moves & -moves, 1.0
    if child == CELLS:
        return moves, 0.0
    best_move = moves & -moves
    best = -1.0
    while moves:
        move = moves & -moves
        moves ^= move
        network.set_child(weights, work, own, other, move)
        value = -network.value(weights, work, child)
        if value > best:
            best_move = move
            best = value
    return best_move, best


@inlined
def _random_move(rng: np.random.Generator, moves: int) -> int:
    for _ in range(int(rng.random() * count_bits(moves))):
        moves &= moves - 1
    return moves & -moves
