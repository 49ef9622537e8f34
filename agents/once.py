"""What is slow to make, such as machine code or a table, one process makes for all the others."""

import fcntl
import logging
import os
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path


class Maker:
    """Who does the making: this process. A server's worker has a copy of itself do it."""

    has_copies = False

    def wait_for(self, is_made: Callable[[], bool]) -> None:
        """Return once it is made, or once it falls to this process to make it."""

    def go_ahead(self) -> bool:
        """Have a copy of this process go on from here, if one can. True in the copy."""
        return False

    def finish(self) -> None:
        """Something has been made or loaded, which may be all that a copy is for."""


maker = Maker()
_is_making = ContextVar("is_making", default=False)


@contextmanager
def making(lock: Path, is_made: Callable[[], bool]) -> Iterator[None]:
    """In this block, load the thing or else make and save it. No other process is doing either."""
    is_outermost = not _is_making.get()  # a table may need machine code, with its lock held
    if not is_made():
        say_why()
        if is_outermost:
            maker.wait_for(is_made)
    with ExitStack() as held:
        held.callback(_is_making.reset, _is_making.set(True))
        with suppress(OSError):  # without a lock, the worst is that two make it
            fcntl.flock(held.enter_context(lock.open("w")), fcntl.LOCK_EX)
        yield
    if is_outermost:
        maker.finish()


@cache
def say_why() -> None:
    logging.getLogger(__name__).warning(
        "Compiling for this computer, which takes a few seconds the first time."
    )


def private_folder() -> Path:
    """A temporary folder that all of this user's processes share."""
    folder = Path(tempfile.gettempdir()) / f"qarcade-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode) or found.st_mode & 0o077:
        raise PermissionError(f"Someone else can write to {folder}.")
    return folder
