"""SARSA: on-policy temporal-difference control (section 6.4).

It learns from the action that it really takes next, so it has to choose that before the update.
"""

from numpy.random import Generator

from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import Discrete, Episode
from qarcade.training.algorithms.learner import Learner, discount, note, rate
from qarcade.training.algorithms.log import Kind
from qarcade.training.algorithms.selection import choose
from qarcade.training.algorithms.working import NEXT_MOVE


def play(env: Discrete, learner: Learner[None], episode: Episode, rng: Generator) -> int:
    # "Initialize S", "Choose A from S"
    q, state = learner.q, episode.start
    action = choose(env, learner, state, episode.exploration, True, rng)

    # "Loop for each step of episode"
    for t in range(episode.max_steps):
        # "Take action A, observe R, S'"
        step = env.take(state, action, rng)

        # "Choose A' from S'". Nothing follows the end; an episode cut short has a future.
        next_action, future = 0, 0.0
        if not step.terminal:
            next_action = choose(env, learner, step.next_state, episode.exploration, False, rng)
            future = q[step.next_state, next_action]

        # Q(S, A) ← Q(S, A) + α [R + γ Q(S', A') - Q(S, A)]
        old, target = q[state, action], step.reward + discount(learner, step) * future
        q[state, action] = old + rate(learner, step) * (target - old)
        note(learner, episode, step, future, old, Kind.STEP)

        # S ← S', A ← A', "until S is terminal"
        state, action = step.next_state, next_action
        if step.is_last:
            return t + 1
    return episode.max_steps


ALGORITHM = Algorithm("SARSA", play, NEXT_MOVE, on_policy=True)
