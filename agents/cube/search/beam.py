"""Beam search from both ends of the solution, as far as the end-game table.

An action adds a move to the start of the solution or to its end. A move at the end is a move on
the inverse cube, so the network can rate both kinds, and the search works from whichever end looks
clearer. Actions 0 to M - 1 are the M moves at the start; M to 2M - 1 are the same at the end.
A network with one policy has only the first kind.
"""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.compiled import compiled
from qarcade.agents.cube.network.network import Floats, log_softmax
from qarcade.agents.cube.puzzle import notation
from qarcade.agents.cube.puzzle.geometry import ROTATIONS, Ints, index_in
from qarcade.agents.cube.puzzle.rules import Puzzle, States
from qarcade.agents.cube.search.endgame import FAR, Keys, endgame

LONGEST = 48  # quarter turns
AT_ONCE = 8000  # cubes judged between reports. Rows 8,192 long would collide in the cache.
# The last two levels of a solution are seldom far down the beam. So from this many quarter turns,
# a beam this many times narrower looks ahead for them, which often saves the full one the work.
LOOK_AHEAD_FROM = 21
NARROWER = 12
Level = tuple[NDArray[np.int32], NDArray[np.int8]]  # each cube's parent and action


@dataclass(frozen=True)
class Scoring:
    """A child's score is its confidence, plus its parent's value times a weight.

    So one pass of the network rates all of a cube's children. Confidence adds up log π over the
    actions that led to the child, and the three terms below that reduce duplicated work.
    """

    value_weight: float  # negative if the value is a distance
    memory: float  # what is left of the earlier confidence at each level
    # Added for staying at the latest action's end. Paths that change ends tend to meet each other.
    same_end: float = 0
    # Added to that for turning about the same axis again, which can be done in either order.
    same_axis: float = 0
    # Times the other end's best log π. If that end is clear, its children cover the same solutions.
    other_end: float = 0


