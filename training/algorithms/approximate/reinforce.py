"""REINFORCE: Monte Carlo policy gradient (section 13.3), with or without a baseline (13.4).

It plays a whole episode, and then makes each action likelier in proportion to the return that
followed it. Unlike the box, it adds up the episode's updates and takes them as one step of Adam,
and it leaves out the factor γᵗ, as is usual: late steps matter as much as early ones.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from qarcade.agents.approximators import Weights
from qarcade.agents.games.tabular import Values
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.approximate import network
from qarcade.training.algorithms.approximate.acting import (
    OUTCOME,
    OWN_POLICY,
    by_policy,
    diverges,
    policy_error,
)
from qarcade.training.algorithms.approximate.features import features_of
from qarcade.training.algorithms.approximate.network import Network, backward, descend
from qarcade.training.algorithms.environment import Episode
from qarcade.training.algorithms.learner import Learner, discount
from qarcade.training.algorithms.selection import boltzmann
from qarcade.training.fields import Chosen, Setting


class Memory(NamedTuple):
    policy: Network
    value: Network
    has_baseline: bool
    rate: float
    value_rate: float
    states: NDArray[Any]  # the episode's
    outcomes: NDArray[Any]


def memory(env: Any, _: Values, chosen: Chosen) -> Memory:
    features, rng = features_of(env), network.first_weights(chosen)
    return Memory(
        network.new_network(features, chosen["hidden"], len(features.legal), rng),
        network.new_network(features, chosen["hidden"], 1, rng),
        chosen["baseline"],
        float(chosen["learning_rate"]),
        float(chosen["critic_rate"]),
        features.room_for(chosen["max_steps"]),
        np.zeros(chosen["max_steps"], OUTCOME),
    )


def play(env: Any, learner: Learner[Memory], episode: Episode, rng: Generator) -> int:
    policy, value, has_baseline, rate, value_rate, states, outcomes = learner.memory
    features = policy.features

    # "Generate an episode, following π"
    state, length = episode.start, 0
    while length < episode.max_steps:
        policy.evaluate(state)
        if diverges(policy.outputs, episode):
            return length
        action = by_policy(learner, policy.outputs, features.legal, rng)
        step = env.take(state, action, rng)
        features.put(states, length, state)
        outcomes[length]["action"] = action
        outcomes[length]["reward"] = step.reward
        outcomes[length]["discount"] = discount(learner, step)
        state = step.next_state
        length += 1
        if step.is_last:
            break

    # "Loop for each step of the episode", from the last
    g = 0.0
    for t in range(length - 1, -1, -1):
        # G ← Rₜ₊₁ + γ G
        g = outcomes[t]["reward"] + outcomes[t]["discount"] * g

        # δ ← G - v̂(Sₜ), w ← w + αʷ δ ∇v̂(Sₜ)
        error = g
        if has_baseline:
            value.evaluate(states[t])
            error -= value.outputs[0]
            value.last.error[0] = -error
            backward(value)

        # θ ← θ + αᶿ δ ∇ln π(Aₜ|Sₜ)
        policy.evaluate(states[t])
        boltzmann(policy.outputs, features.legal, 1.0, learner.chances)
        policy_error(learner.chances, outcomes[t]["action"], error, policy.last.error)
        backward(policy)

    descend(policy, rate)
    if has_baseline:
        descend(value, value_rate)
    return length


def weights(memory: Memory) -> Weights:
    baseline = network.saved(memory.value) if memory.has_baseline else None
    return Weights.of_policy(network.saved(memory.policy), baseline)


def unused(chosen: Chosen) -> dict[str, str]:
    return {} if chosen["baseline"] else {"critic_rate": "with no baseline, there is no critic"}


ALGORITHM = Algorithm(
    "REINFORCE",
    play,
    "the rewards that really followed",
    memory=memory,
    weights=weights,
    cost=partial(network.cost, 7),
    settings={
        **network.SETTINGS,
        "critic_rate": network.CRITIC_RATE,
        "baseline": Setting(bool, "Learn a baseline, and judge each move against it.", True),
    },
    defaults=network.defaults,
    ignores=network.IGNORES | OWN_POLICY,
    unused=unused,
    objection=network.objection,
    one_step=False,
)
