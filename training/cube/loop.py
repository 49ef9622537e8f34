"""What both methods share: gradient steps, the learning curve, checkpoints and resuming."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import jax
import numpy as np
import optax
from numpy.typing import NDArray

from qarcade.agents import store
from qarcade.agents.cube.network.network import Network
from qarcade.agents.cube.search.solver import open_agent
from qarcade.agents.errors import InvalidInput
from qarcade.training import checkpoints
from qarcade.training.cube.model import Layers, Model
from qarcade.training.cube.settings import CubeSettings
from qarcade.training.cube.skill import solved_shares

Batch = tuple[NDArray[Any], ...]
CURVE_POINTS = 200
SKILL_SPACING = 1.3  # skill is measured each time that the examples have grown by this factor


class Method(Protocol):
    """A way to learn. A round is a stretch of batches with a random stream of its own."""

    settings: CubeSettings
    model: Model
    first_value: float  # what the untrained network says of every cube
    optimiser: optax.GradientTransformation

    def round(
        self, rng: np.random.Generator, network: Callable[[], Network]
    ) -> Iterator[Batch]: ...

    def loss(self, free: Layers, *batch: Any) -> tuple[jax.Array, jax.Array]: ...


class Losses(NamedTuple):
    examples: int
    policy_loss: float
    value_loss: float


def learning_rate_schedule(settings: CubeSettings) -> optax.Schedule:
    """A short warm-up, then a straight line down to zero."""
    steps = settings.rounds * settings.round_batches
    warm_up = min(200, steps // 10)
    rise = optax.linear_schedule(0, settings.learning_rate, warm_up)
    fall = optax.linear_schedule(settings.learning_rate, 0, steps - warm_up)
    return optax.join_schedules([rise, fall], [warm_up])


def _starting_point(method: Method) -> tuple[Layers, dict[str, Any]]:
    """The weights that a run starts from, and the record of the training that made them."""
    settings = method.settings
    if settings.start is None:
        free = method.model.start(np.random.default_rng(settings.seed), method.first_value)
        skill = [
            {"examples": 0, "undone": solved_shares(method.model.network(free), settings.longest)}
        ]
        return free, {"examples": 0, "seconds": 0, "curve": [], "skill": skill, "commands": []}
    file = store.read(Path(settings.start))
    if file.game != "cube":
        raise InvalidInput(f"{file.path} isn't a cube agent.")
    with store.as_file_errors(file.path):
        kind = CubeSettings(**file.record["settings"]).kind
        commands = [*file.record.get("earlier_commands", []), file.record["command"]]
    if kind != settings.kind:
        raise InvalidInput(
            f"{file.path} holds another kind of network. Use the options that made it:"
            f" {commands[-1]}"
        )
    free = method.model.free_weights(open_agent(file).network)
    return free, {"skill": [], **file.record, "commands": commands}


def train(method: Method, path: Path, resume: bool = False) -> Iterator[Losses]:
    """Train, reporting after each round, and save the agent to `path`.

    Each checkpoint saves a playable agent too. A resumed run ends with the same weights as one
    that was never stopped.
    """
    settings = method.settings
    checkpoint = checkpoints.checkpoint_of(path)
    if settings.start and path.resolve() == Path(settings.start).resolve():
        raise InvalidInput(f"The run would overwrite {path}, which it starts from. Change --out.")
    free, earlier = _starting_point(method)
    state = (free, method.optimiser.init(free))
    curve: list[list[float]] = []
    skill = earlier["skill"]
    seconds = earlier["seconds"]
    if saved := checkpoints.stopped_run(checkpoint, resume):
        if replace(settings, **saved.record["settings"]).record() != settings.record():
            raise checkpoints.other_settings(saved)
        state = jax.tree.unflatten(jax.tree.structure(state), saved.arrays().values())
        curve = saved.record["curve"]
        seconds = saved.record["seconds"]
        skill = saved.record.get("skill", skill)

    @jax.jit
    def update(state: tuple[Layers, Any], batch: Batch) -> tuple[tuple[Layers, Any], jax.Array]:
        free, optimiser_state = state
        gradient, losses = jax.grad(method.loss, has_aux=True)(free, *batch)
        updates, optimiser_state = method.optimiser.update(gradient, optimiser_state, free)
        return (optax.apply_updates(free, updates), optimiser_state), losses

    def network() -> Network:
        return method.model.network(state[0])

    def save(seconds: float) -> None:
        record = {
            "game": "cube",
            "size": settings.size,
            "algorithm": settings.method,
            "command": settings.command(),
            "earlier_commands": earlier["commands"],
            "seed": settings.seed,
            "settings": settings.record(),
            "examples": curve[-1][0],
            "seconds": round(seconds),
            "device": jax.default_backend(),
            "curve_columns": Losses._fields,
            "skill": skill,
        }
        leaves = {f"leaf{i}": np.asarray(leaf) for i, leaf in enumerate(jax.tree.leaves(state))}
        store.write(checkpoint, {**record, "curve": curve}, leaves)
        thinned = curve[:: -(len(curve) // CURVE_POINTS + 1)][::-1]
        store.write(path, {**record, "curve": earlier["curve"] + thinned}, network().arrays())

    started = saved_at = time.monotonic()
    for number in range(len(curve) + 1, settings.rounds + 1):
        losses = []
        examples = earlier["examples"] + number * settings.round_examples
        # Earlier runs' rounds count too, so that their cubes aren't drawn again.
        rng = np.random.default_rng([settings.seed, examples // settings.round_examples])
        for batch in method.round(rng, network):
            state, loss = update(state, batch)
            losses.append(loss)
        policy_loss, value_loss = (round(float(mean), 4) for mean in np.mean(losses, axis=0))
        progress = Losses(number * settings.round_examples, policy_loss, value_loss)
        curve.append([examples, policy_loss, value_loss])
        measured_at = skill[-1]["examples"] if skill else 0
        if number == settings.rounds or examples >= SKILL_SPACING * measured_at:
            skill.append(
                {"examples": examples, "undone": solved_shares(network(), settings.longest)}
            )
        now = time.monotonic()
        if number == settings.rounds or now - saved_at >= checkpoints.CHECKPOINT_SECONDS:
            save(seconds + now - started)
            saved_at = now
        yield progress
    checkpoint.unlink()
