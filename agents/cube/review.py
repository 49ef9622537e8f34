"""The referee's review of a 2×2×2 game, in the same form as the other games'."""

from collections.abc import Sequence

from qarcade.agents.cube import exact
from qarcade.agents.cube.puzzle import notation
from qarcade.agents.cube.puzzle.geometry import FACE_NAMES, FACES
from qarcade.agents.cube.puzzle.stickers import Cube
from qarcade.agents.errors import InvalidInput
from qarcade.agents.referee.reviews import Review, Verdict


def of_cube(cube: Cube, moves: Sequence[str]) -> Review[str]:
    """Cost is the quarter turns added to the shortest finish; outlook is that finish's length."""
    if cube.size != 2:
        raise InvalidInput("Only the 2×2×2 is small enough to review exactly.")
    states = cube.states_along(moves)
    distances = exact.distances(states).tolist()
    # Opposite faces of a 2×2×2 do the same, so a best turn is always among U, R and F.
    children = exact.distances(cube.puzzle.children(states).reshape(len(states), -1))
    best = [cube.puzzle.moves[move] for move in children.reshape(len(distances), -1).argmin(axis=1)]
    return Review(distances[0], list(map(_verdict, moves, distances, distances[1:], best)))


def _verdict(move: str, before: int, after: int, best: str) -> Verdict[str]:
    if move[0] in "xyz":
        return Verdict(0, "Turning the whole cube costs nothing.", None, after)
    cost = notation.quarter_turns([move]) + after - before
    if not cost:
        return Verdict(0, "On a shortest way to the finish.", None, after)
    added = f"{move} added {cost} quarter turns"
    if not before:
        return Verdict(cost, f"{added}: the cube was already solved.", None, after)
    face = FACE_NAMES[FACES.index(best[0])]
    way = "anticlockwise" if best.endswith("'") else "clockwise"
    comment = f"{added}: the shortest way turns the {face} face a quarter {way}, {best}."
    return Verdict(cost, comment, best, after)
