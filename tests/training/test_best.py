"""The `best` recipe, against the referee."""

from contextlib import suppress

import numpy as np
import pytest

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import hanoi, sunflower, worlds
from qarcade.training import lessons
from qarcade.training.settings import GridworldSettings, HanoiSettings, SunflowerSettings


def trained(settings):
    assert settings.recipe == "best"
    return lessons.start(settings, marks=[]).finish()


def is_perfect(settings):
    run = trained(settings)
    return run.marking.optimal == run.marking.grade.perfect == 1 and not run.exhausted


def random_world(rng):
    while True:
        cells = rng.choice(list(".#CH+"), rng.integers(2, 25, 2), p=[0.7, 0.2, 0.05, 0.03, 0.02])
        cells.flat[rng.choice(cells.size, 2, replace=False)] = "S", "G"
        rules = {
            "map": "\n".join(map("".join, cells)),
            "step_reward": float(rng.choice([-1, 0, -0.04, -300])),
            "large_reward": float(rng.choice([500, 1, 0, -1, 1e6])),
            "wind": rng.integers(3, size=cells.shape[1]).tolist() if rng.random() < 0.2 else None,
        }
        with suppress(InvalidInput):  # no goal can be reached
            return GridworldSettings(**rules, seed=int(rng.integers(100)))


def test_it_is_perfect_on_200_random_maps():
    rng = np.random.default_rng(0)
    assert [world.given for _ in range(200) if not is_perfect(world := random_world(rng))] == []


@pytest.mark.parametrize("step", [-1, 0])
def test_it_is_perfect_on_the_largest_serpentine(step):
    walls = ["#" * 99 + ".", "." + "#" * 99]
    rows = [walls[row // 2 % 2] if row % 2 else "." * 100 for row in range(100)]
    text = "S" + "\n".join(rows)[1:-100] + "G" + "#" * 99
    assert is_perfect(GridworldSettings(map=text, step_reward=step))


@pytest.mark.parametrize("disks", hanoi.SIZES)
def test_it_is_perfect_on_every_tower(disks):
    assert is_perfect(HanoiSettings(disks=disks))


def test_it_is_perfect_on_every_flower():
    for petals in sunflower.PETALS:
        assert all(
            is_perfect(SunflowerSettings(petals=petals, most=most)) for most in sunflower.MOST
        )


@pytest.mark.parametrize("world", ["four-by-three", "frozen-lake", "frozen-lake-8"])
def test_with_chance_it_comes_within_a_hundredth_of_the_best_score(world):
    for seed in range(5):
        grade = trained(GridworldSettings(world=world, seed=seed)).marking.grade
        assert grade.from_start >= 0.99 * grade.best_from_start


CLIFFS = "C" * 14


@pytest.mark.parametrize(
    "rules",
    [{"world": "windy", "slip": 0.67}, {"map": f"{CLIFFS}\nS{'.' * 12}G\n{CLIFFS}", "slip": 0.3}],
    ids=["windy", "between cliffs"],
)
def test_it_comes_as_near_where_slips_make_the_way_far_longer_than_the_map(rules):
    for seed in range(3):
        assert trained(GridworldSettings(**rules, seed=seed)).marking.grade.is_within(0.01)


def test_where_steps_are_free_it_still_takes_the_shortest_way():
    game = worlds.world("dyna-maze").game
    assert len(trained(GridworldSettings(world="dyna-maze")).table.route(game.start).actions) == 14


def test_episodes_and_budget_only_limit_it():
    whole = trained(GridworldSettings())
    roomy = trained(GridworldSettings(episodes=10**6, budget=10**9))
    assert np.array_equal(roomy.table.q, whole.table.q)
    assert (roomy.episodes, roomy.limited, roomy.exhausted) == (whole.episodes, False, False)
    short, poor = trained(GridworldSettings(episodes=5)), trained(GridworldSettings(budget=500))
    assert (short.episodes, short.limited, poor.steps, poor.exhausted) == (5, True, 500, True)
