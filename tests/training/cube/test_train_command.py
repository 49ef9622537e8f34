import filecmp
import shlex
import shutil

import pytest
from click.testing import CliRunner

from qarcade.agents import store
from qarcade.agents.cube.puzzle.stickers import scrambled
from qarcade.app.cli import main

# Two turns past the end-game table, where the beam still holds every cube and so can't miss.
NEAR = "R U F' R' U F"


def run(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def test_training_saves_a_graded_agent_that_solves(tmp_path):
    command = "qarcade train cube --agent adi --size 2 --examples 200000 --hidden 96,96 --seed 3"
    result = run(*shlex.split(command)[1:], "--out", str(tmp_path))
    record = store.read(tmp_path / "cube-adi-2.npz").record
    assert record["command"] == command
    assert f"solved {record['grade']['solved']} of 50 random cubes" in result.stdout
    assert record["grade"]["solved"] >= 40
    assert record["skill"][-1]["undone"][2] > 0.5  # untrained, it undoes no scramble of 3 turns
    moves = run("solve-cube", NEAR, "--size", "2", "--agents", str(tmp_path)).stdout.split()
    assert scrambled(NEAR, 2).after(moves).solved


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--hidden", "100"], "multiple of 24"), (["--hidden", "48,x"], "'x' is not a valid integer")],
)
def test_bad_training_settings_are_explained(options, message, tmp_path):
    result = run("train", "cube", "--out", str(tmp_path), *options)
    assert result.exit_code != 0
    assert message in result.stderr


def test_a_trained_file_can_be_trained_further(tmp_path):
    start = store.SHIPPED / "cube-adi-2.npz"
    options = ["--size", "2", "--examples", "16384", "--from", str(start)]
    run("train", "cube", *options, "--out", str(tmp_path))
    before, after = store.read(start).record, store.read(tmp_path / start.name).record
    assert after["examples"] == before["examples"] + 16_384
    assert after["seconds"] >= before["seconds"]
    assert after["earlier_commands"] == [before["command"]]
    assert shlex.split(after["command"])[-2:] == options[-2:]
    assert after["curve"][:-1] == before["curve"]
    assert after["skill"][:-1] == before["skill"]
    assert after["curve"][-1][0] == after["skill"][-1]["examples"] == after["examples"]
    # From random weights, so short a run undoes hardly any scramble of 7 turns.
    assert after["skill"][-1]["undone"][6] > 0.5


@pytest.mark.parametrize(
    ("name", "out", "message"),
    [
        ("cube-adi-2.npz", ".", "would overwrite"),
        (
            "cube-walks-2.npz",
            "new",
            "Use the options that made it: qarcade train cube --agent walks",
        ),
        ("hanoi-classic.npz", "new", "isn't a cube agent"),
    ],
)
def test_a_file_that_cannot_be_trained_further_is_left_alone(name, out, message, tmp_path):
    start = shutil.copy(store.SHIPPED / name, tmp_path)
    result = run("train", "cube", "--size", "2", "--from", start, "--out", str(tmp_path / out))
    assert result.exit_code == 1
    assert message in result.stderr
    assert filecmp.cmp(start, store.SHIPPED / name, shallow=False)
