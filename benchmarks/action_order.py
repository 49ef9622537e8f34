"""How often a table's action order is told rightly, wrongly or not at all.

Learners, some with planted bugs, train on Gymnasium's FrozenLake. Each table and its policy are
saved without headings, in FrozenLake's order and in ours, and read as `qarcade evaluate` reads
them. Sound tables are also saved in two other orders, where any mark is a wrong one.

    python benchmarks/action_order.py [--seeds 10] [--first-seed 100]
"""

import argparse
import io
from collections import Counter, defaultdict
from typing import NamedTuple

import gymnasium
import numba
import numpy as np
from gymnasium.envs.toy_text.frozen_lake import MAPS, generate_random_map

from qarcade.agents import plain_tables
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import worlds
from qarcade.agents.games.gridworld import World

EPISODES = (30, 100, 300, 1_000, 3_000, 10_000)
LAKE_MOVES = ["left", "down", "right", "up"]
USUAL_ORDERS = [LAKE_MOVES, ["up", "right", "down", "left"]]
UNUSUAL_ORDERS = [["up", "down", "left", "right"], ["left", "right", "up", "down"]]


class Learner(NamedTuple):
    alpha: float = 0.1
    gamma: float = 0.99
    epsilon: float = 0.3
    initial: float = 0.0
    noise: float = 0.0  # in the first values
    hole_reward: float = 0.0
    step_reward: float = 0.0
    reward_sign: float = 1.0
    on_policy: bool = False
    past_the_end: bool = False
    first_of_ties: bool = False
    takes_minimum: bool = False
    stale_state: bool = False
    updates_next_action: bool = False


SOUND = [
    Learner(),
    Learner(alpha=0.8, gamma=0.95),
    Learner(epsilon=1.0, gamma=0.9),
    Learner(on_policy=True),
    Learner(initial=1.0, epsilon=0.1),
    Learner(noise=0.01),
    Learner(hole_reward=-1.0, step_reward=-0.01),
]
BUGGY = [
    Learner(past_the_end=True, noise=1.0),
    Learner(past_the_end=True, initial=1.0),
    Learner(first_of_ties=True, epsilon=0.1),
    Learner(alpha=1.0),
    Learner(gamma=0.0),
    Learner(reward_sign=-1.0),
    Learner(step_reward=-1.0),
    Learner(takes_minimum=True),
    Learner(stale_state=True, noise=0.01),
    Learner(updates_next_action=True),
]


@numba.njit
def learn(next_state, reward, ended, learner, seed):
    """The table after each number of `EPISODES`. An action's outcomes are equally likely."""
    np.random.seed(seed)  # noqa: NPY002
    random = np.random.random
    q = learner.initial + learner.noise * random((len(next_state), 4))
    tables = []

    def choose(state):
        if random() < learner.epsilon:
            return int(4 * random())
        return (q[state] if learner.first_of_ties else q[state] + 1e-12 * random(4)).argmax()

    for episode in range(1, EPISODES[-1] + 1):
        state = seen = 0
        action = choose(state)
        for _ in range(100):
            step = state, action, int(next_state.shape[2] * random())
            after = next_state[step]
            next_action = choose(after)
            earned = learner.reward_sign * reward[step] + learner.step_reward
            if ended[step] and not reward[step]:
                earned += learner.hole_reward
            later = q[after].min() if learner.takes_minimum else q[after].max()
            if learner.on_policy:
                later = q[after, next_action]
            if ended[step] and not learner.past_the_end:
                later = 0.0
            updated = seen, next_action if learner.updates_next_action else action
            q[updated] += learner.alpha * (earned + learner.gamma * later - q[updated])
            if ended[step]:
                break
            state, action = after, next_action
            seen = seen if learner.stale_state else state
        if episode in EPISODES:
            tables.append(q.copy())
    return tables


def transitions(rows, slippery):
    lake = gymnasium.make("FrozenLake-v1", desc=rows, is_slippery=slippery).unwrapped
    listed = [[(lake.P[state][action] * 3)[:3] for action in range(4)] for state in lake.P]
    _, next_state, reward, ended = np.moveaxis(np.array(listed, float), 3, 0)
    return next_state.astype(int), reward.copy(), ended.astype(bool)


def tables(seed):
    """Each table's kind, the world that it is marked in, and its values in FrozenLake's order."""
    rng, rewards = np.random.default_rng(seed), worlds.world("frozen-lake").rewards
    for rows in (MAPS["4x4"], MAPS["8x8"], generate_random_map(5, seed=seed)):
        cells = tuple(row.replace("F", ".") for row in rows)
        lakes = {True: World(cells, rewards, slip=2 / 3), False: World(cells, rewards)}
        for slippery, world in lakes.items():
            model = transitions(rows, slippery)
            for learner in SOUND:
                for episodes, q in zip(EPISODES, learn(*model, learner, seed), strict=True):
                    yield "trained" if episodes >= 3_000 else "half-trained", world, q
                yield "trained with the other slip", lakes[not slippery], q
            for learner in BUGGY:
                for q in learn(*model, learner, seed)[1::2]:
                    yield "buggy", world, q
            for _ in range(30):
                yield "random", world, rng.random(q.shape)


def verdict(world, array, moves):
    file = io.BytesIO()
    np.save(file, array)
    try:
        _, notices = plain_tables.read(world, file.getvalue())
    except InvalidInput:
        return "declined"
    return "right" if ", ".join(moves) in notices[0] else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=100, help="Seeds 0 to 7 tuned the rule.")
    options = parser.parse_args()
    counts = defaultdict(Counter)
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        for kind, world, q in tables(seed):
            cases = [(kind, moves) for moves in USUAL_ORDERS]
            if not np.ptp(q, axis=1).any():
                cases = [("nothing learned", moves) for moves in USUAL_ORDERS]
            elif kind in ("trained", "half-trained"):
                cases += [("in another order", moves) for moves in UNUSUAL_ORDERS]
            for case, moves in cases:
                saved = q[:, [LAKE_MOVES.index(move) for move in moves]]
                counts["values", case][verdict(world, saved, moves)] += 1
                counts["policy", case][verdict(world, saved.argmax(axis=1), moves)] += 1
    print(f"{'':38}{'files':>8}{'right':>8}{'wrong':>8}{'declined':>10}")
    for (form, case), found in sorted(counts.items()):
        right, wrong, declined = (found[each] for each in ("right", "wrong", "declined"))
        print(f"{form:8}{case:30}{found.total():8}{right:8}{wrong:8}{declined:10}")


if __name__ == "__main__":
    main()
