"""How hard each search works, and what it tries next if it fails."""

from collections.abc import Generator
from functools import lru_cache

from qarcade.agents.cube import beam, mcts
from qarcade.agents.cube.folded import Folded
from qarcade.agents.cube.network import Network
from qarcade.agents.cube.rules import States

# Yields how many more cubes the network has judged. Returns moves, or None if it found none.
Search = Generator[int, None, list[int] | None]

# By size and effort: each try's width.
BEAMS = {
    (2, "quick"): [1_000, 4_000, 16_000],
    (2, "deep"): [20_000, 80_000],
    (3, "hurried"): [1_500, 6_000, 24_000],
    (3, "quick"): [12_000, 24_000, 48_000],
    (3, "deep"): [480_000, 600_000],
}
SCORINGS = {"adi": beam.Scoring(1, 0.2), "walks": beam.Scoring(-1.5, 0.5)}
# By effort: each try's budget of cubes, and its c. Less exploring finds a longer solution sooner.
TREES = {
    "quick": [(150_000, 24.0), (150_000, 4.0)],
    "deep": [(1_000_000, 96.0), (1_000_000, 8.0)],
}

_folded = lru_cache(maxsize=16)(Folded)


def by_beam(network: Network, method: str, start: States, effort: str) -> Search:
    puzzle = network.puzzle
    for width in BEAMS[puzzle.size, effort]:
        moves = yield from beam.search(puzzle, _folded(network), start, width, SCORINGS[method])
        if moves is not None:
            return moves
    return None


def by_tree(network: Network, start: States, effort: str) -> Search:
    for budget, c in TREES[effort]:
        moves = yield from mcts.search(network.puzzle, _folded(network), start, budget, c)
        if moves is not None:
            return moves
    return None
