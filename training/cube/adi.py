"""Autodidactic iteration: DeepCube's method (McAleer, Agostinelli, Shmakov and Baldi, 2018).

This is reinforcement learning. Scramble outwards from the solved cube; for each cube on the way,
ask the network about all its children; then teach it the best child's worth, and to prefer the
moves to good children. A move earns 1 if it solves the cube and -1 if not, so a cube d turns from
solved is worth 2 - d. A scramble only supplies cubes: its length and its moves are never labels.
"""

from collections.abc import Callable, Iterator

import jax
import jax.numpy as jnp
import numpy as np
import optax

from qarcade.agents.cube.network.compiled import CompiledNetwork
from qarcade.agents.cube.network.network import Floats, Network, log_softmax
from qarcade.agents.cube.puzzle.rules import States, puzzle
from qarcade.training.cube.loop import Batch, learning_rate_schedule
from qarcade.training.cube.model import Layers, model_of
from qarcade.training.cube.scrambles import walk_examples
from qarcade.training.cube.settings import CubeSettings

TARGET_BATCHES = 8  # batches whose targets come from one copy of the network
TEMPERATURE = 0.3  # of the softmax over the children's worths, which is the policy's target
# A search is drawn to cubes that the network overrates, which scrambles seldom reach. So this share
# of the cubes comes from the network's own moves, out of cubes that it values below HARD_VALUE.
ON_POLICY_SHARE = 0.3
HARD_VALUE = -5


def action_values(network: CompiledNetwork, children: States) -> Floats:
    """What each move is worth, by cube and move: its reward, plus the value of where it leads."""
    values = network(children.reshape(len(children), -1))[-1].reshape(children.shape[1:])
    # No cube is worth more than the last reward. Without this cap, all the values drift.
    return np.where(children.any(axis=0), np.minimum(values, 1) - 1, np.float32(1))


class Adi:
    first_value = 0.0

    def __init__(self, settings: CubeSettings) -> None:
        self.settings = settings
        self.puzzle = puzzle(settings.size)
        self.model = model_of(settings)
        # Muon (Jordan and others, 2024) for the hidden layers' weights, and Adam for the rest.
        hidden = [(optax.contrib.MuonDimensionNumbers(), None)] * len(settings.hidden)
        self.optimiser = optax.contrib.muon(
            learning_rate_schedule(settings),
            weight_decay=0.01,
            adam_b2=0.99,
            consistent_rms=0.2,
            muon_weight_dimension_numbers=[*hidden, (None, None)],
        )

    def round(self, rng: np.random.Generator, network: Callable[[], Network]) -> Iterator[Batch]:
        settings = self.settings
        count = TARGET_BATCHES * settings.batch
        scrambled, _ = walk_examples(self.puzzle, rng, settings.round_examples, settings.longest)
        on_policy = scrambled[:, :0]
        for fresh in np.hsplit(scrambled, settings.round_batches // TARGET_BATCHES):
            cubes = rng.permutation(np.hstack([on_policy, fresh])[:, :count], axis=1)
            children = self.puzzle.children(cubes)
            q = action_values(CompiledNetwork(network()), children)
            values = q.max(axis=1)
            policies = np.exp(log_softmax(q / TEMPERATURE, axis=1))
            for batch in np.arange(count).reshape(TARGET_BATCHES, -1):
                yield self.model.inputs(cubes[:, batch]), policies[batch], values[batch]
            hard = np.flatnonzero(values < HARD_VALUE)[: int(ON_POLICY_SHARE * count)]
            # Adding Gumbel noise and taking the largest is a way to sample a softmax.
            noisy = q[hard] / TEMPERATURE + rng.gumbel(size=q[hard].shape)
            on_policy = children[:, hard, noisy.argmax(axis=1)]

    def loss(self, free: Layers, *batch: jax.Array) -> tuple[jax.Array, jax.Array]:
        inputs, policies, values = batch
        outputs = self.model.forward(free, inputs)
        policy = optax.softmax_cross_entropy(outputs[:, : policies.shape[1]], policies).mean()
        value = jnp.mean((outputs[:, -1] - values) ** 2)
        return policy + value, jnp.array([policy, value])
