"""The command groups. Each module in this package adds its commands to one of them."""

from pathlib import Path

import click

from qarcade.agents.errors import AgentFileError, InvalidInput

out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="runs",
    show_default=True,
    help="Save here.",
)


class _ExplainingGroup(click.Group):
    """Bad input and damaged files end any command with their message, and no traceback."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (InvalidInput, AgentFileError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_ExplainingGroup)
@click.version_option(package_name="qarcade")
def main() -> None:
    """Serve the Q-Arcade site, and train and grade its agents."""


@main.group("train")  # by another name than the module train.py, which would replace it
def train_group() -> None:
    """Train a game's agents, save them and grade the saved files."""
