"""Training in a worker, with pauses at which the worker can turn to another job."""

import time
from math import inf
from typing import Any

from qarcade.app.pool import Pausing
from qarcade.training.runs.run import Run

PAUSE_SECONDS = 0.04  # a run can give way to another, or be stopped, only when it pauses
CHUNK = 200_000  # steps: usually a hundredth of a second


class Pacer:
    """Trains in pieces that are short in seconds, since a step's cost varies a thousandfold."""

    def __init__(self, run: Run[Any], deadline: float = inf) -> None:
        self.run, self.deadline = run, deadline
        self._piece, self._paused = 100, time.monotonic()

    def advance(self, steps: int) -> Pausing[None]:
        """As `Run.advance`, unless the deadline comes first, which ends the run."""
        run, until = self.run, self.run.steps + steps
        while not run.done and run.steps < until:
            before, began = run.steps, time.monotonic()
            run.advance(min(self._piece, until - before))
            now = time.monotonic()
            if now > self.deadline:
                run.cut_short()
            rate = (run.steps - before) / (now - began + 1e-9)
            self._piece = 1 + int(min(4 * self._piece, CHUNK, rate * PAUSE_SECONDS))
            if now > self._paused + PAUSE_SECONDS:
                yield
                self._paused = time.monotonic()
