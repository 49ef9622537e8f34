"""Fill Numba's cache with the loops that the server's workers load. The image's build runs this."""

from contextlib import suppress
from itertools import product

from qarcade.agents import compiled
from qarcade.agents.cube.puzzle.rules import SIZES
from qarcade.agents.cube.search.solver import CubeAgents
from qarcade.agents.errors import InvalidInput
from qarcade.agents.four.ladder import FourAgents
from qarcade.agents.games import GAMES
from qarcade.agents.referee.four import review, solver
from qarcade.app.lab import work
from qarcade.app.lab.requests import Order
from qarcade.training.algorithms import ALGORITHMS
from qarcade.training.runs import head_start

compiled.PLAIN_CALLS = head_start.SECONDS = 0  # or small jobs would go in plain Python

agents = CubeAgents()
for size in SIZES:
    for name in agents.names(size):
        agents.get(size, name).warm_up()

strongest = FourAgents().player()
strongest.values(0, 0)
strongest.choose(0, 0)
solver.finished(review.of_four([0]))

for game, algorithm in product(GAMES, [*ALGORITHMS, None]):
    with suppress(InvalidInput):  # they don't suit each other
        list(work.train(work.Seed(Order(game, {"episodes": 1, "algorithm": algorithm}))))
