"""Text as timers, competitions and other cube programs write it. magiccube gives the right cube."""

import json
import random
import re
import textwrap
from contextlib import suppress

import magiccube
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qarcade.agents.cube.input.diagnosis import ImpossibleCube
from qarcade.agents.cube.input.reading import of_scramble, of_text
from qarcade.agents.cube.puzzle.notation import BadScramble
from qarcade.agents.errors import InvalidInput


def real(moves, size=3):
    cube = magiccube.Cube(size)
    cube.rotate(moves)
    return cube.get_kociemba_facelet_colors()


CUBE = real("R U2 F'")
FACES = textwrap.wrap(CUBE, 9)
NET = """\
      G W W
      G W W
      O R R
R R W B Y Y B O O G G Y
O O W B G G Y R R W B B
O O G W G G Y R R W B B
      R O O
      Y Y B
      Y Y B
"""
TIGHT = [row.replace(" ", "") for row in NET.splitlines()]
SQUARES = str.maketrans("GWORBY", "🟩⬜🟧🟥🟦🟨")
WORDS = {name[0].upper(): name for name in ["green", "white", "orange", "red", "blue", "yellow"]}
CENTRES = ["Up (white)", "Right (red)", "Front (green)", "D (yellow)", "Left (O)", "Back (blue)"]
TURNS = [face + amount for face in "URFDLB" for amount in ("", "'", "2")]
FULL = [
    "D2 F' R2 B U2 L' D F2 R' U B2 L F' D' R2 U' B' L2",
    "B' U2 L2 F D2 R' B2 U L' F2 D' R B' U' L2 D F' R2",
]


def labelled(form, names=("Up", "Right", "Front", "Down", "Left", "Back")):
    return "\n".join(reversed([form.format(*pair) for pair in zip(names, FACES, strict=True)]))


