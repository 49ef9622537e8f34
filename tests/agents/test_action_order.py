"""Telling a table's order from its values. The tables come from Gymnasium's own FrozenLake."""

import io
from functools import cache

import gymnasium
import numpy as np
import pytest

from qarcade.agents import plain_tables, referee, store
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import worlds
from qarcade.agents.games.gridworld import World
from qarcade.training.gym import grade, save

LAKE = worlds.world("frozen-lake")
THEIRS, OURS = "left, down, right, up", "up, right, down, left"


@cache
def planned(gamma=0.99, sweeps=400, slippery=True):
    """Value iteration, in FrozenLake's order."""
    model = gymnasium.make("FrozenLake-v1", is_slippery=slippery).unwrapped.P
    q = np.zeros((len(model), 4))
    for _ in range(sweeps):
        values = q.max(axis=1)
        for state, action in np.ndindex(q.shape):
            ways = model[state][action]
            q[state, action] = sum(p * (r + gamma * values[to]) for p, to, r, _ in ways)
    return q


def read(array, world=LAKE, order=None):
    file = io.BytesIO()
    np.save(file, array)
    return plain_tables.read(world, file.getvalue(), order)


@pytest.mark.parametrize(
    "q",
    [planned(), planned(gamma=0.5), planned(sweeps=8), planned(slippery=False)],
    ids=["optimal", "short-sighted", "stopped early", "planned without slip"],
)
def test_a_table_gets_the_mark_that_it_earns_in_the_environment_that_it_was_made_for(q):
    table, notices = read(q)
    assert THEIRS in notices[0]
    earned = grade(gymnasium.make("FrozenLake-v1"), q)
    assert table.marking().optimal == earned.optimal
    table, notices = read(q[:, ::-1])
    assert OURS in notices[0]
    assert table.marking().grade == referee.grade(LAKE.game, q[:, ::-1])


def test_so_does_a_policy_and_a_matrix_of_its_chances():
    policy = planned().argmax(axis=1)
    for array in (policy, policy.reshape(4, 4), 3 - policy, np.eye(4)[policy]):
        assert read(array)[0].marking().optimal == 1


def test_the_order_that_scores_higher_is_not_taken_for_that_reason():
    q = planned(slippery=False)
    q = q + 1e-6 * np.arange(4)  # no ties
    scores = [referee.grade(LAKE.game, each).optimal for each in (q, q[:, ::-1])]
    assert scores[0] > scores[1] == read(q)[0].marking().optimal


def test_random_tables_get_no_mark():
    """The rule marks about 1 in 500 of these, so 4 of 100 would be a fault and not luck."""
    marked = 0
    for q in np.random.default_rng(0).random((100, 16, 4)):
        try:
            read(q)
            marked += 1
        except InvalidInput:
            pass
    assert marked < 4


@pytest.mark.parametrize("q", [np.zeros((16, 4)), planned()[:, [3, 1, 0, 2]], np.zeros(16)])
def test_what_fits_neither_order_gets_the_reason_unless_the_order_is_given(q):
    with pytest.raises(InvalidInput, match=rf"Q-Arcade's order \({OURS}\) or FrozenLake's"):
        read(q)
    table, notices = read(q, order=(0, 1, 2, 3))
    assert table.marking().grade == referee.grade(LAKE.game, q)
    assert "the order that was given" in notices[0]


def test_other_worlds_have_one_order_which_is_stated():
    table, notices = read(np.zeros((48, 4)), worlds.world("cliff"))
    assert (table.policy.any(), notices) == (
        False,
        [f"Read the moves as {OURS}: Q-Arcade's order."],
    )


def test_a_perfect_table_for_a_tiny_lake_keeps_its_mark():
    assert read([1, 2, 0, 0], World(("S.", "HG")))[0].marking().optimal == 1


def test_a_trained_file_is_in_our_order_however_poor(tmp_path):
    env = gymnasium.make("QArcade/Gridworld-v0", world="frozen-lake")
    path = save(env, {(state, 1): 0.5 for state in range(16)}, tmp_path)
    assert store.read(path).game == "gridworld"
    assert plain_tables.read(LAKE, path.read_bytes())[0].policy[0] == 1


def test_four_visited_rows_are_not_taken_for_a_map_of_actions():
    rows = "".join(f"{state},0,1,0,0\n" for state in range(4))
    table, _ = plain_tables.read(LAKE, f"state,up,right,down,left\n{rows}".encode())
    assert (table.policy[:4].tolist(), len(table.missing)) == ([1, 1, 1, 1], 7)


def test_unknown_headings_may_be_in_any_order():
    file = io.BytesIO()
    np.savetxt(file, planned()[:, [3, 1, 0, 2]], header="haut bas gauche droite")
    table, notices = plain_tables.read(LAKE, file.getvalue())
    assert table.marking().optimal == 1
    assert "up, down, left, right" in notices[-1]


@pytest.mark.parametrize(
    ("label", "statement"),
    [
        (lambda row, column: (column, row), "(column, row), counted from 0"),
        (lambda row, column: (row, column), "(row, column), counted from 0"),
        (lambda row, column: (column + 1, 4 - row), "from the bottom), counted from 1"),
    ],
)
def test_x_and_y_are_told_apart_on_a_square_map(label, statement):
    rows = [[*label(*divmod(state, 4)), *row] for state, row in enumerate(planned())]
    file = io.BytesIO()
    np.savetxt(file, rows, header="x y left down right up")
    table, notices = plain_tables.read(LAKE, file.getvalue())
    assert table.marking().optimal == 1
    assert statement in notices[1]


def test_naming_the_columns_changes_no_mark_even_where_moves_tie():
    q, file = planned(sweeps=8).round(1), io.BytesIO()
    np.savetxt(file, q, delimiter=",", header=THEIRS)
    headed, _ = plain_tables.read(LAKE, file.getvalue())
    playable = LAKE.game.playable
    assert np.array_equal(headed.policy[playable], 3 - q.argmax(axis=1)[playable])


def test_a_table_that_clearly_fits_an_unusual_order_gets_the_reason_and_no_mark():
    cliff = worlds.world("cliff")
    q = referee.optimal_values(cliff.game, 0.9)[:, [0, 2, 3, 1]]
    with pytest.raises(InvalidInput, match="fit the order up, down, left, right"):
        read(q, cliff)
    assert read(q, cliff, order=(0, 2, 3, 1))[0].marking().optimal == 1
