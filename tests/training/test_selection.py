import numpy as np
import pytest

from qarcade.training.algorithms import environment, selection
from qarcade.training.algorithms.environment import first_reaching

LEGAL = np.array([True, True, False, True])


def chances(policy, values, exploration):
    result = np.full(4, np.nan)
    policy(np.array(values, dtype=float), LEGAL, float(exploration), result)
    return result


def test_epsilon_is_shared_among_legal_actions_and_the_rest_among_ties():
    assert chances(selection.epsilon_greedy, [1, 5, 9, 2], 0.3) == pytest.approx([0.1, 0.8, 0, 0.1])
    assert chances(selection.epsilon_greedy, [5, 5, 9, 2], 0.3) == pytest.approx(
        [0.45, 0.45, 0, 0.1]
    )


def test_boltzmann_weighs_by_exp_of_value_over_temperature():
    values = 10 * np.log([1, 2, 100, 5])
    assert chances(selection.boltzmann, values, 10) == pytest.approx([1 / 8, 2 / 8, 0, 5 / 8])


def test_boltzmann_is_stable_at_any_temperature():
    values = [1e6, -1e6, 1e9, 0]
    assert chances(selection.boltzmann, values, 1e-15).tolist() == [1, 0, 0, 0]
    assert chances(selection.boltzmann, values, 1e15) == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])


def test_draws_follow_the_chances_even_if_they_sum_to_less_than_one():
    rng, odds = np.random.default_rng(0), np.array([0.1, 0.6, 0, 0.2])
    drawn = np.bincount([environment.draw(odds, rng) for _ in range(5_000)], minlength=4)
    assert drawn[2] == 0
    assert drawn / 5_000 == pytest.approx(odds / odds.sum(), abs=0.02)


def test_the_search_for_a_start_agrees_with_numpys():
    rising = np.array([0, 1, 1, 2, 4, 4, 4, 7.0])
    for length in range(len(rising) + 1):
        for value in np.arange(-1, 8.5, 0.5):
            assert first_reaching(rising[:length], value) == rising[:length].searchsorted(value)
