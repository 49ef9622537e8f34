from collections import Counter

import gymnasium
import numpy as np
import pytest

from qarcade.agents import referee
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import worlds
from qarcade.agents.games.gridworld import Rewards, World
from qarcade.agents.games.rules import shared


def test_the_cliff_has_the_transitions_of_gymnasium():
    theirs = gymnasium.make("CliffWalking-v1").unwrapped
    game = worlds.world("cliff").game
    assert game.start == theirs.start_state_index
    assert game.playable.sum() == 37
    for state in np.flatnonzero(game.playable):
        for action in range(4):
            [(_, after, reward, ended)] = theirs.P[state][action]
            ours = game.next_state[state, action, 0]
            assert (ours, game.reward[state, action, 0], game.terminal[ours]) == (
                after,
                reward,
                ended,
            )
    assert referee.solve(game).best[game.start] == -13


def test_each_kind_of_cell():
    game = World((".#.", "+SG", ".C."), Rewards(step=-2, cliff=-50, small=7, large=9)).game
    assert game.next_state[4, :, 0].tolist() == [4, 5, 4, 3]
    assert game.reward[4, :, 0].tolist() == [-2, 9, -50, 7]
    assert game.next_state[6, 1] == game.start
    assert game.next_state[0, 0] == 0
    assert np.flatnonzero(game.terminal).tolist() == [3, 5]


@pytest.mark.parametrize(
    ("name", "shape"),
    [("meadow", (5, 8)), ("cliff", (4, 12)), ("two-goals", (15, 24)), ("canyon", (50, 80))],
)
def test_a_goal_can_be_reached_from_every_open_cell(name, shape):
    world = worlds.world(name)
    assert world.shape == shape
    assert np.isfinite(referee.solve(world.game).best[world.game.playable]).all()


def test_the_canyon_forces_detours():
    world = worlds.world("canyon")
    steps = 1 + world.rewards.large - referee.solve(world.game).best[world.game.start]
    as_the_crow_flies = np.abs(np.argwhere(world.symbols == "G") - world.cell(world.game.start))
    assert steps > 1.3 * as_the_crow_flies.sum()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ((), "empty"),
        (("S.G", ".."), "Row 2 has 2 columns"),
        (("S.G", ".x."), "Row 2, column 2"),
        (("..G",), "no start"),
        (("S.G", "..S"), "row 1, column 1 and row 2, column 3"),
        (("S..",), "no goal"),
        (("SCG",), "No goal can be reached"),
        (("S" + "." * 99 + "G",), "limit is 100×100"),
    ],
)
def test_an_unplayable_map_is_explained(rows, message):
    with pytest.raises(InvalidInput, match=message):
        World(rows)


@pytest.mark.parametrize(("name", "size"), [("frozen-lake", "4x4"), ("frozen-lake-8", "8x8")])
def test_the_lakes_have_the_transitions_of_gymnasium(name, size):
    theirs, game = (
        gymnasium.make("FrozenLake-v1", map_name=size).unwrapped.P,
        worlds.world(name).game,
    )
    for state, action in np.argwhere(game.moves):
        expected, ours = Counter(), Counter()
        for chance, after, reward, ended in theirs[state][3 - action]:  # left, down, right, up
            expected[after, reward, ended] += chance
        step = state, action
        for chance, after, reward in zip(
            game.chance[step], game.next_state[step], game.reward[step], strict=True
        ):
            ours[after, reward, game.terminal[after]] += chance
        assert ours == pytest.approx(expected)


def test_the_wind_is_that_of_the_column_left_and_rocks_stop_it():
    world = World((".#..", "....", "....", "S..G"), wind=(0, 3, 1, 0))
    right = world.game.next_state[:, 1, 0]
    assert [world.cell(right[world.state(cell)]) for cell in [(3, 0), (3, 1), (3, 2)]] == [
        (3, 1),
        (0, 2),
        (2, 3),
    ]
    assert world.cell(world.game.next_state[world.state((3, 1)), 2, 0]) == (1, 1)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"slip": 1.5}, "from 0 to 1"),
        ({"wind": (1,)}, "for 1 column, but the map has 3"),
        ({"wind": (0, 10, 0)}, "0 to 9"),
        ({"rewards": Rewards(step=1)}, "only if the discount γ is below 1"),
        ({"rewards": Rewards(step=1), "discount": 1}, "only if the discount γ is below 1"),
    ],
)
def test_impossible_rules_are_explained(rules, message):
    with pytest.raises(InvalidInput, match=message):
        World(("S.G",), **rules)


@pytest.mark.parametrize(("row", "cause"), [("S..G", "The wind blows"), ("S#.#", "No goal can")])
def test_the_wind_is_blamed_only_if_it_is_what_cuts_off_the_goal(row, cause):
    top = "...." if "G" in row else ".#.G"
    with pytest.raises(InvalidInput, match=cause):
        World((top, row), wind=(1, 1, 1, 1))


def test_a_world_is_written_as_it_was_given_whoever_asked_before():
    as_floats = shared(World(("S.G",), Rewards(step=-1.0)))
    assert shared(World(("S.G",), Rewards(step=-1.0))) is as_floats
    assert repr(shared(World(("S.G",), Rewards(step=-1))).rewards.step) == "-1"
