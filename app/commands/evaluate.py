"""`qarcade evaluate`."""

import csv
import re
import sys
from collections.abc import Iterable
from dataclasses import asdict, fields
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from qarcade.agents import plain_tables, referee, store, tables
from qarcade.agents.errors import AgentFileError, InvalidInput
from qarcade.agents.games import GAMES
from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Game
from qarcade.app.commands import main
from qarcade.app.commands.options import as_usage_errors, given_in, options_for
from qarcade.training.settings import settings_for

ROW = "{:<27} {:<13} {:>9} {:>8} {:>8} {:>11} {:>8}"
# Each is imported only when needed, since it loads Numba.
NETWORK_GRADERS = {"cube": "qarcade.training.cube.grading", "four": "qarcade.training.four.grading"}
TITLES = "Agent", "Table", "Positions", "Optimal", "Finishes", "From start", "Best"


def _rule_options() -> list[click.Parameter]:
    models = [settings_for(game) for game in GAMES]
    options = {name: options_for(model)[name] for model in models for name in model.rule_settings}
    return list(options.values())


@main.command(params=_rule_options())
@click.argument(
    "folder",
    metavar="[DIR]",
    required=False,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option("--game", type=click.Choice(list(GAMES)), help="Mark plain tables for this game.")
@click.option("--gamma", type=click.FloatRange(0, 1), help="Mark them under this discount.")
@click.option(
    "--action-order",
    metavar="MOVES",
    help="The order in files that don't name their moves, such as left,down,right,up.",
)
def evaluate(
    folder: Path | None, game: str | None, action_order: str | None, **options: Any
) -> None:
    """Grade the trained files in DIR, or the shipped ones, against the exact solution.

    Optimal is the share of positions in which the agent's move is a best one, and Finishes the
    share from which it reaches the end. With two players, both count the positions that aren't
    lost already. With chance, From start and Best are expected scores. A cube's network is given
    a few cubes to solve, and Four in a Row's plays against random moves. The exit status is 1 if
    a default agent falls short.

    With --game and its rules, DIR holds plain tables or policies (.npy, .npz, CSV or JSON), such
    as a class's homework. Each file gets a row of CSV, with its grade or what is wrong with it.
    """
    if game is not None and folder is not None:
        given = given_in(settings_for(game), options)
        with as_usage_errors():
            rules = settings_for(game).rules(given)
            referee.solve(rules.game, given.get("gamma"))
        order = None if action_order is None else _order(rules, action_order)
        return _mark_folder(folder, rules, given.get("gamma"), order)
    if game or action_order or any(value is not None for value in options.values()):
        raise click.UsageError("To mark plain tables, give both their DIR and their --game.")
    paths = store.paths_in(folder or store.SHIPPED)
    if not paths:
        raise click.ClickException(
            f"{folder or store.SHIPPED} holds no trained files (*.npz). "
            "To mark plain tables, name their --game."
        )
    return print_grades(paths)


def _order(rules: Rules, moves: str) -> tuple[int, ...]:
    names = re.findall(r"[^\s,]+", moves)
    places = plain_tables.find_actions(rules, names)
    if not places or len(places) != len(names):
        message = "name each of a gridworld's moves once, as in left,down,right,up."
        raise click.BadParameter(message, param_hint="--action-order")
    return tuple(map(places.index, range(len(places))))


def _mark_folder(
    folder: Path, rules: Rules, gamma: float | None, order: tuple[int, ...] | None
) -> None:
    names = {path.relative_to(folder) for path in folder.rglob("*")}
    names = {name for name in names if not any(part.startswith(".") for part in name.parts)}
    names -= {name.parent for name in names}  # a folder gets a row only if nothing in it does
    if not names:
        raise click.ClickException(f"{folder} holds no files.")
    columns = ["file", *(field.name for field in fields(referee.Grade)), "problem", "notices"]
    sheet = csv.DictWriter(sys.stdout, columns, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    sheet.writeheader()
    for name in sorted(names):
        row: dict[str, Any] = {"file": _spreadsheet_safe(name.as_posix())}
        try:
            table, notices = plain_tables.read(rules, _contents(folder / name), order)
            grade = table.marking(gamma).grade
            if grade.from_start is None:
                notices.append(_why_unfinished(table))
            row |= asdict(grade) | {"notices": " ".join(notices)}
        except InvalidInput as error:
            row["problem"] = str(error)
        except OSError as error:
            row["problem"] = f"It can't be read: {error.strerror}."
        sheet.writerow(row)


def _contents(path: Path) -> bytes:
    if path.is_file():
        with path.open("rb") as file:
            return file.read(plain_tables.MAX_BYTES + 1)
    if not path.exists():
        raise InvalidInput("It is a link to something that isn't there.")
    if path.is_dir() and path.is_symlink():
        raise InvalidInput("It is a link to a folder, which isn't followed. Copy its files here.")
    raise InvalidInput("It is neither a file nor a folder with files that can be read.")


def _why_unfinished(table: tables.Table) -> str:
    game = table.rules.game
    if game.has_chance:
        return "No from_start: from the start it may go round in circles for ever."
    route = table.route(game.start)
    fault = "makes an illegal move" if route.stuck == "illegal" else "goes round in circles"
    return f"No from_start: from the start it reaches state {route.states[-1]}, and {fault}."


def _spreadsheet_safe(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    name = "".join(character if character.isprintable() else "?" for character in name)
    is_safe = name[0].isalnum() and re.search(r"\.[A-Za-z]{3}", name)
    return name if is_safe else f"'{name}"


def print_grades(paths: Iterable[Path]) -> None:
    """Grade the files as they are saved, whatever their records say."""
    files = list(map(store.read, paths))
    imperfect = _print_tables([file for file in files if file.is_tabular])
    imperfect += _print_networks([file for file in files if not file.is_tabular])
    if imperfect:
        raise click.ClickException(f"A default agent falls short: {', '.join(imperfect)}.")


def _print_tables(files: list[store.AgentFile]) -> list[str]:
    saved = [(file, trained) for file in files for trained in tables.load(file)]
    if saved:
        click.echo(ROW.format(*TITLES))
    imperfect = []
    for file, trained in saved:
        game = trained.rules.game
        grade = referee.grade(game, trained.table().policy)
        shares = map(_percent, (grade.optimal, grade.finishes))
        outcomes = (_outcome(each, game) for each in (grade.from_start, grade.best_from_start))
        key = trained.record.key
        click.echo(ROW.format(file.path.stem, key, f"{grade.positions:,}", *shares, *outcomes))
        if file.name == "default" and min(grade.optimal, grade.perfect) < 1:
            imperfect.append(f"{file.path.stem} ({key})")
    return imperfect


def _print_networks(files: list[store.AgentFile]) -> list[str]:
    imperfect = []
    for file in files:
        if file.game not in NETWORK_GRADERS:
            raise AgentFileError(f"{file.path} holds no tables, and no network that can be graded.")
        summary, falls_short = import_module(NETWORK_GRADERS[file.game]).report(file)
        click.echo(f"{file.path.stem:<27} {summary}")
        if falls_short:
            imperfect.append(file.path.stem)
    return imperfect


def _percent(share: float) -> str:
    """Only a perfect share reads as 100%."""
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


def _outcome(outcome: float | None, game: Game) -> str:
    if outcome is None:
        return "stuck"
    if game.players == 2 and not game.has_chance:
        return "wins" if outcome > 0 else "loses" if outcome < 0 else "draws"
    return f"{outcome:,.4f}" if game.has_chance or game.discount else f"{outcome:,.10g}"
