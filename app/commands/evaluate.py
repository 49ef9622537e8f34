"""`qarcade evaluate`."""

import re
from ast import literal_eval
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from qarcade.agents import plain_tables, referee, store, tables
from qarcade.agents.errors import AgentFileError, InvalidInput
from qarcade.agents.games import tabular_games
from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Game, Values
from qarcade.agents.plain_tables.table import Order
from qarcade.agents.referee.distance import TrueValues, random_policy
from qarcade.app.commands import main
from qarcade.app.commands.marks import Homework, contents, print_marks
from qarcade.app.commands.options import as_usage_errors, given_in, options_for
from qarcade.training.algorithms.prediction.policies import chances_of
from qarcade.training.settings import settings_for

NEAR_ENOUGH = 0.01  # of the best result
ROW = "{:<27} {:<13} {:>9} {:>8} {:>8} {:>11} {:>8}"
# Each is imported only when needed, since it loads Numba.
NETWORK_GRADERS = {"cube": "qarcade.training.cube.grading", "four": "qarcade.training.four.grading"}
WEIGHTS_GRADER = "qarcade.training.runs.greedy"
JSON_WORDS = {"true": "True", "false": "False", "null": "None"}
TITLES = "Agent", "Table", "Positions", "Optimal", "Finishes", "From start", "Best"


def _rule_options() -> list[click.Parameter]:
    models = [settings_for(game) for game in tabular_games()]
    options = {name: options_for(model)[name] for model in models for name in model.rule_settings}
    return list(options.values())


@main.command(params=_rule_options())
@click.argument(
    "path", metavar="[DIR|FILE]", required=False, type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--game", type=click.Choice(list(tabular_games())), help="Mark plain tables for this game."
)
@click.option("--env", metavar="ID", help="Or for a Gymnasium environment, such as FrozenLake-v1.")
@click.option(
    "--env-arg",
    "env_args",
    metavar="NAME=VALUE",
    multiple=True,
    help="An argument for gymnasium.make, such as is_slippery=False. May be repeated.",
)
@click.option("--gamma", type=click.FloatRange(0, 1), help="Mark them under this discount.")
@click.option(
    "--action-order",
    metavar="MOVES",
    help="The order in files that don't name their moves, such as left,down,right,up.",
)
@click.option(
    "--predict",
    metavar="POLICY",
    help="Mark only the values, against this policy's: random, optimal, or a file that holds one.",
)
@click.option(
    "--tolerance",
    type=click.FloatRange(0),
    help="The error up to which a value is close.  [default: 5% of the largest state value]",
)
def evaluate(
    path: Path | None,
    game: str | None,
    env: str | None,
    env_args: tuple[str, ...],
    action_order: str | None,
    predict: str | None,
    tolerance: float | None,
    **options: Any,
) -> None:
    """Grade the trained files in DIR, or the shipped ones, against the exact solution.

    Optimal is the share of positions in which the agent's move is a best one, and Finishes the
    share from which it reaches the end. With two players, both count the positions that aren't
    lost already. With chance, From start and Best are expected scores. A cube's network is given
    a few cubes to solve, and Four in a Row's plays against random moves. The exit status is 1 if
    a default agent falls short.

    With --game and its rules, or --env, DIR holds plain tables, policies or state values (.npy,
    .npz, CSV or JSON), such as a class's homework. Each file gets a row of CSV, with its grade,
    its distance from the true values and any bug that they show; or with why it can't be read.
    One FILE may take the place of DIR.
    """
    if env_args and not env:
        raise click.UsageError("--env-arg needs an --env.")
    if path is not None and (game or env):
        rules, gamma = _rules(game, env, env_args, options), options["gamma"]
        order = None if action_order is None else _order(rules, action_order)
        with as_usage_errors():
            truth = TrueValues.of(rules.game, gamma, _chances(rules, predict, order))
        homework = Homework(rules, gamma, order, truth, tolerance, predict is not None)
        return print_marks(path, homework)
    marking_options = game, env, predict, tolerance, action_order, *options.values()
    if any(value is not None for value in marking_options):
        raise click.UsageError(
            "To mark plain tables, give both their DIR and their --game or --env."
        )
    path = path or store.SHIPPED
    paths = store.paths_in(path) if path.is_dir() else [path] * (path.suffix == ".npz")
    if not paths:
        fault = "holds no trained files" if path.is_dir() else "is no trained file"
        raise click.ClickException(
            f"{path} {fault} (*.npz). To mark plain tables, name their --game or --env."
        )
    return print_grades(paths)


