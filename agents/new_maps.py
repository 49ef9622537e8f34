"""New gridworlds that are worth playing: neither of the obvious things to do is the best.

One is to head straight for the star, going round whatever is in the way. The other is to take the
coin, which is nearer. Maps are drawn at random until the referee agrees that both score less.
"""

import math
import random
from functools import lru_cache
from typing import Literal

from qarcade.agents import referee
from qarcade.agents.games.gridworld import (
    CLIFF,
    LARGE,
    OFFSETS,
    OPEN,
    ROCK,
    SMALL,
    START,
    Cell,
    Rewards,
    World,
)

Size = Literal["small", "medium", "large"]
Ground = dict[Cell, str]

SHAPES: dict[Size, tuple[int, int]] = {"small": (6, 8), "medium": (9, 12), "large": (15, 24)}
STAR = 100
BLOCKED, WALKABLE = 0.3, 0.6  # shares of the cells, at least
MARGIN = 2  # the points that either obvious choice loses, at least


@lru_cache(maxsize=8)  # everyone asks for today's
def generate(size: Size, seed: int) -> World:
    rng = random.Random(seed)
    while True:
        if found := _attempt(SHAPES[size], rng):
            return found


def _attempt(shape: tuple[int, int], rng: random.Random) -> World | None:
    height, width = shape
    start, star = (rng.randrange(height), 0), (rng.randrange(height), width - 1)
    ground = _ridges(shape, rng) | {start: START, star: LARGE}

    # Most maps fail these first checks, which cost far less than asking the referee.
    steps = _routes(ground, start)
    if star not in steps or len(steps) < WALKABLE * len(ground):
        return None
    greedy = _greedy_route(ground, start, star)
    if len(greedy) < len(steps[star]) + MARGIN:
        return None
    # A walker cuts the corners of that route, so all the ground beside it counts as obvious.
    beside = {(r + down, c + across) for r, c in greedy for down, across in OFFSETS}
    elsewhere = dict.fromkeys(ground.keys() - beside, ROCK)
    trimmed = _routes(ground | elsewhere, start)[star]
    if len(trimmed) < len(steps[star]) + MARGIN:
        return None

    routes = {*steps[star], *greedy, *trimmed}
    near = [c for c, route in steps.items() if 3 < len(route) <= len(steps[star]) - 4]
    if not (places := [cell for cell in near if cell not in routes]):
        return None
    coin = rng.choice(places)
    rewards = Rewards(small=STAR - MARGIN - len(steps[star]) + len(steps[coin]), large=STAR)
    ground[coin] = SMALL
    reached = _routes(ground, start)
    ground |= {cell: ROCK for cell in ground.keys() - reached if ground[cell] == OPEN}

    world = _world(ground, shape, rewards)
    choices = [ground | elsewhere, ground | {star: ROCK}]
    obvious = max(_best(_world(each, shape, rewards)) for each in choices)
    return world if _best(world) >= obvious + MARGIN else None


def _ridges(shape: tuple[int, int], rng: random.Random) -> Ground:
    """Open ground, crossed by straight lines of rock or cliff. Most run across the way."""
    height, width = shape
    blocked: Ground = {}
    while len(blocked) < BLOCKED * height * width:
        row, column = rng.randrange(height), rng.randrange(width)
        down, across = rng.choice([(1, 0), (-1, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
        kind = rng.choice([ROCK, ROCK, CLIFF])
        line = [(row + i * down, column + i * across) for i in range(rng.randint(1, height // 2))]
        blocked |= {(r, c): kind for r, c in line if 0 <= r < height and 0 <= c < width}
    return {(r, c): blocked.get((r, c), OPEN) for r in range(height) for c in range(width)}


def _routes(ground: Ground, start: Cell) -> dict[Cell, list[Cell]]:
    """A shortest route to every cell that has one."""
    routes, queue = {start: [start]}, [start]
    for here in queue:
        for cell in _exits(ground, here):
            if cell not in routes:
                routes[cell] = [*routes[here], cell]
                queue.append(cell)
    return routes


def _greedy_route(ground: Ground, start: Cell, star: Cell) -> list[Cell]:
    """The route of always stepping as near the star as can be, less its dead ends."""
    route, seen = [start], {start}
    while route[-1] != star:
        if unseen := [cell for cell in _exits(ground, route[-1]) if cell not in seen]:
            route.append(min(unseen, key=lambda cell: (math.dist(cell, star), cell)))
            seen.add(route[-1])
        else:
            route.pop()
    return route


def _exits(ground: Ground, cell: Cell) -> list[Cell]:
    around = [(cell[0] + down, cell[1] + across) for down, across in OFFSETS]
    return [] if ground[cell] == LARGE else [c for c in around if ground.get(c) in (OPEN, LARGE)]


def _world(ground: Ground, shape: tuple[int, int], rewards: Rewards) -> World:
    rows, columns = map(range, shape)
    return World(tuple("".join(ground[r, c] for c in columns) for r in rows), rewards)


def _best(world: World) -> float:
    return float(referee.solve(world.game).best[world.game.start])
