"""The settings that every game has, and how a recipe fills in those that are left out.

Nothing here imports Numba, so the site can check a request without it.
"""

import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from keyword import iskeyword
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from qarcade.agents.errors import InvalidInput, check_choice
from qarcade.agents.games import GAMES
from qarcade.agents.games.rules import Rules, shared
from qarcade.agents.words import listed
from qarcade.training.algorithms import ALGORITHMS, REPLAY, Algorithm

if TYPE_CHECKING:
    from qarcade.training.recipes.lesson import Lesson

BUDGET = 100_000_000
MAX_TEMPERATURE = 1_000_000
HASTE = 0.99  # the discount where sooner is better: a finished tower, or a win
LIMITS = ("episodes", "budget")

Share = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(gt=0, le=1)]


def setting(description: str, **bounds: Any) -> Any:
    """A field that is None when it is left out."""
    return Field(default=None, description=description, **bounds)


def one_of(names: Collection[str], description: str) -> Any:
    return setting(description, json_schema_extra={"enum": list(names)})


@dataclass(frozen=True)
class Recipe:
    """Every learning setting that it takes, with its default. None stands for "left out"."""

    title: str
    description: str
    defaults: Mapping[str, Any]

    def but(self, **defaults: object) -> "Recipe":
        return Recipe(self.title, self.description, {**self.defaults, **defaults})


@dataclass(frozen=True)
class Need:
    """A setting has an effect only if `subject` has one of these values."""

    subject: str
    values: Collection[str]
    reason: str

    def is_unmet(self, facts: Mapping[str, set[str]]) -> bool:
        return self.subject in facts and facts[self.subject].isdisjoint(self.values)


BEST = Recipe(
    "Best",
    "It tries every move, replays what it remembers, and stops when it has nothing left to learn.",
    {"episodes": None},
)
TEXTBOOK = Recipe(
    "Textbook",
    "Episodes from the start, ε-greedy, and one learning rate.",
    {"episodes": 10_000, "max_steps": 10_000, "algorithm": "sarsa", "alpha": 0.1, "gamma": 0.99}
    | {"selection": "epsilon-greedy", "epsilon": 0.1, "final_epsilon": None}
    | {"temperature": 1.0, "final_temperature": None, "exploring_starts": False}
    | {"initial_value": 0.0, "n": 4, "lambda": 0.9, "planning_steps": 5},
)
SELECTIONS = {
    "boltzmann": ("temperature", "final_temperature"),
    "epsilon-greedy": ("epsilon", "final_epsilon"),
}


def for_algorithms(fits: Callable[[Algorithm], object], reason: str) -> Need:
    return Need("algorithm", [name for name, each in ALGORITHMS.items() if fits(each)], reason)


PLAYS = for_algorithms(
    lambda algorithm: not algorithm.plans, "a planner works from the rules, and plays no episodes"
)
NEEDS = {
    **{name: [PLAYS] for name in ("max_steps", "alpha", "selection", "exploring_starts")},
    **{name: [PLAYS] for name in ("seed", "seeds")},
    **{
        name: [PLAYS, Need("selection", [selection], f"it belongs to {selection} selection")]
        for selection, names in SELECTIONS.items()
        for name in names
    },
    **{
        name: [Need("algorithm", [key], f"it belongs to the {key} algorithm")]
        for key, algorithm in ALGORITHMS.items()
        for name in algorithm.own
    },
}


