"""The referee's review of a 2×2×2 game, in the same form as the other games'."""

from collections.abc import Sequence

from qarcade.agents.cube import exact
from qarcade.agents.cube.puzzle.geometry import FACE_NAMES, FACES
from qarcade.agents.cube.puzzle.stickers import Cube
from qarcade.agents.referee.reviews import Review, Verdict


def of_cube(cube: Cube, moves: Sequence[str]) -> Review[str]:
    """Cost is the quarter turns added to the shortest finish; outlook is that finish's length."""
    verdicts = list(map(_verdict, moves, exact.price(cube, moves)))
    return Review(int(exact.distances(cube.states_along([]))[0]), verdicts)


def _verdict(move: str, priced: exact.Priced) -> Verdict[str]:
    # Opposite faces of a 2×2×2 do the same, so there is always a better turn in plain sight.
    better = min(priced.best, key=lambda turn: FACES.index(turn[0]), default=None)
    added = f"{move} added {priced.cost} quarter turns"
    if move[0] in "xyz":
        comment, better = "Turning the whole cube costs nothing.", None
    elif not priced.cost:
        comment, better = "On a shortest way to the finish.", None
    elif better is None:
        comment = f"{added}: the cube was already solved."
    else:
        face = FACE_NAMES[FACES.index(better[0])]
        way = "anticlockwise" if better.endswith("'") else "clockwise"
        comment = f"{added}: the shortest way turns the {face} face a quarter {way}, {better}."
    return Verdict(priced.cost, comment, better, priced.after)
