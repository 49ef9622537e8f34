"""Expected SARSA (section 6.6): Q-learning's box, with equation 6.9 as its update.

It learns from the mean of the next actions' values, each weighed by its chance of being taken.
"""

from numpy.random import Generator

from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import Discrete, Episode
from qarcade.training.algorithms.learner import Learner, discount, note, rate
from qarcade.training.algorithms.log import Kind
from qarcade.training.algorithms.selection import choose, expectation, weigh


def play(env: Discrete, learner: Learner[None], episode: Episode, rng: Generator) -> int:
    # "Initialize S"
    q, state = learner.q, episode.start

    # "Loop for each step of episode"
    for t in range(episode.max_steps):
        # "Choose A from S", "Take action A, observe R, S'"
        action = choose(env, learner, state, episode.exploration, t == 0, rng)
        step = env.take(state, action, rng)

        # Nothing follows the end; an episode cut short has a future.
        future = 0.0
        if not step.terminal:
            weigh(env, learner, step.next_state, episode.exploration, False)
            future = expectation(q[step.next_state], learner.chances)

        # Q(S, A) ← Q(S, A) + α [R + γ Σ π(a | S') Q(S', a) - Q(S, A)]
        old, target = q[state, action], step.reward + discount(learner, step) * future
        q[state, action] = old + rate(learner, step) * (target - old)
        note(learner, episode, step, future, old, Kind.STEP)

        # S ← S', "until S is terminal"
        state = step.next_state
        if step.is_last:
            return t + 1
    return episode.max_steps


ALGORITHM = Algorithm("Expected SARSA", play, "expected value of the next move", on_policy=True)