def headed(top, sides, bottom):
    rows = NET.splitlines()
    return "\n".join([top, *rows[:3], sides, *rows[3:6], bottom, *rows[6:]])


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("GWWGWWORRRRWOOWOOGBYYBGGWGGBOOYRRYRRGGYWBBWBBROOYYBYYB", "order top, left, front, right"),
        (NET, "unfolded"),
        ("\n".join(TIGHT), "unfolded"),
        (re.sub(r"(\w) ?", r"[\1]", NET), "unfolded"),
        ("\n---+---\n".join("|".join(textwrap.wrap(row, 3)) for row in TIGHT), "unfolded"),
        (NET.replace(" ", ","), "unfolded"),
        ("\n".join(row[3:] + row[:3] for row in TIGHT), "sides in the order front, right"),
        (
            "\n".join(r if r[3:] else f"⬛⬛⬛{r}⬛⬛⬛⬛⬛⬛" for r in TIGHT).translate(SQUARES),
            "unfolded",
        ),
        (f"My cube\n\n{NET}", "Skipped “My cube”"),
        (f"Facelets: {CUBE}", "Skipped “Facelets:”"),
        (labelled("{}: {}"), "by its label"),
        (labelled("{} {}"), "by its label"),
        ("# Saved: 2026-03-01\nRound one,\n,\n" + labelled("{},{}"), "Skipped “Round one”"),
        ("```\nMy times;;\n;;\n1;12.48;R U2 F'\n```", "Skipped “My times”"),
        (labelled("{} {}", "URFDLB"), "by its label"),
        (labelled("{} face =\n{}", ["top", "right", "front", "bottom", "left", "back"]), "label"),
        (json.dumps(dict(zip("URFDLB", map(list, FACES), strict=True))), "by its label"),
        (CUBE.translate(SQUARES), "54 stickers"),
        (" ".join(map(WORDS.get, CUBE)), "54 stickers"),
        (str([WORDS[colour].title() for colour in CUBE]), "54 stickers"),
        ("R U2 F'", "3 moves: R U2 F'"),
        ("1. R U2 F'", "Skipped “1.”"),
        ("1) R U2 F'", "Skipped “1)”"),
        ("1\tR U2 F'", "Skipped “1”"),
        ("E1 R U2 F'", "Skipped “E1”"),
        ("E2. R U2 F'", "Skipped “E2.”"),
        (" Scramble: R U2 F'", "Skipped “Scramble:”"),
        ("3. 12.48   R U2 F'   @2026-03-01 10:15:00", "“3. 12.48”, “@2026-03-01 10:15:00”"),
        ("3. DNF(1:02.48)[pop] R U2 F'", "Skipped"),
        ("3. (14.48+) R U2\nF'", "Skipped"),
        ("R U2 F' (3f)", "Skipped “(3f)”"),
        ("No.;Time;Comment;Scramble;Date\n1;12.48;;R U2 F';2026-03-01 10:15:00", "Skipped"),
        ('"333";"Normal";"12480";"1772360100000";"R U2 F\'";"0";""', "Skipped"),
        ("Today's scramble\r\nR U2 F'\r\n", "Skipped “Today's scramble”"),
        ("Round one, Group B\nR U2\nF'\nGood luck", "“Round one, Group B”, “Good luck”"),
        ("Scramble #1: R U2 F'", "Skipped “Scramble #1:”"),
        ("My scramble:R U2 F'", "Skipped “My scramble:”"),
        ("#1 R U2 F'", "Skipped “#1”"),
        ("1.R U2 F'", "Skipped “1.”"),
        ("3x3: R U2 F'", "Skipped “3x3:”"),
        ("12.34s R U2 F'", "Skipped “12.34s”"),
        ("E1 12.48[U perm] R U2 F'", "Skipped “E1 12.48[U perm]”"),
        ("1;12.48;U perm;R U2 F';2026-03-01", "Skipped “1;12.48;U perm”"),
        (",-,,\n1,12.48,<b>easy</b>,R U2 F'", "Skipped"),
        ("- R U2 F'", "3 moves"),
        ("R U2 F' 12.34", "Skipped “12.34”"),
        ("Time (s)\nR U2 F' 12.34 s", "“Time (s)”, “12.34 s”"),
        ("R U2 F' (3)", "Skipped “(3)”"),
        ("R@0 U2@210 F'@480", "3 moves"),
        ("R @0, U2 @0.21, F' @0.48", "3 moves"),
        ("https://alg.cubing.net/?setup=R_U2_F-", "link's “setup”"),
        ("https://alg.cubing.net/?alg=F_U2_R-&setup=R_U2_F-\n", "link's “setup”"),
        ("alg.cubing.net/?setup=R_U2_F-", "link's “setup”"),
        ("look at https://alg.cubing.net/?setup=R_U2_F-", "link's “setup”"),
        ("My cube (www.alg.cubing.net/?setup=R_U2_F-).\nThanks!", "link's “setup”"),
        ("<https://alg.cubing.net/?setup=(R_U2)_F->", "link's “setup”"),
        ("R U2 F' // https://alg.cubing.net/?alg=F_U2_R-", "3 moves"),
        ("R U2 // 2x2x2\nF'", "3 moves"),
        ("1;12.48;nice 2x2 block;R U2 F'", "3 moves"),
        ("https://alpha.twizzle.net/edit/?alg=R+U2+F%27", "link's “alg”"),
        (f"Here is my cube, please solve it\n{NET}", "Skipped “Here is my cube"),
        (f"{NET}White is on top and green in front", "Skipped “White is on top"),
        (f"My cube\n{NET.translate(SQUARES)}Thanks", "Skipped “Thanks”"),
        (headed("Up", "Left\u00a0 Front Right Back", "Down"), "unfolded"),
        (headed("Top (white):", "Left:,Front:,Right:,Back:", "Bottom (yellow):"), "unfolded"),
        (headed("U", "L     F     R     B", "D"), "unfolded"),
        (labelled("{}: {}", CENTRES), "by its label"),
        (labelled("{}:\n{}", CENTRES) + "\nThanks!", "Skipped “Thanks!”"),
    ],
    ids=lambda value: value[:20],
)
def test_one_cube_as_people_give_it(text, notice):
    reading = of_text(text)
    assert (reading.colours, reading.others) == (CUBE, [])
    assert notice in " ".join(reading.notices)


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize(
    "write", [lambda cube: cube.translate(SQUARES), lambda cube: ", ".join(map(WORDS.get, cube))]
)
def test_named_colours_are_kept_whichever_is_on_top(write, size):
    held = real("Z2 R U2 F'", size)
    assert of_text(write(held), size=5 - size).colours == held


def test_a_slip_in_another_order_is_blamed_on_the_sticker():
    with pytest.raises(
        ImpossibleCube, match=r"^Make the top face's top left sticker green.* left, front"
    ):
        of_text("YWWGWWORRRRWOOWOOGBYYBGGWGGBOOYRRYRRGGYWBBWBBROOYYBYYB")


