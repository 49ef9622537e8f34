"""`qarcade solve-cube` and `qarcade train cube`."""

import re
import sys
from dataclasses import asdict, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

import click

from qarcade.agents import store
from qarcade.app.commands import main, out_option, train_group
from qarcade.app.commands.long_runs import long_run, resume_option
from qarcade.app.commands.train import writing_to
from qarcade.training.checkpoints import checkpoint_of
from qarcade.training.cube.settings import DEFAULTS, CubeSettings

SIZE = click.IntRange(2, 3)


class _TakesBullets(click.Command):
    """A pasted scramble may start with a bullet, as in "- R U", which Click takes for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub("^- ", "• ", word) for word in args])


@main.command("solve-cube", cls=_TakesBullets)
@click.argument("words", metavar="INPUT", nargs=-1, required=True)
@click.option(
    "--effort",
    type=click.Choice(["quick", "deep"]),
    default="quick",
    show_default=True,
    help="Deep searches longer, for a shorter solution.",
)
@click.option("--size", type=SIZE, help="2 or 3. By default, what INPUT implies, or else 3.")
@click.option("--agent", "name", help="adi-beam (the default), adi, walks, or one of your own.")
@click.option(
    "--agents",
    "folder",
    metavar="DIR",
    type=click.Path(True, False, path_type=Path),
    help="Prefer the trained files in DIR.",
)
def solve_cube(
    words: tuple[str, ...],
    effort: Literal["quick", "deep"],
    size: int | None,
    name: str | None,
    folder: Path | None,
) -> None:
    """Print the moves that solve a cube, held as INPUT leaves it.

    INPUT is a scramble, such as "R U R' U'", or facelets: a symbol for each sticker, with the
    faces in the order up, right, front, down, left, back, or labelled, or as an unfolded cube.
    Give - to read standard input. Standard error says how INPUT was read.
    """
    from tqdm import tqdm

    from qarcade.agents.cube.input import reading
    from qarcade.agents.cube.search.solver import CubeAgents, Solution

    text = " ".join(words)
    if text == "-":
        # No character takes more than 4 bytes, so whatever is cut off here is refused as too long.
        text = sys.stdin.buffer.read(4 * reading.MAX_CHARACTERS + 1).decode(errors="replace")
    if not text.strip():
        raise click.ClickException("The input is empty. Give a scramble or facelets.")
    given = reading.of_text(text, size)
    cube = given.cube
    click.echo("\n".join(given.notices), err=True)
    agent = CubeAgents(folder).get(cube.size, name)
    with tqdm(unit=" positions", unit_scale=True, leave=False, delay=2, disable=None) as bar:
        for report in agent.think(cube, effort):
            bar.update(report.looked_at - bar.n)
    assert isinstance(report, Solution)
    if not report.solved:
        raise click.ClickException(str(report.reason))
    click.echo(" ".join(report.moves))
    count = f"Moves: {len(report.moves)}. Quarter turns: {report.quarter_turns}."
    click.echo(count if report.moves else "The cube is solved already.", err=True)


def _widths(text: str) -> tuple[int, ...]:
    return tuple(click.IntRange(1, 8192)(click.INT(part)) for part in text.split(","))


@train_group.command("cube")
@click.option(
    "--agent",
    "method",
    type=click.Choice(["adi", "walks"]),
    default="adi",
    show_default=True,
    help="Learn by DeepCube's autodidactic iteration, or to undo random walks.",
)
@click.option("--size", type=SIZE, default=3, show_default=True)
@click.option(
    "--examples", type=click.IntRange(1), help="By default, as many as the shipped agent."
)
@click.option("--hidden", metavar="N,N,...", type=_widths, help="Units in each hidden layer.")
@click.option("--pairs/--no-pairs", default=True, help="Tell it which neighbours are together.")
@click.option(
    "--symmetries/--no-symmetries", default=True, help="Share weights across the cube's symmetries."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option(
    "--from",
    "start",
    type=click.Path(exists=True, dir_okay=False),
    help="Train this trained file's network further.",
)
@out_option
@resume_option
def train_cube(out: Path, resume: bool, **options: Any) -> None:
    """Train a cube agent, save it and grade the saved file.

    JAX uses a GPU where it finds one. On one CPU core the default takes over an hour, and
    --examples 5000000 gives a weaker agent in minutes. A checkpoint is saved every minute.
    """
    from qarcade.training.cube.grading import grade

    if not (find_spec("jax") and find_spec("optax")):
        raise click.ClickException(
            "Training needs JAX. From a clone: pip install '.[cube-training]'"
        )
    given = {name: value for name, value in options.items() if value is not None}
    settings = replace(DEFAULTS[given["method"], given["size"]], **given)
    if settings.start:  # the full rate would undo much of what the network has learned
        settings = replace(settings, learning_rate=settings.learning_rate / 3)
    path = out / f"cube-{settings.method}-{settings.size}.npz"
    with writing_to(out):
        _train(settings, path, resume)
        file = store.read(path)
        result = grade(file)
        store.write(path, {**file.record, "grade": asdict(result)}, file.arrays())
    click.echo(f"{path.stem}: {result.summary}")
    click.echo(f"Saved {path}", err=True)


def _train(settings: CubeSettings, path: Path, resume: bool) -> None:
    from qarcade.training.cube import loop
    from qarcade.training.cube.adi import Adi
    from qarcade.training.cube.walks import Walks

    method = Walks(settings) if settings.method == "walks" else Adi(settings)
    total = settings.rounds * settings.round_examples
    with long_run(total, "examples", checkpoint_of(path)) as show:
        for progress in loop.train(method, path, resume):
            show(progress.examples, policy=progress.policy_loss, value=progress.value_loss)
