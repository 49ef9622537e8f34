"""The cube's endpoints. magiccube replays the solutions, and a plain search checks the review."""

import json
import random
from functools import cache

import magiccube
import pytest
from markupsafe import escape

from qarcade.agents.cube import RESULTS
from qarcade.agents.cube.puzzle.stickers import layout
from qarcade.app.pool import CUBE

SOLVED = "".join(face * 9 for face in "URFDLB")
SLICED = "UUULLLUUURURRURRURFFFFFFFFFDDDRRRDDDLDLLDLLDLBBBBBBBBB"
IN_COLOURS = str.maketrans("URFDLB", "WRGYOB")
FAR = "R U F2 D L B' R U2 F D' L2 B U R' F L D2 B R U' F"


def ask(client, endpoint="solve", status=200, **body):
    reply = client.post(f"/api/cube/{endpoint}", json=body)
    assert reply.status_code == status, reply.text
    return reply.json


def turned(moves, size=3):
    cube = magiccube.Cube(size)
    cube.rotate(moves)
    return cube


def is_solved(moves, size=3):
    colours, each = turned(moves, size).get_kociemba_facelet_colors(), size * size
    return all(len(set(colours[at : at + each])) == 1 for at in range(0, 6 * each, each))


def swapped(*cycles):
    stickers = list(SOLVED)
    for cycle in cycles:
        for source, target in zip(cycle, [*cycle[1:], cycle[0]], strict=True):
            stickers[target] = SOLVED[source]
    return "".join(stickers)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("R U’ F′ D‘", "R U' F' D'"),
        ("R U` F` D`", "R U' F' D'"),
        ("RUR'U'", "R U R' U'"),
        ("(R U R' U')", "R U R' U'"),
        ("R, U, R', U'", "R U R' U'"),
        ("R U\nR'\r\nU'\n", "R U R' U'"),
        ("R2'", "R2"),
        ("R'2", "R2"),
        ("(R U)3", "R U R U R U"),
        ("R U // comment", "R U"),
        ("Scramble #1: R@0 U'@210 12.34", "R U'"),
        ("https://alg.cubing.net/?setup=R_U2_F-", "R U2 F'"),
        ("Rw U", "Rw U"),
        ("r U", "Rw U"),
        ("M U", "M U"),
        ("E R", "E R"),
        ("S R", "S R"),
        ("x U y' R z2 F", "X U Y' R Z2 F"),
    ],
)
def test_a_scramble_as_people_type_it(client, typed, meant):
    reply = ask(client, scramble=typed)
    assert reply["solved"]
    assert {move[0] for move in reply["moves"]} <= set("URFDLB")
    assert is_solved(" ".join([meant, *reply["moves"]]))
    assert ask(client, "read", text=typed)["colours"] == turned(meant).get_kociemba_facelet_colors()


@pytest.mark.parametrize("endpoint", ["solve", "read"])
def test_a_wrong_letter_is_pointed_at(client, endpoint):
    field = "text" if endpoint == "read" else "scramble"
    problem = ask(client, endpoint, 422, **{field: "R U Q"})
    assert "“Q” at character 5" in problem["detail"]
    assert problem["position"] == 4


@pytest.mark.parametrize("size", [2, 3])
def test_a_solved_cube_in_any_orientation_needs_no_moves(client, size):
    for first in ["", "X", "X2", "X'", "Z", "Z'"]:
        for second in ["", "Y", "Y2", "Y'"]:
            facelets = turned(f"{first} {second}", size).get_kociemba_facelet_colors()
            reply = ask(client, facelets=facelets)
            assert (reply["moves"], reply["solved"]) == ([], True)


@pytest.mark.parametrize(
    "facelets",
    [
        SLICED,
        SLICED.translate(IN_COLOURS),
        SLICED.translate(IN_COLOURS).lower(),
        " ".join(SLICED.translate(IN_COLOURS)[at : at + 9] for at in range(0, 54, 9)),
        "\r\n".join(SLICED.translate(IN_COLOURS)[at : at + 9] for at in range(0, 54, 9)),
    ],
)
def test_one_slice_turn_as_people_paint_it(client, facelets):
    reply = ask(client, facelets=facelets)
    assert (sorted(reply["moves"]), reply["quarter_turns"]) == (["B'", "F"], 2)
    assert is_solved(" ".join(["S", *reply["moves"]]))


def test_the_reply_says_how_the_text_was_read_and_what_else_it_could_mean(client):
    reply = ask(client, "read", text="r u2")
    assert reply["choices"] == [{"label": "I meant face turns", "text": "R U2"}]
    assert reply["notices"] == ask(client, scramble="r u2")["notices"]
    assert "wide turns" in reply["notices"][1]

    problem = ask(client, status=422, scramble="1. R U\n2. F D")
    assert "holds 2 scrambles" in problem["detail"]
    assert [choice["text"] for choice in problem["choices"]] == ["R U", "F D"]