@pytest.mark.parametrize(
    "text",
    [
        "1. {}\n2. {}",
        "E1 {}\nE2 {}",
        "{}\n{}\n",
        "Round 1:\n{}\n{}",
        "- {}\n- {}",
        "Scramble #1:\n{}\nScramble #2:\n{}",
        "\n\n".join(textwrap.fill(scramble, 30) for scramble in FULL),
        "Generated By csTimer on 2026-03-01\navg of 2: 12.48\n\nTime List:\n"
        "1. 12.48   {}   @2026-03-01 10:15:00 \n2. (DNF(9.10))   {}   @2026-03-01 10:16:00",
        "No.;Time;Comment;Scramble;Date\n1;12.48;;{};2026-03-01\n2;9.10;easy;{};2026-03-01",
    ],
    ids=range(9),
)
def test_several_scrambles_are_never_joined(text):
    with pytest.raises(InvalidInput, match="holds 2 scrambles") as caught:
        of_text(text.format(*FULL))
    assert [choice.text for choice in caught.value.details["choices"]] == FULL


def test_pocket_cube_scrambles_are_shorter():
    with pytest.raises(InvalidInput, match="holds 2 scrambles"):
        of_text("R U' F2 R' U R2 F' U2 R\nF R2 U' F' R U2 F R' U'", 2)


@pytest.mark.parametrize("text", [textwrap.fill(" ".join(FULL), 25), "({}\n{})".format(*FULL)])
def test_a_long_scramble_may_be_wrapped_or_bracketed(text):
    assert of_text(text).colours == real(" ".join(FULL))


@pytest.mark.parametrize(
    ("text", "read", "notice", "other"),
    [
        ("r u2 f'", "Rw Uw2 Fw'", "as wide turns", "R U2 F'"),
        ("R u2 f'", "R Uw2 Fw'", "as wide turns", "R U2 F'"),
        ("E2 R U", "E2 R U", "as a slice turn", "R U"),
    ],
)
def test_the_other_reading_is_offered(text, read, notice, other):
    reading = of_text(text)
    assert reading.colours == real(read)
    assert notice in " ".join(reading.notices)
    assert [choice.text for choice in reading.others] == [other]


def test_small_letters_are_not_in_doubt_beside_capitals_or_on_a_pocket_cube():
    assert of_text("r U R'").others == []
    assert of_text("r u2 f'", 2).colours == real("R U2 F'", 2)


@pytest.mark.parametrize("text", ["(R U R' U') x2", "(R U R' U')x2", "(R U R' U') X2"])
def test_x2_after_a_bracket_is_never_a_silent_rotation(text):
    meanings = meanings_of(text, "twice or a rotation")
    assert meanings == [real("R U R' U' R U R' U'"), real("R U R' U' X2")]


def meanings_of(text, why):
    with pytest.raises(InvalidInput, match=why) as caught:
        of_text(text)
    return [of_text(choice.text).colours for choice in caught.value.details["choices"]]


@pytest.mark.parametrize(
    ("text", "repeated", "rotated"),
    [
        ("R U R' U' x3", "R U R' U' " * 3, "R U R' U' X'"),
        ("RUX3 F", "R U R U R U F", "R U X' F"),
        ("(R U) (x3)", "R U R U R U", "R U X'"),
        ("F (R U x3)", "F R U R U R U", "F R U X'"),
        ("x3 R U", "R U R U R U", "X' R U"),
    ],
)
def test_x3_is_never_a_silent_rotation(text, repeated, rotated):
    assert meanings_of(text, "three times or a rotation") == [real(repeated.strip()), real(rotated)]


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize(
    "form",
    [
        "https://alpha.twizzle.net/edit/?setup-alg=R+U2+F%27&puzzle=NxNxN",
        "NxN: R U2 F'",
        "N×N×N R U2 F'",
        "NXN Round 1\n1. R U2 F'",
        "R U2 F'\nThat is for my NxN cube",
    ],
)
def test_a_stated_size_is_used_unless_another_was_chosen(form, size):
    text = form.replace("N", str(size))
    assert of_text(text).colours == of_scramble(text, usual=2).colours == real("R U2 F'", size)
    assert of_text(text, size).others == []
    overruled = of_text(text, 5 - size)
    assert overruled.colours == real("R U2 F'", 5 - size)
    assert f"names a {size}×{size}×{size}" in " ".join(overruled.notices)
    assert [of_text(o.text, 5 - size).colours for o in overruled.others] == [real("R U2 F'", size)]


