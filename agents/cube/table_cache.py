"""Tables that are built once and then mapped from a file, so that processes share their memory."""

import fcntl
import os
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT = 2  # raise it when a table's contents change


def table(name: str, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """The table called `name`. With nowhere safe to keep it, each process builds its own."""
    try:
        path = _folder() / f"{name}.v{FORMAT}.npy"
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # of processes that start together, one builds
            with suppress(Exception):  # it is missing, or damaged, which can raise nearly anything
                return np.asarray(np.load(path, mmap_mode="r"))
            np.save(path, build())
            return np.asarray(np.load(path, mmap_mode="r"))
    except OSError:
        return build()


def _folder() -> Path:
    folder = Path(tempfile.gettempdir()) / f"qarcade-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode) or found.st_mode & 0o077:
        raise PermissionError(f"Someone else can write to {folder}.")
    return folder
