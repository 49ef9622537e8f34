from itertools import permutations, product

import numpy as np
import pytest

from qarcade.agents.cube.input import matching
from qarcade.agents.cube.input.painted import Painted
from qarcade.agents.cube.puzzle.pieces import random_cube
from qarcade.agents.cube.puzzle.stickers import layout


def test_the_match_is_the_cheapest_of_all_pocket_cubes():
    """Against every order of the corners, each with its best twists that add up to none."""
    cube, rng = layout(2), np.random.default_rng(0)
    costs = rng.uniform(0, 3, (24, 6)) - 2 * np.eye(6)[random_cube(2, 0).painting]
    match = matching.best(costs, 2)
    shown = [[match.scheme[np.roll(cube.solved[at], t)] for t in range(3)] for at in cube.at]
    fits = np.array([costs[at, shown].sum(axis=-1) for at in cube.at])
    totals = fits[np.arange(8), list(permutations(range(8)))]
    least = totals[:, 0]
    for place in range(1, 8):
        ways = [
            least[:, (total - t) % 3] + totals[:, place, t]
            for total, t in product(range(3), repeat=2)
        ]
        least = np.reshape(ways, (3, 3, -1)).min(axis=1).T
    assert match.cost == pytest.approx(least[:, 0].min(), abs=1e-3)


@pytest.mark.parametrize("size", [2, 3])
def test_any_costs_give_a_real_cube_at_the_cost_stated(size):
    for seed in range(5):
        costs = np.random.default_rng(seed).integers(3, size=(6 * size * size, 6)).astype(float)
        match = matching.best(costs, size)
        assert Painted(list(map(str, match.colours)), size).legal
        assert match.cost == pytest.approx(costs[range(len(costs)), match.colours].sum(), abs=1e-3)
