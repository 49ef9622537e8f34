"""Each of the book's presets against the published result, and against its own words."""

from functools import cache

import numpy as np
import pytest

from qarcade.agents import referee
from qarcade.app.lab import requests
from qarcade.app.lab.presets import PRESETS
from qarcade.training import lessons

BY_TITLE = {preset.title: preset for preset in PRESETS}


@cache
def runs(title, *marks):
    """By run and seed."""
    preset = BY_TITLE[title]
    model = requests.for_game(requests.Training, preset.game)
    return [
        [lessons.start(order.settings(), marks).finish() for order in model(**given).orders()]
        for given in preset.requests
    ]


def curve(seeds, field):
    return np.mean([[getattr(point, field) for point in run.curve] for run in seeds], axis=0)


def arrows(run):
    cells = zip("".join(run.settings.rules.map), run.table.policy, strict=True)
    return "".join("^>v<"[action] if cell in ".S" else cell for cell, action in cells)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.title)
def test_a_preset_names_its_recipe_and_is_within_the_labs_limits(preset):
    for given in preset.requests:
        assert (
            requests.for_game(requests.Training, preset.game)(**given).settings.recipe
            == given["recipe"]
        )


def test_value_iteration_ends_on_russell_and_norvigs_values():
    ((run,),) = runs("Value iteration")
    published = [0.8516, 0.9078, 0.9578, 0.8016, 0.7003, 0.7453, 0.6953, 0.6514, 0.4279]
    assert run.q.max(axis=1)[run.game.playable] == pytest.approx(published, abs=5e-5)


def test_the_policy_changes_with_the_step_reward():
    policies = [arrows(run) for (run,) in runs("The price of a step")]
    assert policies == [">>>G^#>H>>>^", ">>>G^#^H^>^<", ">>>G^#^H^<<<", ">>>G^#<H^<<v"]


def test_policy_iteration_takes_fewer_rounds_and_more_steps():
    (by_value,), (by_policy,) = runs("Policy iteration")
    assert (by_value.episodes, by_policy.episodes) == (26, 5)
    assert by_policy.steps > by_value.steps
    assert by_policy.q == pytest.approx(by_value.q)


def test_on_ice_the_best_move_has_its_back_to_the_hole():
    (firm,), (icy,) = runs("Frozen lake")
    assert len(firm.table.route(0).actions) == 6
    assert icy.curve[-1].estimate == pytest.approx(0.5420, abs=5e-5)
    assert icy.curve[-1].greedy == pytest.approx(14 / 17)
    # Cells 1, 4, 9 and 10 each lie beside one hole: below, to the right, above and to the right.
    assert [arrows(icy)[cell] for cell in (1, 4, 9, 10)] == list("^<v<")


def test_most_seeds_find_the_15_moves_through_the_wind():
    (seeds,) = runs("Windy gridworld")
    moves = [-run.curve[-1].greedy for run in seeds]
    assert moves[0] == min(moves) == 15
    assert moves.count(15) > len(seeds) / 2


def test_on_the_cliff_q_learning_walks_the_edge_and_sarsa_earns_more():
    """Example 6.6's curves level off at about -25 and -50."""
    sarsa, q_learning = runs("Cliff walking", 300)
    assert [run.curve[-1].greedy for run in q_learning] == [-13] * 100
    assert -13 not in [run.curve[-1].greedy for run in sarsa]
    assert sarsa[0].curve[-1].greedy == -17
    assert [round(curve(each, "falls")[-1], -1) for each in (sarsa, q_learning)] == [50, 180]
    assert curve(sarsa, "reward")[-1] == pytest.approx(-25, abs=3)
    assert curve(q_learning, "reward")[-1] == pytest.approx(-50, abs=3)


def test_q_learning_overrates_the_gamble_and_double_q_does_not():
    single, double = runs("Maximisation bias", *range(30, 300, 30))
    game = single[0].game
    optimum = referee.solve(game)
    assert optimum.best[game.start] == pytest.approx(0)
    assert optimum.after[game.start, 1] < 0
    assert curve(single, "estimate").min() > 0
    assert curve(single, "estimate").max() > 0.25
    assert curve(double, "estimate").mean() < 0


def test_one_episode_teaches_each_method_something_else():
    """Figure 7.4 and example 12.1."""
    whole, one, ten, fading = (run for (run,) in runs("One episode"))
    assert all(np.array_equal(run.visits, whole.visits) for run in (one, ten, fading))
    walked = whole.visits[..., 0] > 0
    assert np.array_equal(whole.q, 0.5 * walked)
    walk = [(u.state, u.action) for u in lessons.start(one.settings).trace(100)]
    for run, last in ((one, 1), (ten, 10)):
        assert set(map(tuple, np.argwhere(run.q).tolist())) == set(walk[-last:])
    ages = {move: len(walk) - 1 - at for at, move in enumerate(walk)}
    assert len(ages) > 10
    assert [fading.q[move] for move in ages] == pytest.approx([0.5 * 0.9**n for n in ages.values()])


def test_planning_shortens_the_dyna_maze():
    """Example 8.1 has about 25 episodes, 5 and 3."""
    lengths = [curve(seeds, "length") for seeds in runs("Dyna maze", *range(1, 50))]
    assert [1 + np.argmax(each < 20) for each in lengths] == pytest.approx([30, 6, 3], abs=1)
    assert all(14 < each[-1] < 19 for each in lengths)


def test_where_steps_are_free_only_the_shortest_route_is_a_best_one():
    every = [run for seeds in runs("Dyna maze", *range(1, 50)) for run in seeds]
    moves = [len(run.table.route(run.game.start).actions) for run in every]
    assert {14, 16} <= set(moves)
    assert [run.mastered for run in every] == [each == 14 for each in moves]
    assert {run.curve[-1].greedy for run in every if run.mastered} == {1}


def test_a_patient_learner_stays_perfect_and_a_hasty_one_is_so_only_now_and_then():
    patient, hasty = (
        np.array([[point.optimal == 1 for point in run.curve] for run in seeds])
        for seeds in runs("Hasty or patient", *range(5_000, 10_000, 100))
    )
    assert patient.all()
    assert 0 < hasty.mean() < 0.2
    assert hasty[:, -1].sum() == 2


def test_optimism_finds_the_star_without_random_moves():
    scores = [{run.curve[-1].greedy for run in seeds} for seeds in runs("Optimistic values")]
    assert scores == [{191}, {488}]
