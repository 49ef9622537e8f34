"""The tables that the diagnosis's classifier learns from, each with the bug that was planted.

They vary more than the benchmark's. A learner's settings are drawn without regard to its bug, so
that nothing but the bug itself gives it away.
"""

from itertools import permutations

import gymnasium
import numpy as np
from gymnasium.envs.toy_text.frozen_lake import generate_random_map
from planted_bugs import Learner, arrays, learn, random_world, start_states

import qarcade

TABLES_EACH = 16  # for each environment
KINDS = {
    "right": 0.33,
    "past-the-end": 0.12,
    "discount": 0.11,
    "on-policy": 0.16,
    "action-order": 0.05,
    "minimum": 0.05,
    "reward": 0.07,
    "unexplained": 0.11,
}
OTHER_BUGS = [
    "stale_state",
    "updates_next_action",
    "keeps_its_action",
    "forgets_to_subtract",
    "takes_argmax",
    "updates_next_state",
    "bootstraps_from_itself",
    "subtracts_the_best",
    "overwrites",
]


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def log_uniform(rng, low, high):
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def environment(rng):
    slips = rng.random() < 0.6
    match rng.choice(7, p=[0.17, 0.36, 0.08, 0.09, 0.1, 0.12, 0.08]):
        case 0:
            lake = generate_random_map(pick(rng, 4, 5, 6, 8), 0.85, int(rng.integers(2**31)))
            return gymnasium.make("FrozenLake-v1", desc=lake, is_slippery=slips)
        case 1:
            return random_world(rng, round(rng.uniform(0.05, 0.45), 2) * slips, (3, 9))
        case 2:
            name = pick(rng, "4x4", "4x4", "8x8")
            return gymnasium.make("FrozenLake-v1", map_name=name, is_slippery=slips)
        case 3:
            return gymnasium.make("CliffWalking-v1", is_slippery=slips)
        case 4:
            return gymnasium.make("Taxi-v4", is_rainy=rng.random() < 0.15)
        case 5:
            return qarcade.make("blackjack")
    return random_mdp(rng, outcomes=pick(rng, 2, 3) if slips else 1)


def random_mdp(rng, outcomes):
    states, actions = round(log_uniform(rng, 2, 40)), pick(rng, 2, 2, 3, 4)
    rewards = rng.integers(-5, 11, pick(rng, 2, 3, 5, 20)).tolist()
    ends = rng.random() < 0.8  # at the last state

    def way(state, action):
        after = rng.integers(states + ends, size=outcomes)
        after[0] = after[0] if action else (state + 1) % (states + ends)
        chances = rng.dirichlet(np.full(outcomes, 3)).tolist()
        return [
            (chance, to, pick(rng, *rewards), to == states)
            for chance, to in zip(chances, after.tolist(), strict=True)
        ]

    ways = {s: {a: way(s, a) for a in range(actions)} for s in range(states)}
    end = {states: {a: [(1, states, 0, True)] for a in range(actions)}} if ends else {}
    return qarcade.mdp(ways | end)


def any_gamma(rng):
    return pick(rng, 0.9, 0.95, 0.99, round(1 - log_uniform(rng, 0.004, 0.3), 3))


def any_learner(rng, has_chance, gamma):
    alpha = log_uniform(rng, 0.03, 0.3) if has_chance else rng.uniform(0.05, 1)
    alphas = pick(rng, *[(alpha, alpha)] * 5, (rng.uniform(0.3, 1), log_uniform(rng, 0.003, 0.05)))
    epsilon = rng.uniform(0.05, 0.35)
    epsilons = pick(rng, *[(epsilon, epsilon)] * 3, (1.0, log_uniform(rng, 0.03, 0.2)))
    episodes = log_uniform(rng, 1_000, 30_000)
    learner = Learner(*alphas, *epsilons, gamma, int(episodes), rng.random() < 0.45)
    unusual = [
        {"episodes": int(log_uniform(rng, 20, 1_000))},
        {"episodes": int(log_uniform(rng, 20, 1_000))},
        dict.fromkeys(["alpha", "final_alpha"], rng.uniform(0.4, 1)),
        dict.fromkeys(["alpha", "final_alpha"], log_uniform(rng, 0.005, 0.05)),
        {"alpha": 1.0, "final_alpha": 1.0, "alpha_power": pick(rng, 1.0, rng.uniform(0.5, 1))},
        dict.fromkeys(["epsilon", "final_epsilon"], pick(rng, 0.0, 0.01, 0.5, 1.0)),
        {"first_of_ties": True},
    ]
    for changes in unusual:
        learner = learner._replace(**changes) if rng.random() < 0.07 else learner
    return learner