class Settings(BaseModel):
    """A run: the game's rules, a recipe, any settings that override the recipe's, and a seed.

    Once made, it holds the value in use for each setting, and None for those that play no part.
    """

    model_config = ConfigDict(
        strict=True, extra="forbid", allow_inf_nan=False, frozen=True, populate_by_name=True
    )

    game: ClassVar[str]
    recipes: ClassVar[Mapping[str, Recipe]] = {"best": BEST, "textbook": TEXTBOOK}
    usual: ClassVar[str] = "textbook"  # what a learning setting other than `algorithm` starts from
    needs: ClassVar[Mapping[str, Collection[Need]]] = NEEDS

    recipe: str | None = setting("The named settings to start from.")
    algorithm: str | None = one_of(ALGORITHMS, "How a value is updated.")
    episodes: int | None = setting("How many games to train for.", ge=1, le=10**9)
    max_steps: int | None = setting(
        "An episode is cut short after this many steps.", ge=1, le=10**6
    )
    alpha: Rate | None = setting("The learning rate α.")
    gamma: Share | None = setting("The discount γ.")
    selection: Literal["boltzmann", "epsilon-greedy"] | None = setting(
        "How moves are picked while learning. Giving ε or a temperature implies it."
    )
    epsilon: Share | None = setting("ε, the share of moves made at random.")
    final_epsilon: Share | None = setting("Where ε ends up, in each stage of training.")
    temperature: float | None = setting(
        "For Boltzmann selection: the higher, the more random.", ge=1e-6, le=MAX_TEMPERATURE
    )
    final_temperature: float | None = setting(
        "Where the temperature ends up, in each stage of training.", ge=0, le=MAX_TEMPERATURE
    )
    exploring_starts: bool | None = setting(
        "Begin each episode with a random move, from anywhere in play."
    )
    initial_value: float | None = setting(
        "What every value starts at. A high one makes it try everything.", ge=-(10**6), le=10**6
    )
    n: int | None = setting("How many rewards n-step SARSA waits for.", ge=1, le=100)
    lambda_: Share | None = setting("λ, how slowly SARSA(λ)'s traces fade.", alias="lambda")
    planning_steps: int | None = setting(
        "How many remembered steps Dyna-Q replays after each real one.", ge=0, le=1_000
    )
    seed: int = Field(
        default=0, ge=0, le=2**32 - 1, description="The same seed gives the same table."
    )
    budget: int = Field(
        default=BUDGET, ge=1, le=10**12, description="Stop after this many steps in all."
    )

    @classmethod
    def learning_settings(cls) -> list[str]:
        """Those that some recipe has a default for. `episodes` is a limit, so it isn't one."""
        named = {name for recipe in cls.recipes.values() for name in recipe.defaults}
        return [name for name in map(_public, cls.model_fields) if name in named - set(LIMITS)]

    @classmethod
    def rule_settings(cls) -> list[str]:
        """Those that make it another puzzle."""
        others = {*Settings.model_fields, *cls.learning_settings()}
        return [name for name in cls.model_fields if name not in others]

    @classmethod
    def described(cls) -> dict[str, dict[str, Any]]:
        """Each setting's JSON schema, without the null that leaves it out."""
        schemas = cls.model_json_schema()["properties"]
        schemas["recipe"]["enum"] = list(cls.recipes)
        return {name: about.pop("anyOf", [{}])[0] | about for name, about in schemas.items()}

    @model_validator(mode="after")
    def _fill_in_from_the_recipe(self) -> Self:
        given = self.model_dump(by_alias=True, exclude_unset=True, exclude_none=True)
        self.model_fields_set.intersection_update(map(_attribute, given))
        name = self._recipe_for(given)
        implied = [("selection", each) for each, its in SELECTIONS.items() if given.keys() & its]
        self._hold({**self.recipes[name].defaults, **dict(implied), **given, "recipe": name})
        self._check_algorithm()

        facts, fields = self._facts(), type(self).model_fields
        for setting, needs in self.needs.items():
            unmet = [need for need in needs if need.is_unmet(facts)]
            if unmet and _attribute(setting) in fields:
                left_out = fields[_attribute(setting)].default
                if given.get(setting, left_out) != left_out:
                    raise InvalidInput(f"“{setting}” has no effect here: {unmet[0].reason}.")
                self._hold({setting: left_out})
        return self

    def _hold(self, values: Mapping[str, Any]) -> None:
        """Set fields, though the model is frozen. Only its own validator may."""
        self.__dict__.update({_attribute(name): value for name, value in values.items()})

    def _recipe_for(self, given: Collection[str]) -> str:
        learning = [name for name in self.learning_settings() if name in given]
        implied = "textbook" if "algorithm" in given else self.usual if learning else "best"
        name = implied if self.recipe is None else self.recipe
        check_choice("recipe", name, self.recipes)
        for setting in learning:
            if setting not in self.recipes[name].defaults:
                others = [other for other, each in self.recipes.items() if setting in each.defaults]
                raise InvalidInput(
                    f"“{setting}” has no effect in the {name} recipe, which chooses for itself how "
                    f"to learn. Leave it out, or name the {' or '.join(others)} recipe."
                )
        return name

    def _check_algorithm(self) -> None:
        if self.algorithm is not None:
            check_choice("algorithm", self.algorithm, ALGORITHMS)
        algorithm = self.update_rule
        if self.rules.game.players == 2 and algorithm.not_for_two:
            raise InvalidInput(
                f"{algorithm.title} doesn't suit a game for two players: {algorithm.not_for_two}."
            )

    def _facts(self) -> dict[str, set[str]]:
        """What the `needs` are checked against."""
        return {
            name: {value} for name in ("selection", "algorithm") if (value := getattr(self, name))
        }

    @cached_property
    def rules(self) -> Rules:
        kind: Any = GAMES[self.game].rules
        rules: Rules = kind(**{field.name: getattr(self, field.name) for field in fields(kind)})
        return shared(rules)

    @property
    def key(self) -> str:
        return GAMES[self.game].key_for(self.rules)

    @property
    def in_use(self) -> dict[str, Any]:
        """Every setting that plays a part, and its value."""
        return self.model_dump(by_alias=True, exclude_none=True)

    @property
    def given(self) -> dict[str, Any]:
        """Those that were named, and not left to the recipe."""
        return self.model_dump(by_alias=True, exclude_unset=True)

    @property
    def update_rule(self) -> Algorithm:
        return REPLAY if self.algorithm is None else ALGORITHMS[self.algorithm]

    @property
    def exploration(self) -> tuple[float, float]:
        """The temperature or ε, at a stage's start and at its end."""
        first, last = (getattr(self, name) for name in SELECTIONS[str(self.selection)])
        return float(first), float(first if last is None else last)

    @property
    def method(self) -> str:
        """The algorithm and its aids, in words."""
        title = self.update_rule.title
        selections = {
            "boltzmann": ["Boltzmann selection"],
            "epsilon-greedy": ["ε-greedy selection"],
        }
        if not (aids := selections.get(str(self.selection), []) + self._aids()):
            return title
        by_itself = " self-play" if self.rules.game.players == 2 else ""
        return f"{title}{by_itself} with {listed(aids)}"

    def _aids(self) -> list[str]:
        return []

    def adapt(self, lesson: "Lesson") -> "Lesson":
        """Apply the learning settings that only this game has."""
        return lesson

    @property
    def name(self) -> str:
        """A name for the agent, which other settings and the shipped agents won't have."""
        learning = [*map(self.in_use.get, (*self.learning_settings(), *LIMITS, "seed"))]
        return f"custom-{zlib.crc32(repr((self.game, self.key, learning)).encode()):08x}"

    def but(self, **changes: object) -> Self:
        """What these settings would be if the changes had been given too."""
        return self.model_validate(self.given | {_public(name): to for name, to in changes.items()})

    @property
    def essentials(self) -> dict[str, Any]:
        """The recipe's name, and no more of the other settings than it takes to repeat this run."""
        defaults = {_public(name): field.default for name, field in type(self).model_fields.items()}
        defaults |= self.recipes[str(self.recipe)].defaults
        return {name: value for name, value in self.in_use.items() if value != defaults[name]}

    def command(self, map_file: str = "map.txt") -> list[str]:
        """The command that trains the same table, given the map in `map_file`."""
        return ["qarcade", "train", self.game, *as_options(self.essentials, map_file)]


def _attribute(name: str) -> str:
    """Python keeps the word `lambda` for itself."""
    return f"{name}_" if iskeyword(name) else name


def _public(attribute: str) -> str:
    return attribute.removesuffix("_")


def as_options(settings: Mapping[str, Any], map_file: str) -> list[str]:
    """Settings as the command line takes them."""
    words = []
    for name, value in settings.items():
        option = name.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{option}" if value else f"--no-{option}")
        else:
            words += [f"--{option}", map_file if name == "map" else str(value).removesuffix(".0")]
    return words
