"""`qarcade train four`."""

from pathlib import Path

import click

from qarcade.app.commands import out_option, train_group
from qarcade.app.commands.evaluate import print_grades
from qarcade.app.commands.long_runs import long_run, resume_option
from qarcade.app.commands.train import writing_to
from qarcade.training.four.settings import FourSettings

USUAL = FourSettings()


@train_group.command("four")
@click.option("--games", type=click.IntRange(1), default=USUAL.games, show_default=True)
@click.option(
    "--width",
    type=click.Choice([64, 128, 192, 256, 384, 512]),
    default=USUAL.width,
    show_default=True,
    help="Weights for each pattern that the network is shown.",
)
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, show_default=True)
@out_option
@resume_option
def train_four(games: int, width: int, seed: int, out: Path, resume: bool) -> None:
    """Train a Four in a Row agent by self-play, and grade the saved file.

    It is saved after 5, 10, 20, 50, 100 games and so on, and at the end. The default takes about
    25 minutes of one core, and a checkpoint is saved every minute. Until half way, --resume also
    takes another number of --games.
    """
    from qarcade.agents.four import files
    from qarcade.training.four import loop

    settings = FourSettings(games, width, seed)
    with writing_to(out), long_run(games, "games", out / loop.CHECKPOINT) as show:
        for progress in loop.train(settings, out, resume):
            show(progress.games, error=progress.error)
    path = files.path_of(out, games)
    click.echo(f"Saved {path}, and its younger selves beside it", err=True)
    print_grades([path])
