"""What the commands that train a network share: progress, stopping and resuming."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

resume_option = click.option(
    "--resume", is_flag=True, help="Carry on from the checkpoint of a stopped run."
)


@contextmanager
def long_run(total: int, unit: str, checkpoint: Path) -> Iterator[Callable[..., None]]:
    """A function that shows progress; and, after Ctrl-C, a word on how to carry on."""
    from tqdm import tqdm

    # A run is long, so a log file gets progress too, but less often.
    interval = 0.1 if sys.stderr.isatty() else 30
    with tqdm(
        total=total, unit=f" {unit}", unit_scale=True, mininterval=interval, maxinterval=60
    ) as bar:

        def show(done: int, **figures: float) -> None:
            if not bar.n:  # a resumed run's earlier work mustn't count towards its speed
                bar.n = bar.last_print_n = bar.initial = done
            bar.set_postfix(figures, refresh=False)
            bar.update(done - bar.n)

        try:
            yield show
        except KeyboardInterrupt:
            if checkpoint.exists():
                raise click.ClickException("Stopped. Add --resume to carry on.") from None
            raise
