"""A table from a file's bytes, with sentences on how it was read."""

import io
import json
from dataclasses import replace
from itertools import permutations
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from numpy.lib.format import MAGIC_PREFIX
from numpy.typing import NDArray

from qarcade.agents import npz, store
from qarcade.agents.errors import InvalidInput, if_damaged
from qarcade.agents.games.gridworld import MOVES
from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Values
from qarcade.agents.plain_tables import text
from qarcade.agents.plain_tables.observations import by_state, has_parts
from qarcade.agents.plain_tables.order import clear_reading, in_order
from qarcade.agents.plain_tables.table import (
    LARGEST,
    Order,
    PlainTable,
    find_actions,
    numbers_by_state,
    shapes,
    table_of,
)
from qarcade.agents.plain_tables.text import Contents
from qarcade.agents.referee.diagnosis import BUGS
from qarcade.agents.referee.grading import refuse_shape
from qarcade.agents.words import count

MAX_BYTES = 32 * npz.MB  # ten disks' table is 3 MB, or 9 as text
NO_PICKLE = "Pickles can run code, so they aren't read. Save an array of numbers with numpy.save."
NAME_THEM = (
    "Save it as CSV, with each column headed by the move that it holds, or give qarcade evaluate "
    "its --action-order."
)


def read(rules: Rules, data: bytes, order: Order | None = None) -> tuple[PlainTable, list[str]]:
    """`order` is that of the actions, if the file doesn't name them. Its name plays no part."""
    return _table(rules, _contents(rules, data), order)


def read_table_or_values(
    rules: Rules, data: bytes, order: Order | None = None, *, may_be_policy: bool = True
) -> tuple[PlainTable | Values, list[str]]:
    """As `read`, but a number for each state is its value, unless they could all be actions."""
    contents = _contents(rules, data)
    (layout, agent), *others = contents.layouts.items()
    values = numbers_by_state(rules, agent)
    if values is None or (may_be_policy and _could_be_actions(rules, values)):
        return _table(rules, contents, order)
    if others:
        raise InvalidInput(_why_unclear(rules, list(contents.layouts), {}))
    playable = rules.game.playable
    if (unknown := playable & np.isnan(values)).any():
        raise InvalidInput(f"It has no value for state {unknown.argmax()}.")
    notices = [*contents.notices, *filter(None, [layout]), "Read as one value for each state."]
    return np.where(playable, values, 0).clip(-LARGEST, LARGEST), notices


def _could_be_actions(rules: Rules, numbers: Values) -> bool:
    """One past either end is likelier a slip in a policy than a value, and is named as that."""
    numbers = numbers[rules.game.playable & ~np.isnan(numbers)]
    return bool(np.isin(numbers, range(-1, rules.game.legal.shape[1] + 1)).all())


def _table(rules: Rules, contents: Contents, order: Order | None) -> tuple[PlainTable, list[str]]:
    tables = {layout: table_of(rules, agent) for layout, agent in contents.layouts.items()}
    orders = _possible_orders(rules, contents, order)
    reading = clear_reading(tables, list(orders))
    if reading is None:
        raise _unclear(rules, tables, orders)
    is_assumed = len(orders) == 1 and rules.action_names and not (contents.order or order)
    layout, order = reading
    table = in_order(tables[layout], order)
    if is_assumed and table.masks_illegal:
        other = clear_reading({layout: table}, list(permutations(order)))
        if other and other[1] != order:
            raise InvalidInput(
                f"Its moves aren't named, and its values fit the order {_in_words(rules, other[1])}"
                f", which isn't {rules.numbered_by}'s ({_in_words(rules, order)}). {NAME_THEM}",
                finding="action-order",
            )

    notices = [*contents.notices, *filter(None, [layout])]
    if contents.order == tuple(sorted(order)):
        notices.append("The file says which move is which.")
    elif rules.action_names:
        reason = "the order that fits the table" if len(orders) > 1 else orders[order]
        notices.append(f"Read the moves as {_in_words(rules, order)}: {reason}.")
    if table.missing:
        notices.append(
            f"It has no row for {count(len(table.missing), 'state')}. There it takes its first "
            "move, and that counts as a mistake unless all moves are as good."
        )
    if not table.masks_illegal:
        notices.append("Read as one action for each state, so it has no values to show.")
    return table, notices


def _possible_orders(rules: Rules, contents: Contents, given: Order | None) -> dict[Order, str]:
    """Each with the reason to expect it. The game's own is first."""
    own = tuple(range(rules.game.legal.shape[1]))
    if contents.order or not rules.action_names:
        return {contents.order or own: "the order that the file gives"}
    if given:
        return {given: "the order that was given"}
    if contents.has_unknown_names:
        return dict.fromkeys(permutations(own), "")
    return {own: f"{rules.numbered_by}'s order", **rules.other_orders}


