"""Trained files: one `.npz` per agent, holding its arrays and a JSON record."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from qarcade.agents import npz
from qarcade.agents.errors import AgentFileError, InvalidInput, if_damaged

FORMAT = 1
SHIPPED = Path(__file__).parent / "trained"
MAX_BYTES = 256 * npz.MB
MAX_RECORD_BYTES = 4 * npz.MB
STALE_SECONDS = 600  # a partial file this old was left by a save that was killed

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
        """Or else it holds a network."""
        return "tables" in self.record

    @property
    def name(self) -> str:
        """What requests call the agent: `hanoi-classic.npz` is Hanoi's "classic"."""
        return self.path.stem.removeprefix(f"{self.game}-")

    def arrays(self) -> dict[str, NDArray[Any]]:
        with _opened(self.path) as archive:
            return {
                member.filename.removesuffix(".npy"): npz.array(
                    archive.open(member), member.file_size
                )
                for member in archive.infolist()
                if member.filename != "record.npy"
            }


@contextmanager
def as_file_errors(path: Path) -> Iterator[None]:
    """Name the file in any error that comes of a record or an array that isn't as expected."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        raise AgentFileError(f"{path} is damaged or doesn't fit its game: {error}") from error


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise AgentFileError(f"{path} is larger than the limit of {MAX_BYTES // npz.MB} MB.")
        data = path.read_bytes()
    except FileNotFoundError:
        raise AgentFileError(f"{path} is missing.") from None
    except OSError as error:
        raise AgentFileError(f"{path} can't be read: {error.strerror}.") from None
    message = f"{path} is damaged, or isn't a trained file."
    try:
        with if_damaged(AgentFileError, message), npz.archive(data) as archive:
            yield archive
    except InvalidInput as error:
        raise AgentFileError(f"{message} {error}") from error


def read(path: Path) -> AgentFile:
    with _opened(path) as archive:
        record = json.loads(npz.array(archive.open("record.npy"), MAX_RECORD_BYTES).tobytes())
    with as_file_errors(path):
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


def served_name(game: str, path: Path) -> str:
    """The name under which a user's agent at this path would be served, or the reason for none."""
    name = AgentFile(path, {"game": game}).name
    if path.name.startswith(".") or not name.strip() or not name.isprintable():
        raise InvalidInput(
            f"A file called {path.name!r} would never be served. Give it a printable name that "
            "doesn't begin with a dot."
        )
    usual = f"{game}-{name}.npz"
    if (SHIPPED / usual).exists() or (SHIPPED / path.name).exists():
        raise InvalidInput(f"A shipped agent is called {name}. Choose another name.")
    for other in map(path.with_name, {usual, f"{name}.npz"} - {path.name}):
        with suppress(AgentFileError):
            if (file := read(other)).game == game and file.name == name:
                raise InvalidInput(f"{other} is served as {name} already. Choose another name.")
    return name


def dump(file: IO[bytes], record: Mapping[str, Any], arrays: Arrays) -> None:
    text = json.dumps({**record, "format": FORMAT}, allow_nan=False)
    record_bytes = np.frombuffer(text.encode(), dtype=np.uint8)
    np.savez_compressed(file, allow_pickle=False, record=record_bytes, **arrays)


def write(path: Path, record: Mapping[str, Any], arrays: Arrays) -> None:
    """Write atomically, so that an interrupted run never leaves half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in path.parent.glob("*.npz.*.partial"):
        with suppress(OSError):
            if time.time() > leftover.stat().st_mtime + STALE_SECONDS:
                leftover.unlink()
    partial = path.with_suffix(f".npz.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            dump(file, record, arrays)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
