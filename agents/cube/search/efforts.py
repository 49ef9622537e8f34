"""How hard each search works, and what it tries next if it fails."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache

from qarcade.agents.cube.network.compiled import CompiledNetwork
from qarcade.agents.cube.network.network import Network
from qarcade.agents.cube.puzzle.rules import States
from qarcade.agents.cube.search import beam, mcts

# Yields how many more cubes the network has judged. Returns moves, or None if it found none.
Search = Generator[int, None, list[int] | None]


@dataclass(frozen=True)
class BeamSize:
    """If a beam of this width finds nothing, or nothing short `enough`, the next size is tried."""

    width: int
    enough: int = beam.LONGEST  # quarter turns


# By size and effort. Hardly any cube needs 23 quarter turns, so `deep` looks again for fewer.
BEAMS = {
    (2, "quick"): [BeamSize(1_000), BeamSize(4_000), BeamSize(16_000)],
    (2, "deep"): [BeamSize(20_000), BeamSize(80_000)],
    (3, "hurried"): [BeamSize(1_500), BeamSize(6_000), BeamSize(24_000)],
    (3, "quick"): [BeamSize(12_000), BeamSize(24_000), BeamSize(48_000)],
    (3, "deep"): [BeamSize(480_000, enough=22), BeamSize(1_300_000)],
}
SCORINGS = {"adi": beam.Scoring(1, 0.2), "walks": beam.Scoring(-1.5, 0.5)}
# By effort: each try's budget of cubes, and its c. Less exploring finds a longer solution sooner.
TREES = {
    "quick": [(150_000, 24.0), (150_000, 4.0)],
    "deep": [(1_000_000, 96.0), (1_000_000, 8.0)],
}

_folded = lru_cache(maxsize=16)(CompiledNetwork)


def by_beam(network: Network, method: str, start: States, effort: str) -> Search:
    puzzle, folded, scoring = network.puzzle, _folded(network), SCORINGS[method]
    best: list[int] | None = None
    for each in BEAMS[puzzle.size, effort]:
        # A 3×3×3's solutions are all odd or all even, so the next shorter is shorter by two.
        longest = len(best) - 2 if best else beam.LONGEST
        moves = yield from beam.search(puzzle, folded, start, each.width, scoring, longest)
        best = best if moves is None else moves
        if best is not None and len(best) <= each.enough:
            break
    return best


def by_tree(network: Network, start: States, effort: str) -> Search:
    for budget, c in TREES[effort]:
        moves = yield from mcts.search(network.puzzle, _folded(network), start, budget, c)
        if moves is not None:
            return moves
    return None
