"""What the commands that train a network share: progress, stopping and resuming."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

resume_option = click.option(
    "--resume", is_flag=True, help="Carry on from the checkpoint of a stopped run."
)


@contextmanager
def long_run(total: int, unit: str, checkpoint: Path) -> Iterator[Any]:
    """A progress bar, and a word on how to carry on after Ctrl-C."""
    from tqdm import tqdm

    # A run is long, so a log file gets progress too, but less often.
    interval = 0.1 if sys.stderr.isatty() else 30
    with tqdm(
        total=total, unit=f" {unit}", unit_scale=True, mininterval=interval, maxinterval=60
    ) as bar:
        try:
            yield bar
        except KeyboardInterrupt:
            if checkpoint.exists():
                raise click.ClickException("Stopped. Add --resume to carry on.") from None
            raise
