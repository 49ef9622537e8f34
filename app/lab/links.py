"""Reads and writes what follows `/lab#`. docs/lab.md gives the format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import parse_qsl, urlencode

from pydantic import Field

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import GAMES
from qarcade.app.api import Model
from qarcade.app.lab import form
from qarcade.training.settings import settings_for

VERSION = 2
MAX_CHARACTERS = 250_000
MAX_RUNS = 6
VIEW = ("chart", "axis", "smooth", "cells", "maps", "pace", "edit")  # how to show the runs

# Version 1 had no recipes. Its defaults live on under these names, and its gridworld ignored ε
# unless it was told to be ε-greedy.
_VERSION_1: dict[str, form.Flat] = {
    "gridworld": {"recipe": "journal", "selection": "boltzmann", "world": "two-goals"},
    "hanoi": {"recipe": "classic"},
    "sunflower": {"recipe": "textbook"},
}
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[+-]?\d+)?", re.ASCII)


class LinkRequest(Model):
    text: str = Field(description="What follows the #.", examples=["v=2&game=hanoi&disks=3"])


class Link(Model):
    game: str
    runs: list[form.RunPlan]
    view: dict[str, str] = Field(description="How they are shown.")


def fragment(game: str, runs: Sequence[Mapping[str, object]], **shared: object) -> str:
    """What follows `/lab#`. `shared` holds settings for every run, and the `VIEW`."""
    fields = [("v", str(VERSION)), ("game", game)]
    fields += [(name, _written(value)) for name, value in shared.items()]
    for run in runs:
        fields.append(("run", ",".join(f"{name}:{_written(run[name])}" for name in run)))
    return urlencode(fields, safe=":,")


def _written(value: object) -> str:
    if isinstance(value, list | tuple):
        return "".join(map(str, value))  # the wind
    if isinstance(value, str):
        return "_".join(value.split())  # a map's rows
    return str(value).lower().removesuffix(".0")


def read(text: str) -> Link:
    """A damaged link is refused. A sound one may still hold runs that have errors."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidInput("It is far too long.")
    pairs = parse_qsl(text, keep_blank_values=True)
    runs = [value for name, value in pairs if name == "run"]
    shared = _once(pair for pair in pairs if pair[0] != "run")
    version = shared.pop("v", "")
    game = shared.pop("game", "")
    view = {name: value for name in VIEW if (value := shared.pop(name, ""))}
    if version not in ("1", str(VERSION)):
        raise InvalidInput("It isn't in a format that this site knows.")
    if game not in GAMES:
        raise InvalidInput("It names no game that the lab has.")
    if len(runs) > MAX_RUNS:
        raise InvalidInput(f"It has more than {MAX_RUNS} runs.")

    implied = _VERSION_1.get(game, {}) if version == "1" else {}
    plans = []
    for run in runs or [""]:
        own = _once(pair.partition(":")[::2] for pair in run.split(",") if pair)
        given = {name: _value(game, name, value) for name, value in (shared | own).items()}
        meant = {name: it for name, it in implied.items() if name != "world" or "map" not in given}
        plans.append(form.plan(game, meant | given))
    return Link(game=game, runs=plans, view=view)


def _once(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    found = {}
    for name, value in pairs:
        if name in found:
            raise InvalidInput(f"It gives “{name:.30}” twice.")
        found[name] = value
    return found


def _value(game: str, name: str, text: str) -> form.Value:
    if not (field := form.fields(game).get(name)):
        raise InvalidInput(f"“{name:.30}” is no setting.")
    if choices := ["true", "false"] if field.type == "boolean" else field.options:
        if text not in choices:
            raise InvalidInput(f"“{name}” should be one of: {', '.join(choices)}.")
        return text == "true" if field.type == "boolean" else text
    if field.type == "string":
        return settings_for(game).declared[name].from_link(text)
    return _number(name, text, field)


def _number(name: str, text: str, field: form.FormField) -> float:
    whole = field.type == "integer"
    if _NUMBER.fullmatch(text):
        value = float(text) + 0  # which turns -0 into 0
        if field.min <= value <= field.max and (value.is_integer() or not whole):
            return int(value) if whole else value
    least, most = (f"{end:,f}".rstrip("0").rstrip(".") for end in (field.min, field.max))
    kind = "a whole number" if whole else "a number"
    raise InvalidInput(f"“{name}” should be {kind} from {least} to {most}.")
