"""Learn to undo random walks from the solved cube.

This is self-supervised learning, not reinforcement learning: there is no reward, and each label
comes from the walk itself (Takano's EfficientCube, 2023; Chervov and others' CayleyPy, 2025).
The network predicts the move that undoes the walk's last step, the move that undoes its first
step on the inverse cube, and the walk's length.
"""

from collections.abc import Callable, Iterator

import jax
import jax.numpy as jnp
import numpy as np
import optax

from qarcade.agents.cube.network.network import Network
from qarcade.agents.cube.puzzle.rules import puzzle
from qarcade.training.cube.loop import Batch, learning_rate_schedule
from qarcade.training.cube.model import Layers, model_of
from qarcade.training.cube.scrambles import walk_examples
from qarcade.training.cube.settings import CubeSettings

VALUE_WEIGHT = 0.05


class Walks:
    def __init__(self, settings: CubeSettings) -> None:
        self.settings = settings
        self.puzzle = puzzle(settings.size)
        self.model = model_of(settings)
        self.first_value = 0.6 * settings.longest
        self.optimiser = optax.adamw(learning_rate_schedule(settings), b2=0.99, weight_decay=0.01)

    def round(self, rng: np.random.Generator, network: Callable[[], Network]) -> Iterator[Batch]:
        examples = self.settings.round_examples
        cubes, (right, lengths) = walk_examples(self.puzzle, rng, examples, self.settings.longest)
        for batch in np.arange(examples).reshape(-1, self.settings.batch):
            yield self.model.inputs(cubes[:, batch]), right[batch], lengths[batch]

    def loss(self, free: Layers, *batch: jax.Array) -> tuple[jax.Array, jax.Array]:
        inputs, right, lengths = batch
        outputs = self.model.forward(free, inputs)
        # A network without symmetries has only the first of the two policies.
        logits = outputs[:, :-1].reshape(len(right), -1, right.shape[-1])
        right = right[:, : logits.shape[1]]
        policy = optax.softmax_cross_entropy(
            logits, right / right.sum(axis=-1, keepdims=True)
        ).mean()
        value = jnp.mean((outputs[:, -1] - lengths) ** 2)
        return policy + VALUE_WEIGHT * value, jnp.array([policy, value])
