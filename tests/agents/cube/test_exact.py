import numpy as np
import pytest

from qarcade.agents.cube import exact
from qarcade.agents.cube.puzzle.pieces import random_cube
from qarcade.agents.cube.puzzle.rules import puzzle
from qarcade.agents.cube.puzzle.stickers import scrambled
from qarcade.agents.cube.review import of_cube
from qarcade.agents.errors import InvalidInput


def layers(state, depth):
    """The cubes at each distance from one, by plain breadth-first search."""
    found = [set(), {state.tobytes()}]
    for _ in range(depth):
        states = np.frombuffer(b"".join(found[-1]), np.uint8).reshape(-1, 7).T
        children = puzzle(2).children(states).reshape(7, -1).T.copy().view("V7")
        found.append(set(children.ravel().tolist()) - found[-2])
    return found[1:]


def test_distances_agree_with_a_search_from_both_ends():
    pocket, rng = puzzle(2), np.random.default_rng(0)
    homewards = layers(pocket.solved, 7)
    for _ in range(5):
        state = random_cube(2, rng).state
        meetings = [
            out + back
            for out, cubes in enumerate(layers(state, 7))
            for back, known in enumerate(homewards)
            if not known.isdisjoint(cubes)
        ]
        assert exact.distances(state[:, None]) == [min(meetings)]


def test_moves_are_priced_for_the_cube_as_it_is_held():
    review = of_cube(scrambled("R U", 2), ["F", "F'", "x2", "D'", "R2", "R", "U"])
    assert [(verdict.cost, verdict.better, verdict.outlook) for verdict in review.moves] == [
        (2, "U'", 3),
        (0, None, 2),
        (0, None, 2),
        (0, None, 1),
        (2, "R'", 1),
        (0, None, 0),
        (2, None, 1),
    ]


def test_what_cannot_be_priced_is_refused():
    with pytest.raises(InvalidInput, match="Move 2, “M”"):
        of_cube(scrambled("R", 2), ["U", "M"])
    with pytest.raises(InvalidInput, match="Only the 2×2×2"):
        of_cube(scrambled("R"), [])
