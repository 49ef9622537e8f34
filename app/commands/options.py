"""A game's settings as options, for `train` and `evaluate`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from qarcade.agents.errors import InvalidInput
from qarcade.training.settings import Parser

MAX_CHARACTERS = 10**6  # read from a file: more than any setting's own limit
TYPES: dict[str, Any] = {"integer": click.INT, "number": click.FLOAT, "string": click.STRING}


def options_for(parser: Parser) -> dict[str, click.Option]:
    return {name: _option(parser, name, schema) for name, schema in parser.described().items()}


def _option(parser: Parser, name: str, schema: dict[str, Any]) -> click.Option:
    flag = name.replace("_", "-")
    defaults = [
        f"{key}: {value}"
        for key, recipe in parser.teaching.recipes.items()
        if recipe.defaults and (value := parser.defaults(key)[name]) is not None
    ]
    if schema["default"] is not None:
        defaults = [f"default: {schema['default']}"]
    text = schema["description"] + (f"  [{'; '.join(defaults)}]" if defaults else "")
    kind: Any
    if schema["type"] == "boolean":
        return click.Option([f"--{flag}/--no-{flag}"], default=None, help=text)
    if parser.declared[name].read_file:
        kind = click.Path(exists=True, dir_okay=False, path_type=Path)
    else:
        kind = click.Choice(schema["enum"]) if "enum" in schema else TYPES[schema["type"]]
    return click.Option([f"--{flag}"], type=kind, help=text)


def given_in(parser: Parser, options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, with each file's text in place of its name."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, setting in parser.declared.items():
        if setting.read_file and name in given:
            with given[name].open(encoding="utf-8", errors="replace") as file:
                given[name] = file.read(MAX_CHARACTERS)
            with as_usage_errors():
                for notice in setting.read_file(given[name]).notices:
                    click.echo(notice, err=True)
    return given


@contextmanager
def as_usage_errors() -> Iterator[None]:
    """A refusal names a setting as its option."""
    try:
        yield
    except InvalidInput as error:
        message = re.sub(r"^“(\w+)”", lambda name: f"--{name[1].replace('_', '-')}", str(error))
        raise click.UsageError(message) from None