def test_each_choice_keeps_its_stated_size():
    links = "alg.cubing.net/?setup=R&puzzle=2x2x2 and alg.cubing.net/?setup=U"
    for text in ("2x2: R\n3x3: U", links):
        assert meanings_of(text, "holds 2 scrambles") == [real("R", 2), real("U")]
    assert meanings_of("2x2: R x3", "rotation") == [real("R'", 2), real("R X'", 2)]
    with pytest.raises(BadScramble, match="names a 4×4×4"):
        of_text("4x4: R U")


@pytest.mark.parametrize("text", ["red", "Red", "RED", "blue", "hello there", "# R U", "1,#N/A,R"])
def test_a_word_is_no_scramble(text):
    with pytest.raises(BadScramble, match=text):
        of_text(text)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Round one\n\n1. 12.48 R Q F", "“Q” at line 3, character 12"),
        ("R U\nF Q D\nL", "“Q” at line 2"),
        ("R U\nFrob\nL", "line 2"),
        ("R U 2", "“2” at character 5"),
        ("R, U, 2", "“2” at character 7"),
        ("R U F\n(switch)\nD B2", "“switch” at line 2"),
        ("R U\nthen F", "line 2"),
        ("First R2\nU F", "character"),
        ("R U twice", "character 5"),
        ("(R U) (3)", "“3” at character 8"),
        ("R U (3x)", "“3” at character 6"),
        ("3Rw U", "“3” at character 1"),
        ("R U 12.48 F", "character 5"),
        ("R U @2026-03-01 F", "“@” at character 5"),
        ("R U: F", "“:” at character 4"),
    ],
)
def test_a_slip_is_never_skipped(text, place):
    with pytest.raises(BadScramble, match=place) as caught:
        of_scramble(text)
    assert not text[caught.value.details["position"]].isspace()


@given(st.lists(st.sampled_from([*"RUrx2'()[]1.;,\n \"@", "E1 ", "E2 ", "12.48", "red", "//"])))
def test_any_text_is_read_or_refused_and_each_choice_narrows_it(pieces):
    texts = ["".join(pieces)]
    for _ in range(6):
        choices = []
        for text in texts:
            try:
                choices += of_text(text).others
            except InvalidInput as error:
                choices += error.details.get("choices", [])
        texts = [choice.text for choice in choices]
    assert not texts


LABELS = ["", "1. ", "#12 ", "E1 ", "3x3: ", "Scramble 4: ", "- ", "2) 1:02.48+ ", "7;9.10;;"]
NOTES = ["", " 12.34", " (20f*)", " @2026-03-01 10:15:00", ";2026-03-01", " // easy"]


@given(
    st.lists(st.sampled_from(TURNS), min_size=1, max_size=25),
    st.sampled_from(LABELS),
    st.sampled_from([" ", "", ", ", "\n", "@120 "]),
    st.sampled_from(NOTES),
)
def test_labels_and_notes_neither_drop_a_move_nor_add_one(moves, label, gap, note):
    assert of_scramble(label + gap.join(moves) + note).colours == real(" ".join(moves))


@given(st.lists(st.sampled_from([*TURNS, *LABELS, *NOTES, "\n", "Thanks"]), max_size=12))
def test_every_move_in_a_text_is_read_or_the_text_is_refused(pieces):
    # In the middle of a line, E1 is a slice turn, and a table's row has a comment before it.
    text = " ".join(pieces).replace("easy", "easy\n").replace("E1", "\nE1").replace("7;", "\n7;")
    with suppress(InvalidInput):
        reading = of_scramble(text)
        moves = [piece for piece in pieces if piece in TURNS]
        assert reading.colours == real(" ".join(moves))


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("prime", ["'", "’", "i"])
def test_a_scramble_in_small_letters_is_never_taken_for_stickers(size, prime):
    rng = random.Random(0)
    for length in [*range(9, 41)] * 2:
        moves = " ".join(rng.choices(TURNS, k=length))
        reading = of_text(moves.lower().replace("'", prime), size)
        in_capitals = of_text(reading.others[0].text) if size == 3 else reading
        assert in_capitals.colours == real(moves, size)


def test_a_slip_in_faces_labelled_with_their_colours_is_blamed_on_the_sticker():
    with pytest.raises(ImpossibleCube, match=r"^Make the top face's top left sticker green"):
        of_text(labelled("{}: {}", CENTRES).replace("GWWGWW", "YWWGWW"))


def test_too_many_lines_are_refused():
    with pytest.raises(BadScramble, match="2,000 lines"):
        of_text("\n" * 2_000 + "R")
