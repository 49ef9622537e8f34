"""How the recipes teach each game. test_algorithms.py has the updates themselves."""

from itertools import groupby, pairwise

import numpy as np
import pytest

from qarcade.agents.games.hanoi import Hanoi, action_of
from qarcade.training import lessons
from qarcade.training.recipes import hanoi
from qarcade.training.settings import GridworldSettings, HanoiSettings, SunflowerSettings
from qarcade.training.shipped import strength

UP, RIGHT, DOWN, LEFT = range(4)


def test_sarsa_takes_the_action_that_it_counted_on():
    run = lessons.start(GridworldSettings(world="meadow", episodes=5, recipe="journal"))
    for update, following in pairwise(run.trace(300)):
        if update.episode == following.episode and update.state != following.state:
            assert update.target == pytest.approx(update.reward + 0.95 * following.old)


def test_a_fall_has_its_own_rate_and_is_counted():
    run = lessons.start(
        GridworldSettings(world="cliff", episodes=3, cliff_reward=-1, recipe="journal")
    )
    updates = run.trace(50_000)
    # Cells 25 to 34 lie above the cliff, and the start, 36, to its left.
    cliff = {(36, RIGHT), *((state, DOWN) for state in range(25, 35))}
    fell = [(update.state, update.action) in cliff for update in updates]
    assert [update.alpha for update in updates] == [0.9 if fall else 0.1 for fall in fell]
    assert run.curve[-1].falls == sum(fell) > 0


def test_naming_an_algorithm_gives_a_fall_no_rate_of_its_own():
    run = lessons.start(GridworldSettings(world="cliff", algorithm="q-learning", alpha=0.5))
    updates = run.trace(500)
    assert -100 in {update.reward for update in updates}
    assert {update.alpha for update in updates} == {0.5}


def test_monte_carlo_credits_each_side_with_its_own_result():
    run = lessons.start(SunflowerSettings(episodes=3, alpha=0.5))
    for _, game in groupby(run.trace(100), key=lambda update: update.episode):
        moves = list(game)  # last first
        assert (moves[0].next_state, moves[-1].state) == (0, 21)
        assert [move.target for move in moves] == [(-1) ** (n + 1) for n in range(len(moves))]
        assert all(move.new == (move.old + move.target) / 2 for move in moves)


@pytest.mark.parametrize("seed", range(20))
def test_self_play_finds_the_winning_move_of_the_formula(seed):
    policy = (
        lessons.start(SunflowerSettings(seed=seed, recipe="textbook"), []).finish().table.policy
    )
    winnable = [petals for petals in range(1, 22) if petals % 4 != 1]
    assert [policy[petals] + 1 for petals in winnable] == [(n - 1) % 4 for n in winnable]


def test_hanoi_never_tries_an_illegal_move():
    run = lessons.start(HanoiSettings(disks=4, exploring_starts=True, episodes=500)).finish()
    legal = Hanoi(4).game.legal
    assert run.visits[legal].sum() == run.steps


def test_the_classic_curriculum_takes_one_more_disk_off_at_each_stage():
    lesson = lessons.lesson(HanoiSettings(recipe="classic"))
    stages = list(lesson.stages)
    assert [stage.episodes for stage in stages] == [1_500] * 6
    assert Hanoi(6).pegs(stages[1].starts[0]) == [[1, 0], [5, 4, 3, 2], []]
    assert stages[-1].starts.tolist() == [Hanoi(6).game.start]


def test_the_widening_curriculum_spreads_only_from_what_the_table_has_learned():
    settings = HanoiSettings(disks=4, curriculum="widening", exploring_starts=True, max_steps=1)
    assert np.count_nonzero(lessons.start(settings).finish().first_stage) == 80
    # With no discounted reward to pass back, only the two moves into the goal are learned.
    assert np.count_nonzero(lessons.start(settings.but(gamma=0)).finish().first_stage) == 4


@pytest.mark.parametrize(
    "settings",
    [
        HanoiSettings(disks=4, curriculum="widening", episodes=2_000),
        GridworldSettings(world="four-by-three"),
        GridworldSettings(world="four-by-three", algorithm="policy-iteration"),
    ],
)
def test_no_learner_consults_the_referee(settings, monkeypatch):
    expected = lessons.start(settings).finish().table.q
    monkeypatch.delattr("qarcade.agents.referee.solving._SOLVED")
    monkeypatch.setattr(
        "qarcade.training.runs.run.Run._add_point", lambda _: None
    )  # the curve's grades
    assert np.array_equal(lessons.start(settings).finish().table.q, expected)


@pytest.mark.parametrize(
    ("pegs", "move", "placed"),
    [
        ([[2], [], [1, 0]], (0, 1), 1),
        ([[0], [2], [1]], (2, 1), 1),
        ([[0], [2], [1]], (0, 1), 0),  # the middle disk has to go there first
        ([[], [2], [1, 0]], (1, 0), 0),
    ],
)
def test_shaping_rewards_a_disk_in_its_final_place(pegs, move, placed):
    rules = Hanoi(3)
    assert hanoi.disks_placed(rules)[rules.state(pegs), action_of(move)] == placed


def test_exact_win_rates_agree_with_played_games():
    table = lessons.start(SunflowerSettings(episodes=10, recipe="textbook")).finish().table
    rng, wins = np.random.default_rng(0), 0
    for _ in range(4_000):
        petals = 21
        while petals := petals - table.policy[petals] - 1:
            petals -= petals - 1 if 2 <= petals <= 4 else rng.integers(min(petals, 3)) + 1
            if not petals:
                wins += 1
                break
    assert strength.win_rate(table, strength.newcomer(table)) == pytest.approx(wins / 4e3, abs=0.03)
