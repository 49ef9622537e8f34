"""Beam search from both ends of the solution, as far as the end-game table.

An action adds a move to the start of the solution or to its end. A move at the end is a move on
the inverse cube, so the network can rate both kinds, and the search works from whichever end looks
clearer. Actions 0 to M - 1 are the M moves at the start; M to 2M - 1 are the same at the end.
A network with one policy has only the first kind.
"""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube.network.network import Floats, log_softmax
from qarcade.agents.cube.puzzle import notation
from qarcade.agents.cube.puzzle.geometry import ROTATIONS, Ints, index_in
from qarcade.agents.cube.puzzle.rules import Puzzle, States
from qarcade.agents.cube.search.endgame import FAR, Keys, endgame

LONGEST = 48  # quarter turns
AT_ONCE = 8192  # cubes judged between reports
Level = tuple[NDArray[np.int32], NDArray[np.int8]]  # each cube's parent and action


@dataclass(frozen=True)
class Scoring:
    """A child's score is its confidence, plus its parent's value times a weight.

    So one pass of the network rates all of a cube's children. Confidence adds up log π over the
    actions that led to the child.
    """

    value_weight: float  # negative if the value is a distance
    memory: float  # what is left of the earlier confidence at each level


class Beam(NamedTuple):
    """Cubes, along the last axis of each array."""

    states: States
    keys: Keys
    confidence: Floats
    latest: NDArray[np.int8]  # by end: the last action there, or -1
    half_turns: NDArray[np.uint8]  # so far, with R R counted as one move
    parents: NDArray[np.int32]  # in the level before
    actions: NDArray[np.int8]  # from there

    def each(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "Beam":
        return Beam._make(map(change, cast(Iterable[NDArray[Any]], self)))

    def take(self, cubes: Ints) -> "Beam":
        return self.each(lambda array: array.take(cubes, axis=-1))


def search(
    puzzle: Puzzle,
    network: Callable[[States], Floats],
    start: States,
    width: int,
    scoring: Scoring,
    longest: int = LONGEST,
) -> Generator[int, None, list[int] | None]:
    """Yields how many more cubes it has looked at. Returns moves, or None if the beam fails."""
    table = endgame(puzzle)
    states = start[:, None]
    beam = Beam(
        states,
        table.keys(states),
        confidence=np.zeros(1, np.float32),
        latest=np.full((2, 1), -1, np.int8),
        half_turns=np.zeros(1, np.uint8),
        parents=np.zeros(1, np.int32),
        actions=np.zeros(1, np.int8),
    )
    earlier = beam.keys  # two levels back, where a child could have been seen before
    levels: list[Level] = []
    while not (arrived := np.flatnonzero(table.distances(beam.keys) < FAR).tolist()):
        if not len(beam.keys) or len(levels) + table.reach >= longest:
            return None
        parent_keys = beam.keys
        beam = yield from _next_level(puzzle, network, beam, width, scoring)
        kept, confidence = _distinct(beam, earlier)
        beam = beam.take(kept)._replace(confidence=confidence)
        earlier = parent_keys
        levels.append((beam.parents, beam.actions))
    solutions = (
        _solution(puzzle, levels, cube, finish)
        for cube in arrived
        for finish in table.finishes(beam.states[:, cube])
    )
    return min(solutions, key=lambda found: _length(puzzle, found))


def _next_level(
    puzzle: Puzzle, network: Callable[[States], Floats], beam: Beam, width: int, scoring: Scoring
) -> Generator[int, None, Beam]:
    """The best `width` children, or very nearly.

    The beam is judged in parts, each of which keeps its own share of the children, so that all
    the scores are never in memory at once. It is sorted by hash, so the parts are equally good.
    """
    count = len(beam.keys)
    filled = 0
    children = beam.each(lambda array: np.empty((*array.shape[:-1], width), array.dtype))
    for part in np.array_split(np.arange(count), -(-count // AT_ONCE)):
        chosen = _best_children(puzzle, network, beam, part, width * len(part) // count, scoring)
        for array, values in zip(cast(Iterable[Any], children), chosen, strict=True):
            array[..., filled : filled + len(chosen.keys)] = values
        filled += len(chosen.keys)
        yield len(part)
    return children.each(lambda array: array[..., :filled])


def _best_children(
    puzzle: Puzzle,
    network: Callable[[States], Floats],
    beam: Beam,
    part: Ints,
    width: int,
    scoring: Scoring,
) -> Beam:
    cubes = beam.take(part)
    moves = len(puzzle.moves)
    outputs = network(cubes.states)
    scores = log_softmax(outputs[:-1].reshape(-1, moves, len(part)), axis=1).reshape(-1, len(part))
    value_scores = scoring.value_weight * outputs[-1]
    scores += value_scores + scoring.memory * cubes.confidence
    for last in cubes.latest:
        moved = np.flatnonzero(last >= 0)
        scores[last[moved] ^ 1, moved] = -np.inf  # never straight back
    actions, parents = np.divmod(_best(scores.ravel(), width), len(part))

    children = _act(puzzle, cubes.states.take(parents, axis=1), actions)
    latest = cubes.latest.take(parents, axis=1)
    at_their_end = actions // moves, np.arange(len(actions))
    half_turns = cubes.half_turns[parents] + (latest[at_their_end] != actions)
    latest[at_their_end] = actions
    return Beam(
        children,
        endgame(puzzle).keys(children),
        scores[actions, parents] - value_scores[parents],
        latest,
        half_turns,
        part[parents].astype(np.int32),
        actions.astype(np.int8),
    )


def _best(scores: Floats, width: int) -> Ints:
    """The indices of the `width` highest scores, in ascending order."""
    least = np.partition(scores, -width)[-width] if len(scores) > width else -np.inf
    return np.flatnonzero((scores >= least) & (scores > -np.inf))[:width]


def _distinct(children: Beam, earlier: Keys) -> tuple[Ints, Floats]:
    """Drop duplicates, and cubes in `earlier`. Gives the others' indices and confidence, by key.

    Of several ways to one cube, it keeps that with the fewest moves when R2 counts as one.
    """
    order = (children.keys | children.half_turns).argsort()
    keys = children.keys[order]
    firsts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]])
    keys = keys[firsts]
    new = earlier.take(earlier.searchsorted(keys), mode="clip") != keys
    # A cube that was reached in several ways gets the sum of their probabilities.
    return order[firsts[new]], np.logaddexp.reduceat(children.confidence[order], firsts)[new]


def _length(puzzle: Puzzle, solution: list[int]) -> tuple[int, int]:
    """Quarter turns, and then moves with R2 counted as one."""
    merged = notation.merge(puzzle.moves[move] for move in solution)
    return notation.quarter_turns(merged), len(merged)


@cache
def _effects(puzzle: Puzzle) -> list[tuple[Ints, Ints, States]]:
    """By action: the pieces that change, the piece that each one reads, and its new rotation."""
    everything = np.arange(puzzle.pieces)
    effects = [(everything, everything, puzzle.after[:, move]) for move in range(len(puzzle.moves))]
    for turn, normal in zip(puzzle.turns, puzzle.normals, strict=True):
        # As if the move's opposite had been made before the scramble began.
        layer = np.flatnonzero(puzzle.homes @ normal > 0)
        rotated = index_in(ROTATIONS, ROTATIONS @ turn.T).astype(np.uint8)
        effects.append(
            (
                layer,
                index_in(puzzle.homes, puzzle.homes[layer] @ turn),
                np.tile(rotated, (len(layer), 1)),
            )
        )
    return effects


def _act(puzzle: Puzzle, states: States, actions: Ints) -> States:
    """Each cube after its own action, in place. The actions are in order."""
    bounds = actions.searchsorted(np.arange(2 * len(puzzle.moves) + 1))
    for (pieces, sources, tables), low, high in zip(
        _effects(puzzle), bounds, bounds[1:], strict=False
    ):
        if low < high:
            rows = states[sources, low:high] + 24 * np.arange(len(pieces))[:, None]
            states[pieces, low:high] = tables.take(rows)
    return states


def _solution(puzzle: Puzzle, levels: list[Level], cube: int, middle: list[int]) -> list[int]:
    """Go back from a cube in the last level, adding each action's move at its end of `middle`."""
    solution = middle
    for parents, actions in reversed(levels):
        at_end, move = divmod(int(actions[cube]), len(puzzle.moves))
        solution = [*solution, move ^ 1] if at_end else [move, *solution]
        cube = parents[cube]
    return solution
