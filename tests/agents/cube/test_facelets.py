import textwrap

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from qarcade.agents.cube.input import reading
from qarcade.agents.cube.input.diagnosis import ImpossibleCube
from qarcade.agents.cube.input.painted import Painted
from qarcade.agents.cube.puzzle.notation import BadScramble
from qarcade.agents.cube.puzzle.pieces import random_cube
from qarcade.agents.cube.puzzle.stickers import layout, scrambled
from qarcade.agents.errors import InvalidInput

MIXED = scrambled("R U F' D2 L B' R2 U' F D L2 B")
SOLVED = scrambled("").facelets
CUBES = st.builds(random_cube, st.sampled_from([2, 3]), st.integers(0, 2**32))
# Stickers, counted from 0 in facelet order.
UFR, UF, UR, FR, UBR = [8, 9, 20], [7, 19], [5, 10], [23, 12], [2, 45, 11]


def read(text, size=None):
    return reading.of_stickers(text, size).cube


def read_either(text):
    return reading.of_text(text).cube


def coloured(facelets, symbols="WRGYOB"):
    return "".join(symbols["URFDLB".index(letter)] for letter in facelets)


def cycled(facelets, *cycles):
    stickers = list(facelets)
    for cycle in cycles:
        for here, there in zip(cycle, np.roll(cycle, 1), strict=True):
            stickers[here] = facelets[there]
    return "".join(stickers)


def refusal(text):
    with pytest.raises(ImpossibleCube) as caught:
        read(text)
    return caught.value


FACES = textwrap.wrap(coloured(MIXED.facelets), 9)


@pytest.mark.parametrize(
    "text",
    [
        "".join(FACES),
        " ".join(FACES).lower(),
        "".join(face.capitalize() for face in FACES),
        "\ufeff" + "\r\n\r\n".join(FACES) + "\r\n",
        "\n".join(textwrap.wrap("".join(FACES), 3)),
        ", ".join("".join(FACES)),
        "/".join(FACES),
        f'"{"".join(FACES)}"',
        "\n".join(f"{'URFDLB'[i]}: {FACES[i]}" for i in (0, 4, 2, 1, 5, 3)),
        coloured(MIXED.facelets, "012345"),
        coloured(MIXED.facelets, "BbRrGg"),
        coloured(MIXED.facelets, ",;/|-x"),
        coloured(MIXED.facelets, ["⬜\ufe0f", *"🟥🟩🟨🟧🟦"]),
    ],
    ids=range(13),
)
def test_facelets_as_people_write_them(text):
    assert read(text) == read_either(text) == MIXED


@pytest.mark.parametrize("size", [2, 3])
def test_a_solved_cube_is_solved_however_it_is_held(size):
    for top in ("", "x", "x2", "x'", "z", "z'"):
        for spin in ("", "y", "y2", "y'"):
            assert not read(scrambled(f"{top} {spin}", size).facelets).state.any()


def test_moved_centres_are_legal():
    cube = read("UUULLLUUURURRURRURFFFFFFFFFDDDRRRDDDLDLLDLLDLBBBBBBBBB")
    assert cube.after(["S'"]).solved


@pytest.mark.parametrize(
    ("facelets", "message", "suspects"),
    [
        (
            cycled(SOLVED, UFR),
            "^Twist the top-front-right corner anticlockwise, .* white on the top. A corner is",
            UFR,
        ),
        (cycled(SOLVED, UFR[::-1]), "^Twist the top-front-right corner clockwise", UFR),
        (cycled(SOLVED, UF), "^Flip the top-front edge.* edge is flipped", UF),
        (cycled(SOLVED, [7, 5], [19, 10]), "^Swap .* top-right edge.* are swapped", UF + UR),
        (cycled(SOLVED, [8, 2], [9, 45], [20, 11]), "pieces are swapped", UFR + UBR),
        (
            "R" + SOLVED[1:],
            "^Make the top face's top left sticker white. .* 10 red and 8 white",
            [0],
        ),
        (cycled(SOLVED, [2, 29]), "corner can't be .* other way round", [2, 29]),
        (cycled(SOLVED, [19, 32]), "can't be white and yellow: .* opposite", [19, 32]),
        (cycled(SOLVED, [7, 10]), "edge can't be (red|white) and (red|white): .* twice", [7, 10]),
        (cycled(SOLVED, [10, 25]), "same colours", [10, 25]),
        (cycled(SOLVED, [4, 9]), "top and right centres repeat a colour", [4, 9]),
    ],
    ids=range(11),
)
def test_each_fault_has_its_own_explanation(facelets, message, suspects):
    with pytest.raises(ImpossibleCube, match=message) as caught:
        read(coloured(facelets))
    assert set(suspects) <= set(caught.value.details["suspects"])
    assert len(caught.value.details["suspects"]) <= 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "this has 0"),
        (SOLVED[1:], "54 stickers .* this has 53"),
        ("U" * 54, "only 1"),
        ("Q" + SOLVED[1:], "has 7. The rarest: “Q”"),
        ("U" * 1001, "at most 1,000 characters"),
    ],
    ids=range(5),
)
def test_the_wrong_number_of_stickers_or_colours(text, message):
    with pytest.raises(ImpossibleCube, match=message):
        read(text)


def test_a_size_that_contradicts_the_stickers_is_refused():
    with pytest.raises(ImpossibleCube, match="size 3, not 2"):
        read(SOLVED, 2)


