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
from qarcade.training.cube.loop import Batch, decay
from qarcade.training.cube.model import Layers, model_of
from qarcade.training.cube.scrambles import mixture
from qarcade.training.cube.settings import CubeSettings

RENEW = 8  # batches that are judged by one copy of the network
TEMPERATURE = 0.3  # of the softmax over the children's worths, which is the policy's target
# A search goes where the network is too hopeful, and scrambles seldom do. So this share of the
# cubes is reached by the network's own moves, from cubes that it thinks are worth less than HARD.
FOLLOWED = 0.3
HARD = -5


def worths(judge: CompiledNetwork, children: States) -> Floats:
    """What each move is worth, by cube and move: its reward, plus the value of where it leads."""
    values = judge(children.reshape(len(children), -1))[-1].reshape(children.shape[1:])
    # No cube is worth more than the last reward. Left to the network, every value drifts away.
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
            decay(settings),
            weight_decay=0.01,
            adam_b2=0.99,
            consistent_rms=0.2,
            muon_weight_dimension_numbers=[*hidden, (None, None)],
        )

    def round(self, rng: np.random.Generator, network: Callable[[], Network]) -> Iterator[Batch]:
        settings, count = self.settings, RENEW * self.settings.batch
        scrambled, _ = mixture(self.puzzle, rng, settings.round_examples, settings.longest)
        followed = scrambled[:, :0]
        for fresh in np.hsplit(scrambled, settings.round_batches // RENEW):
            cubes = rng.permutation(np.hstack([followed, fresh])[:, :count], axis=1)
            children = self.puzzle.children(cubes)
            worth = worths(CompiledNetwork(network()), children)
            values, policies = worth.max(axis=1), np.exp(log_softmax(worth / TEMPERATURE, axis=1))
            for batch in np.arange(count).reshape(RENEW, -1):
                yield self.model.inputs(cubes[:, batch]), policies[batch], values[batch]
            hard = np.flatnonzero(values < HARD)[: int(FOLLOWED * count)]
            # Adding Gumbel noise and taking the largest is a way to sample a softmax.
            noisy = worth[hard] / TEMPERATURE + rng.gumbel(size=worth[hard].shape)
            followed = children[:, hard, noisy.argmax(axis=1)]

    def loss(self, free: Layers, *batch: jax.Array) -> tuple[jax.Array, jax.Array]:
        inputs, policies, values = batch
        outputs = self.model.forward(free, inputs)
        policy = optax.softmax_cross_entropy(outputs[:, : policies.shape[1]], policies).mean()
        value = jnp.mean((outputs[:, -1] - values) ** 2)
        return policy + value, jnp.array([policy, value])
