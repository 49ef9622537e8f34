"""The look-up behind the lab's form, held against the endpoint that trains."""

import pytest
from pydantic import ValidationError

from qarcade.agents.games import GAMES
from qarcade.app.lab import form, requests
from qarcade.app.lab.presets import PRESETS

CHOICES = [
    (game, {"recipe": recipe} | ({"algorithm": algorithm} if recipe != "best" else {}))
    for game in GAMES
    for recipe in form.fields(game)["recipe"].options
    for algorithm in (form.algorithms(game) if recipe != "best" else [None])
]


def parsed(game, settings):
    return requests.for_game(requests.Training, game).model_validate(settings)


def sample(field, current):
    """A value of the field that isn't its default."""
    if field.options:
        return next(option for option in field.options if option != current)
    return {"boolean": True, "integer": 3, "number": min(0.25, field.max)}[field.type]


@pytest.mark.parametrize(("game", "given"), CHOICES, ids=str)
def test_a_setting_is_applicable_just_if_the_lab_would_take_it(game, given):
    plan = form.plan(game, given)
    assert plan.errors == {}
    for name, field in form.fields(game).items():
        if name in given or (field.type == "string" and not field.options):
            continue
        tried = {name: sample(field, plan.values.get(name))}
        if name.endswith(("epsilon", "temperature")) and "selection" in plan.values:
            tried["selection"] = plan.values["selection"]
        try:
            parsed(game, given | tried)
            taken = True
        except ValidationError as error:
            taken = "has no effect" not in str(error)
        assert taken == (name in plan.applicable), name


def test_a_plan_names_the_same_run_as_its_settings_did():
    for preset in PRESETS:
        for given in preset.requests:
            plan = form.plan(preset.game, given)
            assert plan.errors == {}
            planned, meant = parsed(preset.game, plan.settings), parsed(preset.game, given)
            assert (planned.settings.in_use, planned.seeds) == (meant.settings.in_use, meant.seeds)
            assert form.plan(preset.game, plan.settings).settings == plan.settings


@pytest.mark.parametrize(
    ("given", "settings"),
    [
        ({"recipe": "best", "alpha": 0.5, "episodes": 9}, {"recipe": "best", "episodes": 9}),
        ({"n": 3}, {"recipe": "journal"}),
        ({"world": "windy", "cliff_reward": -5}, {"recipe": "best", "world": "windy"}),
        (
            {"algorithm": "value-iteration", "seeds": 5, "epsilon": 0.3},
            {"recipe": "textbook", "algorithm": "value-iteration"},
        ),
    ],
)
def test_settings_without_an_effect_are_left_out(given, settings):
    plan = form.plan("gridworld", given)
    assert (plan.settings, plan.errors) == (settings, {})


@pytest.mark.parametrize(
    ("given", "name", "words"),
    [
        ({"temperature": 0, "alpha": 0.5}, "temperature", "should be greater"),
        ({"step_reward": 0.1, "gamma": 1, "map": "S.G"}, "step_reward", "γ is below 1"),
        ({"seeds": 21, "world": "canyon"}, "seeds", "at most 20"),
        ({"map": "S.H", "hole_reward": -3, "wind": "010"}, "map", "no goal"),
        ({"map": "....\nS..G", "wind": "1111", "slip": 0}, "wind", "The wind blows"),
        ({"world": "cliff", "wind": "12"}, "wind", "for 2 columns"),
        ({"colour": "red"}, "colour", "not permitted"),
    ],
)
def test_an_error_is_put_beside_its_setting_and_nothing_is_dropped(given, name, words):
    plan = form.plan("gridworld", given)
    assert list(plan.errors) == [name]
    assert words in plan.errors[name]
    assert given.items() <= plan.settings.items()


def test_the_endpoints_give_plans(client):
    plan = client.post("/api/lab/plan", json={"game": "hanoi", "settings": {"disks": 6}}).json
    assert (plan["states"], plan["actions"], plan["limits"]) == (729, 6, {"seeds": 20})
    assert client.post("/api/lab/link", json={"text": "v=2&game=hanoi"}).json["runs"] == [plan]
    assert client.post("/api/lab/plan", json={"game": "chess", "settings": {}}).status_code == 422