def _rules(
    game: str | None, env: str | None, env_args: Iterable[str], options: dict[str, Any]
) -> Rules:
    if game and not env:
        parser = settings_for(game)
        given = given_in(parser, options)
        with as_usage_errors():
            return parser.rules(given)
    if game or any(value is not None for name, value in options.items() if name != "gamma"):
        raise click.UsageError("--env takes the place of --game and its rules. Use --env-arg.")
    return _env_rules(str(env), env_args)


def _order(rules: Rules, moves: str) -> Order:
    names = re.findall(r"[^\s,]+", moves)
    places = plain_tables.find_actions(rules, names)
    if not places or len(places) != len(names):
        message = "name each of a gridworld's moves once, as in left,down,right,up."
        raise click.BadParameter(message, param_hint="--action-order")
    return tuple(map(places.index, range(len(places))))


def _env_rules(name: str, arguments: Iterable[str]) -> Rules:
    import gymnasium

    from qarcade.training.gym.numbered import rules_of

    keywords = dict(map(_keyword, arguments))
    try:
        return rules_of(gymnasium.make(name, **keywords))
    except Exception as error:  # the environment's own code can raise anything
        raise click.BadParameter(f"{name}: {error}", param_hint="--env") from None


def _keyword(argument: str) -> tuple[str, Any]:
    """A value is written as in Python or JSON, or else it is text."""
    name, equals, value = (part.strip() for part in argument.partition("="))
    if not equals:
        raise click.BadParameter("write it as in is_slippery=False.", param_hint="--env-arg")
    try:
        return name, literal_eval(JSON_WORDS.get(value.lower(), value))
    except (ValueError, SyntaxError):
        return name, value


def _chances(rules: Rules, policy: str | None, order: Order | None) -> Values | None:
    """Each move's chance under the policy that --predict names, or None for best play."""
    if policy is None or policy == "optimal":
        return None
    if policy == "random":
        return random_policy(rules.game)
    try:
        if not Path(policy).is_file():
            raise InvalidInput("Give random, optimal, or a file that holds a policy.")
        table, notices = plain_tables.read(rules, contents(Path(policy)), order)
        if table.missing:
            raise InvalidInput(f"It has no move for state {table.missing[0]}.")
    except InvalidInput as error:
        raise click.BadParameter(f"{policy}: {error}", param_hint="--predict") from None
    for notice in notices:
        click.echo(f"{policy}: {notice}", err=True)
    return table.chances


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
        game, key = trained.rules.game, trained.record.key
        if "policy" in trained.record.settings:  # a predictor, which has no moves to grade
            summary = f"predicts a policy's values, with an RMS error of {_error(trained):.3g}"
            click.echo(f"{file.path.stem:<27} {key:<13} {summary}")
            continue
        grade = referee.grade(game, trained.table().policy)
        shares = map(_percent, (grade.optimal, grade.finishes))
        outcomes = (_outcome(each, game) for each in (grade.from_start, grade.best_from_start))
        click.echo(ROW.format(file.path.stem, key, f"{grade.positions:,}", *shares, *outcomes))
        # With chance, no amount of practice is sure to settle a near tie.
        is_near = game.has_chance and grade.is_within(NEAR_ENOUGH)
        if file.name == "default" and min(grade.optimal, grade.perfect) < 1 and not is_near:
            imperfect.append(f"{file.path.stem} ({key})")
    return imperfect


def _error(predictor: tables.Trained) -> float:
    game, record = predictor.rules.game, predictor.record
    chances = chances_of(record.settings["policy"], game.moves)
    truth = TrueValues.of(game, record.limit.discount, chances)
    return truth.distance((chances * predictor.table().q).sum(axis=1)).distance


def _print_networks(files: list[store.AgentFile]) -> list[str]:
    imperfect = []
    for file in files:
        grader = WEIGHTS_GRADER if "weights" in file.record else NETWORK_GRADERS.get(file.game)
        if grader is None:
            raise AgentFileError(f"{file.path} holds no tables, and no network that can be graded.")
        summary, falls_short = import_module(grader).report(file)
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
