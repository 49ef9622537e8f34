"""Readings are made here, of cubes that magiccube turned."""

import magiccube
import numpy as np
import pytest

from qarcade.agents.cube.input import scanning
from qarcade.agents.cube.input.diagnosis import ImpossibleCube
from qarcade.agents.cube.input.scanning import Scan

PAINTS = {
    "W": (235, 235, 230),
    "Y": (235, 215, 40),
    "R": (195, 30, 35),
    "O": (240, 100, 30),
    "G": (20, 150, 80),
    "B": (20, 80, 170),
}
WARM = (1, 0.85, 0.6)
both_sizes = pytest.mark.parametrize("size", [2, 3])


def real(size, moves="R U F2 D' L B R2 U' F L2 D B'"):
    cube = magiccube.Cube(size)
    cube.rotate(moves)
    return cube.get_kociemba_facelet_colors()


def seen(colours, seed=0, lamp=1, paints=PAINTS):
    """By face, row and column. Each picture has its own exposure and white balance."""
    rng, size = np.random.default_rng(seed), 2 + (len(colours) == 54)
    faces = np.reshape([paints[colour] for colour in colours], (6, size, size, 3)) * np.array(lamp)
    light = rng.normal(-0.25, 0.2, (6, 1, 1, 1)) + rng.normal(0, 0.03, (6, 1, 1, 3))
    light = light + rng.normal(0, 0.06, (6, size, size, 1))
    return (faces * np.exp(light) + rng.normal(0, 2, faces.shape)).clip(0, 255)


def read(faces):
    return scanning.read(np.reshape(faces, (-1, 3)).tolist())


def refusal(faces):
    with pytest.raises(ImpossibleCube) as caught:
        read(faces)
    return caught.value


def orientations(size):
    moves = "R U F2 D' L B R2 U' F L2 D B'"
    tips, spins = ["", "X", "X2", "X'", "Z", "Z'"], ["", "Y", "Y2", "Y'"]
    return {real(size, f"{moves} {tip} {spin}") for tip in tips for spin in spins}


@both_sizes
@pytest.mark.parametrize("moves", ["", "R2", "R U F2 D' L B R2 U' F L2 D B' X Y"])
@pytest.mark.parametrize("lamp", [1, WARM])
def test_a_cube_is_read_in_its_own_colours(size, moves, lamp):
    for seed in range(3):
        scan = read(seen(real(size, moves), seed, lamp))
        assert (scan.colours, scan.unsure, scan.notices) == (real(size, moves), [], [])


@both_sizes
def test_other_schemes_and_colours(size):
    japanese = real(size).translate(str.maketrans("YB", "BY"))
    assert read(seen(japanese)).colours == japanese
    for odd in ({"W": (30, 30, 32)}, {"O": (140, 50, 170)}):
        scan = read(seen(real(size), paints=PAINTS | odd))
        assert isinstance(scan, Scan)
        assert len(set(zip(scan.colours, real(size), strict=True))) == 6


@both_sizes
@pytest.mark.parametrize(("colour", "other"), [((120, 95, 80), None), (PAINTS["O"], "O")])
def test_a_misread_sticker_is_put_right_and_marked(size, colour, other):
    rgb, sticker = seen(real(size)).reshape(-1, 3), real(size).index("R")
    rgb[sticker] = np.multiply(colour, 0.8)
    scan = read(rgb)
    assert (scan.colours, scan.unsure) == (real(size), [sticker])
    assert other in (None, scan.otherwise[sticker])


@both_sizes
def test_faces_in_any_order_and_any_way_up(size):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        faces = rng.permutation(seen(real(size), seed))
        scan = read([np.rot90(face, rng.integers(4)) for face in faces])
        assert scan.colours in orientations(size)
        assert "put right" in scan.notices[0]


@both_sizes
def test_each_reading_is_named_in_the_order_that_it_was_sent(size):
    order = [2, 0, 5, 1, 4, 3]
    letters = np.array(list(real(size))).reshape(6, -1)
    assert read(seen(real(size))[order]).as_sent == "".join(letters[order].ravel())


@both_sizes
def test_mirrored_photos_never_give_a_mirrored_cube(size):
    scan = read(seen(real(size))[:, :, ::-1])
    assert scan.colours in orientations(size)
    assert "mirror" in scan.notices[0]


def test_faces_that_fit_in_two_ways_are_not_guessed():
    faces = seen(real(3, "R"))
    faces[2] = np.rot90(faces[2])
    faces[[0, 3]] = faces[[3, 0]]
    error = refusal(faces)
    assert "more than one way" in str(error)
    assert len(error.details["mends"]) > 1


@both_sizes
@pytest.mark.parametrize("moves", ["", "R U F2 D' L B R2 U' F L2 D B'"])
def test_the_same_face_twice(size, moves):
    faces = seen(real(size, moves))
    faces[5] = np.rot90(seen(real(size, moves), seed=1)[2])
    error = refusal(faces)
    assert "front and back pictures seem to show the same face" in str(error)
    assert error.details["retake"] == [2, 5]


@both_sizes
def test_pictures_of_no_cube(size):
    rng, faces = np.random.default_rng(0), seen(real(size))
    for rgb in (
        np.zeros_like(faces),
        rng.normal(140, 6, faces.shape),
        rng.uniform(0, 255, faces.shape),
    ):
        advice = str(refusal(rgb))
        assert "don't show a cube" in advice
        assert {2: "is a 3×3×3, choose", 3: "is a 2×2×2, choose"}[size] in advice
    faces[4] = rng.normal((150, 125, 110), 4, faces[4].shape)
    error = refusal(faces)
    assert (str(error)[:20], error.details["retake"]) == ("Take the left again.", [4])


@pytest.mark.parametrize(
    ("size", "cycles", "fault"),
    [
        (2, [[3, 4, 9]], "corner is twisted"),
        (3, [[8, 9, 20]], "corner is twisted"),
        (3, [[7, 19]], "edge is flipped"),
        (3, [[7, 5], [19, 10]], "pieces are swapped"),
    ],
)
def test_a_cube_that_is_really_broken_is_never_mended_into_another(size, cycles, fault):
    colours = np.array(list(real(size)))
    for cycle in cycles:
        colours[cycle] = colours[np.roll(cycle, 1)]
    error = refusal(seen(colours))
    assert (error.details["colours"], error.details["retake"]) == ("".join(colours), [])
    assert fault in error.details["fault"]
    assert error.details["mends"][-1].by_hand
