"""Fill Numba's cache with the loops that the server's workers load. The image's build runs this."""

import threading

from qarcade.agents.cube.puzzle.rules import SIZES
from qarcade.agents.cube.search.solver import CubeAgents
from qarcade.app.lab import work

agents = CubeAgents()
for size in SIZES:
    agents.get(size).warm_up()

work.warm_up()
for thread in threading.enumerate():  # it leaves most of the learners to one
    if thread is not threading.main_thread():
        thread.join()