def _unclear(rules: Rules, tables: dict[str, PlainTable], orders: dict[Order, str]) -> InvalidInput:
    """A bug often hides the order. If it shows in just one of the usual orders, say what it is."""
    why = _why_unclear(rules, list(tables), orders)
    table, *other_layouts = tables.values()
    bugs = [
        (order, finding)
        for order, name in orders.items()
        if name and not other_layouts
        for finding in in_order(table, order).findings(None)
        if finding.kind in BUGS and finding.kind != "action-order"
    ]
    if len(bugs) != 1:
        return InvalidInput(why)
    ((order, bug),) = bugs
    said = f"Read as {_in_words(rules, order)}, it has a bug. {bug.message}"
    return InvalidInput(f"{why} {said}", finding=bug.kind)


def _why_unclear(rules: Rules, layouts: list[str], orders: dict[Order, str]) -> str:
    if len(layouts) > 1:
        return (
            "Its cells could be read in more than one way, and the table doesn't show which. "
            "Head them row and column, counted from the top left."
        )
    usual = [f"{name} ({_in_words(rules, order)})" for order, name in orders.items() if name]
    doubt = f"whether its moves are in {' or '.join(usual)}" if usual else "what its headings mean"
    return f"The table doesn't clearly show {doubt}. {NAME_THEM}"


def _in_words(rules: Rules, order: Order) -> str:
    return ", ".join(rules.action_names[0][action] for action in order)


@if_damaged(InvalidInput, "The file is damaged or cut short. Save it again.")
def _contents(rules: Rules, data: bytes) -> Contents:
    contents = _as_written(rules, data)
    layouts = {how: by_state(rules, agent) for how, agent in contents.layouts.items()}
    return replace(contents, layouts=layouts)


def _as_written(rules: Rules, data: bytes) -> Contents:
    if len(data) > MAX_BYTES:
        raise InvalidInput(f"The file is larger than the limit of {MAX_BYTES // npz.MB} MB.")
    if data.startswith(MAGIC_PREFIX):
        return Contents({"": _npy(rules, io.BytesIO(data))})
    if data.startswith(b"PK"):
        return _npz(rules, data)
    if data.startswith(b"\x80"):
        raise InvalidInput(NO_PICKLE)
    return text.parse(rules, data)


def _npy(rules: Rules, file: IO[bytes]) -> NDArray[Any]:
    """An array is unpacked only if its shape fits the game."""
    shape, dtype = npz.header(file)
    if dtype.kind not in "biuf":
        raise InvalidInput(NO_PICKLE if dtype.hasobject else "The array should hold numbers.")
    if not _fits(rules, shape) and shape != (rules.game.playable.sum(),):
        refuse_shape(rules.game, shape)
    return npz.array(file, MAX_BYTES)


def _fits(rules: Rules, shape: tuple[int, ...]) -> bool:
    return shape in shapes(rules) or has_parts(rules, shape)


def _npz(rules: Rules, data: bytes) -> Contents:
    with npz.archive(data) as archive:
        members = archive.namelist()
        names = [member.removesuffix(".npy") for member in members if member.endswith(".npy")]
        if not names:
            raise InvalidInput("The archive holds no NumPy arrays. Save a spreadsheet as CSV.")
        names = [name for name in names if name.rpartition("/")[2].lower() == "q"] or names
        fit = [n for n in names if _fits(rules, npz.header(archive.open(f"{n}.npy"))[0])]
        if len(fit) > 1:
            raise InvalidInput(f"Both {fit[0][:40]!r} and {fit[1][:40]!r} fit. Call the table q.")
        name = (fit or names)[0]
        array = _npy(rules, archive.open(f"{name}.npy"))
        notices = [f"Read the array {name[:40]!r}."] if len(members) > 1 else []
        if "record.npy" in members and name.endswith("/q"):
            return _trained(rules, archive, array, notices)
        return Contents({"": array}, notices=notices)


def _trained(rules: Rules, archive: ZipFile, q: NDArray[Any], notices: list[str]) -> Contents:
    """Its columns are in its own game's order, which an environment's may not be."""
    record = json.loads(npz.array(archive.open("record.npy"), store.MAX_RECORD_BYTES).tobytes())
    places = find_actions(rules, MOVES) if record.get("game") == "gridworld" else None
    order = np.argsort(places or range(rules.game.legal.shape[1]))
    is_policy = not record.get("masks_illegal", True) and np.isin(q, (0, 1)).all()
    return Contents(
        {"": q.argmax(axis=1) if is_policy else q}, tuple(order.tolist()), False, notices
    )
