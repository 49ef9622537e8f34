"""How a learner picks its next action. Illegal actions have no chance.

A policy fills in `chances`, one for each action, given a state's row of the table.
"""

import math

from numpy.random import Generator

from qarcade.agents.compiled import inlined
from qarcade.agents.games.tabular import Mask, Values
from qarcade.training.algorithms.parts import Env, Learner


@inlined
def choose(
    env: Env, learner: Learner, state: int, exploration: float, first: bool, rng: Generator
) -> int:
    """Pick an action by the table. `first` is whether the episode begins here."""
    weigh(env, learner, state, exploration, first)
    return draw(learner.chances, rng)


@inlined
def weigh(env: Env, learner: Learner, state: int, exploration: float, first: bool) -> None:
    """Fill in the learner's `chances` for this state."""
    values, legal = learner.q[state], env.legal[state]
    at_random = first and learner.exploring_starts
    if learner.boltzmann and not at_random:
        boltzmann(values, legal, exploration, learner.chances)
    else:
        epsilon_greedy(values, legal, 1.0 if at_random else exploration, learner.chances)


@inlined
def highest(values: Values, legal: Mask) -> float:
    best = -math.inf
    for action in range(len(values)):
        if legal[action] and values[action] > best:
            best = values[action]
    return best


@inlined
def best_action(values: Values, legal: Mask) -> int:
    """The first, in a tie."""
    chosen, best = 0, -math.inf
    for action in range(len(values)):
        if legal[action] and values[action] > best:
            chosen, best = action, values[action]
    return chosen


@inlined
def epsilon_greedy(values: Values, legal: Mask, epsilon: float, chances: Values) -> None:
    """All actions share ε, and the best share the rest (Sutton and Barto, section 5.4)."""
    best, choices, ties = -math.inf, 0, 0
    for action in range(len(values)):
        if legal[action]:
            choices += 1
            if values[action] > best:
                best, ties = values[action], 1
            elif values[action] == best:
                ties += 1
    # Branches beat arithmetic here: the processor guesses them, and so runs ahead of the update.
    explore, exploit = epsilon / choices, (1 - epsilon) / ties
    for action in range(len(values)):
        if not legal[action]:
            chances[action] = 0
        elif values[action] == best:
            chances[action] = explore + exploit
        else:
            chances[action] = explore


@inlined
def boltzmann(values: Values, legal: Mask, temperature: float, chances: Values) -> None:
    """Chances in proportion to exp(value / temperature)."""
    # Measured from the best value, no power is above 0, so nothing overflows at any temperature.
    best = highest(values, legal)
    total = 0.0
    for action in range(len(values)):
        chances[action] = math.exp((values[action] - best) / temperature) if legal[action] else 0
        total += chances[action]
    for action in range(len(values)):
        chances[action] /= total


@inlined
def draw(chances: Values, rng: Generator) -> int:
    """Pick an action, or an outcome, with these chances."""
    while True:  # again only if rounding has left the chances a hair short of 1
        left = rng.random()
        for action in range(len(chances)):
            left -= chances[action]
            if left < 0:
                return action


@inlined
def expectation(values: Values, chances: Values) -> float:
    total = 0.0
    for action in range(len(chances)):
        total += chances[action] * values[action]
    return total
