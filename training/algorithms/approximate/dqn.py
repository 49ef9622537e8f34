"""Deep Q-learning (Mnih et al., 2015, algorithm 1; Sutton and Barto, section 16.5).

Q-learning with a network in place of the table, and two things that hold it together. It learns
from a random batch of remembered steps, and takes its targets from an older copy of the network.
Comments in quotation marks name the paper's steps.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from qarcade.agents.approximators import Weights
from qarcade.agents.games.tabular import Values
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.approximate import network
from qarcade.training.algorithms.approximate.acting import OUTCOME, by_value, diverges
from qarcade.training.algorithms.approximate.features import features_of
from qarcade.training.algorithms.approximate.network import (
    Network,
    backward,
    copy_weights,
    descend,
)
from qarcade.training.algorithms.environment import Episode
from qarcade.training.algorithms.learner import Learner, discount
from qarcade.training.algorithms.selection import highest
from qarcade.training.algorithms.working import BEST_MOVE
from qarcade.training.fields import Chosen, Setting, between


class Memory(NamedTuple):
    q: Network
    target: Network
    # The replay memory D. Once it is full, each step takes the place of the oldest.
    states: NDArray[Any]
    next_states: NDArray[Any]
    outcomes: NDArray[Any]
    steps: NDArray[np.int64]  # one number: how many it has taken in all
    rate: float
    batch: int
    target_every: int


def memory(env: Any, _: Values, chosen: Chosen) -> Memory:
    features, size = features_of(env), chosen["replay"]
    q, target = (
        network.new_network(
            features, chosen["hidden"], len(features.legal), network.first_weights(chosen)
        )
        for _ in range(2)
    )
    return Memory(
        q,
        target,
        features.room_for(size),
        features.room_for(size),
        np.zeros(size, OUTCOME),
        np.zeros(1, np.int64),
        float(chosen["learning_rate"]),
        min(chosen["batch"], size),
        chosen["target_every"],
    )


def play(env: Any, learner: Learner[Memory], episode: Episode, rng: Generator) -> int:
    q, target, states, next_states, outcomes, steps, rate, batch, target_every = learner.memory
    features, state = q.features, episode.start

    for t in range(episode.max_steps):
        # "With probability ε select a random action, otherwise select argmax Q"
        q.evaluate(state)
        if diverges(q.outputs, episode):
            return t
        action = by_value(learner, q.outputs, features.legal, episode, t == 0, rng)

        # "Execute action", "Store transition in D". Nothing follows the end.
        step = env.take(state, action, rng)
        row = steps[0] % len(outcomes)
        steps[0] += 1
        features.put(states, row, state)
        features.put(next_states, row, step.next_state)
        outcomes[row]["action"] = action
        outcomes[row]["reward"] = step.reward
        outcomes[row]["discount"] = 0.0 if step.terminal else discount(learner, step)

        # "Sample random minibatch of transitions from D"
        for _ in range(batch):
            row = int(rng.random() * min(steps[0], len(outcomes)))
            outcome = outcomes[row]

            # y ← r + γ max Q̂(s', a')
            y = outcome["reward"]
            if outcome["discount"] != 0:
                target.evaluate(next_states[row])
                y += outcome["discount"] * highest(target.outputs, features.legal)

            # The slope of ½ (y - Q(s, a))², for that action alone
            q.evaluate(states[row])
            for each, value in enumerate(q.outputs):
                q.last.error[each] = (value - y) / batch if each == outcome["action"] else 0
            backward(q)

        # "Perform a gradient descent step", "Every C steps reset Q̂ = Q"
        descend(q, rate)
        if steps[0] % target_every == 0:
            copy_weights(q, target)

        state = step.next_state
        if step.is_last:
            return t + 1
    return episode.max_steps


def unused(chosen: Chosen) -> dict[str, str]:
    return {"batch": "with no replay, a batch is one step"} if chosen["replay"] == 1 else {}


ALGORITHM = Algorithm(
    "DQN",
    play,
    BEST_MOVE,
    memory=memory,
    weights=lambda memory: Weights(network.saved(memory.q)),
    cost=lambda chosen, *sizes: network.cost(4 * chosen["batch"], chosen, *sizes),
    settings={
        **network.SETTINGS,
        "replay": Setting(
            between(1, 10**6, int),
            "How many of its latest steps DQN remembers. With 1, there is no replay.",
            10_000,
            lab_limit=100_000,
        ),
        "batch": Setting(
            between(1, 512, int), "How many remembered steps each update learns from.", 8, 128
        ),
        "target_every": Setting(
            between(1, 10**6, int),
            "The steps between copies to the target network. With 1, it is the network itself.",
            100,
        ),
    },
    defaults=lambda game: {**network.defaults(game), "epsilon": 0.5, "learning_rate": 0.001},
    ignores=network.IGNORES,
    unused=unused,
    objection=network.objection,
    one_step=False,
)
