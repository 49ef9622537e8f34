"""Train the classifier that `diagnose` uses, on tables with planted bugs. Needs JAX.

    python benchmarks/diagnosis/train.py [--environments 1600]

Run it after any change to the suspects, their fits or the features.
"""

import argparse
from collections import defaultdict

import examples
import jax
import jax.numpy as jnp
import numpy as np
import optax
from tqdm import tqdm

from qarcade.agents.referee.diagnosis import classifier
from qarcade.agents.referee.diagnosis.features import features
from qarcade.agents.referee.diagnosis.fitting import MAX_CELLS, Evidence
from qarcade.agents.referee.diagnosis.suspects import fit_right, fit_suspects
from qarcade.training.gym.diagnosis import as_the_learner_met_it
from qarcade.training.gym.models import model_of
from qarcade.training.gym.pictures import picture

NETWORKS = 3
CELL_UNITS, POOLED, TABLE_UNITS = 48, 24, 96
EPOCHS, BATCH, LEARNING_RATE, WEIGHT_DECAY = 30, 32, 3e-3, 0.1
PADDED_SIZES = [24, 48, 80, 128, 200, MAX_CELLS]
DIVERGED = 1e6


def labelled(seed):
    """One environment's tables, but for those that never get as far as the classifier."""
    rng = np.random.default_rng([1, seed])
    model = model_of(env := examples.environment(rng))
    for kind, q, gamma in examples.tables(rng, env):
        written = picture(model, q, 0.9).table.written
        evidence = Evidence(*as_the_learner_met_it(model, written), gamma)
        if len(evidence.values) and np.abs(evidence.values).max() <= DIVERGED:
            right = fit_right(evidence)
            yield features(evidence, right, fit_suspects(evidence, right)), kind


def by_size(tables):
    """Arrays for each padded size, so that JAX compiles only a few shapes."""
    groups = defaultdict(list)
    for (by_cell, overall), kind in tables:
        size = min(size for size in PADDED_SIZES if size >= len(by_cell))
        padded = np.pad(by_cell.astype(np.float16), [(0, size - len(by_cell)), (0, 0)])
        is_cell = np.arange(size) < len(by_cell)
        groups[size].append((padded, is_cell, overall, classifier.KINDS.index(kind)))
    return [[np.array(part) for part in zip(*group, strict=True)] for group in groups.values()]


def first_weights(rng, by_cell, overall):
    shapes = {
        "cell 1": (by_cell, CELL_UNITS),
        "cell 2": (CELL_UNITS, POOLED),
        "pooled": (2 * POOLED, TABLE_UNITS),
        "overall": (overall, TABLE_UNITS),
        "kinds": (TABLE_UNITS, len(classifier.KINDS)),
    }
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        weights[name] = rng.normal(0, inputs**-0.5, (NETWORKS, inputs, outputs))
        weights[f"{name} bias"] = np.zeros((NETWORKS, 1, outputs))
    return jax.tree.map(jnp.float32, weights)


def loss(weights, by_cell, is_cell, overall, kinds):
    logits = classifier.logits(jnp, weights, by_cell.astype(jnp.float32), is_cell, overall)
    return optax.softmax_cross_entropy(logits, jax.nn.one_hot(kinds, logits.shape[-1])).mean()


def train(groups):
    rng = np.random.default_rng(0)
    weights = first_weights(rng, groups[0][0].shape[-1], groups[0][2].shape[-1])
    steps = EPOCHS * sum(len(group[0]) // BATCH for group in groups)
    schedule = optax.cosine_onecycle_schedule(steps, LEARNING_RATE, 0.1, final_div_factor=10)
    optimiser = optax.adamw(schedule, weight_decay=WEIGHT_DECAY)

    @jax.jit
    def step(weights, state, batch):
        value, gradient = jax.value_and_grad(loss)(weights, *batch)
        updates, state = optimiser.update(gradient, state, weights)
        return optax.apply_updates(weights, updates), state, value

    state = optimiser.init(weights)
    for epoch in range(EPOCHS):
        batches = [
            (group, order[at - BATCH : at])
            for group in groups
            for order in [rng.permutation(len(group[0]))]
            for at in range(BATCH, len(order) + 1, BATCH)
        ]
        losses = []
        for group, rows in (batches[i] for i in rng.permutation(len(batches))):
            weights, state, value = step(weights, state, [part[rows] for part in group])
            losses.append(float(value))
        print(f"Epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--environments", type=int, default=1_600)
    seeds = tqdm(range(parser.parse_args().environments), unit="environment")
    weights = train(by_size(table for seed in seeds for table in labelled(seed)))
    np.savez_compressed(classifier.WEIGHTS, **weights)


if __name__ == "__main__":
    main()
