import magiccube
import numpy as np
import pytest

from qarcade.agents.cube import exact
from qarcade.agents.cube.network import symmetry
from qarcade.agents.cube.puzzle.geometry import NORMALS, ROTATIONS, index_in
from qarcade.agents.cube.puzzle.pieces import random_cube
from qarcade.agents.cube.puzzle.rules import puzzle
from qarcade.agents.cube.puzzle.stickers import layout, scrambled
from qarcade.agents.cube.search import endgame
from qarcade.agents.errors import InvalidInput
from qarcade.training.cube.scrambles import walk

POCKET_COUNTS = [
    *(1, 6, 27, 120, 534, 2256, 8969, 33058, 114149),
    *(360508, 930588, 1350852, 782536, 90280, 276),
]
COUNTS = [1, 12, 114, 1068, 10011, 93840]
# Cubes that no turning, mirroring or inverting makes alike.
SYMMETRY_CLASSES = [1, 1, 5, 17, 130, 1031, 9393, 86183, 802788]


@pytest.mark.parametrize("size", [2, 3])
def test_every_kind_of_turn_agrees_with_magiccube(size):
    theirs, ours = magiccube.Cube(size), scrambled("", size)
    letters = str.maketrans("WRGYOB", "URFDLB")
    for move in np.random.default_rng(0).permutation(2 * list(layout(size).turns)).tolist():
        theirs.rotate(move.upper() if move[0] in "xyz" else move)
        ours = ours.after([move])
        assert ours.facelets == theirs.get_kociemba_facelet_colors().translate(letters), move


def painting_of(stickers, state):
    painting = stickers.solved.copy()
    for place, rotation in zip(stickers.puzzle.place, state, strict=True):
        there = stickers.at[place[rotation]]
        painting[there] = index_in(NORMALS, stickers.stickers[there, 1] @ ROTATIONS[rotation])
    return painting


@pytest.mark.parametrize("size", [2, 3])
def test_the_move_tables_agree_with_the_stickers(size):
    cube, stickers = puzzle(size), layout(size)
    moves = np.random.default_rng(0).integers(len(cube.moves), size=200)
    states = scrambled("", size).states_along([cube.moves[move] for move in moves])
    assert (cube.step(states[:, :-1], moves) == states[:, 1:]).all()
    assert (cube.children(states)[:, np.arange(200), moves] == states[:, 1:]).all()
    painting = scrambled(" ".join(cube.moves[move] for move in moves), size).painting
    assert (painting_of(stickers, states[:, -1]) == painting).all()


@pytest.mark.parametrize("size", [2, 3])
def test_the_inverse_of_a_scrambled_cube_is_the_scramble_backwards(size):
    state = scrambled("R U F' R2 U", size).state
    assert (
        puzzle(size).inverse(state[:, None])[:, 0] == scrambled("U' R2 F U' R'", size).state
    ).all()


def test_a_state_ignores_which_colour_is_where():
    assert not scrambled("x y").state.any()
    assert (scrambled("x y R U").state == scrambled("R U").state).all()
    assert (scrambled("L", 2).state == scrambled("R", 2).state).all()


def test_the_counts_by_depth_are_the_published_ones():
    assert np.bincount(exact.table().ravel()).tolist() == POCKET_COUNTS
    cube, table = puzzle(3), endgame.endgame(puzzle(3))
    states = cube.solved[:, None]
    for depth, count in enumerate(COUNTS):
        states = states[:, table.distances(table.keys(states)) == depth]
        states = np.unique(states.T.copy().view("V20")).view(np.uint8).reshape(-1, 20).T
        assert states.shape[1] == count
        states = cube.children(states).reshape(20, -1)
    assert (
        np.bincount((table.entries & endgame.SPARE_BITS).astype(int)).tolist() == SYMMETRY_CLASSES
    )


def test_the_pocket_cubes_end_game_table_agrees_with_the_referee():
    pocket, table = puzzle(2), endgame.endgame(puzzle(2))
    states = np.hstack([step.states for step in walk(pocket, np.random.default_rng(0), 2000, 7)])
    distances = exact.distances(states)
    expected = np.where(distances <= table.reach, distances, endgame.FAR)
    assert (table.distances(table.keys(states)) == expected).all()


@pytest.mark.parametrize("size", [2, 3])
def test_every_symmetry_only_shuffles_each_layer(size):
    for shuffle in symmetry.shuffles(puzzle(size), True, [24]):
        assert (np.sort(shuffle) == np.arange(shuffle.shape[1])).all()


def test_random_cubes_are_uniform():
    rng = np.random.default_rng(0)
    pockets = np.transpose([random_cube(2, rng).state for _ in range(1000)])
    shares = np.bincount(exact.distances(pockets), minlength=15) / 1000
    assert shares == pytest.approx(np.array(POCKET_COUNTS) / sum(POCKET_COUNTS), abs=0.04)
    states = np.array([random_cube(3, rng).state for _ in range(600)])
    seen = np.array([np.bincount(piece, minlength=24) for piece in states.T])
    chi_squared = ((seen - 25) ** 2 / 25).sum()
    assert 350 < chi_squared < 570  # 460 degrees of freedom


def test_other_sizes_are_refused():
    with pytest.raises(InvalidInput, match="2 or 3, not 4"):
        scrambled("R", 4)
