"""Reads the tables that students make: NumPy's `.npy` and `.npz`, and CSV. Never a pickle.

An array's shape is read from its header, and it is unpacked only if that fits the game.
"""

import csv
import io
import math
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from qarcade.agents.errors import InvalidInput, if_damaged
from qarcade.agents.games.rules import Rules
from qarcade.agents.referee.grading import policy_of, refuse_shape
from qarcade.agents.tables import Table

MAX_BYTES = 32 * 2**20  # ten disks' table is 3 MB, or 9 as text
MAX_ARRAYS = 200
HEADER = 4_096  # bytes
LARGEST = 1e30  # in place of an infinite value
NO_PICKLE = "Pickles can run code, so they aren't read. Save an array of numbers with numpy.save."

Shape = tuple[int, ...]

_unpacking = if_damaged(InvalidInput, "The file is damaged or cut short. Save it again.")


def table_of(rules: Rules, agent: Any) -> Table:
    """From values or an action for each state, as an array, a dict or a function.

    A policy becomes a table of 1 for its action and 0 for the others.
    """
    game = rules.game
    if isinstance(agent, Mapping):
        blank = np.zeros(np.shape(next(iter(agent.values()), 0)))
        known = set(range(len(game.legal)))
        if strays := [state for state in agent if state not in known]:
            raise InvalidInput(f"States run from 0 to {len(game.legal) - 1}, not {strays[0]!r}.")
        agent = [agent.get(state, blank) for state in range(len(game.legal))]
    elif callable(agent):
        agent = [_ask(agent, state) if plays else 0 for state, plays in enumerate(game.playable)]
    if isinstance(agent, np.ndarray):
        agent = agent.reshape(_shapes(rules).get(agent.shape, agent.shape))
    policy = policy_of(game, agent)
    if np.ndim(agent) == 1:
        chosen = np.eye(game.legal.shape[1])[policy] * game.playable[:, None]
        return Table(rules, chosen, masks_illegal=False)
    values = np.where(game.moves, np.asarray(agent, np.float64), 0)
    return Table(rules, values.clip(-LARGEST, LARGEST))


def _ask(agent: Callable[[int], Any], state: int) -> Any:
    action = agent(state)
    if isinstance(action, tuple) or np.size(action) != 1:
        raise InvalidInput(f"For state {state}, the function gave {action!r} and not one action.")
    return np.asarray(action).item()


def _shapes(rules: Rules) -> dict[Shape, Shape]:
    """Each shape that a table or a policy may come in, and the plain one that it stands for."""
    states, actions = rules.game.legal.shape
    policies = [(states,), (states, 1), (1, states), rules.shape]
    tables = [(states, actions), (*rules.shape, actions)]
    return dict.fromkeys(policies, (states,)) | dict.fromkeys(tables, (states, actions))


def read(rules: Rules, data: bytes) -> tuple[Table, list[str]]:
    """The table in a file, and sentences on how it was read. The file's name plays no part."""
    notices: list[str] = []
    if len(data) > MAX_BYTES:
        raise InvalidInput(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if data.startswith(npy.MAGIC_PREFIX):
        array = _npy(rules, lambda: io.BytesIO(data))
    elif data.startswith(b"PK"):
        array = _npz(rules, data, notices)
    elif data.startswith(b"\x80"):
        raise InvalidInput(NO_PICKLE)
    else:
        array = _csv(rules, data.decode("utf-8-sig", errors="replace"), notices)
    table = table_of(rules, array)
    if not table.masks_illegal:
        notices.append("Read as one action for each state, so it has no values to show.")
    return table, notices


def _header(file: IO[bytes]) -> tuple[Shape, np.dtype[Any]]:
    start = io.BytesIO(file.read(HEADER))
    is_first_version = npy.read_magic(start) == (1, 0)
    reader = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = reader(start)
    return shape, dtype


@_unpacking
def _npy(rules: Rules, opened: Callable[[], IO[bytes]]) -> NDArray[Any]:
    shape, dtype = _header(opened())
    if dtype.kind not in "biuf":
        raise InvalidInput(NO_PICKLE if dtype.hasobject else "The array should hold numbers.")
    if shape not in _shapes(rules):
        refuse_shape(rules.game, shape)
    return npy.read_array(opened(), allow_pickle=False)


@_unpacking
def _npz(rules: Rules, data: bytes, notices: list[str]) -> NDArray[Any]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name.removesuffix(".npy") for name in archive.namelist() if name.endswith(".npy")]
        if not 0 < len(names) <= MAX_ARRAYS:
            raise InvalidInput(
                f"The archive should hold 1 to {MAX_ARRAYS} NumPy arrays. Use numpy.savez, or save "
                "a spreadsheet as CSV."
            )
        called_q = [name for name in names if name.rpartition("/")[2].lower() == "q"]
        names = called_q or names
        shapes = _shapes(rules)
        fit = [name for name in names if _header(archive.open(f"{name}.npy"))[0] in shapes]
        if len(fit) > 1:
            raise InvalidInput(f"Both {fit[0][:40]!r} and {fit[1][:40]!r} fit. Call the table q.")
        name = (fit or names)[0]
        if len(archive.namelist()) > 1:
            notices.append(f"Read the array {name[:40]!r}.")
        return _npy(rules, lambda: archive.open(f"{name}.npy"))


