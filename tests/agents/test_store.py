"""The names that a user's trained file may have."""

import gymnasium
import numpy as np
import pytest
from click.testing import CliRunner

from qarcade.agents.errors import InvalidInput
from qarcade.agents.library import Library
from qarcade.app.cli import main
from qarcade.training.gym import save

POLICY = np.zeros(27, int)


@pytest.fixture
def tower():
    return gymnasium.make("QArcade/Hanoi-v0")


@pytest.mark.parametrize(
    ("given", "served"),
    [
        ("hanoi-ada", "ada"),
        ("Zoë's v1.2 (1).npz", "Zoë's v1.2 (1)"),
        ("sunflower-ada", "sunflower-ada"),
        ("new/", "mine"),
    ],
)
def test_a_name_that_is_accepted_is_served(tower, tmp_path, given, served):
    path = save(tower, POLICY, f"{tmp_path}/{given}")
    assert Library(path.parent).find("hanoi", "3", served).agent == served


@pytest.mark.parametrize(
    ("given", "message"),
    [
        *((name, "never be served") for name in (".ada", ".npz", "hanoi-", " ", "a\nb")),
        *((name, "A shipped agent") for name in ("classic", "gridworld-default", "cube-adi-3")),
    ],
)
def test_a_name_that_would_not_be_served_is_refused(tower, tmp_path, given, message):
    with pytest.raises(InvalidInput, match=message):
        save(tower, POLICY, tmp_path / given)
    assert not list(tmp_path.iterdir())


def test_two_files_cannot_take_one_name(tower, tmp_path):
    save(tower, POLICY, tmp_path / "ada")
    save(tower, POLICY, tmp_path / "ada")
    save(gymnasium.make("QArcade/Gridworld-v0"), np.zeros(48), tmp_path / "gridworld-ada")
    with pytest.raises(InvalidInput, match=r"ada\.npz is served as ada already"):
        save(tower, POLICY, tmp_path / "hanoi-ada")
    result = CliRunner().invoke(main, ["train", "hanoi", "--name", "ada", "--out", str(tmp_path)])
    assert "is served as ada already" in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ada.npz", "gridworld-ada.npz"]
