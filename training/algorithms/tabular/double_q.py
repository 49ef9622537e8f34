"""Double Q-learning (section 6.7).

The highest of several noisy values is too high on average. So one table picks the best next action,
and another, with other noise, says what it is worth. The agent plays from the mean of the two.
"""

import numpy as np
from numpy.random import Generator

from qarcade.agents.games.tabular import Values
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import Discrete, Episode
from qarcade.training.algorithms.learner import Learner, discount, note, rate
from qarcade.training.algorithms.log import Kind, Update, add_details
from qarcade.training.algorithms.selection import best_action, choose
from qarcade.training.algorithms.working import Explanation, towards_target


def play(env: Discrete, learner: Learner[Values], episode: Episode, rng: Generator) -> int:
    # "Initialize S"
    tables, state = learner.memory, episode.start

    # "Loop for each step of episode"
    for t in range(episode.max_steps):
        # "Choose A from S using the policy ε-greedy in Q1 + Q2", "Take action A, observe R, S'"
        action = choose(env, learner, state, episode.exploration, t == 0, rng)
        step = env.take(state, action, rng)

        # "With 0.5 probability" Q1 learns and Q2 judges, "else" the other way round.
        which = int(rng.random() < 0.5)
        q, judge = tables[which], tables[1 - which]
        future = 0.0
        if not step.terminal:
            best = best_action(q[step.next_state], env.legal[step.next_state])
            future = judge[step.next_state, best]

        # Q1(S, A) ← Q1(S, A) + α [R + γ Q2(S', argmax Q1(S', a)) - Q1(S, A)]
        old, target = q[state, action], step.reward + discount(learner, step) * future
        q[state, action] = new = old + rate(learner, step) * (target - old)
        learner.q[state, action] = (new + judge[state, action]) / 2
        add_details(learner.log, 1 + which, 2 - which)
        note(learner, episode, step, future, old, Kind.STEP)

        # S ← S', "until S is terminal"
        state = step.next_state
        if step.is_last:
            return t + 1
    return episode.max_steps


def explain(update: Update, future: str) -> Explanation:
    learns, judges = update.details
    words = f"Table {learns:g} learns, and table {judges:g} judges. Their mean is pictured."
    return towards_target(update, future, words)


ALGORITHM = Algorithm(
    "Double Q-learning",
    play,
    "the other table's value of this one's best next move",
    explain,
    memory=lambda env, q, chosen: np.stack([q, q]),
)
