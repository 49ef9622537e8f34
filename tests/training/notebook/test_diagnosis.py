"""`diagnose`, on tables from a planner and a learner that are written here, with planted bugs."""

from collections import defaultdict

import gymnasium
import numpy as np
import pytest

import qarcade
from qarcade.agents import referee
from qarcade.training.gym.models import model_of

LAKE = gymnasium.make("FrozenLake-v1")
CLIFF = gymnasium.make("CliffWalking-v1")
WORLD = qarcade.make("gridworld", world="four-by-three")


def planned(env, gamma=0.9, future=np.max, ends=True, first=0.0, cost=0.0, sweeps=200):
    """The rows of terminal states keep their first values, as a learner's do."""
    model = env.unwrapped.P
    listed = [[(model[s][a] * 3)[:3] for a in model[s]] for s in model]
    chance, after, reward, ended = np.moveaxis(np.array(listed, float), 3, 0)
    chance /= chance.sum(axis=2, keepdims=True)
    after, q = after.astype(int), np.full(chance.shape[:2], first)
    is_terminal = np.isin(range(len(q)), after[ended == 1])
    for _ in range(sweeps):
        later = gamma * future(q, axis=1)[after] * (1 - ended * ends)
        targets = (chance * (reward - cost * (1 - ended) + later)).sum(axis=2)
        q = np.where(is_terminal[:, None], q, targets)
    return q


def learned(env, episodes, sarsa=False, epsilon=0.2):
    rng, q = np.random.default_rng(0), defaultdict(lambda: np.zeros(4))

    def choose(state):
        return int(rng.integers(4) if rng.random() < epsilon else q[state].argmax())

    for episode in range(episodes):
        (state, _), over = env.reset(seed=episode), False
        action = choose(state)
        while not over:
            after, reward, ended, cut_short, _ = env.step(action)
            next_action = choose(after)
            later = 0 if ended else q[after][next_action] if sarsa else q[after].max()
            q[state][action] += 0.2 * (reward + 0.9 * later - q[state][action])
            state, action, over = after, next_action, ended or cut_short
    return q


def exploring(q, axis):
    return 0.7 * q.max(axis) + 0.3 * q.mean(axis)


def kinds(*arguments):
    return [finding.kind for finding in qarcade.diagnose(*arguments).findings]


@pytest.mark.parametrize("env", [LAKE, CLIFF, WORLD], ids=["lake", "cliff", "ours"])
@pytest.mark.parametrize(
    ("bug", "kind", "estimate"),
    [
        ({"ends": False, "first": 5.0}, "past-the-end", None),
        ({"gamma": 0.8}, "discount", 0.8),
        ({"future": exploring}, "on-policy", 0.3),
    ],
)
def test_a_bug_is_named_with_its_estimate(env, bug, kind, estimate):
    (finding,) = qarcade.diagnose(env, planned(env, **bug), 0.9).findings
    assert (finding.kind, finding.estimate) == (kind, pytest.approx(estimate, abs=1e-3))


@pytest.mark.parametrize("env", [LAKE, CLIFF, WORLD], ids=["lake", "cliff", "ours"])
def test_a_right_table_gets_no_finding_however_it_was_saved(env):
    q = planned(env)
    for saved in (q, q.astype(np.float32), q.round(3), planned(env, first=5.0)):
        assert kinds(env, saved, 0.9) == kinds(env, saved) == []


def test_the_finding_names_the_states_and_the_order():
    (finding,) = qarcade.diagnose(CLIFF, planned(CLIFF, ends=False, first=5.0), 0.9).findings
    assert finding.states == [35]  # the only one beside the goal
    assert "4.5 on average under the right equation, and by 0 under this one" in finding.message
    (finding,) = qarcade.diagnose(LAKE, planned(LAKE)[:, [3, 1, 0, 2]], 0.9).findings
    assert finding.kind == "action-order"
    assert "hold the moves up, down, left, right" in finding.message


def test_the_other_suspects():
    assert kinds(WORLD, planned(WORLD, future=np.min), 0.9) == ["minimum"]
    (finding,) = qarcade.diagnose(LAKE, planned(LAKE, cost=0.01), 0.9).findings
    assert (finding.kind, finding.estimate) == ("reward", pytest.approx(-0.01))
    assert kinds(LAKE, planned(LAKE, gamma=2), 0.9) == ["diverged"]
    assert kinds(CLIFF, planned(CLIFF, sweeps=6), 0.9) == ["unfinished"]


def test_real_learners():
    assert kinds(CLIFF, learned(CLIFF, 1_000, sarsa=True), 0.9) == ["on-policy"]
    assert kinds(CLIFF, learned(CLIFF, 20), 0.9) == ["unfinished"]
    assert kinds(LAKE, learned(LAKE, 50, epsilon=0), 0.9) == ["unexplored"]


@pytest.mark.parametrize("alpha", [0.05, 0.01])
def test_a_right_learner_is_not_accused_for_the_hands_that_it_seldom_meets(alpha):
    env, rng = gymnasium.make("Blackjack-v1"), np.random.default_rng(0)
    q = defaultdict(lambda: np.zeros(2))
    env.reset(seed=0)
    for _ in range(8_000):
        (hand, _), ended = env.reset(), False
        while not ended:
            action = int(rng.integers(2) if rng.random() < 0.1 else q[hand].argmax())
            after, reward, ended, _, _ = env.step(action)
            q[hand][action] += alpha * (reward + (0 if ended else q[after].max()) - q[hand][action])
            hand = after
    assert kinds(env, q, 1) == ["unfinished"]


