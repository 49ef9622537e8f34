"""The one parser, from flat settings (options, requests, links and records) to a run's `Settings`.

Nothing here imports Numba, so the site can check a request without it.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from qarcade.agents.errors import InvalidInput, check_choice
from qarcade.agents.games import GAMES
from qarcade.agents.games.rules import Rules
from qarcade.agents.words import listed
from qarcade.training import recipes
from qarcade.training.algorithms import ALGORITHMS
from qarcade.training.algorithms.algorithm import Algorithm, Cost
from qarcade.training.algorithms.tabular import replay
from qarcade.training.fields import Chosen, Rate, Setting, Share, between, one_of
from qarcade.training.recipes.base import SELECTIONS, Teaching, exploration

BUDGET = 100_000_000
MAX_WEIGHTS = 2_000_000
MAX_TEMPERATURE = 1_000_000

# Every recipe takes these.
RUN = {
    "episodes": Setting(between(1, 10**9, int), "How many games to train for.", lab_limit=10**7),
    "seed": Setting(between(0, 2**32 - 1, int), "The same seed gives the same table.", 0),
    "budget": Setting(
        between(1, 10**12, int), "Stop after this many steps in all.", BUDGET, lab_limit=BUDGET
    ),
}
LEARNING = {
    "algorithm": Setting(one_of(ALGORITHMS), "How a value is updated."),
    "max_steps": Setting(between(1, 10**6, int), "An episode is cut short after this many steps."),
    "alpha": Setting(Rate, "The learning rate α. Where it may be left out, values are averages."),
    "gamma": Setting(Share, "The discount γ."),
    "selection": Setting(
        Literal["boltzmann", "epsilon-greedy"],
        "How moves are picked while learning. Giving ε or a temperature implies it.",
    ),
    "epsilon": Setting(Share, "ε, the share of moves made at random."),
    "final_epsilon": Setting(Share, "Where ε ends up, in each stage of training."),
    "temperature": Setting(
        between(1e-6, MAX_TEMPERATURE), "For Boltzmann selection: the higher, the more random."
    ),
    "final_temperature": Setting(
        between(0, MAX_TEMPERATURE), "Where the temperature ends up, in each stage of training."
    ),
    "exploring_starts": Setting(
        bool, "Begin each episode with a random move, from anywhere in play."
    ),
    "initial_value": Setting(
        between(-(10**6), 10**6), "What every value starts at. A high one makes it try everything."
    ),
}
RESERVED = {"recipe", "algorithm", "seeds", *RUN}  # no game's rules may have these names


@dataclass(frozen=True)
class Settings:
    """What a run is: a game's rules, a recipe, an algorithm, and the value of each setting."""

    parser: "Parser"
    rules: Rules
    algorithm: Algorithm
    chosen: Chosen  # all but the rules', by the names that their owners gave them
    given: Chosen  # those that were named. These three are by the names that users write.
    in_use: Chosen  # every setting that plays a part
    unused: Mapping[str, str]  # why each of the others has no effect

    def __hash__(self) -> int:
        return hash(self.name)

    def __getitem__(self, name: str) -> Any:
        return self.chosen[name]

    @property
    def game(self) -> str:
        return self.parser.game

    @property
    def recipe(self) -> str:
        return str(self["recipe"])

    @property
    def seed(self) -> int:
        return int(self["seed"])

    @property
    def budget(self) -> int:
        return int(self["budget"])

    @property
    def episodes(self) -> int | None:
        return self.chosen.get("episodes")

    @property
    def key(self) -> str:
        return GAMES[self.game].key_for(self.rules)

    @property
    def method(self) -> str:
        """The algorithm and its aids, in words."""
        aids = []
        if any(exploration(self.chosen)):
            is_boltzmann = self["selection"] == "boltzmann"
            aids.append("Boltzmann selection" if is_boltzmann else "ε-greedy selection")
        if self.chosen.get("exploring_starts"):
            aids.append("exploring starts")
        aids += self.parser.teaching.aids_in_words(self.chosen)
        if not aids:
            return self.algorithm.title
        model = self.parser.teaching.model(self.rules)
        by_itself = " self-play" if model and model.players == 2 else ""
        return f"{self.algorithm.title}{by_itself} with {listed(aids)}"

    @property
    def name(self) -> str:
        """A name for the agent, which other settings and the shipped agents won't have."""
        learning = sorted(self.chosen.items())
        return f"custom-{zlib.crc32(repr((self.game, self.key, learning)).encode()):08x}"

    @property
    def essentials(self) -> dict[str, Any]:
        """The recipe's name, and no more of the other settings than it takes to repeat this run."""
        defaults = self.parser.defaults(self.recipe, self.algorithm, self.rules)
        return {name: value for name, value in self.in_use.items() if value != defaults.get(name)}

    @property
    def cost(self) -> Cost | None:
        """Of an algorithm that learns weights."""
        cost = self.algorithm.cost
        return cost(self.chosen, *self.parser.teaching.sizes(self.rules)) if cost else None

    def check_size(self, limit: int, whose: str) -> None:
        if (cost := self.cost) and cost.weights > limit:
            sizes = [name for name in ("tiles", "tilings", "hidden") if name in self.chosen]
            raise InvalidInput(
                f"That takes {cost.weights:,} weights. {whose} is {limit:,}, so lower "
                f"{' or '.join(f'“{name}”' for name in sizes)}."
            )

    def but(self, **changes: object) -> "Settings":
        """What these settings would be if the changes had been given too."""
        return self.parser(**{**self.given, **changes})

    def command(self, file_name: str | None = None) -> list[str]:
        """The command that trains the same table, given the file that a setting may need."""
        return ["qarcade", "train", self.game, *self.parser.options(self.essentials, file_name)]


