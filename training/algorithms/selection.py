"""How a learner picks its next action. Illegal actions have no chance.

A policy fills in `chances`, one for each action, given a state's row of the table.
"""

import math

from numpy.random import Generator

from qarcade.agents.games.tabular import Mask, Values
from qarcade.training.algorithms.environment import Discrete, Step, draw
from qarcade.training.algorithms.learner import Learner


def choose(
    env: Discrete,
    learner: Learner[object],
    state: int,
    exploration: float,
    first: bool,
    rng: Generator,
) -> int:
    """Pick an action by the table. `first` is whether the episode begins here."""
    weigh(env, learner, state, exploration, first)
    return draw(learner.chances, rng)


def weigh(
    env: Discrete, learner: Learner[object], state: int, exploration: float, first: bool
) -> None:
    """Fill in the learner's `chances` for this state."""
    values, legal = learner.q[state], env.legal[state]
    at_random = first and learner.exploring_starts
    if learner.boltzmann and not at_random:
        boltzmann(values, legal, exploration, learner.chances)
    else:
        epsilon_greedy(values, legal, 1.0 if at_random else exploration, learner.chances)


def highest(values: Values, legal: Mask) -> float:
    best = -math.inf
    for action in range(len(values)):
        if legal[action] and values[action] > best:
            best = values[action]
    return best


def best_future(env: Discrete, q: Values, step: Step) -> float:
    """max Q(S', a). Nothing follows the end, but an episode that is cut short has a future."""
    return 0.0 if step.terminal else highest(q[step.next_state], env.legal[step.next_state])


def best_action(values: Values, legal: Mask) -> int:
    """The first, in a tie."""
    chosen, best = 0, -math.inf
    for action in range(len(values)):
        if legal[action] and values[action] > best:
            chosen, best = action, values[action]
    return chosen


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


def expectation(values: Values, chances: Values) -> float:
    total = 0.0
    for action in range(len(chances)):
        total += chances[action] * values[action]
    return total