@pytest.mark.parametrize("gamma", [None, 1])
def test_an_agent_that_never_finishes_is_not_cleared(gamma):
    q = planned(LAKE, gamma=1, sweeps=2_000)
    q[:4, 3] += 1e-3  # up, which keeps it in the top row
    (finding,) = qarcade.diagnose(LAKE, q, gamma).findings
    assert (finding.kind, finding.states) == ("never-finishes", [0, 1, 2, 3])


def test_values_beyond_the_rewards_are_not_put_down_to_noise():
    best_moves = planned(LAKE).argmax(axis=1)
    q = planned(LAKE, gamma=0.99, future=lambda q, axis: best_moves)
    (finding,) = qarcade.diagnose(LAKE, q, 0.99).findings
    assert finding.kind == "unexplained"
    assert f"reach {q.max():.3g}" in finding.message
    assert "can't add up to more than 1," in finding.message


def test_a_learner_that_never_leaves_the_start_is_told_so():
    q = np.zeros((48, 4))
    q[36] = -1, -60, -1, -1
    (finding,) = qarcade.diagnose(CLIFF, q, 0.99).findings
    assert "state = next_state" in finding.message


@pytest.mark.parametrize("env", [LAKE, CLIFF])
def test_a_table_that_fits_no_suspect_is_told_so(env):
    q = np.random.default_rng(0).normal(size=planned(env).shape)
    assert kinds(env, q, 0.9) == ["unexplained"]


@pytest.mark.parametrize("name", ["Taxi-v4", "Blackjack-v1", "hanoi"])
def test_other_kinds_of_environment(name):
    env = qarcade.make(name)
    model = model_of(env)
    q = model.by_observation(referee.optimal_values(model.rules.game, 0.8))
    assert kinds(env, q, 0.8) == []
    assert kinds(env, q, 0.95) == ["discount"]


def test_with_two_players_the_opponent_is_part_of_the_environment():
    env = qarcade.make("sunflower")
    model, q = env.unwrapped.P, np.zeros(env.unwrapped.game.legal.shape)
    for state, action in np.argwhere(env.unwrapped.game.moves):  # the fewest petals first
        best = np.where(env.unwrapped.game.legal, q, -9).max(axis=1)
        ways = model[state][action]
        q[state, action] = sum(p * (r + 0.9 * best[s] * (not end)) for p, s, r, end in ways)
    assert (kinds(env, q, 0.9), kinds(env, q, 0.99)) == ([], ["discount"])


def test_it_prints_plainly_and_draws_itself():
    result = qarcade.diagnose("FrozenLake-v1", planned(LAKE), 0.99)
    assert str(result).startswith("discount: Its values fit γ = 0.9, and not 0.99")
    assert result._repr_mimebundle_()["image/png"]
    assert str(qarcade.diagnose(LAKE, planned(LAKE), 0.9)).startswith("No findings")


@pytest.mark.parametrize(
    ("q", "gamma", "message"),
    [
        (np.zeros(16, int), 0.9, "Give the Q-table itself"),
        (np.full(16, 0.5), 0.9, "Give the Q-table itself"),
        (np.zeros((4, 16)), 0.9, "transposed"),
        (np.zeros((16, 4)), 90, "from 0 to 1"),
    ],
)
def test_bad_input_is_named(q, gamma, message):
    with pytest.raises(ValueError, match=message):
        qarcade.diagnose(LAKE, q, gamma)


def test_the_noise_of_random_starts_is_not_taken_for_sarsas():
    env, rng = gymnasium.make("Taxi-v4"), np.random.default_rng(0)
    taxi, q = env.unwrapped, np.zeros((500, 6))
    starts = np.flatnonzero(taxi.initial_state_distrib)
    for _ in range(2000):
        state, ended = rng.choice(starts), False
        while not ended:
            action = rng.integers(6) if rng.random() < 0.2 else q[state].argmax()
            ((_, after, reward, ended),) = taxi.P[state][action]
            after = rng.choice(starts) if ended else after  # the bug: it resets, and then updates
            q[state, action] += 0.5 * (reward + 0.95 * q[after].max() - q[state, action])
            state = after
    assert kinds(env, q, 0.95)[0] in ("past-the-end", "unexplained")


def test_a_table_that_is_overwritten_at_each_step_is_neither_cleared_nor_misnamed():
    rng, q = np.random.default_rng(0), np.zeros((48, 4))
    model, state = CLIFF.unwrapped.P, 36
    for _ in range(50_000):
        action = rng.integers(4) if rng.random() < 0.3 else q[state].argmax()
        ((_, after, reward, ended),) = model[state][action]
        q[state, action] = 0.1 * (reward + 0.95 * q[after].max() - q[state, action])  # not +=
        state = 36 if ended else after
    assert kinds(CLIFF, q, 0.95) == ["unexplained"]