class Flat(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)


class Parser:
    """One game's. Call it with flat settings: `GridworldSettings(world="cliff", epsilon=0.2)`."""

    def __init__(self, game: str, teaching: Teaching[Any]) -> None:
        self.game, self.teaching = game, teaching
        self.rule_settings = teaching.rule_settings
        if taken := RESERVED & self.rule_settings.keys():
            raise ValueError(f"Every run has “{taken.pop()}”, so {game}'s rules need another name.")
        own: dict[str, Setting] = {}
        self._owners: dict[str, list[str]] = {}
        for key, algorithm in teaching.algorithms.items():
            for name, setting in algorithm.settings.items():
                own.setdefault(name, setting)  # two may share one, each with its own default
                self._owners.setdefault(name, []).append(key)
        learning = {**LEARNING, **own, **teaching.aids}
        self.learning_settings = {self._flat(name): it for name, it in learning.items()}
        self._own_names = {self._flat(name): name for name in [*learning, *RUN, "recipe"]}

    def _flat(self, name: str) -> str:
        """A name that the game's rules have too is theirs, so `n` may become `learner_n`."""
        return f"learner_{name}" if name in self.rule_settings else name

    @cached_property
    def declared(self) -> dict[str, Setting]:
        recipe = Setting(one_of(self.teaching.recipes), "The named settings to start from.")
        return {"recipe": recipe, **self.learning_settings, **RUN, **self.rule_settings}

    @cached_property
    def model(self) -> type[Flat]:
        """It checks each setting's type and bounds. Null leaves a setting out."""
        fields: dict[str, Any] = {}
        for name, setting in self.declared.items():
            default = None if name in self.learning_settings else setting.default
            kind = setting.kind | None if default is None else setting.kind
            fields[name] = kind, Field(default, description=setting.description)
        return create_model(f"{self.teaching.kind.__name__}Settings", __base__=Flat, **fields)

    def described(self) -> dict[str, dict[str, Any]]:
        """Each setting's JSON schema, without the null that leaves it out."""
        schemas = self.model.model_json_schema()["properties"]
        return {name: about.pop("anyOf", [{}])[0] | about for name, about in schemas.items()}

    def defaults(
        self, recipe: str, algorithm: Algorithm | None = None, rules: Rules | None = None
    ) -> dict[str, Any]:
        """What each setting is if it is left out."""
        own = algorithm.settings if algorithm else {}
        of_recipe = {name: setting.default for name, setting in own.items()}
        of_recipe |= self.teaching.recipes[recipe].defaults
        model = rules and self.teaching.model(rules)
        if model and algorithm and algorithm.defaults:
            of_recipe |= algorithm.defaults(model)
        if algorithm:
            of_recipe |= self.teaching.defaults(algorithm)
        declared = {name: setting.default for name, setting in self.declared.items()}
        return declared | {self._flat(name): value for name, value in of_recipe.items()}

    def __call__(self, **given: Any) -> Settings:
        """The settings, or `InvalidInput` with the first fault in them."""
        settings = self.lenient(given)
        for name, reason in settings.unused.items():
            if settings.given.get(name) not in (None, self.model.model_fields[name].default):
                raise InvalidInput(f"“{name}” has no effect {reason}.")
        return settings

    def lenient(self, given: Chosen) -> Settings:
        """The same, but a setting that has no effect is passed over."""
        given = self._typed(given)
        recipe = self._recipe_for(given)
        is_best = "algorithm" not in self.teaching.recipes[recipe].defaults
        values = {**self.defaults(recipe), **given}
        algorithm = replay.ALGORITHM
        if not is_best:
            check_choice("algorithm", values["algorithm"], ALGORITHMS)
            algorithm = ALGORITHMS[values["algorithm"]]

        puzzle = {name: values[name] for name in self.rule_settings if values[name] is not None}
        if self.teaching.seeded:
            puzzle.setdefault(self.teaching.seeded, values["seed"])
        rules = self.teaching.rules(puzzle, None if is_best else values[self._flat("gamma")])
        if objection := self.teaching.objection(rules, algorithm):
            raise InvalidInput(f"{algorithm.title} {objection}.")

        values = self.defaults(recipe, algorithm, rules)
        for selection, names in SELECTIONS.items():
            if given.keys() & map(self._flat, names):  # ε or a temperature implies its selection
                values[self._flat("selection")] = selection
        values |= {**given, "recipe": recipe}
        unused = self._left_to(recipe) if is_best else {}
        for name, reason in self._unused(rules, algorithm, values).items():
            unused.setdefault(name, f"here: {reason}")
        # Each goes back to None, except that a planner's record still needs the default seed.
        values |= {name: self.model.model_fields[name].default for name in unused}

        in_use = {name: value for name, value in values.items() if value is not None}
        # An algorithm reads all its own settings, even one that has no effect in this run.
        chosen = {name: setting.default for name, setting in algorithm.settings.items()}
        chosen |= {own: in_use[name] for name, own in self._own_names.items() if name in in_use}
        if algorithm.predicts and chosen["policy"] in (named := self.teaching.policies(rules)):
            chosen["policy"] = " ".join(map(str, named[chosen["policy"]]))
        algorithm.check(self.teaching.model(rules), chosen)
        settings = Settings(self, rules, algorithm, chosen, given, in_use, unused)
        settings.check_size(MAX_WEIGHTS, "The limit")
        return settings

    def _typed(self, given: Chosen) -> dict[str, Any]:
        # Python keeps the word `lambda` for itself, so there it is `lambda_`.
        given = {name.removesuffix("_"): value for name, value in given.items()}
        try:
            checked = self.model.model_validate(given)
        except ValidationError as errors:
            error = errors.errors()[0]
            message = error["msg"].removeprefix("Value error, ")
            raise InvalidInput(f"“{error['loc'][0]}”: {message}") from None
        return checked.model_dump(exclude_unset=True, exclude_none=True)

    def _recipe_for(self, given: Chosen) -> str:
        if "recipe" in given:
            check_choice("recipe", given["recipe"], self.teaching.recipes)
            return str(given["recipe"])
        if "algorithm" in given:
            return "textbook"
        is_tuned = given.keys() & self.learning_settings
        return self.teaching.usual if is_tuned else next(iter(self.teaching.recipes))

    def _left_to(self, recipe: str) -> dict[str, str]:
        others = " or ".join(name for name in self.teaching.recipes if name != recipe)
        return dict.fromkeys(
            self.learning_settings,
            f"in the {recipe} recipe, which chooses for itself how to learn. "
            f"Leave it out, or name the {others} recipe",
        )

    def _unused(self, rules: Rules, algorithm: Algorithm, values: Chosen) -> dict[str, str]:
        """Why each setting has no effect. Of two reasons, the algorithm's is given."""
        chosen = {own: values[name] for name, own in self._own_names.items()}
        reasons = dict(self.teaching.unused(rules, algorithm))
        for name, owners in self._owners.items():
            if name not in algorithm.settings:
                plural = "s" if len(owners) > 1 else ""
                reasons[self._flat(name)] = f"it belongs to the {listed(owners)} algorithm{plural}"
        for name, reason in {**algorithm.unused(chosen), **algorithm.ignores}.items():
            reasons[self._flat(name)] = reason
        never_selects = reasons.get(self._flat("selection"))
        for selection, names in SELECTIONS.items():
            if never_selects or selection != chosen["selection"]:
                reason = never_selects or f"it belongs to {selection} selection"
                reasons |= dict.fromkeys(map(self._flat, names), reason)
        return reasons

    def options(self, settings: Chosen, file_name: str | None = None) -> list[str]:
        """Settings as the command line takes them."""
        words = []
        for name, value in settings.items():
            option = name.replace("_", "-")
            if isinstance(value, bool):
                words.append(f"--{option}" if value else f"--no-{option}")
            elif self.declared[name].read_file:
                words += [f"--{option}", file_name or f"{name}.txt"]
            else:
                words += [f"--{option}", str(value).removesuffix(".0")]
        return words

    def rules(self, given: Chosen) -> Rules:
        """From the settings that make the rules. γ is one of them where steps earn more than 0."""
        for name in given:
            if name not in (*self.rule_settings, "gamma"):
                known = ", ".join(self.rule_settings)
                raise InvalidInput(f"“{name}” is no rule of {self.game}, whose rules are: {known}.")
        return self(**given).rules


@cache
def settings_for(game: str) -> Parser:
    module = f"{recipes.__name__}.{game.replace('-', '_')}"
    teaching = import_module(module).Teaching if find_spec(module) else Teaching
    return Parser(game, teaching(GAMES[game].rules))


GridworldSettings = settings_for("gridworld")
HanoiSettings = settings_for("hanoi")
SunflowerSettings = settings_for("sunflower")
