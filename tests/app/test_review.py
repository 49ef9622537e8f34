"""Reviews of random games, against checks that share nothing with the referee."""

import random
from functools import cache

import pytest

from qarcade.agents.games import worlds

STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def review(client, game, **body):
    response = client.post(f"/api/{game}/review", json=body)
    assert response.status_code == 200, response.text
    return response.json["moves"]


def moves_to_finish(places, goal):
    if not places:
        return 0
    *smaller, largest = places
    if largest == goal:
        return moves_to_finish(smaller, goal)
    return moves_to_finish(smaller, 3 - largest - goal) + 2 ** len(smaller)


def hanoi_options(places):
    tops = {peg: places.index(peg) for peg in set(places)}
    return {
        (source, target): [*places[:disk], target, *places[disk + 1 :]]
        for source, disk in tops.items()
        for target in range(3)
        if tops.get(target, 99) > disk
    }


@pytest.mark.parametrize(("seed", "length"), [*((seed, 80) for seed in range(12)), (3, 5000)])
def test_hanoi(client, seed, length):
    rng = random.Random(seed)
    disks, goal = 8 if length > 1000 else rng.randint(3, 7), rng.randrange(3)
    places = [rng.randrange(3) for _ in range(disks)]
    pegs = [[d for d in reversed(range(disks)) if places[d] == peg] for peg in range(3)]
    moves, costs = [], []
    while len(moves) < length and (left := moves_to_finish(places, goal)):
        options = hanoi_options(places)
        moves.append(rng.choice(sorted(options)))
        costs.append({m: moves_to_finish(to, goal) + 1 - left for m, to in options.items()})
        places = options[moves[-1]]
    verdicts = review(client, "hanoi", pegs=pegs, goal=goal, moves=moves)
    for move, cost, verdict in zip(moves, costs, verdicts, strict=True):
        assert verdict["cost"] == cost[move]
        assert cost[tuple(verdict["better"] or move)] == 0


@pytest.mark.parametrize("seed", range(20))
def test_sunflower(client, seed):
    rng = random.Random(seed)
    petals, turns = 21, []
    while petals:
        turns.append((petals, rng.randint(1, min(3, petals))))
        petals -= turns[-1][1]
    verdicts = review(client, "sunflower", petals=21, moves=[take for _, take in turns])
    for turn, ((petals, take), verdict) in enumerate(zip(turns, verdicts, strict=True)):
        thrown_away = petals % 4 != 1 and (petals - take) % 4 != 1
        assert verdict["cost"] == thrown_away
        assert verdict["better"] == ((petals - 1) % 4 if thrown_away else None)
        assert (verdict["outlook"] > 0) == (((petals - take) % 4 == 1) == (turn % 2 == 0))


def walk(world, cell, move):
    """The next cell, or None at a goal, and the reward."""
    row, column = cell[0] + STEPS[move][0], cell[1] + STEPS[move][1]
    inside = 0 <= row < len(world.map) and 0 <= column < len(world.map[0])
    start = divmod("".join(world.map).index("S"), len(world.map[0]))
    return {
        "#": (cell, world.rewards.step),
        "C": (start, world.rewards.cliff),
        "G": (None, world.rewards.large),
        "+": (None, world.rewards.small),
    }.get(world.map[row][column] if inside else "#", ((row, column), world.rewards.step))


@cache
def best_scores(world):
    cells = [(r, c) for r, row in enumerate(world.map) for c, s in enumerate(row) if s in ".S"]
    ways = {cell: [walk(world, cell, move) for move in STEPS] for cell in cells}
    best = {None: 0, **dict.fromkeys(cells, -1e9)}
    for _ in range(60):
        best |= {cell: max(reward + best[to] for to, reward in ways[cell]) for cell in cells}
    return best


@pytest.mark.parametrize("name", ["meadow", "cliff", "two-goals"])
@pytest.mark.parametrize("seed", range(5))
def test_gridworld(client, name, seed):
    rng, world = random.Random(seed), worlds.world(name)
    best = best_scores(world)
    start = cell = rng.choice([cell for cell in best if cell])
    moves, costs, score = [], [], 0
    while cell and len(moves) < 300:
        outcomes = {move: walk(world, cell, move) for move in STEPS}
        moves.append(rng.choice(list(STEPS)))
        costs.append({m: best[cell] - reward - best[to] for m, (to, reward) in outcomes.items()})
        cell, reward = outcomes[moves[-1]]
        score += reward
    verdicts = review(client, "gridworld", world=name, cell=start, moves=moves)
    for move, cost, verdict in zip(moves, costs, verdicts, strict=True):
        assert verdict["cost"] == cost[move]
        assert cost[verdict["better"] or move] == 0
    assert verdicts[-1]["outlook"] == score + best[cell]


def test_equally_good_moves_are_all_right(client):
    for move in ("right", "down"):
        [verdict] = review(client, "gridworld", world="cliff", cell=[0, 0], moves=[move])
        assert (verdict["cost"], verdict["better"]) == (0, None)


@pytest.mark.parametrize(
    ("game", "body", "cause"),
    [
        ("hanoi", {"pegs": [[2, 1, 0], [], []], "moves": [[0, 1], [0, 1]]}, "Move 2, [0, 1]"),
        ("hanoi", {"pegs": [[2, 1, 0], [], []], "moves": [[1, 0]]}, "middle peg is empty"),
        ("hanoi", {"pegs": [[2, 1, 0], [], []], "moves": [[0, 0]]}, "another peg"),
        ("hanoi", {"pegs": [[0], [2, 1], []], "moves": [[0, 1], [1, 0]]}, "Move 2 comes after"),
        ("hanoi", {"pegs": [[2, 1, 0], [], []], "moves": [[0, 1]] * 20_001}, "20000 items"),
        ("hanoi", {"pegs": [[2, 1, 0], [], []], "moves": [[0, 1]] * 100_000}, "20000 items"),
        ("sunflower", {"petals": 21, "moves": [3, 4]}, "Move 2 is illegal"),
        ("sunflower", {"petals": 2, "moves": [3]}, "1 to 2 petals"),
        ("gridworld", {"world": "cliff", "cell": [2, 11], "moves": ["down", "up"]}, "Move 2"),
    ],
)
def test_an_illegal_move_is_placed(client, game, body, cause):
    response = client.post(f"/api/{game}/review", json=body)
    assert 400 <= response.status_code < 500
    assert cause in response.json["detail"]


def test_the_longest_review_fits_in_a_request_with_the_largest_map_and_every_cell(client):
    rows = ["S" + "." * 99, *["." * 100] * 98, "G" + "." * 99]
    walk = {"moves": ["right", "left"] * 10_000, "cells": [[98, 99], [98, 98]] * 10_000}
    body = {"world": {"map": rows}, "cell": [98, 98], **walk}
    costs = [move["cost"] for move in client.post("/api/gridworld/review", json=body).json["moves"]]
    assert costs == [2, 0] * 10_000
