"""A Q-learner that can be given bugs. It shares no code with Q-Arcade's, and samples `P`."""

from typing import NamedTuple

import numba
import numpy as np

import qarcade
from qarcade.agents.errors import InvalidInput

STEP_LIMIT = 200


class Learner(NamedTuple):
    alpha: float
    final_alpha: float
    epsilon: float
    final_epsilon: float
    gamma: float
    episodes: int
    starts_anywhere: bool
    alpha_power: float = 0.0  # divides α by the move's count of updates, to this power
    past_the_end: bool = False
    stays_at_the_end: bool = False  # as if a move that is sure to end led to its own state
    resets_first: bool = False  # and so takes the next episode's start for the next state
    sarsa: bool = False
    expected_sarsa: bool = False
    takes_minimum: bool = False
    first_of_ties: bool = False
    step_penalty: float = 0.0
    stale_state: bool = False
    updates_next_action: bool = False
    keeps_its_action: bool = False  # in the target, in place of the best one
    forgets_to_subtract: bool = False
    takes_argmax: bool = False
    updates_next_state: bool = False
    bootstraps_from_itself: bool = False  # from the state that it leaves
    subtracts_the_best: bool = False  # of its state's values, in place of the move's own
    overwrites: bool = False  # with = in place of +=
    updates_whole_row: bool = False
    updates_greedy_action: bool = False  # whichever was taken
    stale_reward: bool = False  # from the step before


@numba.njit
def learn(q, model, starts, learner, seed):
    np.random.seed(seed)  # noqa: NPY002
    random = np.random.random
    actions, updates = q.shape[1], np.zeros(q.shape)

    is_last = (model[..., 0] * model[..., 3]).sum(axis=2) > 1 - 1e-9

    def choose(state, epsilon):
        if random() < epsilon:
            return int(actions * random())
        best, ties = 0, 1
        for action in range(1, actions):
            if q[state, action] > q[state, best]:
                best, ties = action, 1
            elif q[state, action] == q[state, best] and not learner.first_of_ties:
                ties += 1
                best = action if random() * ties < 1 else best
        return best

    for episode in range(learner.episodes):
        along = min(1.0, 1.25 * episode / learner.episodes)
        alpha = learner.alpha + along * (learner.final_alpha - learner.alpha)
        epsilon = learner.epsilon + along * (learner.final_epsilon - learner.epsilon)
        state = seen = starts[int(len(starts) * random())]
        action = choose(state, epsilon)
        last_reward = 0.0
        for _ in range(STEP_LIMIT):
            luck, outcome = random() - model[state, action, 0, 0], 0
            while luck > 1e-9:
                outcome += 1
                luck -= model[state, action, outcome, 0]
            after = int(model[state, action, outcome, 1])
            reward = model[state, action, outcome, 2]
            ended = model[state, action, outcome, 3] > 0
            if ended and learner.resets_first:
                after = starts[int(len(starts) * random())]
            if learner.stays_at_the_end and is_last[state, action]:
                after = state
            if not ended:
                reward -= learner.step_penalty
            next_action = choose(after, epsilon)
            later = q[after].min() if learner.takes_minimum else q[after].max()
            if learner.sarsa:
                later = q[after, next_action]
            if learner.expected_sarsa:
                later += epsilon * (q[after].mean() - later)
            if learner.keeps_its_action:
                later = q[after, action]
            if learner.takes_argmax:
                later = float(q[after].argmax())
            if learner.bootstraps_from_itself:
                later = q[state].max()
            if ended and not learner.past_the_end:
                later = 0.0
            if learner.stale_reward:
                reward, last_reward = last_reward, reward
            updated = next_action if learner.updates_next_action else action
            updated = q[state].argmax() if learner.updates_greedy_action else updated
            seen = after if learner.updates_next_state else seen
            old = 0.0 if learner.forgets_to_subtract else q[seen, updated]
            if learner.subtracts_the_best:
                old = q[seen].max()
            change = alpha * (reward + learner.gamma * later - old)
            if learner.alpha_power:
                updates[seen, updated] += 1
                change /= updates[seen, updated] ** learner.alpha_power
            for column in range(actions):
                if column == updated or learner.updates_whole_row:
                    kept = 0.0 if learner.overwrites else q[seen, column]
                    q[seen, column] = min(max(kept + change, -1e12), 1e12)
            if ended:
                break
            state = after
            seen = seen if learner.stale_state else state
            action = next_action if learner.sarsa else choose(state, epsilon)
    return q


def random_world(rng, slip, sides=(4, 8)):
    while True:
        cells = rng.choice(list(".#CH"), rng.integers(*sides, 2), p=[0.78, 0.12, 0.05, 0.05])
        cells[0, 0], cells[-1, rng.integers(len(cells[0]))] = "S", "G"
        rules = {"map": ["".join(row) for row in cells], "slip": slip}
        try:
            return qarcade.make("gridworld", **rules, large_reward=float(rng.choice([0, 20, 100])))
        except InvalidInput:  # no way to the goal
            continue


def arrays(env):
    """Each outcome's chance, next state, reward and ending; and the states that play can reach."""
    ways = env.unwrapped.P
    most = max(len(way) for moves in ways.values() for way in moves.values())
    model = np.zeros((len(ways), len(ways[0]), most, 4))
    for state, action in np.ndindex(model.shape[:2]):
        model[state, action, : len(ways[state][action])] = ways[state][action]
    reached = np.flatnonzero(env.unwrapped.initial_state_distrib).tolist()
    for state in reached:
        ahead = {
            int(to) for chance, to, _, end in model[state].reshape(-1, 4) if chance and not end
        }
        reached += ahead - set(reached)
    return model, np.array(reached)


def start_states(env):
    """Each as often as it is likely."""
    chances = env.unwrapped.initial_state_distrib
    copies = np.round(chances / chances[chances > 0].min()).astype(int)
    return np.repeat(np.arange(len(chances)), copies)
