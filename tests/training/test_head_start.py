"""Whenever a run changes from plain Python to machine code, it learns the very same."""

from collections import defaultdict
from contextlib import suppress

import numpy as np
import pytest

from qarcade.agents import compiled, once
from qarcade.agents.errors import InvalidInput
from qarcade.training import lessons
from qarcade.training.algorithms import TABULAR
from qarcade.training.runs import head_start
from qarcade.training.settings import settings_for

PUZZLES = [
    ("gridworld", {"world": "frozen-lake"}),
    ("gridworld", {"world": "cliff", "selection": "boltzmann"}),
    ("sunflower", {}),
    ("bandit", {}),
]


def learned(settings):
    run = lessons.start(settings, marks=[]).finish()
    return run.steps, run.q.tobytes(), run.visits.tobytes(), run._rng.random()


@pytest.fixture
def cold(monkeypatch):
    def cold(seconds):
        monkeypatch.setattr(compiled, "is_ready", lambda *_: False)
        monkeypatch.setattr(head_start, "SECONDS", seconds)
        monkeypatch.setattr(head_start, "_spent", defaultdict(float))
        return head_start._spent

    return cold


@pytest.mark.parametrize("algorithm", [*(n for n in TABULAR if TABULAR[n].compiles), None])
def test_plain_python_learns_the_same_to_the_last_bit(algorithm, cold):
    suited = []
    for game, given in PUZZLES:
        with suppress(InvalidInput):
            suited.append(settings_for(game)(**given, algorithm=algorithm, budget=1_500))
    expected = list(map(learned, suited))
    spent = cold(seconds=600)
    assert list(map(learned, suited)) == expected
    assert spent
    assert all(spent.values())


def test_an_episode_that_is_too_long_for_plain_python_is_played_again_compiled(cold):
    field = "\n".join(["S" + "." * 59, *["." * 60] * 58, "." * 59 + "G"])
    settings = settings_for("gridworld")(
        map=field, algorithm="dyna-q", planning_steps=50, episodes=3
    )
    expected = learned(settings)
    spent = cold(seconds=0.03)
    assert learned(settings) == expected
    assert expected[0] > 100_000
    assert any(spent.values())


@pytest.mark.parametrize(("has_copies", "expected"), [(False, "compiled"), (True, "plain")])
def test_it_goes_on_for_longer_while_another_process_compiles(
    has_copies, expected, cold, monkeypatch
):
    cold(seconds=600)["key"] = 700
    monkeypatch.setattr(once.maker, "has_copies", has_copies)
    loop = head_start.HeadStart(lambda _: "plain", lambda _: "compiled", lambda _: False, "key")
    assert loop(np.random.default_rng(0)) == expected


def test_an_overflow_that_python_refuses_is_left_to_machine_code(cold):
    def plain(table, rng):
        table += rng.random()
        raise OverflowError

    cold(seconds=600)
    loop = head_start.HeadStart(plain, lambda table, rng: table + rng.random(), lambda *_: False, 0)
    assert loop(np.zeros(1), np.random.default_rng(0)) == np.random.default_rng(0).random()
