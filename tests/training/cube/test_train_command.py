import shlex

import pytest
from click.testing import CliRunner

from qarcade.agents import store
from qarcade.agents.cube.stickers import scrambled
from qarcade.app.cli import main

HARD = "R U F' D2 L B' R2 U' F D L2 B U2 R' F2 D' B L' U R"


def run(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def test_training_saves_a_graded_agent_that_solves(tmp_path):
    command = "qarcade train cube --agent adi --size 2 --examples 60000 --hidden 48 --seed 3"
    result = run(*shlex.split(command)[1:], "--out", str(tmp_path))
    record = store.read(tmp_path / "cube-adi-2.npz").record
    assert record["command"] == command
    assert f"solved {record['grade']['solved']} of 50 random cubes" in result.stdout
    moves = run("solve-cube", HARD, "--size", "2", "--agents", str(tmp_path)).stdout.split()
    assert scrambled(HARD, 2).after(moves).solved


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--hidden", "100"], "multiple of 24"), (["--hidden", "48,x"], "'x' is not a valid integer")],
)
def test_bad_training_settings_are_explained(options, message, tmp_path):
    result = run("train", "cube", "--out", str(tmp_path), *options)
    assert result.exit_code != 0
    assert message in result.stderr
