"""How deep a scramble a network can undo by itself, which training measures as it goes."""

import numpy as np

from qarcade.agents.cube.network.compiled import CompiledNetwork
from qarcade.agents.cube.network.network import Network
from qarcade.training.cube.scrambles import walk

CUBES = 200  # at each depth
SEED = (0, 0, 2)  # not one that training draws from


def solved_shares(network: Network, longest: int) -> list[float]:
    """For scrambles of 1 to `longest` quarter turns, the share that it solves with no search.

    It makes its policy's likeliest move each time, and has `longest` moves to do it in.
    """
    puzzle = network.puzzle
    judge = CompiledNetwork(network)
    steps = walk(puzzle, np.random.default_rng(SEED), CUBES, longest)
    cubes = np.hstack([step.states for step in steps])
    for _ in range(longest):
        unsolved = cubes.any(axis=0)
        moves = judge(cubes[:, unsolved])[: len(puzzle.moves)].argmax(axis=0)
        cubes[:, unsolved] = puzzle.step(cubes[:, unsolved], moves)
    return [float(share) for share in (~cubes.any(axis=0)).reshape(longest, CUBES).mean(axis=1)]
