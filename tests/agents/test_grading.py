"""Grades over random games and policies, against play worked out by brute force."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from qarcade.agents import referee
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.tabular import Game

STATES, ACTIONS = 4, 2  # and one more state, the end
POLICIES = [np.array([*each, 0]) for each in product(range(ACTIONS), repeat=STATES)]


def random_game(rng, outcomes, objective):
    """Rewards are few and often 0, so that moves tie and circles are free."""
    shape, states = (STATES + 1, ACTIONS, outcomes), np.arange(STATES + 1)[:, None, None]
    after = rng.integers(
        states + 1 if objective == "win" else 0, STATES + 1 + (states == STATES), shape
    )
    legal = rng.random(shape[:2]) < 0.8
    legal[states.ravel(), rng.integers(ACTIONS, size=STATES + 1)] = True
    legal[STATES] = False
    after = np.where(legal[..., None], after, states)
    reward = np.where(
        after == STATES, rng.integers(-1, 2, shape), -1.0 * (rng.random(shape) < 0.25)
    )
    chance = np.full(shape, 1 / outcomes)
    terminal = states.ravel() == STATES
    return Game(
        after.astype(np.int32), reward * legal[..., None], chance, legal, terminal, 0, objective
    )


def returns(game, policy, gamma):
    """By state. An illegal move is worth minus infinity and, undiscounted, so is not finishing."""
    moves = np.arange(STATES), policy[:STATES]
    flow = np.einsum("so,sot->st", game.chance[moves], np.eye(STATES + 1)[game.next_state[moves]])
    flow, reward = flow[:, :STATES], (game.chance * game.reward)[moves].sum(axis=1)
    if gamma is None:
        sound = np.linalg.matrix_power(flow, 2**20).sum(axis=1) < 1e-9
    else:
        sound = np.linalg.matrix_power(flow + np.eye(STATES), STATES) @ ~game.legal[moves] == 0
    kept = (1 if gamma is None else gamma) * flow * sound[:, None]
    return np.where(sound, np.linalg.solve(np.eye(STATES) - kept, reward), -np.inf)


@pytest.mark.parametrize("gamma", [None, 0.8])
@pytest.mark.parametrize("outcomes", [1, 2])
def test_alone_full_marks_mean_best_play_from_every_position(outcomes, gamma):
    rng, full_marks = np.random.default_rng(0), []
    for _ in range(25):
        game = random_game(rng, outcomes, "score")
        values = [returns(game, policy, gamma) for policy in POLICIES]
        best = np.max(values, axis=0)
        assert referee.solve(game, gamma).best[:STATES] == pytest.approx(best, abs=1e-9)
        if not np.isfinite(best).any():
            with pytest.raises(InvalidInput, match="gamma"):
                referee.grade(game, POLICIES[0])
            continue
        for policy, value in zip(POLICIES, values, strict=True):
            grade, perfect = referee.grade(game, policy, gamma), np.isclose(value, best)
            assert (grade.optimal == 1) == perfect.all()
            assert grade.perfect == pytest.approx(perfect[np.isfinite(best)].mean())
            assert grade.from_start == (pytest.approx(value[0]) if np.isfinite(value[0]) else None)
            full_marks.append(grade.optimal == 1)
    assert 0.02 < np.mean(full_marks) < 0.5


@pytest.mark.parametrize("limit", [1, 3, 40])
def test_under_a_step_limit_the_start_is_worth_what_so_many_steps_earn(limit):
    rng = np.random.default_rng(2)
    for _ in range(10):
        game = replace(random_game(rng, 2, "score"), step_limit=limit)

        @cache
        def worth(state, left, policy, game=game):
            legal = np.flatnonzero(game.legal[state])
            if not left or not len(legal):
                return 0
            futures = np.vectorize(lambda after: worth(after, left - 1, policy), "d")
            means = (game.reward[state] + 0.99 * futures(game.next_state[state])).mean(axis=1)
            return means[policy[state]] if policy else means[legal].max()

        policy = game.legal.argmax(axis=1)
        grade = referee.grade(game, policy, gamma=0.99)
        assert grade.from_start == pytest.approx(worth(0, limit, tuple(policy)))
        assert grade.best_from_start == pytest.approx(worth(0, limit, None))


def result(game, policy=None):
    """The result in each state for a player who follows the policy, or for the best player."""

    @cache
    def worth(state, mine):
        if game.terminal[state]:
            return 0
        actions = [policy[state]] if mine else np.flatnonzero(game.legal[state])
        if not game.legal[state, actions[0]]:
            return -np.inf
        theirs = policy is not None and not mine

        def future(move):
            after = game.next_state[move]
            return worth(after, mine) if game.extra_turn[move] else -worth(after, theirs)

        outcomes = range(game.chance.shape[2])
        return max(
            np.mean([game.reward[state, a, o] + future((state, a, o)) for o in outcomes])
            for a in actions
        )

    return np.array([worth(state, policy is not None) for state in range(STATES)])


@pytest.mark.parametrize("extra_turns", [0, 0.4])
@pytest.mark.parametrize("outcomes", [1, 2])
def test_against_another_full_marks_mean_best_play_from_every_position(outcomes, extra_turns):
    rng, full_marks = np.random.default_rng(1), []
    for _ in range(25):
        game = random_game(rng, outcomes, "win")
        game = replace(game, extra_turn=rng.random(game.reward.shape) < extra_turns)
        best = result(game)
        assert referee.solve(game).best[:STATES] == pytest.approx(best)
        chosen = np.eye(ACTIONS)[game.greedy(referee.optimal_values(game, 1))]
        assert referee.policy_values(game, 1, chosen) == pytest.approx(
            referee.optimal_values(game, 1)
        )
        for policy in POLICIES:
            grade = referee.grade(game, policy)
            assert (grade.optimal == 1) == np.allclose(result(game, policy), best)
            assert grade.from_start <= grade.best_from_start
            full_marks.append(grade.optimal == 1)
    assert 0.02 < np.mean(full_marks) < 0.5
