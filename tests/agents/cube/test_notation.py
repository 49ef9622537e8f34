from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qarcade.agents.cube.puzzle import notation
from qarcade.agents.cube.puzzle.notation import BadScramble, invert, merge, parse, quarter_turns
from qarcade.agents.cube.puzzle.stickers import layout, scrambled

MOVES = st.lists(st.sampled_from(list(layout(3).turns)), max_size=20)
FACE_TURNS = st.lists(
    st.sampled_from([f + s for f in "URFDLB" for s in ("", "2", "'")]), max_size=20
)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("", ""),
        ("R U’ F′ D‘ L` B´ Ri", "R U' F' D' L' B' R'"),
        ("RUR'U'", "R U R' U'"),
        ("(R U R' U')", "R U R' U'"),
        ("R, U, R', U'", "R U R' U'"),
        ("[R, U, R', U']", "R U R' U'"),
        ("R;U;R';U'.", "R U R' U'"),
        ("\ufeffR U\r\nR'\u00a0\u200bU'\t\n", "R U R' U'"),
        ("“R U R’ U’”", "R U R' U'"),
        ("\"R, U, R', U'\"\n", "R U R' U'"),
        ("R2' R'2 R² Ｒ２ R3 R3' R1", "R2 R2 R2 R2 R' R R"),
        ("(R U)3", "R U R U R U"),
        ("(R U) * 2 (F)×2 (D)x3", "R U R U F F D D D"),
        ("(R U) (x2)", "R U x2"),
        ("(R U)x", "R U x"),
        ("(R U)' (R U)2' (R U)'2", "U' R' " * 5),
        ("((R)2 U)2", "R R U R R U"),
        ("[R, U] [F: R]", "R U R' U' F R F'"),
        ("[F: [R, U]]", "F R U R' U' F'"),
        ("R U // comment, with Q\nF # another\n/* and\nthis */ D", "R U F D"),
        ("Rw r' u2 M E' S2 x y' Z2", "Rw Rw' Uw2 M E' S2 x y' z2"),
    ],
)
def test_scrambles_as_people_write_them(text, moves):
    assert parse(text) == moves.split()


@pytest.mark.parametrize(
    ("turn", "same"),
    [("r", "L x"), ("M", "R L' x'"), ("E", "U D' y'"), ("S", "F' B z"), ("x", "R M' L'")],
)
def test_wide_turns_slices_and_rotations_mean_what_cubers_mean(turn, same):
    assert scrambled(turn) == scrambled(same)


@pytest.mark.parametrize(
    ("text", "message", "position"),
    [
        ("R U Q", "“Q” at character 5 isn't a move", 4),
        ("R U\r\nF Q", "“Q” at line 2, character 3", 7),
        ("R \x1b[2J", r"“U\+001B” at character 3", 2),
        ("R R''", "“R''” at character 3 .* Write R, R' or R2", 2),
        ("R22", "“R22”", 0),
        ("R4", "“R4”", 0),
        ("R 2U", "“2”", 2),
        ('R" U', '“"”', 1),
        ("R (U", r"“\(” at character 3 is never closed", 2),
        ("R U)", "isn't open", 3),
        ("(R U]", "isn't open", 4),
        ("R red", "“red” at character 3 isn't a move", 2),
        ("R /* U", "“/”", 2),
        ("[r]", "wide turn or a rotation", 0),
        ("[F: R, U]", "brackets of its own", 2),
        ("R " * 5001, "at most 10,000 characters", 0),
        ("(" * 11 + "R" + ")" * 11, "more than 10 deep", 10),
        ("(R U)5001", "longer than 10,000 moves", 4),
        ("(R)" + "9" * 5000, "longer than 10,000 moves", 2),
        ("(((R)99)99)99", "longer than 10,000 moves", 10),
        ("(R)9999 (R)9999", "longer than 10,000 moves", 10),
        ("((R)9999)0 ", "no times at all", 8),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_scramble_is_refused_at_its_fault(text, message, position):
    with pytest.raises(BadScramble, match=message) as refusal:
        parse(text)
    assert refusal.value.details["position"] == position


def test_the_limits_themselves_are_allowed():
    assert len(parse("R" * notation.MAX_CHARACTERS)) == len(parse("(R U)5000")) == 10_000
    assert parse("(" * 10 + "R" + ")" * 10) == ["R"]


@pytest.mark.parametrize("move", ["M", "Rw", "r"])
def test_a_pocket_cube_has_no_middle_layer(move):
    with pytest.raises(BadScramble, match="2×2×2 has none"):
        parse(f"R x {move}", 2)


@given(MOVES, st.sampled_from(["", " ", ", ", "\r\n", " // x\n"]), st.sampled_from("'’′`"))
def test_separators_and_primes_never_change_a_scramble(moves, separator, prime):
    assert parse(separator.join(moves).replace("'", prime)) == moves


@given(
    st.text(max_size=40) | st.text("RUMrxw'’23 ()[],:*/#\n9i", max_size=40), st.sampled_from([2, 3])
)
def test_any_text_is_read_or_refused(text, size):
    with suppress(BadScramble):
        moves = parse(text, size)
        assert parse("".join(moves), size) == moves
        assert scrambled(text, size).after(invert(moves)) == scrambled("", size)


@given(FACE_TURNS)
def test_merging_keeps_the_effect_and_leaves_nothing_to_merge(moves):
    merged = merge(moves)
    assert scrambled(" ".join(merged)) == scrambled(" ".join(moves))
    assert merge(merged) == merged
    assert quarter_turns(merged) <= quarter_turns(moves)


def test_merging_sees_past_the_opposite_face():
    assert merge(parse("R R U D U' F F' D")) == ["R2", "D2"]
