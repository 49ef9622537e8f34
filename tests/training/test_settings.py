"""Which recipe applies, and what a setting changes."""

import pytest

from qarcade.agents.errors import InvalidInput
from qarcade.training import lessons
from qarcade.training.settings import (
    GridworldSettings,
    HanoiSettings,
    SunflowerSettings,
    settings_for,
)


@pytest.mark.parametrize(
    ("model", "given", "recipe"),
    [
        (GridworldSettings, {"world": "cliff", "slip": 0.1, "step_reward": 0, "seed": 3}, "best"),
        (HanoiSettings, {"disks": 7, "episodes": 10, "budget": 10}, "best"),
        (GridworldSettings, {"algorithm": "sarsa", "temperature": 5}, "textbook"),
        (GridworldSettings, {"temperature": 5}, "journal"),
        (HanoiSettings, {"shaping": 0}, "classic"),
        (SunflowerSettings, {"alpha": 0.5}, "textbook"),
        (GridworldSettings, {"algorithm": "q-learning", "recipe": "journal"}, "journal"),
        (HanoiSettings, {"alpha": 0.5, "recipe": "textbook"}, "textbook"),
    ],
)
def test_the_recipe_follows_from_what_is_given_and_the_command_names_it(model, given, recipe):
    settings = model(**given)
    assert settings.recipe == recipe
    assert f"--recipe {recipe}" in " ".join(settings.command())
    assert given.items() <= settings.in_use.items()
    assert model(**settings.essentials).in_use == model(**settings.in_use).in_use == settings.in_use


@pytest.mark.parametrize("change", [{"alpha": 0.5}, {"gamma": 1}, {"slip": 0.1}, {"episodes": 7}])
@pytest.mark.parametrize("recipe", ["textbook", "journal"])
def test_a_setting_changes_only_what_it_names(recipe, change):
    usual = GridworldSettings(recipe=recipe)
    assert usual.but(**change).in_use == usual.in_use | change


def test_epsilon_and_temperature_each_imply_their_selection():
    greedy, warm = GridworldSettings(epsilon=0.3), HanoiSettings(temperature=2)
    assert (greedy["selection"], warm["selection"]) == ("epsilon-greedy", "boltzmann")
    assert "temperature" not in greedy.in_use
    assert warm.in_use.keys().isdisjoint(["epsilon", "final_epsilon"])


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"epsilon": 0.1, "temperature": 3}, "“temperature” has no effect here: it belongs to"),
        ({"recipe": "best", "gamma": 0.9}, "name the textbook or journal recipe"),
        (
            {"algorithm": "sarsa", "n": 3},
            "belongs to the td-prediction and n-step-sarsa algorithms",
        ),
        ({"planning_steps": 3}, "belongs to the dyna-q algorithm"),
        ({"algorithm": "monte-carlo", "goal_alpha": 1}, "no kind of step can have a rate"),
        ({"algorithm": "value-iteration", "alpha": 0.5}, "a planner works from the rules"),
        ({"algorithm": "policy-iteration", "seed": 1}, "a planner works from the rules"),
        ({"world": "windy", "disaster_alpha": 1}, "the map has no cliff or hole"),
        ({"world": "cliff", "hole_reward": -1}, "the map has no hole"),
        ({"recipe": "classic"}, "one of best, textbook, journal"),
        ({"algorithm": "ppo"}, "one of .*policy-iteration"),
        ({"wind": "strong"}, "a whole number from 0 to 9"),
    ],
)
def test_a_setting_that_can_have_no_effect_is_refused(given, reason):
    with pytest.raises(InvalidInput, match=reason):
        GridworldSettings(**given)


@pytest.mark.parametrize(
    ("game", "given", "idle"),
    [
        ("sunflower", {"algorithm": "reinforce", "baseline": False}, {"critic_rate": 0.1}),
        ("sunflower", {"algorithm": "dqn", "replay": 1}, {"batch": 4}),
        ("hanoi", {"algorithm": "td-prediction", "disks": 3}, {"exploring_starts": True}),
        ("bandit", {"algorithm": "td-prediction"}, {"gamma": 0.5}),
        ("bandit", {"algorithm": "n-step-sarsa"}, {"n": 2}),
        ("random-walk", {"algorithm": "sarsa"}, {"epsilon": 0.5}),
    ],
)
def test_so_is_one_that_the_other_settings_leave_nothing_to_do(game, given, idle):
    settings = settings_for(game)(**given)
    assert settings.in_use.keys().isdisjoint(idle)
    assert lessons.lesson(settings).episodes  # it can still be set up without it
    with pytest.raises(InvalidInput, match=f"“{next(iter(idle))}” has no effect"):
        settings.but(**idle)


def test_a_method_names_the_ways_in_which_it_really_explores():
    usual = settings_for("blackjack")(recipe="textbook")
    assert usual.method == "Monte Carlo with exploring starts"
    soft = usual.but(epsilon=0.1, exploring_starts=False)
    assert soft.method == "Monte Carlo with ε-greedy selection"


@pytest.mark.parametrize("wind", ["012", "0 1 2", "0,1,2", " [0, 1, 2] ", "0;1;2", [0, 1, 2]])
def test_the_wind_is_read_as_people_write_it(wind):
    assert GridworldSettings(map="S.G", wind=wind).rules.wind == (0, 1, 2)


def test_a_world_whose_steps_pay_is_graded_under_its_discount():
    assert GridworldSettings(step_reward=1, gamma=0.9).rules.game.discount == 0.9
    assert GridworldSettings(step_reward=0, gamma=0.9).rules.game.discount is None
