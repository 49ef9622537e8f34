"""What the two planners share. They are given the rules, and play no episodes.

They are written apart from the referee, which checks them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.games.tabular import Game, Policy, Values
from qarcade.training.algorithms.environment import Episode, Model, listed_step
from qarcade.training.algorithms.learner import Learner, discount
from qarcade.training.algorithms.log import Kind, add_term, is_open, no_step, write
from qarcade.training.fields import Chosen

# θ. Changes are measured as shares of the value, since a far reward makes a very small one.
THRESHOLD = 1e-9
NEXT_STATE = "value of the next state"
IGNORED = dict.fromkeys(
    ["max_steps", "alpha", "selection", "exploring_starts", "seed"],
    "a planner works from the rules, and plays no episodes",
)


class Plan(NamedTuple):
    states: NDArray[np.intp]  # those with a move to make
    value: Values  # V
    policy: Policy  # π


def first_plan(env: Model, q: Values, _: Chosen) -> Plan:
    """Each state's first legal action, and the value that its actions start with."""
    policy = env.legal.argmax(axis=1)
    states = np.flatnonzero(env.legal.any(axis=1) & ~env.terminal)
    return Plan(states, q[range(len(q)), policy], policy)


def needs_the_rules(game: Game | None) -> str | None:
    return None if game else "needs every outcome's chance, and this environment lists none in P"


def look_ahead(env: Model, learner: Learner[Plan], state: int, action: int) -> float:
    """Σ p(s', r | s, a) [r + γ V(s')]"""
    total = 0.0
    for outcome in range(env.chance.shape[2]):
        step = listed_step(env, state, action, outcome)
        future = discount(learner, step) * learner.memory.value[step.next_state]
        total += env.chance[state, action, outcome] * (step.reward + future)
    return total


def change(before: float, after: float) -> float:
    return 0.0 if before == after else abs(after - before) / max(abs(before), abs(after))


def note_look_ahead(
    env: Model,
    learner: Learner[Plan],
    episode: Episode,
    kind: Kind,
    state: int,
    action: int,
    old: float,
) -> None:
    """Log a value that `look_ahead` has just given, before V changes."""
    if is_open(learner.log):
        for outcome in range(env.chance.shape[2]):
            chance = env.chance[state, action, outcome]
            if chance > 0:
                step = listed_step(env, state, action, outcome)
                future = learner.memory.value[step.next_state]
                add_term(learner.log, chance, step.reward, discount(learner, step), future)
        new = learner.q[state, action]
        write(learner.log, episode, kind, no_step(state, action), 1.0, new, old, learner.q)