def test_pasted_colours_stay_as_they_were_held(client):
    held = turned("X R U").get_kociemba_facelet_colors()
    assert ask(client, "read", text=held.lower())["colours"] == held


@pytest.mark.parametrize(
    ("facelets", "words", "suspects"),
    [
        (
            "UUDUUUUUURRRRRRRRRFFFFFFFFFDDUDDDDDDLLLLLLLLLBBBBBBBBB",
            ["Make the top face's top right sticker", "corner can't be"],
            {2, 29},
        ),
        (swapped([8, 9, 20]), ["corner is twisted"], {8, 9, 20}),
        (swapped([7, 19]), ["edge is flipped"], {7, 19}),
        (swapped([10, 19]), ["Two pieces are swapped"], {10, 19}),
        (SOLVED[:9] + "U" + SOLVED[10:], ["needs 9 stickers", "10"], {9}),
    ],
)
def test_an_impossible_cube_is_refused_without_a_search(
    client, monkeypatch, facelets, words, suspects
):
    monkeypatch.setattr(CUBE, "capacity", 0)
    problem = ask(client, status=422, facelets=facelets)
    assert all(phrase in problem["detail"] for phrase in words), problem["detail"]
    assert suspects <= set(problem["suspects"])
    assert len(problem["suspects"]) <= 6


@pytest.mark.parametrize(("size", "agent"), [(3, None), (2, None), (2, "adi"), (2, "walks")])
def test_a_cube_far_from_solved(client, size, agent):
    facelets = turned(FAR, size).get_kociemba_facelet_colors()
    reply = ask(client, facelets=facelets, agent=agent)
    assert is_solved(" ".join([FAR, *reply["moves"]]), size)
    assert reply["looked_at"] > 0


def test_an_agent_that_runs_out_of_time_says_so(client, monkeypatch):
    monkeypatch.setattr("qarcade.app.endpoints.cube.SEARCH_SECONDS", 0)
    reply = ask(client, scramble=FAR, agent="adi")
    assert (reply["solved"], reply["moves"]) == (False, [])
    assert "ran out of time" in reply["reason"]


def test_a_full_queue_asks_for_a_retry(client, monkeypatch):
    monkeypatch.setattr(CUBE, "capacity", 0)
    reply = client.post("/api/cube/solve", json={"scramble": "R"})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "3")


