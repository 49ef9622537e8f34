"""A whole new algorithm, as docs/architecture.md describes.

It is Q-learning whose learning rate falls as a move is tried more often: α = 1 / tries^power. With
a power of 1, each value is the plain average of its targets (section 2.4).
"""

import numpy as np
from numpy.random import Generator

from qarcade.agents.games.tabular import Values
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import Discrete, Episode
from qarcade.training.algorithms.learner import Learner, discount, note
from qarcade.training.algorithms.log import Kind, Update, add_details
from qarcade.training.algorithms.selection import best_future, choose
from qarcade.training.algorithms.working import BEST_MOVE, Explanation, towards_target
from qarcade.training.fields import Setting, between


def play(
    env: Discrete, learner: Learner[tuple[float, Values]], episode: Episode, rng: Generator
) -> int:
    q, (power, tries), state = learner.q, learner.memory, episode.start
    for t in range(episode.max_steps):
        action = choose(env, learner, state, episode.exploration, t == 0, rng)
        step = env.take(state, action, rng)

        tries[state, action] += 1
        learner.alpha[state, action, step.outcome] = alpha = tries[state, action] ** -power
        old, future = q[state, action], best_future(env, q, step)
        q[state, action] = old + alpha * (step.reward + discount(learner, step) * future - old)
        add_details(learner.log, tries[state, action], 0)
        note(learner, episode, step, future, old, Kind.STEP)

        state = step.next_state
        if step.is_last:
            return t + 1
    return episode.max_steps


def explain(update: Update, future: str) -> Explanation:
    return towards_target(update, future, f"This is try {update.details[0]:g} of this move.")


ALGORITHM = Algorithm(
    "Running average",
    play,
    BEST_MOVE,
    explain,
    memory=lambda env, q, chosen: (chosen["power"], np.zeros_like(q)),
    settings={"power": Setting(between(0.5, 1), "How fast the learning rate falls.", default=0.7)},
    ignores={"alpha": "this algorithm sets its own learning rate"},
    one_step=False,
)