def with_faces(facelets, order=range(6), turns=(0,) * 6):
    size = round((len(facelets) / 6) ** 0.5)
    faces = np.reshape(list(facelets), (6, size, size))
    return "".join(np.ravel([np.rot90(faces[f], -t) for f, t in zip(order, turns, strict=True)]))


@pytest.mark.parametrize(
    ("changes", "action", "marked"),
    [
        ({"turns": (0, 0, 0, 1, 0, 0)}, "Turn the bottom face a quarter turn anticlockwise", 9),
        ({"turns": (3, 0, 0, 0, 0, 0)}, "Turn the top face a quarter turn clockwise", 9),
        ({"turns": (2, 0, 0, 2, 0, 0)}, "Turn the top and bottom faces half way round", 18),
        ({"order": (0, 4, 2, 3, 1, 5)}, "Swap the right and left faces", 18),
    ],
)
def test_faces_painted_the_wrong_way_are_named_and_put_right(changes, action, marked):
    error = refusal(with_faces(MIXED.facelets, **changes))
    assert str(error).startswith(f"{action}.")
    assert [mend.facelets for mend in error.details["mends"]] == [MIXED.facelets]
    assert len(error.details["suspects"]) == marked


@settings(max_examples=25)
@given(CUBES, st.integers(0, 2), st.booleans(), st.booleans())
def test_a_cube_put_together_wrongly_is_mended_by_hand(cube, twists, flipped, swapped):
    at = layout(cube.size).at
    cycles = [at[2]] * twists
    if cube.size == 3:
        cycles += [at[9]] * flipped + list(zip(at[10], at[15], strict=True)) * swapped
    assume(cycles)
    facelets = cube.facelets
    for cycle in cycles:
        facelets = cycled(facelets, cycle)
    mend = refusal(facelets).details["mends"][-1]
    assert mend.by_hand
    assert read(mend.facelets).size == cube.size
    assert sorted(mend.facelets) == sorted(facelets)
    assert len(mend.stickers) <= 3 * bool(twists) + 2 * flipped + 6 * swapped


@settings(max_examples=25)
@given(CUBES, st.integers(0, 23), st.integers(0, 23))
def test_every_mend_makes_a_real_cube(cube, one, other):
    facelets = cycled(cube.facelets, [one, other])
    assume(not Painted(facelets, cube.size).legal)
    mends = refusal(facelets).details["mends"]
    assert mends
    assert all(Painted(mend.facelets, cube.size).legal for mend in mends)
    assert len({mend.facelets for mend in mends}) == len(mends)


def test_a_pocket_cube_may_have_two_corners_swapped_but_not_one_twisted():
    solved = scrambled("", 2).facelets
    assert read(cycled(solved, [3, 1], [4, 20], [9, 5])).state.any()
    assert refusal(cycled(solved, [3, 4, 9])).details["suspects"] == [3, 4, 9]


@given(CUBES, st.lists(st.sampled_from("abcdwxyz019#?🟥"), min_size=6, max_size=6, unique=True))
def test_any_six_symbols_describe_the_same_cube(cube, symbols):
    assert (read(coloured(cube.facelets, symbols)).state == cube.state).all()


@settings(max_examples=40)
@given(CUBES, st.integers(0, 53), st.sampled_from("URFDLB?"))
def test_one_wrong_sticker_is_always_found(cube, sticker, colour):
    sticker %= len(cube.facelets)
    assume(colour != cube.facelets[sticker])
    repainted = cube.facelets[:sticker] + colour + cube.facelets[sticker + 1 :]
    suspects = refusal(repainted).details["suspects"]
    assert sticker in suspects
    assert len(suspects) <= 4


@settings(max_examples=50)
@given(
    st.text(max_size=60)
    | st.text("URFDLB", min_size=24, max_size=24)
    | st.permutations(SOLVED).map("".join)
)
def test_any_text_is_read_or_refused(text):
    try:
        cube = read_either(text)
    except InvalidInput as error:
        message, suspects = str(error), getattr(error, "suspects", [])
    else:
        message, suspects = "", []
        assert (read(cube.facelets).state == cube.state).all()
    assert message.isprintable()
    assert set(suspects) <= set(range(54))


@pytest.mark.parametrize("text", ["R U " * 12, "R U R' U' " * 9, "RUF" * 10, "F2D2" * 6, "UUU"])
def test_a_scramble_as_long_as_facelets_is_still_a_scramble(text):
    assert read_either(text) == scrambled(text)


@pytest.mark.parametrize(
    "text",
    [
        cycled(SOLVED, UFR),
        MIXED.facelets[1:],
        " ".join(cycled(MIXED.facelets, UF)),
        "".join(FACES[1:]),
    ],
    ids=range(4),
)
def test_bad_facelets_are_never_taken_for_a_scramble(text):
    with pytest.raises(ImpossibleCube):
        read_either(text)


def test_a_bad_scramble_is_never_taken_for_facelets():
    with pytest.raises(BadScramble, match="“Q”"):
        read_either("R U F D L B " * 4 + "Q")


def test_text_that_could_be_either_says_how_to_make_it_a_scramble():
    text = "R U F D L B " * 4
    with pytest.raises(ImpossibleCube, match="put them in brackets"):
        read_either(text)
    assert read_either(f"({text})") == scrambled(text)