class Beam(NamedTuple):
    """Each array has a row for each cube."""

    states: States
    keys: Keys
    scores: Floats
    confidence: Floats
    latest: NDArray[np.int8]  # by end: the last action there, or -1
    half_turns: NDArray[np.uint8]  # so far, with R R counted as one move
    parents: NDArray[np.int32]  # in the level before
    actions: NDArray[np.int8]  # from there

    def each(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "Beam":
        return Beam._make(map(change, cast(Iterable[NDArray[Any]], self)))

    def take(self, cubes: Ints) -> "Beam":
        return self.each(lambda array: array.take(cubes, axis=0))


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
    beam = Beam(
        np.array([start]),
        table.keys(start[:, None]),
        scores=np.zeros(1, np.float32),
        confidence=np.zeros(1, np.float32),
        latest=np.full((1, 2), -1, np.int8),
        half_turns=np.zeros(1, np.uint8),
        parents=np.zeros(1, np.int32),
        actions=np.full(1, -1, np.int8),
    )
    parity = puzzle.parity(start)

    def extend(
        beam: Beam, earlier: Keys, levels: list[Level], width: int, longest: int
    ) -> Generator[int, None, list[int] | None]:
        """Add levels. `earlier` is the level before, where a child could have been seen."""
        while True:
            # After the first level a cube can arrive only at the table's edge, if parity allows.
            if not levels or (len(levels) + table.reach) % 2 == parity:
                arrived = np.flatnonzero(table.distances(beam.keys) < FAR)
                if len(arrived):
                    return _shortest(puzzle, levels, beam, arrived)
            if not len(beam.keys) or len(levels) + table.reach >= longest:
                return None
            ahead = len(levels) + 2 + table.reach  # a solution's length, two levels on
            if LOOK_AHEAD_FROM <= ahead < longest and ahead % 2 == parity and width >= NARROWER:
                narrow = width // NARROWER
                best = beam.take(np.flatnonzero(beam.scores >= _cutoff(beam.scores, narrow)))
                so_far = [*levels[:-1], (best.parents, best.actions)]
                if found := (yield from extend(best, earlier, so_far, narrow, ahead)):
                    return found
            parent_keys = beam.keys
            beam = yield from _next_level(puzzle, network, beam, width, scoring)
            beam = _distinct(beam, earlier)
            earlier = parent_keys
            levels.append((beam.parents, beam.actions))

    return (yield from extend(beam, beam.keys, [], width, longest))


def _shortest(puzzle: Puzzle, levels: list[Level], beam: Beam, arrived: Ints) -> list[int]:
    """The best solution through those of the beam's cubes that have arrived in the table."""
    cubes, finishes = endgame(puzzle).finishes(beam.states[arrived].T)
    solutions = {
        tuple(_solution(puzzle, levels, cube, finish))
        for cube, finish in zip(arrived[cubes], finishes.tolist(), strict=True)
    }
    return list(min(sorted(solutions), key=lambda found: _length(puzzle, found)))


def _next_level(
    puzzle: Puzzle, network: Callable[[States], Floats], beam: Beam, width: int, scoring: Scoring
) -> Generator[int, None, Beam]:
    """The best `width` children, or very nearly.

    The beam is judged in parts, each of which keeps its own share of the children, so that all
    the scores are never in memory at once. It is sorted by hash, so the parts are equally good.
    """
    count = len(beam.keys)
    children = beam.each(lambda array: np.empty((width, *array.shape[1:]), array.dtype))
    filled = 0
    for first in range(0, count, AT_ONCE):
        part = slice(first, min(first + AT_ONCE, count))
        values, scores = _judge(puzzle, network, beam, part, scoring)
        share = width * part.stop // count - filled
        room = children.each(itemgetter(slice(filled, filled + share)))
        least = _cutoff(scores.ravel(), share)
        filled += _make_children(beam, first, values, scores, least, _effects(puzzle), room)
        yield len(values)
    children = children.each(itemgetter(slice(filled)))
    return children._replace(keys=endgame(puzzle).keys(children.states.T))


def _judge(
    puzzle: Puzzle, network: Callable[[States], Floats], beam: Beam, part: slice, scoring: Scoring
) -> tuple[Floats, Floats]:
    """Each cube's weighted value, and its children's scores, by action and cube."""
    moves = len(puzzle.moves)
    outputs = network(beam.states[part].T)
    values = scoring.value_weight * outputs[-1]
    by_end = log_softmax(outputs[:-1].reshape(-1, moves, len(values)), axis=1)
    others = scoring.other_end * by_end.max(axis=1, keepdims=True)[::-1]
    by_end += values + scoring.memory * beam.confidence[part] + others
    scores = by_end.reshape(-1, len(values))
    scores += _bonuses(puzzle, scoring)[: len(scores)].take(beam.actions[part], axis=1)
    return values, scores


@cache
def _bonuses(puzzle: Puzzle, scoring: Scoring) -> Floats:
    """By action, and the action before it. The last column, -1, is for the first action."""
    ends, moves = np.divmod(np.arange(2 * len(puzzle.moves)), len(puzzle.moves))
    same_end = ends[:, None] == ends
    same_axis = puzzle.normals[moves] @ puzzle.normals[moves].T != 0
    bonuses = same_end * (scoring.same_end + scoring.same_axis * same_axis)
    return np.pad(bonuses, [(0, 0), (0, 1)]).astype(np.float32)


def _cutoff(scores: Floats, width: int) -> float:
    """The least of the `width` highest scores."""
    return float(np.partition(scores, -width)[-width]) if len(scores) > width else -np.inf


@compiled
def _make_children(
    beam: Beam,
    first: int,
    values: Floats,
    scores: Floats,
    least: float,
    effects: tuple[States, States],
    children: Beam,
) -> int:
    """Fill `children` with those that score at least `least`, and say how many there are.

    `values` and `scores` are for the beam's cubes from `first` on. The keys are left out.
    """
    sources, rotations = effects
    child = 0
    for cube in range(len(values)):
        parent = first + cube
        state = beam.states[parent]
        for action in range(len(scores)):
            if scores[action, cube] < least:
                continue
            end = int(2 * action >= len(sources))
            latest = beam.latest[parent, end]
            if action == latest ^ 1:  # never straight back
                continue
            if child == len(children.keys):
                return child
            for piece in range(len(state)):
                rotation = state[sources[action, piece]]
                children.states[child, piece] = rotations[action, piece, rotation]
            children.scores[child] = scores[action, cube]
            children.confidence[child] = scores[action, cube] - values[cube]
            children.latest[child, end] = action
            children.latest[child, 1 - end] = beam.latest[parent, 1 - end]
            children.half_turns[child] = beam.half_turns[parent] + (action != latest)
            children.parents[child] = parent
            children.actions[child] = action
            child += 1
    return child


def _distinct(children: Beam, earlier: Keys) -> Beam:
    """Drop duplicates, and cubes in `earlier`, and sort the others by key.

    Of several ways to one cube, it keeps that with the fewest moves when R2 counts as one.
    """
    order = (children.keys | children.half_turns).argsort()
    return children.take(order[: _merge(children, earlier, order)])


@compiled
def _merge(children: Beam, earlier: Keys, order: Ints) -> int:
    """Move each new cube's first copy to the front of `order`, and say how many there are."""
    count = seen = 0
    for child in order:
        key = children.keys[child]
        while seen < len(earlier) - 1 and earlier[seen] < key:
            seen += 1
        if earlier[seen] == key:
            continue
        kept = order[count - 1]
        if count and children.keys[kept] == key:
            # A cube that was reached in several ways gets the sum of their probabilities.
            confidence = np.logaddexp(children.confidence[kept], children.confidence[child])
            children.confidence[kept] = confidence
            children.scores[kept] = max(children.scores[kept], children.scores[child])
        else:
            order[count] = child
            count += 1
    return count


def _length(puzzle: Puzzle, solution: Iterable[int]) -> tuple[int, int]:
    """Quarter turns, and then moves with R2 counted as one."""
    merged = notation.merge(puzzle.moves[move] for move in solution)
    return notation.quarter_turns(merged), len(merged)


@cache
def _effects(puzzle: Puzzle) -> tuple[States, States]:
    """By action and piece: the piece whose rotation it reads, and what it makes of each one."""
    moves = len(puzzle.moves)
    sources = np.tile(np.arange(puzzle.pieces), (2 * moves, 1))
    rotations = np.tile(np.arange(24, dtype=np.uint8), (2 * moves, puzzle.pieces, 1))
    rotations[:moves] = puzzle.after.swapaxes(0, 1)
    for action, (turn, normal) in enumerate(zip(puzzle.turns, puzzle.normals, strict=True), moves):
        # As if the move's opposite had been made before the scramble began.
        layer = puzzle.homes @ normal > 0
        sources[action, layer] = index_in(puzzle.homes, puzzle.homes[layer] @ turn)
        rotations[action, layer] = index_in(ROTATIONS, ROTATIONS @ turn.T)
    return sources.astype(np.uint8), rotations


def _solution(puzzle: Puzzle, levels: list[Level], cube: int, middle: list[int]) -> list[int]:
    """Go back from a cube in the last level, adding each action's move at its end of `middle`."""
    solution = middle
    for parents, actions in reversed(levels):
        at_end, move = divmod(int(actions[cube]), len(puzzle.moves))
        solution = [*solution, move ^ 1] if at_end else [move, *solution]
        cube = parents[cube]
    return solution
