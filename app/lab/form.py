"""What the lab's form needs to know. The page asks here, and repeats none of these rules."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from typing import Any, Literal

from pydantic import Field, ValidationError

from qarcade.agents.errors import check_choice
from qarcade.agents.games import GAMES
from qarcade.app.api import Model
from qarcade.app.lab import requests
from qarcade.app.problems import invalid_request
from qarcade.training.algorithms import ALGORITHMS
from qarcade.training.recipes.base import SELECTIONS
from qarcade.training.settings import settings_for

SMALLEST = 1e-6  # that the form offers, of a number that has to be above 0
LARGEST = 10**9  # of one that has no limit of its own

Value = bool | int | float | str
Flat = dict[str, Value]


class FormField(Model):
    """One setting of a game."""

    type: str
    description: str
    options: list[str] | None
    min: int | float
    max: int | float
    role: Literal["rules", "learning", "run"]
    default: Any
    needs: list[Any]


class AlgorithmSummary(Model):
    title: str
    target: str = Field(description="What each update aims at.")
    plans: bool = Field(description="Whether it is given the rules, and plays no episodes.")
    episode: str = Field(description="What it calls one round of its training.")


class PlanRequest(Model):
    game: str = Field(examples=list(GAMES))
    settings: Flat = Field(max_length=100)


class RunPlan(Model):
    """What some settings come to. A setting with an error plays no part in the other fields."""

    game: str
    settings: Flat = Field(description="The recipe, and whatever else it takes to name this run.")
    errors: dict[str, str] = Field(description="By setting: why the lab would refuse it.")
    applicable: list[str] = Field(description="The settings that would have an effect.")
    values: Flat = Field(description="Those in use, with the defaults filled in.")
    recipe: str = Field(description="The recipe's description.")
    algorithm: AlgorithmSummary | None = Field(description="None if the recipe has its own.")
    rules: dict[str, Any]
    rule_settings: Flat = Field(description="Those that a table is graded under.")
    limits: dict[str, int] = Field(description="The highest values that depend on other settings.")
    states: int
    actions: int


@cache
def fields(game: str) -> dict[str, FormField]:
    parser = settings_for(game)
    schemas = parser.described() | requests.Training.model_json_schema()["properties"]
    roles: dict[str, Any] = dict.fromkeys(["recipe", "seed", "seeds", "budget"], "run")
    roles |= dict.fromkeys(["episodes", *parser.learning_settings], "learning")
    return {
        name: FormField(
            type=schema["type"],
            description=schema["description"],
            options=list(algorithms(game)) if name == "algorithm" else schema.get("enum"),
            min=SMALLEST if "exclusiveMinimum" in schema else schema.get("minimum", -LARGEST),
            max=requests.LIMITS.get(name, schema.get("maximum", LARGEST)),
            role=roles.get(name, "rules"),
            default=schema["default"],
            needs=list(_needs(game, name)),
        )
        for name, schema in schemas.items()
    }


def _needs(game: str, name: str) -> Iterator[dict[str, Any]]:
    """What a setting needs in order to have an effect. Only `lab/schema.js` reads this."""
    parser, name = settings_for(game), name.replace("seeds", "seed")
    selection = [key for key, names in SELECTIONS.items() if name in names]
    given = {"selection": selection[0]} if selection else {}
    unused = {key: parser.lenient({"algorithm": key, **given}).unused for key in algorithms(game)}
    if users := [key for key in unused if name not in unused[key]]:
        yield {"subject": "algorithm", "values": users}
    if selection:
        yield {"subject": "selection", "values": selection}
    symbols = {"disaster_alpha": "CH", "cliff_reward": "C", "hole_reward": "H"}
    if name in (symbols := symbols | {"small_reward": "+", "large_reward": "G"}):
        yield {"subject": "symbols", "values": list(symbols[name])}


def recipes(game: str) -> dict[str, dict[str, Any]]:
    parser = settings_for(game)
    described = {}
    for name, recipe in parser.teaching.recipes.items():
        takes = ["episodes", *(parser.learning_settings if recipe.defaults else ())]
        defaults = {setting: parser.defaults(name)[setting] for setting in takes}
        described[name] = asdict(recipe) | {"defaults": defaults}
    return described


@cache
def algorithms(game: str) -> dict[str, AlgorithmSummary]:
    """Those that suit the game."""
    usual = settings_for(game)().rules.game
    return {
        name: AlgorithmSummary(
            title=each.title,
            target=f"reward + γ × {each.future}",
            plans=each.plans,
            episode=each.episode,
        )
        for name, each in ALGORITHMS.items()
        if not each.objection(usual)
    }


def plan(game: str, given: Flat) -> RunPlan:
    check_choice("game", game, GAMES)
    request, errors = _parse(game, given)
    settings, seeds = request.settings, {"seeds": request.seeds}
    rules, values = settings.rules, {**settings.in_use, **seeds}
    states, actions = rules.game.legal.shape
    of_rules = [name for name, field in fields(game).items() if field.role == "rules"]
    graded_under = of_rules if rules.game.discount is None else [*of_rules, "gamma"]
    # Until an error is mended, there is no telling which of the rules have an effect.
    unjudged = {name: given[name] for name in [*of_rules, *errors] if errors and name in given}
    large = states > requests.SMALL_STATES
    return RunPlan(
        game=game,
        settings=settings.essentials | (seeds if request.seeds > 1 else {}) | unjudged,
        errors=errors,
        applicable=[
            name for name in fields(game) if name.replace("seeds", "seed") not in settings.unused
        ],
        values=values,
        recipe=settings.parser.teaching.recipes[settings.recipe].description,
        algorithm=algorithms(game).get(values.get("algorithm", "")),
        rules=asdict(rules),
        rule_settings={name: values[name] for name in graded_under if name in values},
        limits={"seeds": requests.MAX_SEEDS_IF_LARGE if large else requests.MAX_SEEDS},
        states=states,
        actions=actions,
    )


def _parse(game: str, given: Flat) -> tuple[requests.Training, dict[str, str]]:
    """Leave settings out until the parser takes the rest. One that has no effect is no error."""
    kept = dict(given)
    errors: dict[str, str] = {}
    while isinstance(result := _attempt(game, kept), str):
        name = _culprit(game, kept, result)
        del kept[name]
        if not result.startswith(f"“{name}” has no effect"):
            errors[name] = result
        elif fields(game)[name].role == "learning" and "algorithm" not in kept:
            kept.setdefault(
                "recipe", settings_for(game).teaching.usual
            )  # which that setting had implied
    return result, errors


def _attempt(game: str, given: Flat) -> requests.Training | str:
    """The settings, or the first fault in them."""
    model: type[requests.Training] = requests.for_game(requests.Training, game)
    try:
        return model.model_validate(given)
    except ValidationError as error:
        return invalid_request(error).detail


def _culprit(game: str, given: Flat, fault: str) -> str:
    """The setting that the fault names, or else the last one without which it goes away."""
    for name in re.findall("“(.*?)”", fault):
        if name in given:
            return str(name)
    # A game lists its general settings first, and those that adjust them later.
    suspects = [name for name in reversed(fields(game)) if name in given]
    for name in suspects:
        others = {other: value for other, value in given.items() if other != name}
        if _attempt(game, others) != fault:
            return name
    return next(iter(given))
