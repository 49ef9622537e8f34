"""How well the Four in a Row agent plays. Prints the tables of docs/four.md.

    python benchmarks/four.py mistakes POSITIONS.tsv
    python benchmarks/four.py ladder

POSITIONS.tsv has a header and these columns: `set`, `moves` (the columns played, from 1), and `1`
to `7` (each move's exact score: above 0 wins, 0 draws, below 0 loses; empty for a full column).
"""

import csv
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import click
import numpy as np

from qarcade.agents import store
from qarcade.agents.four import board
from qarcade.agents.four.ladder import LADDER
from qarcade.agents.four.player import FourPlayer
from qarcade.training.four import grading, learning

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
agents_option = click.option("--agents", "folder", type=FOLDER, default=store.SHIPPED)


@click.group(help=__doc__)
def main() -> None:
    pass


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def is_mistake(player: FourPlayer, row: dict[str, str], rng: np.random.Generator) -> bool:
    """Whether its move turns a win into a draw or a loss, or a draw into a loss."""
    results = {c: np.sign(int(row[str(c + 1)])) for c in range(board.COLUMNS) if row[str(c + 1)]}
    if len(set(results.values())) == 1:
        return False  # no move can be
    own, other = board.position_after(int(column) - 1 for column in row["moves"])
    return bool(results[player.choose(own, other, rng)] < max(results.values()))


def milliseconds(player: FourPlayer) -> float:
    """Processor time for the first move, whose search uses its whole budget."""
    rng = np.random.default_rng(0)
    player.choose(0, 0, rng)  # compiles
    started = time.process_time()
    for _ in range(10):
        player.choose(0, 0, rng)
    return 100 * (time.process_time() - started)


@main.command()
@click.argument("positions", type=FILE)
@agents_option
def mistakes(positions: Path, folder: Path) -> None:
    """The top opponent's mistakes, in %, and what is left without its search or its training."""
    sets = defaultdict(list)
    with positions.open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            sets[row["set"]].append(row)
    top = LADDER[-1].player(folder)
    untrained = learning.untrained(top.weights.first.shape[1], np.random.default_rng(0))
    players = {
        "The network, with no search": FourPlayer(top.weights),
        "The network, seeing wins and losses in one": FourPlayer(top.weights, board.COLUMNS),
        "The network and the search": top,
        "The search, with untrained weights": FourPlayer(untrained, top.positions),
    }
    print_row("Mistakes, in %", *sets, "ms a move")
    for name, player in players.items():
        rng = np.random.default_rng(0)
        shares = [np.mean([is_mistake(player, row, rng) for row in rows]) for rows in sets.values()]
        print_row(name, *(f"{100 * share:.1f}" for share in shares), f"{milliseconds(player):.1f}")


@main.command()
@click.option("--games", type=click.IntRange(2), default=200, show_default=True)
@agents_option
def ladder(games: int, folder: Path) -> None:
    """How each opponent does against the one below, and the first against random moves."""
    choosers = [grading.at_random, *(level.player(folder).choose for level in LADDER)]
    print_row("Games of practice", "Positions searched", "Won", "Drawn", "Lost")
    for level, (below, above) in zip(LADDER, pairwise(choosers), strict=True):
        print_row(f"{level.games:,}", f"{level.positions:,}", *grading.match(above, below, games))


if __name__ == "__main__":
    main()
