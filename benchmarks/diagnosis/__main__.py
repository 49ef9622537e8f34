"""How often `diagnose` names a planted bug, and how often it accuses a learner wrongly.

Every run draws its own step size, exploration, discount, first values, starts and length. No table
is left out, and none is among those that the classifier learned from.

    python benchmarks/diagnosis [--seeds 20] [--first-seed 6000] [--no-gamma]
"""

import argparse
from collections import Counter, defaultdict
from itertools import permutations

import gymnasium
import numpy as np
from gymnasium.envs.toy_text.frozen_lake import generate_random_map
from planted_bugs import Learner, arrays, learn, random_world, start_states

import qarcade

MAIN_BUGS = {"past-the-end", "discount", "on-policy", "action-order", "unexplored"}
# A learner with no bug can have these.
SYMPTOMS = {"unexplored", "unfinished", "step-size", "never-finishes"}
GROUPS = "No slip", "With slip", "Taxi", "Blackjack"


def environments(seed, rng):
    for slips, group in enumerate(GROUPS[:2]):
        lake = generate_random_map(int(rng.integers(4, 7)), p=0.85, seed=seed)
        yield group, gymnasium.make("FrozenLake-v1", desc=lake, is_slippery=bool(slips))
        yield group, random_world(rng, float(rng.choice([0.1, 0.2, 0.4])) * slips)
        yield group, random_world(rng, float(rng.choice([0.1, 0.2, 0.4])) * slips)
        name = "CliffWalking-v1" if seed % 2 else "FrozenLake-v1"
        yield group, gymnasium.make(name, is_slippery=bool(slips))
    yield "Taxi", gymnasium.make("Taxi-v4")
    yield "Blackjack", qarcade.make("blackjack")  # Gymnasium's own has no P


def usual_learner(rng, has_chance):
    alpha, final_alpha = [(0.1, 0.1), (0.05, 0.05), (0.5, 0.01), (0.2, 0.2)][rng.integers(4)]
    if not has_chance:
        alpha = final_alpha = rng.choice([0.1, 0.2, 0.5, 0.8])
    epsilon, final_epsilon = [(0.1, 0.1), (0.2, 0.2), (0.3, 0.3), (1.0, 0.1)][rng.integers(4)]
    gamma = rng.choice([0.9, 0.95, 0.99])
    episodes = int(rng.choice([2_000, 5_000, 20_000]))
    return Learner(alpha, final_alpha, epsilon, final_epsilon, gamma, episodes, rng.random() < 0.5)


# What each learner does differently, and the finding that would be right.
CASES = {
    "Q-learning": None,
    "Q-learning from optimistic or random values": None,
    "Q-learning for 30 to 300 episodes": None,
    "Q-learning with α of 0.5 to 0.9": None,
    "Bootstraps from a terminal row": "past-the-end",
    "Bootstraps from the next episode's start": "past-the-end",
    "Another γ": "discount",
    "SARSA": "on-policy",
    "Expected SARSA": "on-policy",
    "Moves in another order": "action-order",
    "Never explores, and takes the first of ties": "unexplored",
    "Takes the minimum": "minimum",
    "Adds a penalty for each step": "reward",
    "Doesn't subtract the old value": "diverged",
    "Has a bug that is no suspect": "unexplained",
    "Has a bug that the classifier never met": "unexplained",
}