@pytest.mark.parametrize(
    ("endpoint", "body", "words"),
    [
        ("solve", {}, "in one way"),
        ("solve", {"scramble": "R", "facelets": SOLVED}, "in one way"),
        ("solve", {"scramble": "R", "size": 4}, "“size” should be 2 or 3"),
        ("solve", {"scramble": "R", "size": True}, "“size” should be 2 or 3"),
        ("solve", {"scramble": ["R"]}, "“scramble” should be a valid string"),
        ("solve", {"scramble": "R", "effort": "deep"}, "“effort” isn't something"),
        ("solve", {"scramble": "R", "agent": "kociemba"}, "It has: adi-beam, adi, walks"),
        ("solve", {"scramble": "M", "size": 2}, "2×2×2 has none"),
        ("solve", {"scramble": "R" * 10_001}, "at most 10,000 characters"),
        ("solve", {"scramble": "((R U)9999)9999"}, "longer than 10,000 moves"),
        ("solve", {"scramble": "(" * 1000}, "more than 10 deep"),
        ("solve", {"facelets": SOLVED[1:]}, "this has 53"),
        ("solve", {"facelets": SOLVED, "size": 2}, "size 3, not 2"),
        ("inside", {"scramble": "R", "moves": ["R", "Q"]}, "Move 2, “Q”"),
        ("inside", {"scramble": "R", "moves": ["R"] * 201}, "at most 200"),
        ("review", {"scramble": "R", "size": 3, "moves": []}, "Only the 2×2×2"),
        ("review", {"scramble": "R", "moves": ["R", "U", "M"]}, "Move 3, “M”"),
        ("review", {"scramble": "R", "moves": [""]}, "Move 1"),
        ("review", {"scramble": "R", "moves": ["R"] * 20_001}, "at most 20000"),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, endpoint, body, words):
    assert words in ask(client, endpoint, 422, **body)["detail"]


@pytest.mark.parametrize("agent", ["walks", "adi"])
def test_the_network_knows_the_last_turn_and_that_it_is_near(client, agent):
    reply = ask(client, "inside", scramble="R U F D", moves=["D'", "F'", "U'"], agent=agent)
    first, *_, last = reply["opinions"]
    assert len(reply["opinions"]) == 4
    assert sum(first["probabilities"].values()) == pytest.approx(1, abs=1e-4)
    assert max(last["probabilities"], key=last["probabilities"].get) == "R'"
    assert last["distance"] < first["distance"]


# The review, against a search over stickers that shares nothing with the referee's table.

SHUFFLES = {move: order.tolist() for move, order in layout(2).turns.items()}


def after(cube, move):
    return "".join([cube[source] for source in SHUFFLES[move]])


def spread(cubes):
    return {after(cube, move) for cube in cubes for move in ["U", "U'", "R", "R'", "F", "F'"]}


@cache
def near_solved():
    layer, distances = {"UUUURRRRFFFFDDDDLLLLBBBB"}, {}
    for distance in range(8):
        distances |= dict.fromkeys(layer, distance)
        layer = spread(layer) - distances.keys() if distance < 7 else set()
    return distances


def distance(cube):
    # Name the colours after the corner that U, R and F never move.
    corner = cube[14] + cube[18] + cube[23]
    opposite = corner.translate(str.maketrans("URFDLB", "DLBURF"))
    layer, turns = {cube.translate(str.maketrans(corner + opposite, "DLBURF"))}, 0
    while not (met := layer & near_solved().keys()):
        layer, turns = spread(layer), turns + 1
    return turns + min(near_solved()[cube] for cube in met)


@pytest.mark.parametrize("seed", range(4))
def test_the_review_of_a_random_game(client, seed):
    rng = random.Random(seed)
    start, moves = (rng.choices(list(SHUFFLES), k=length) for length in (2 * seed, 12))
    cube = "UUUURRRRFFFFDDDDLLLLBBBB"
    for move in start:
        cube = after(cube, move)
    reply = ask(client, "review", facelets=cube, moves=moves)
    left = distance(cube)
    assert reply["outlook"] == left
    for move, verdict in zip(moves, reply["moves"], strict=True):
        if verdict["cost"] and left:
            assert distance(after(cube, verdict["better"])) == left - 1
            assert verdict["better"] in verdict["comment"]
        else:
            assert verdict["better"] is None
        cube, before = after(cube, move), left
        left, length = distance(cube), 0 if move[0] in "xyz" else 1 + move.count("2")
        assert (verdict["outlook"], verdict["cost"]) == (left, length + left - before)


def test_equally_good_moves_are_all_right(client):
    for moves in [["R", "R"], ["R'", "R'"], ["L2"], ["y", "F", "B"]]:
        reply = ask(client, "review", scramble="R2", moves=moves)
        assert [verdict["cost"] for verdict in reply["moves"]] == [0] * len(moves)


def test_the_costs_of_5000_moves_add_up(client):
    moves = random.Random(0).choices(["U", "R'", "F", "D'", "L", "B'"], k=5000)
    reply = ask(client, "review", scramble="R U", moves=moves)
    added = sum(verdict["cost"] for verdict in reply["moves"])
    assert added == 5000 + reply["moves"][-1]["outlook"] - 2


def test_the_page_shows_the_measured_results(client):
    page, results = client.get("/cube").text, json.loads(RESULTS.read_bytes())
    for row in results["deepcube"]:
        assert escape(row["reported"]) in page
        assert escape(row["ours"]) in page
    assert f"{results['solving']['quick']['mean_quarter_turns']:.2f}" in page


def test_a_scan_gives_the_colours_or_the_faces_to_take_again(client):
    paints = {"W": [230, 230, 230], "Y": [230, 210, 40], "R": [190, 30, 30], "O": [240, 110, 30]}
    paints |= {"G": [20, 150, 80], "B": [20, 80, 170]}
    held = turned("X R U F").get_kociemba_facelet_colors()
    rgb = [paints[colour] for colour in held]
    reply = ask(client, "scan", rgb=rgb)
    assert (reply["colours"], reply["unsure"]) == (held, [])
    refusal = ask(client, "scan", 422, rgb=rgb[:45] + rgb[:9])
    assert (refusal["retake"], refusal["as_sent"]) == ([0, 5], refusal["colours"])


@pytest.mark.parametrize(
    ("rgb", "message"),
    [
        ([[0, 0, 0]] * 53, "needs 54 colours, or 24 for a 2×2×2, but it has 53"),
        ([[0, 0, 0]] * 23 + [[0, 256, 0]], "“rgb[23][1]” should be less than or equal to 255"),
        ([[0, 0]] * 24, "“rgb[0]” should have at least 3 items"),
        ("red", "“rgb” should be a valid"),
    ],
)
def test_a_bad_scan_is_refused(client, rgb, message):
    assert message in ask(client, "scan", 422, rgb=rgb)["detail"]