def _csv(rules: Rules, text: str, notices: list[str]) -> NDArray[np.float64]:
    if "\0" in text:
        raise InvalidInput("The file is neither .npy, .npz nor CSV in UTF-8.")
    states, actions = rules.game.legal.shape
    lines = [(at, line) for at, line in enumerate(text.splitlines(), 1) if line.strip(' ,;\t"`')]
    if len(lines) > 2 * states + 100 or len(text) > 100 * (actions + 1) * (states + 100):
        raise InvalidInput(f"The file is far too long for a table of {states:,} × {actions}.")
    separator = next((each for each in ";\t," if lines and each in lines[-1][1]), None)
    if separator in (";", "\t") and not re.search(r"\d\.\d", text):  # decimal commas
        lines = [(at, line.replace(",", ".")) for at, line in lines]
    rows = [(at, _cells(line, separator)) for at, line in lines]

    heading: list[str] = []
    while rows and _is_heading(rows[0][1], is_one_too_many=len(rows) == states + 1):
        at, heading = rows.pop(0)
        notices.append(f"Skipped line {at}, as a heading.")
    del notices[3:]
    if not rows:
        raise InvalidInput("The file holds no rows of numbers.")
    width = len(rows[0][1])
    for at, cells in rows:
        if len(cells) != width:
            raise InvalidInput(f"Line {at} has {len(cells)} columns, not {width}.")

    headed = [name.lower() for name in heading] if len(heading) == width else []
    moves = [str(rules.move(action)) for action in range(actions)]
    if all(move.isalpha() and move in headed for move in moves):
        notices.append("Found the columns by their headings.")
        return _numbers(rows, list(map(headed.index, moves)))
    while width > 1 and width != actions and not any(cells[width - 1] for _, cells in rows):
        width -= 1
    array = _numbers(rows, range(width))
    counts = any(np.array_equal(array[:, 0], np.arange(states) + first) for first in (0, 1))
    if counts and width > 1:
        notices.append("Skipped the first column, which numbers the states.")
        return array[:, 1:]
    return array


def _numbers(rows: list[tuple[int, list[str]]], columns: Sequence[int]) -> NDArray[np.float64]:
    numbers = [[_number(cells[column]) for column in columns] for _, cells in rows]
    for (at, cells), row in zip(rows, numbers, strict=True):
        if None in row:
            column = columns[row.index(None)]
            raise InvalidInput(
                f"Line {at}, column {column + 1}: {cells[column][:20]!r} is no number."
            )
    return np.array(numbers, np.float64)


@_unpacking
def _cells(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return line.split()
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]


def _is_heading(cells: list[str], is_one_too_many: bool) -> bool:
    """Words; or the column numbers that pandas writes, where they leave a row for each state."""
    written = [cell for cell in cells if cell]
    counts = written == [str(column) for column in range(len(written))]
    words = sum(_number(cell) is None for cell in written)
    return (counts and is_one_too_many) or 2 * words > len(written)


def _number(cell: str) -> float | None:
    """An empty cell is NaN, which matters only where the move is legal."""
    try:
        return float(cell.replace("−", "-")) if cell else math.nan
    except ValueError:
        return None
