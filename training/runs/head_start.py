"""While a loop has no machine code, a run begins in plain Python, and a small one ends in it.

The two do the same arithmetic and draw the same random numbers, so a run can change from one to the
other between any two calls, and learn the very same table.
"""

import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qarcade.agents import once

SECONDS = 1.0  # of processor time, for each loop: about 100,000 steps
WHILE_COMPILING = 3  # times as long on a server, where another process compiles meanwhile
MOST_BYTES = 4 * 10**6  # a run with larger arrays would get nowhere, and they have to be copied

_spent: defaultdict[object, float] = defaultdict(float)


class OutOfTime(Exception):
    pass


@dataclass
class HeadStart:
    """One run's loop. It may change only arrays, and the generator that is its last argument."""

    plain: Callable[..., Any]
    compiled: Callable[..., Any]
    is_ready: Callable[..., bool]
    key: object  # runs with the same one share their time in plain Python
    is_plain: bool | None = None  # decided at the first call

    def __call__(self, *arguments: Any) -> Any:
        if self.is_plain is None:
            self.is_plain = self._can_begin() and _size(arguments) < MOST_BYTES
            if self.is_plain and self.is_ready(*arguments):
                _spent[self.key] = inf  # asking takes as long as a short run, so no more do
        if self.is_plain and self._can_begin():
            began = time.process_time()
            try:
                with _undone_on_error(arguments), _limited(min(SECONDS, self._seconds_left)):
                    return self.plain(*arguments)
            except (OutOfTime, ArithmeticError):  # where Python raises, machine code gives infinity
                self.is_plain = False
            finally:
                _spent[self.key] += time.process_time() - began
        return self.compiled(*arguments)

    @property
    def _seconds_left(self) -> float:
        return SECONDS * (WHILE_COMPILING if once.maker.has_copies else 1) - _spent[self.key]

    def _can_begin(self) -> bool:
        """Only the main thread can be interrupted."""
        return self._seconds_left > 0 and threading.current_thread() is threading.main_thread()


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    """A single episode can last for minutes in plain Python, so it takes a signal to stop one."""

    def stop(*_: object) -> None:
        raise OutOfTime

    usual = signal.signal(signal.SIGVTALRM, stop)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        with np.errstate(all="ignore"):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)


@contextmanager
def _undone_on_error(arguments: tuple[Any, ...]) -> Iterator[None]:
    generator = arguments[-1].bit_generator
    state, saved = generator.state, [(array, array.copy()) for array in _arrays(arguments)]
    try:
        yield
    except Exception:
        generator.state = state
        for array, copy in saved:
            array[...] = copy
        raise


def _size(arguments: tuple[Any, ...]) -> int:
    return sum(array.nbytes for array in _arrays(arguments))


def _arrays(value: object) -> Iterator[NDArray[Any]]:
    if isinstance(value, np.ndarray) and value.flags.writeable:
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _arrays(part)
