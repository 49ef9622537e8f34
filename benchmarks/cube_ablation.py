"""What the cube's network gains from what it is told: a part of benchmarks/cube.py. Needs JAX.

The same autodidactic iteration, layers and examples, with and without pair inputs and symmetries.
"""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from qarcade.agents import store
from qarcade.agents.cube.network.compiled import CompiledNetwork
from qarcade.agents.cube.network.network import Network
from qarcade.agents.cube.puzzle.pieces import random_cube
from qarcade.agents.cube.puzzle.rules import States
from qarcade.agents.cube.search import mcts
from qarcade.agents.cube.search.solver import open_agent
from qarcade.training.cube import loop
from qarcade.training.cube.adi import Adi
from qarcade.training.cube.settings import DEFAULTS

SMALL = replace(DEFAULTS["adi", 3], examples=1_000_000, hidden=(240, 192, 192), batch=512)
SEEDS = 3
CUBES = 10  # for each seed
BUDGET = 100_000  # cubes that a tree search may look at
EXPLORATION = 4.0
GIVEN = {
    "plain": {"pairs": False, "symmetries": False},
    "pairs": {"pairs": True, "symmetries": False},
    "symmetries": {"pairs": False, "symmetries": True},
    "both": {"pairs": True, "symmetries": True},
}


def solve(network: Network, start: States) -> list[int] | None:
    search = mcts.search(network.puzzle, CompiledNetwork(network), start, BUDGET, EXPLORATION)
    try:
        while True:
            next(search)
    except StopIteration as end:
        moves: list[int] | None = end.value
        return moves


def trial(given: dict[str, Any], seed: int) -> dict[str, Any]:
    """Train one network, and give it random cubes to solve by tree search."""
    rng = np.random.default_rng([2018, 4, seed])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "cube-small-3.npz"
        list(loop.train(Adi(replace(SMALL, seed=seed, **given)), path))
        file = store.read(path)
        network = open_agent(file).network
        skill = file.record["skill"]
    solutions = [solve(network, random_cube(3, rng).state) for _ in range(CUBES)]
    return {
        "examples": [point["examples"] for point in skill],
        # If it undid every scramble up to some depth and none beyond, this would be that depth.
        "depth": [round(sum(point["undone"]), 2) for point in skill],
        "quarter_turns": [len(moves) for moves in solutions if moves],
    }


def measure() -> dict[str, Any]:
    trials = {name: [trial(given, seed) for seed in range(SEEDS)] for name, given in GIVEN.items()}
    return {"hidden": SMALL.hidden, "cubes": CUBES, "budget": BUDGET, "trials": trials}