def trained(case, model, reached, start, learner, rng):
    q = np.zeros(model.shape[:2])
    size = max(model[..., 2].max(), 5.0 * (model[..., 2].max() <= 0))  # of a hopeful first value
    hopeful = size * (rng.random(q.shape) if rng.random() < 0.5 else np.ones(q.shape))
    changes = {}
    match case:
        case "Q-learning from optimistic or random values":
            q = hopeful if rng.random() < 0.7 else rng.normal(0, 0.01, q.shape)
            if rng.random() < 0.5:  # as the textbook has it, with zeros where episodes end
                q[np.setdiff1d(range(len(q)), reached)] = 0
        case "Q-learning for 30 to 300 episodes":
            changes = {"episodes": int(rng.choice([30, 100, 300]))}
        case "Q-learning with α of 0.5 to 0.9":
            changes = dict.fromkeys(["alpha", "final_alpha"], rng.choice([0.5, 0.8, 0.9]))
        case "Bootstraps from a terminal row":
            q, changes = hopeful, {"past_the_end": True}
        case "Bootstraps from the next episode's start":
            changes = {"past_the_end": True, "resets_first": True, "starts_anywhere": False}
        case "Another γ":
            changes = {"gamma": rng.choice(sorted({0.5, 0.8, 0.9, 0.99, 1.0} - {learner.gamma}))}
        case "SARSA":
            changes = {"sarsa": True}
        case "Expected SARSA":
            changes = {"expected_sarsa": True}
        case "Moves in another order":
            _, *orders = permutations(range(q.shape[1]))
            model = np.ascontiguousarray(model[:, rng.choice(orders)])
        case "Never explores, and takes the first of ties":
            changes = {"first_of_ties": True, "epsilon": 0.0, "final_epsilon": 0.0}
        case "Takes the minimum":
            changes = {"takes_minimum": True}
        case "Adds a penalty for each step":
            changes = {"step_penalty": size * rng.choice([0.01, 0.04, 0.1])}
        case "Doesn't subtract the old value":
            changes = {"forgets_to_subtract": True}
        case "Has a bug that is no suspect":
            bugs = "stale_state", "updates_next_action", "keeps_its_action"
            changes = {str(rng.choice(bugs)): True}
        case "Has a bug that the classifier never met":
            bugs = "updates_whole_row", "updates_greedy_action", "stale_reward"
            changes = {str(rng.choice(bugs)): True}
    learner = learner._replace(**changes)
    starts = reached if learner.starts_anywhere else start
    return learn(q, model, starts, learner, int(rng.integers(2**31)))


def tables(seed):
    rng = np.random.default_rng(seed)
    for group, env in environments(seed, rng):
        model, reached = arrays(env)
        start = start_states(env)
        for case in CASES:
            # Where steps cost something, values of 0 make even a greedy learner try everything.
            if CASES[case] == "unexplored" and model[..., 2].min() < 0:
                continue
            meant = usual_learner(rng, group in ("With slip", "Blackjack"))
            yield case, group, env, trained(case, model, reached, start, meant, rng), meant.gamma


def verdict(planted, kinds):
    """To name a bug that isn't there is wrong. A table may also get neither verdict."""
    if set(kinds) - SYMPTOMS - {planted, "unexplained"}:
        return "wrong"
    if planted is None:
        return "neither" if "unexplained" in kinds else "right"
    return "right" if kinds[:1] == [planted] else "neither"


def count(counts, case, group, kinds):
    totals = ["The main five"] * (CASES[case] in MAIN_BUGS) + ["No bug"] * (CASES[case] is None)
    for row in [case, *totals, "All"]:
        counts[row, group][verdict(CASES[case], kinds)] += 1


def print_table(counts):
    print(f"| Learner | {' | '.join(f'{group}: tables | right | wrong' for group in GROUPS)} |")
    for row in [*CASES, "The main five", "No bug", "All"]:
        cells = [
            f"{n:,} | {found['right'] / n:.0%} | {found['wrong'] / n:.1%}" if n else "0 | – | –"
            for found in (counts[row, group] for group in GROUPS)
            for n in [found.total()]
        ]
        print(f"| {row} | {' | '.join(cells)} |")
    for row in ["The main five", "No bug", "All"]:
        for name, groups in [("maps", GROUPS[:2]), ("all four", GROUPS)]:
            print(f"{row}, {name}:", dict(sum((counts[row, group] for group in groups), Counter())))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=6000, help="Lower ones tuned it.")
    parser.add_argument("--no-gamma", action="store_true", help="Tell it no γ, as the lab does.")
    options = parser.parse_args()
    counts = defaultdict(Counter)
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        for case, group, env, q, gamma in tables(seed):
            if options.no_gamma and CASES[case] == "discount":  # which is then no bug
                continue
            findings = qarcade.diagnose(env, q, None if options.no_gamma else gamma).findings
            kinds = [finding.kind for finding in findings]
            count(counts, case, group, kinds)
    print_table(counts)


if __name__ == "__main__":
    main()
