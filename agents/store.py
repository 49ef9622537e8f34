"""Trained files: one `.npz` per agent, holding its arrays and a JSON record."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from qarcade.agents.errors import AgentFileError, if_damaged

FORMAT = 1
SHIPPED = Path(__file__).parent / "trained"
ABANDONED = 600  # seconds after which a half-written file can only be left from a killed save

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class AgentFile:
    path: Path
    record: dict[str, Any]

    @property
    def game(self) -> str:
        return str(self.record["game"])

    @property
    def is_tabular(self) -> bool:
        """Or else it holds one of the cube's networks."""
        return self.game != "cube"

    @property
    def name(self) -> str:
        """What requests call the agent: `hanoi-classic.npz` is Hanoi's "classic"."""
        return self.path.stem.removeprefix(f"{self.game}-")

    def arrays(self) -> dict[str, NDArray[Any]]:
        with _opened(self.path) as archive:
            return {key: np.asarray(archive[key]) for key in archive.files if key != "record"}


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Name the file in any error that comes of a record or an array that isn't as expected."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        raise AgentFileError(f"{path} is damaged or doesn't fit its game: {error}") from error


@contextmanager
def _opened(path: Path) -> Iterator[NpzFile]:
    try:
        file = path.open("rb")
    except FileNotFoundError:
        raise AgentFileError(f"{path} is missing.") from None
    except OSError as error:
        raise AgentFileError(f"{path} can't be read: {error.strerror}.") from None
    message = f"{path} is damaged, or isn't a trained file."
    with file, if_damaged(AgentFileError, message), NpzFile(file, allow_pickle=False) as archive:
        yield archive


def read(path: Path) -> AgentFile:
    with _opened(path) as archive:
        record = json.loads(archive["record"].tobytes())
    with blaming(path):
        if record["format"] != FORMAT:
            raise ValueError(f"it has format {record['format']}, and this release reads {FORMAT}")
        if not isinstance(record["game"], str):
            raise ValueError("its record names no game")
    return AgentFile(path, record)


def paths_in(folder: Path) -> list[Path]:
    """Its trained files, but no hidden ones: macOS leaves a `._NAME.npz` beside what it copies."""
    return sorted(folder.glob("[!.]*.npz"))


def find(directory: Path | None = None) -> list[AgentFile]:
    """The shipped files, with those in `directory` added or standing in for their namesakes."""
    folders = [SHIPPED] if directory is None else [SHIPPED, directory]
    paths = {path.name: path for folder in folders for path in paths_in(folder)}
    return [read(path) for path in paths.values()]


def dump(file: IO[bytes], record: Mapping[str, Any], arrays: Arrays) -> None:
    text = json.dumps({**record, "format": FORMAT}, allow_nan=False)
    record_bytes = np.frombuffer(text.encode(), dtype=np.uint8)
    np.savez_compressed(file, allow_pickle=False, record=record_bytes, **arrays)


def write(path: Path, record: Mapping[str, Any], arrays: Arrays) -> None:
    """Write atomically, so that an interrupted run never leaves half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in path.parent.glob("*.npz.*.partial"):
        with suppress(OSError):
            if time.time() > leftover.stat().st_mtime + ABANDONED:
                leftover.unlink()
    partial = path.with_suffix(f".npz.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            dump(file, record, arrays)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
