"""A quick grade for a trained cube file. It needs no JAX. benchmarks/cube.py measures in full."""

from dataclasses import dataclass

import numpy as np

from qarcade.agents.cube import exact
from qarcade.agents.cube.puzzle.pieces import random_cube
from qarcade.agents.cube.puzzle.stickers import Cube, scrambled
from qarcade.agents.cube.search.solver import DEFAULT, open_agent
from qarcade.agents.store import AgentFile
from qarcade.training.cube.scrambles import walk

# Not the benchmark's seed, nor any that training draws from.
SEED = (0, 0, 1)
# A 3×3×3 network without symmetries is graded on what a small run can teach it.
PLAIN_DEPTH = 8


@dataclass(frozen=True)
class SpotCheck:
    test: str
    cubes: int
    solved: int
    mean_quarter_turns: float | None
    shortest: int | None  # where the referee knows

    @property
    def summary(self) -> str:
        text = f"solved {self.solved} of {self.cubes} {self.test}"
        if self.mean_quarter_turns is not None:
            text += f" in {self.mean_quarter_turns:.1f} quarter turns on average"
        return text if self.shortest is None else f"{text}; {self.shortest} shortest"


def scrambles(size: int, rng: np.random.Generator, count: int, depth: int) -> list[Cube]:
    """Cubes scrambled by `depth` quarter turns, none of them wasted."""
    solved = scrambled("", size)
    moves = [step.move for step in walk(solved.puzzle, rng, count, depth)]
    return list(map(solved.after, np.take(solved.puzzle.moves, np.transpose(moves)).tolist()))


def grade(file: AgentFile) -> SpotCheck:
    """Solve a few cubes from the file as it is saved, whatever its record says."""
    agent = open_agent(file)
    rng = np.random.default_rng(SEED)
    count = 50 if agent.size == 2 else 5
    if (agent.search, agent.size) == ("tree", 3):
        test = f"{PLAIN_DEPTH}-move scrambles"
        cubes = scrambles(3, rng, 20, PLAIN_DEPTH)
    else:
        test = "random cubes"
        cubes = [random_cube(agent.size, rng) for _ in range(count)]
    solutions = ((cube, agent.solve(cube)) for cube in cubes)
    solved = [(cube, solution.quarter_turns) for cube, solution in solutions if solution.solved]
    mean = round(float(np.mean([turns for _, turns in solved])), 2) if solved else None
    shortest = None
    if agent.size == 2:
        shortest = sum(
            turns == exact.distances(cube.state[:, None]).item() for cube, turns in solved
        )
    return SpotCheck(test, len(cubes), len(solved), mean, shortest)


def report(file: AgentFile) -> tuple[str, bool]:
    """A line for `qarcade evaluate`, and whether this is a default agent that falls short."""
    result = grade(file)
    return result.summary, open_agent(file).name == DEFAULT and result.solved < result.cubes