def first_values(rng, model, reached, *, are_zero):
    shape = model.shape[:2]
    if are_zero:
        return np.zeros(shape)
    size = max(model[..., 2].max(), 1.0) * pick(rng, 1, 1, log_uniform(rng, 0.2, 8))
    size = size if model[..., 2].max() > 0 else rng.uniform(1, 10)
    even, uneven = np.full(shape, size), size * rng.random(shape)
    q = pick(rng, even, even, uneven, uneven, rng.normal(0, pick(rng, 0.01, 0.01, 1), shape))
    if rng.random() < 0.4:
        q[np.setdiff1d(range(len(q)), reached)] = 0
    return q


def with_bug(rng, kind, model, reached, learner):
    """The model that the learner samples, and the learner."""
    changes = {}
    match kind:
        case "past-the-end":
            how = pick(rng, {}, {}, {}, *[{"resets_first": True}] * 3, {"stays_at_the_end": True})
            changes = {"past_the_end": True, **how}
            if "resets_first" in how:
                changes["starts_anywhere"] = False
        case "discount":
            gamma = learner.gamma
            while abs(gamma - learner.gamma) < 0.009:
                gamma = pick(rng, any_gamma(rng), any_gamma(rng), rng.uniform(0.1, 0.9), 1.0)
            changes = {"gamma": gamma}
        case "on-policy":
            changes = {pick(rng, "sarsa", "sarsa", "expected_sarsa"): True}
        case "action-order":
            model = model[:, pick(rng, *list(permutations(range(model.shape[1])))[1:])].copy()
        case "minimum":
            changes = {"takes_minimum": True}
        case "reward" if rng.random() < 0.6:
            size = max(model[..., 2].max(), 5.0 * (model[..., 2].max() <= 0))
            changes = {"step_penalty": size * log_uniform(rng, 0.01, 0.2)}
        case "reward":
            ways = model[reached].reshape(-1, 4)
            step = pick(rng, *np.unique(ways[ways[:, 0] > 0, 2:], axis=0))
            extra = pick(rng, -1, 1) * max(abs(step[0]), 1) * log_uniform(rng, 0.3, 10)
            model = model.copy()
            model[(model[..., 2:] == step).all(axis=3), 2] += extra
        case "unexplained":
            changes = {pick(rng, *OTHER_BUGS): True}
    return model, learner._replace(**changes)


def plan(q, model, reached, learner, sweeps):
    """Value iteration, with those of the learner's bugs that a planner can have."""
    chance, after, reward, ended = np.moveaxis(model[reached], 3, 0)
    after = after.astype(int)
    for _ in range(sweeps):
        later = q.min(axis=1) if learner.takes_minimum else q.max(axis=1)
        if learner.sarsa or learner.expected_sarsa:
            later += learner.final_epsilon * (q.mean(axis=1) - later)
        later = later[after] * (1 if learner.past_the_end else 1 - ended)
        targets = reward - learner.step_penalty * (1 - ended) + learner.gamma * later
        q[reached] = (chance * targets).sum(axis=2)
    return q


def tables(rng, env):
    """Each one's kind, its values, and the γ that was meant, if that is told."""
    model, reached = arrays(env)
    has_chance, can_end = (model[..., 0] % 1).any(), model[..., 3].any()
    for kind in rng.choice(list(KINDS), TABLES_EACH, p=list(KINDS.values())).tolist():
        kind = kind if can_end or kind != "past-the-end" else "right"
        gamma = 1.0 if model[..., 3].mean() > 0.3 and rng.random() < 0.2 else any_gamma(rng)
        meant = any_learner(rng, has_chance, gamma)
        sampled, learner = with_bug(rng, kind, model, reached, meant)
        ends_elsewhere = learner.resets_first or learner.stays_at_the_end
        reads_the_end = learner.past_the_end and not ends_elsewhere
        q = first_values(rng, model, reached, are_zero=not reads_the_end and rng.random() < 0.72)
        if reads_the_end and not np.delete(q, reached, axis=0).any():
            kind = "right"  # since zeros there hide the bug
        if ends_elsewhere or rng.random() > 0.1:
            starts = reached if learner.starts_anywhere else start_states(env)
            q = learn(q, sampled, starts, learner, int(rng.integers(2**31)))
        elif kind == "unexplained":
            q = rng.normal(pick(rng, 0, 1), 1, q.shape) * log_uniform(rng, 0.1, 10)
        else:
            q = plan(q, sampled, reached, learner, int(log_uniform(rng, 3, 1_000)))
        q = q.round(pick(rng, 2, 3, 4)) if rng.random() < 0.08 else q
        if rng.random() < 0.12:
            yield "right" if kind == "discount" else kind, q, None
        else:
            yield kind, q, gamma
