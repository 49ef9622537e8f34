"""How hard each search works, and what it tries next if it fails."""

from collections.abc import Generator
from functools import lru_cache

from qarcade.agents.cube.network.compiled import CompiledNetwork
from qarcade.agents.cube.network.network import Network
from qarcade.agents.cube.puzzle.rules import States
from qarcade.agents.cube.search import beam, mcts

# Yields how many more cubes the network has judged. Returns moves, or None if it found none.
Search = Generator[int, None, list[int] | None]


# By size and effort: the beam's width, and the wider ones to try if it fails.
BEAMS = {
    (2, "quick"): [1_000, 4_000, 16_000],
    (2, "deep"): [20_000, 80_000],
    (3, "hurried"): [1_500, 6_000, 24_000],
    (3, "quick"): [24_500, 48_000],
    (3, "deep"): [480_000, 1_300_000],
}
# Hardly any 3×3×3 needs more quarter turns than this, so `deep` tries again for fewer.
DEEP_TARGET = 22
SCORINGS = {
    "adi": beam.Scoring(
        value_weight=1.25, memory=0.2, same_end=0.6, same_axis=-0.5, other_end=-0.35
    ),
    "walks": beam.Scoring(value_weight=-1.5, memory=0.5),
}
# By effort: each try's budget of cubes, and its exploration constant.
# Less exploring finds a longer solution sooner.
TREES = {
    "quick": [(150_000, 24.0), (150_000, 4.0)],
    "deep": [(1_000_000, 96.0), (1_000_000, 8.0)],
}

_compiled = lru_cache(maxsize=16)(CompiledNetwork)


def by_beam(network: Network, method: str, start: States, effort: str) -> Search:
    puzzle = network.puzzle
    judge = _compiled(network)
    enough = DEEP_TARGET if (puzzle.size, effort) == (3, "deep") else beam.LONGEST
    best: list[int] | None = None
    for width in BEAMS[puzzle.size, effort]:
        # A 3×3×3's solutions are all odd or all even, so the next shorter is shorter by two.
        longest = len(best) - 2 if best else beam.LONGEST
        moves = yield from beam.search(puzzle, judge, start, width, SCORINGS[method], longest)
        best = best if moves is None else moves
        if best is not None and len(best) <= enough:
            break
    return best


def by_tree(network: Network, start: States, effort: str) -> Search:
    for budget, c in TREES[effort]:
        moves = yield from mcts.search(network.puzzle, _compiled(network), start, budget, c)
        if moves is not None:
            return moves
    return None
