import io
import json
import pickle
import zipfile
from collections import defaultdict

import numpy as np
import pytest

from qarcade.agents import plain_tables, referee
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.gridworld import World
from qarcade.agents.games.hanoi import Hanoi
from qarcade.agents.games.sunflower import Sunflower

WORLD = World(("S..", "..G"))
Q = np.round(np.random.default_rng(0).normal(size=(6, 4)), 2) * WORLD.game.moves


def saved(how, *arrays, **options):
    file = io.BytesIO()
    how(file, *arrays, **options)
    return file.getvalue()


def text(rows, separator=",", end="\n"):
    return end.join(separator.join(map(str, row)) for row in rows) + end


NUMBERED = [[state, *row] for state, row in enumerate(Q)]
SHUFFLED = [NUMBERED[state] for state in (0, 3, 1, 4, 5, 2)]
MOVES = ["up", "right", "down", "left"]
BY_CELL = [[*divmod(state, 3), *row] for state, *row in SHUFFLED]
FORMS = {
    "npy": saved(np.save, Q),
    "by column": saved(np.save, np.asfortranarray(Q).astype(">f8")),
    "as the map is": saved(np.save, Q.reshape(2, 3, 4)),
    "npz": saved(np.savez_compressed, Q),
    "npz with more": saved(np.savez, visits=np.zeros(6), Q=Q, curve=np.zeros(50)),
    "savetxt": saved(np.savetxt, Q, header="my table"),
    "csv": text(Q).encode(),
    "from a sheet": ("Homework 2,,,\r\n" + text(Q, end="\r\n\r\n") + ",,,\r\n").encode("utf-8-sig"),
    "decimal commas": text(Q, ";").replace(".", ",").encode(),
    "tabs": text(Q, "\t").replace("-", "−").encode(),
    "pandas": text([["", 0, 1, 2, 3], *NUMBERED]).encode(),
    "pandas without an index": text([[0, 1, 2, 3], *Q]).encode(),
    "named columns": text([["Left", "Down", "Right", "Up"], *Q[:, ::-1]]).encode(),
    "named among others": text(
        [["note", "up", "right", "down", "left"], *(["ok", *r] for r in Q)]
    ).encode(),
    "trailing separators": text(NUMBERED, end=",\n").encode(),
    "fenced": f"```csv\n{text(Q)}```".encode(),
    "blank where there is no move": text([*NUMBERED[:5], [5, "", "", "", ""]]).encode(),
    "printed": str(Q).encode(),
    "printed as the map is, under a title": f"Table 2:\n{Q.reshape(2, 3, 4)!r}\n".encode(),
    "printed row by row": "\n".join(map(str, Q)).encode(),
    "printed under its moves": f"left down right up\n{Q[:, ::-1]}".encode(),
    "json": json.dumps(Q.tolist(), indent=4).encode(),
    "json by state": json.dumps({state: row for state, *row in SHUFFLED}).encode(),
    "json by move": json.dumps(
        {state: dict(zip(MOVES[::-1], row[::-1], strict=True)) for state, *row in SHUFFLED}
    ).encode(),
    "json by pair": json.dumps({str(at): value for at, value in np.ndenumerate(Q)}).encode(),
    **{
        heading: saved(
            np.savetxt, Q[:, [0, 2, 3, 1]], header=heading, delimiter=separator, encoding="utf-8"
        )
        for heading, separator in [
            ("up,down,left,right", ","),
            ("Up Down Left Right", " "),
            ("up (0) | down (1) | left (2) | right (3)", "\t"),
            ("actions: right = 3, left = 2, up = 0, down = 1", " "),
            ("U;D;L;R", ";"),
            ("↑,↓,←,→", ","),
            ("Q(s, up)\tQ(s, down)\tQ(s, left)\tQ(s, right)", "\t"),
            ("q_up,q_down,q_left,q_right", ","),
            ("N S W E", " "),
        ]
    },
    "a footer": saved(np.savetxt, Q, footer="after 500 episodes"),
    "to_string": text([["  ", *MOVES], ["state"], *SHUFFLED], "  ").encode(),
    "to_string with numbers": text([["  ", 0, 1, 2, 3], *SHUFFLED], "  ").encode(),
    "markdown": text(
        [["", "s", *MOVES, ""], ["", *["--:"] * 5, ""], *(["", *r, ""] for r in SHUFFLED)], "|"
    ).encode(),
    "in the order visited": text(SHUFFLED).encode(),
    "states saved as floats": saved(np.savetxt, SHUFFLED),
    "states from 1": text([[state + 1, *row] for state, *row in SHUFFLED]).encode(),
    "states with a letter": text([[f"s{state}", *row] for state, *row in SHUFFLED]).encode(),
    "numbers with points": text([["", 0.0, 1.0, 2.0, 3.0], *SHUFFLED]).encode(),
    "json of strings": json.dumps(Q.astype(str).tolist()).encode(),
    "state and numbers": text([["state", 0, 1, 2, 3], *SHUFFLED]).encode(),
    "numbers in any order": text(
        [["", 3, 2, 1, 0], *([state, *row[::-1]] for state, *row in SHUFFLED)]
    ).encode(),
    "an index and a state": text(
        [["", "s", *MOVES], *([at, *row] for at, row in enumerate(SHUFFLED))]
    ).encode(),
    "the state last": text([[*MOVES, "State"], *([*row, s] for s, *row in SHUFFLED)]).encode(),
    "visited only": text([row for row in SHUFFLED if row[0] != 5]).encode(),
    "column and row": text(
        [["col", "row", *MOVES], *([c, r, *q] for r, c, *q in BY_CELL)]
    ).encode(),
    "cells": text([["cell", *MOVES], *([f'"{r, c}"', *q] for r, c, *q in BY_CELL)]).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_is_read_as_people_save_it(form):
    table, _ = plain_tables.read(WORLD, FORMS[form])
    assert np.array_equal(table.q, Q)


@pytest.mark.parametrize("shape", [(6, 1), (1, 6), (2, 3)])
def test_so_is_a_policy(shape):
    policy = np.array([1, 1, 2, 1, 1, 0])
    for data in (saved(np.save, policy.reshape(shape)), text(policy.reshape(shape)).encode()):
        assert plain_tables.read(WORLD, data)[0].policy.tolist() == policy.tolist()


@pytest.mark.parametrize(
    "content",
    [
        "[1, 1, 2, 1, 1, 0]",
        "state,action\n4,1\n0,1\n2,2\n1,1\n3,1",
        ",0\n0,1\n1,1\n2,2\n3,1\n4,1\n5,0",
        ",0,1,2\n0,1,1,2\n1,1,1,0",
        "row,col,action\n1,1,1\n0,0,1\n0,2,2\n0,1,1\n1,0,1",
        "# 0 = left, 1 = down, 2 = right, 3 = up\n2 2 1\n2 2 0",
    ],
)
def test_so_is_a_policy_with_labels(content):
    table, _ = plain_tables.read(WORLD, content.encode())
    assert table.policy[:5].tolist() == [1, 1, 2, 1, 1]


@pytest.mark.parametrize("rules", [Hanoi(3), Sunflower(), Sunflower(5, 2), Hanoi(10)], ids=str)
def test_other_games_tables_are_read_in_any_row_order(rules):
    q = np.random.default_rng(0).normal(size=rules.game.legal.shape) * rules.game.moves
    heading = ["state", *(f"action {action}" for action in range(q.shape[1]))]
    rows = [[state, *row] for state, row in enumerate(q.tolist())][::-1]
    for content in (text([heading, *rows]), json.dumps(q.tolist(), indent=4)):
        assert np.array_equal(plain_tables.read(rules, content.encode())[0].q, q)


def test_a_first_row_with_blanks_is_no_heading():
    table, _ = plain_tables.read(Sunflower(3), b"1,0,,\n2,1,-1,\n3,-1,1,-1")
    assert table.missing == []


def test_a_missing_row_is_a_mistake_even_if_its_first_move_is_the_best():
    world = World(("G", ".", "S"))
    table, notices = plain_tables.read(world, b"state,up,right,down,left\n2,9,0,0,0")
    assert table.marking().mistakes.tolist() == [False, True, False]
    assert "no row for 1 state." in " ".join(notices)


def test_a_missing_row_is_no_mistake_where_every_move_is_as_good():
    flower = Sunflower(6)
    best = referee.optimal_values(flower.game, 1)
    table = plain_tables.table_of(flower, {state: best[state] for state in (2, 3, 4, 6)})
    assert table.marking().optimal == 1


PAIRS = dict(np.ndenumerate(Q[:5]))


@pytest.mark.parametrize(
    "agent",
    [
        PAIRS,
        {(np.int64(state), MOVES[action]): value for (state, action), value in PAIRS.items()},
        {state: dict(reversed(list(enumerate(row)))) for state, *row in SHUFFLED},
        {state: dict(zip("URDL", row, strict=True)) for state, *row in SHUFFLED},
    ],
)
def test_dicts_are_tables(agent):
    assert np.array_equal(plain_tables.table_of(WORLD, agent).q, Q)


def test_an_action_with_no_value_is_not_chosen_unless_the_dict_has_a_default():
    plain = plain_tables.table_of(WORLD, {(0, 2): -5.0})
    assert (plain.policy[0], plain.missing) == (2, [1, 2, 3, 4])
    default = plain_tables.table_of(WORLD, defaultdict(float, {(0, 0): -5.0}))
    assert (default.q[0].tolist(), default.missing) == ([-5, 0, 0, 0], [])


@pytest.mark.parametrize(
    ("agent", "message"),
    [
        ({(0, 4): 1.5}, "Actions run from 0 to 3, not 4"),
        ({0: {"jump": 1}}, "not 'jump'"),
        ({(6, 0): 1.5}, "States run from 0 to 5, not 6"),
        ({(0, 0): 1, (1, 2): 3}, "could be cells, or states and actions"),
        ({0: [[1], 2]}, "differ in length"),
    ],
)
def test_a_bad_dict_is_told_why(agent, message):
    with pytest.raises(InvalidInput, match=message):
        plain_tables.table_of(WORLD, agent)


def enormous():
    """An archive whose array claims 32 GB."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive, archive.open("q.npy", "w") as member:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**9, 4)}
        np.lib.format.write_array_header_1_0(member, header)
    return file.getvalue()


FAULTS = [
    (saved(np.save, Q.T), "6 states × 4 actions.*transposed"),
    (text(Q[:5]).encode(), r"6 states × 4 actions.*\(5, 4\)"),
    (saved(np.save, Q * np.nan), "NaN, in state 0"),
    (enormous(), r"has shape \(1000000000, 4\)"),
    (pickle.dumps(Q), "Pickles can run code"),
    (saved(np.save, np.array({0: 1})), "Pickles can run code"),
    (saved(np.savez, a=Q, b=Q), "Both 'a' and 'b' fit"),
    (saved(np.savez), "1 to 200 NumPy arrays"),
    (FORMS["npz"][:-30], "damaged or cut short"),
    (FORMS["npy"][:-30], "damaged or cut short"),
    (b"1,2,3,4\n1,2,x,4\n", "Line 2, column 3: 'x' is no number"),
    (b"1,2,3,4\n\n1,2,3\n", "Line 3 has 3 columns, not 4"),
    (text(Q).encode("utf-16"), "UTF-8"),
    (b"0\n" * 1_000, "far too long"),
    (text(row[:4] for row in NUMBERED).encode(), r"has shape \(6, 3\)"),
    (b'"1,250",2,3,4\n', "'1,250' is no number"),
    (b"", "no rows of numbers"),
    (text([*NUMBERED, NUMBERED[2]]).encode(), "Line 7 is the second for state 2"),
    (text([*NUMBERED[:5], [9, *Q[5]]]).encode(), "run up to 9, but the states are 2 × 3"),
    (text([*NUMBERED[:5], ["end", *Q[5]]]).encode(), "Line 6 doesn't begin with a state"),
    (text([*row, 0.5] for row in NUMBERED).encode(), r"has shape \(6, 6\)"),
    (str(np.zeros((500, 4))).encode(), "Printing left out some rows"),
    (b"[[1, 2], [3]]", "all of one length"),
    (json.dumps(Q.reshape(3, 2, 4).tolist()).encode(), r"has shape \(3, 2, 4\)"),
    (b'{"0": [1, 2, 3, 4], "s0": [1, 2, 3, 4]}', "The key 0 comes twice"),
    (text([["oben", "unten", "links", "rechts"], *Q]).encode(), "what its headings mean"),
    (
        text([["x", "y", *MOVES], *([c, r, *q] for r, c, *q in BY_CELL)]).encode(),
        "more than one way",
    ),
]


@pytest.mark.parametrize(("data", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_bad_file_is_told_what_was_expected(data, message):
    with pytest.raises(InvalidInput, match=message):
        plain_tables.read(WORLD, data)
