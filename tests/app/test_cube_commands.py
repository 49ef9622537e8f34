import pytest
from click.testing import CliRunner

from qarcade.agents.cube.puzzle.stickers import scrambled
from qarcade.agents.cube.search import efforts
from qarcade.app.cli import main

HARD = "R U F' D2 L B' R2 U' F D L2 B U2 R' F2 D' B L' U R"


def run(*words, **options):
    return CliRunner().invoke(main, words, catch_exceptions=False, **options)


@pytest.mark.parametrize(
    ("words", "moves"),
    [
        (["R U R’"], "R U' R'"),
        (["R", "U2"], "U2 R'"),
        (["R@0", "U'@210"], "U R'"),
        (["- R U2"], "U2 R'"),
        ([scrambled("R U").facelets], "U' R'"),
        ([scrambled("R U", 2).facelets.lower()], "U' R'"),
        (["L", "--size", "2", "--agent", "adi", "--effort", "deep"], "R'"),
        (["x y"], ""),
    ],
)
def test_only_the_moves_go_to_standard_output(words, moves):
    result = run("solve-cube", *words)
    assert (result.exit_code, result.stdout) == (0, moves + "\n")


def test_a_cube_can_come_from_standard_input():
    result = run("solve-cube", "-", input="\ufeffE1 R\r\nU\r\n")
    assert result.stdout == "U' R'\n"
    assert result.stderr.startswith("Read a scramble of 2 moves: R U\nSkipped “E1”.")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-"], "input is empty"),
        (["1. R U\n2. F\n3. D"], "holds 3 scrambles"),
        (["R U Q"], "“Q” at character 5"),
        (["R" + scrambled("").facelets[1:]], "10 “R” and 8 “U”"),
        (["R", "--agent", "nobody"], "no agent “nobody”"),
        ([HARD, "--agent", "adi"], "gave up"),
    ],
)
def test_failure_is_explained_on_standard_error(words, message, monkeypatch):
    monkeypatch.setitem(efforts.TREES, "quick", [(50, 4.0)])
    result = run("solve-cube", *words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
