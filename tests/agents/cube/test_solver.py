import pickle
import re
import subprocess
import sys
from functools import partial
from itertools import product

import numpy as np
import pytest

from qarcade.agents import store
from qarcade.agents.cube import exact
from qarcade.agents.cube.network.compiled import CHUNK, CompiledNetwork
from qarcade.agents.cube.network.network import Network
from qarcade.agents.cube.puzzle.pieces import random_cube
from qarcade.agents.cube.puzzle.rules import puzzle
from qarcade.agents.cube.puzzle.stickers import scrambled
from qarcade.agents.cube.search import beam, efforts, mcts, solver
from qarcade.agents.cube.search.endgame import Endgame
from qarcade.agents.cube.search.solver import CubeAgents, Solution, Thinking, open_agent
from qarcade.agents.errors import AgentFileError, InvalidInput
from qarcade.training.cube.grading import scrambles

SCRAMBLE = "R U F' D B L' U R' B D' F L U' B' R D"


@pytest.fixture(scope="module")
def agents():
    return CubeAgents()


def random_cubes(size, count):
    rng = np.random.default_rng(1)
    return [random_cube(size, rng) for _ in range(count)]


def share_shortest(agent, cubes):
    best = exact.distances(np.transpose([cube.state for cube in cubes]))
    solutions = [agent.solve(cube) for cube in cubes]
    return np.mean(
        [s.solved and s.quarter_turns == d for s, d in zip(solutions, best, strict=True)]
    )


def plain_network(size, seed=0):
    """Random weights in the shape of the paper's network: no pairs, and one policy."""
    rng, cube = np.random.default_rng(seed), puzzle(size)
    shapes = [(24 * cube.pieces, 70), (70, 20), (20, len(cube.moves) + 1)]
    layers = [(rng.normal(0, 0.2, shape), rng.normal(0, 0.2, shape[1])) for shape in shapes]
    return Network(cube, [(w.astype(np.float32), b.astype(np.float32)) for w, b in layers])


@pytest.mark.parametrize(("name", "turns"), [("adi-beam", 26), ("walks", 26), ("adi", 38)])
def test_random_cubes_get_short_solutions(agents, name, turns):
    # Rounding changes which solution is found, so the limits are loose. The benchmark's are tight.
    cubes = random_cubes(3, 3)
    solutions = [agents.get(3, name).solve(cube) for cube in cubes]
    assert all(cube.after(s.moves).solved for cube, s in zip(cubes, solutions, strict=True))
    assert np.mean([solution.quarter_turns for solution in solutions]) < turns


@pytest.mark.parametrize("name", [solver.DEFAULT, *solver.METHODS])
@pytest.mark.parametrize("size", [2, 3])
def test_solutions_are_face_turns_for_the_cube_as_it_is_held(agents, name, size):
    agent = agents.get(size, name)
    assert agent.solve(scrambled("x y", size)) == Solution([], True, 0)
    assert agent.solve(scrambled("R2 y", size)).moves == ["F2"]
    cube = scrambled("x L D' z B2 y' U", size)
    assert cube.after(agent.solve(cube).moves).solved


def test_solutions_are_shortest_within_the_tables_reach(agents):
    assert agents.get(3).solve(scrambled("S")).quarter_turns == 2
    for depth in range(1, 9):
        for cube in scrambles(3, np.random.default_rng(depth), 20, depth):
            solution = agents.get(3).solve(cube)
            assert solution.solved
            assert solution.quarter_turns <= depth


def test_the_network_does_the_work_on_the_pocket_cube(agents, tmp_path):
    assert share_shortest(agents.get(2), random_cubes(2, 200)) >= 0.97
    file, rng = store.read(agents.get(2).path), np.random.default_rng(0)
    untrained = {name: rng.normal(0, 0.1, array.shape) for name, array in file.arrays().items()}
    store.write(tmp_path / file.path.name, file.record, untrained)
    agent = open_agent(store.read(tmp_path / file.path.name))
    assert share_shortest(agent, random_cubes(2, 30)) < 0.85


def finish(search):
    found = []

    def run():
        found.append((yield from search))

    list(run())
    return found[0]


def test_tied_scores_neither_empty_the_beam_nor_overfill_it():
    def indifferent(states):
        return np.zeros((25, states.shape[1]), np.float32)

    state = random_cubes(3, 1)[0].state
    levels = list(beam.search(puzzle(3), indifferent, state, 50, beam.Scoring(1, 0.5)))
    assert len(levels) > 10
    assert max(levels) <= 50


def judged_at(level, logits, width, scoring):
    """The cubes in one level of a beam from SCRAMBLE, if the network always gives these logits."""

    def network(states):
        levels.append(set(map(bytes, states.T)))
        return np.tile(np.float32([*logits, 0])[:, None], states.shape[1])

    levels = []
    list(beam.search(puzzle(3), network, scrambled(SCRAMBLE).state, width, scoring, 9 + level))
    return levels[level]


def test_a_penalty_keeps_a_beam_from_turning_about_one_axis_twice():
    turns = [f"{a} {b}" for a, b in product(puzzle(3).moves, repeat=2)]
    across = [pair for pair in turns if not re.fullmatch("[UD' ]+|[RL' ]+|[FB' ]+", pair)]
    kept = judged_at(2, [0] * 12, len(across), beam.Scoring(1, 0, same_axis=-1))
    assert kept == {bytes(scrambled(f"{SCRAMBLE} {pair}").state) for pair in across}


@pytest.mark.parametrize(("other_end", "at_the_start"), [(0, 1), (-2, 12)])
def test_a_beam_can_favour_the_end_whose_policy_is_clear(other_end, at_the_start):
    logits = [5] + [0] * 23
    kept = judged_at(1, logits, 13, beam.Scoring(1, 0, other_end=other_end))
    turned = {bytes(scrambled(f"{SCRAMBLE} {move}").state) for move in puzzle(3).moves}
    assert len(kept & turned) == at_the_start


def test_deepcube_solves_random_pocket_cubes_with_no_table(agents, monkeypatch):
    monkeypatch.delattr(Endgame, "distances")
    monkeypatch.delattr(exact, "table")
    for cube in random_cubes(2, 40):
        assert cube.after(agents.get(2, "adi").solve(cube).moves).solved


def test_deepcube_says_when_it_gives_up(agents, monkeypatch):
    monkeypatch.setitem(efforts.TREES, "quick", [(100, 8.0), (100, 2.0)])
    solution = agents.get(3, "adi").solve(random_cubes(3, 1)[0])
    assert (solution.solved, solution.moves) == (False, [])
    assert "gave up after looking at 200 positions" in solution.reason


def test_the_pass_over_the_tree_finds_short_cuts():
    cube = puzzle(3)
    # A policy that turns R three times, where R' would do.
    path = ["U R", "U R2", "U R'", "U"]
    likes = {
        scrambled(at).state.tobytes(): move
        for at, move in zip(path, ["R", "R", "R", "U'"], strict=True)
    }

    def stubborn(states):
        outputs = np.zeros((13, states.shape[1]), np.float32)
        for column, state in enumerate(states.T):
            outputs[cube.moves.index(likes[state.tobytes()]), column] = 50
        return outputs

    search = mcts.search(cube, stubborn, scrambled("U R").state, 10, c=100.0)
    assert next(search) == len(path)
    with pytest.raises(StopIteration) as end:
        next(search)
    assert [cube.moves[move] for move in end.value.value] == ["R'", "U'"]


@pytest.mark.parametrize("scramble", ["R2 L2 F2 B2", "U2 D2 R2 F B' U2 L2"])
def test_of_equally_short_solutions_the_beam_gives_one_with_fewest_moves(agents, scramble):
    # R L R L is as short as R2 L2, but it is twice as many moves for a hand.
    assert len(agents.get(3).solve(scrambled(scramble)).moves) <= len(scramble.split())


def test_a_beam_judged_in_parts_keeps_nearly_the_same_children(agents, monkeypatch):
    def last_level(at_once):
        def watched(states):
            seen.extend(map(bytes, states.T))
            return network(states)

        seen = []
        monkeypatch.setattr(beam, "AT_ONCE", at_once)
        sizes = list(beam.search(puzzle(3), watched, state, 4000, beam.Scoring(1, 0.2), 13))
        return set(seen[-2500:] if at_once < 4000 else seen), len(sizes)

    network, state = CompiledNetwork(agents.get(3).network), random_cubes(3, 1)[0].state
    (whole, levels), (parted, parts) = last_level(4000), last_level(1000)
    assert levels == 5 < parts
    assert len(parted & whole) > 0.8 * len(parted)


@pytest.mark.parametrize(
    ("found", "limits", "kept"),
    [
        ([22], [48], 22),
        ([None, 25], [48, 48], 25),
        ([23, 21], [48, 21], 21),
        ([23, None], [48, 21], 23),
    ],
)
def test_a_deep_beam_is_widened_until_it_finds_a_short_solution(
    agents, monkeypatch, found, limits, kept
):
    asked = []

    def search(puzzle, network, start, width, scoring, longest):
        asked.append((width, longest))
        yield 1
        return (length := found[len(asked) - 1]) and [0] * length

    monkeypatch.setattr(beam, "search", search)
    moves = finish(efforts.by_beam(agents.get(3).network, "adi", None, "deep"))
    assert len(moves) == kept
    assert [longest for _, longest in asked] == limits
    assert asked[0][0] < asked[-1][0] or len(asked) == 1


def test_a_beam_gives_nothing_longer_than_it_is_allowed(agents):
    network, state = (
        CompiledNetwork(agents.get(3).network),
        scrambled("R U F' D B L' U R' B D'").state,
    )
    within = partial(beam.search, puzzle(3), network, state, 1000, beam.Scoring(1, 0.2))
    assert len(finish(within(10))) == 10
    assert finish(within(9)) is None


def test_looking_ahead_saves_work_and_never_lengthens_a_solution(agents, monkeypatch):
    def solve_all():
        solutions = [agents.get(3).solve(cube, "hurried") for cube in cubes]
        assert all(solution.solved for solution in solutions)
        return np.transpose([(s.quarter_turns, s.looked_at) for s in solutions])

    cubes = scrambles(3, np.random.default_rng(0), 10, 15)
    cubes += scrambles(3, np.random.default_rng(1), 10, 16)
    monkeypatch.setattr(beam, "LOOK_AHEAD_FROM", 15)
    turns, work = solve_all()
    monkeypatch.setattr(beam, "LOOK_AHEAD_FROM", beam.LONGEST)
    plain_turns, plain_work = solve_all()
    assert (turns <= plain_turns).all()
    assert work.sum() < plain_work.sum()


@pytest.mark.parametrize("size", [2, 3])
def test_a_cubes_parity_is_that_of_its_scramble(size):
    for depth in range(1, 12):
        for cube in scrambles(size, np.random.default_rng(depth), 5, depth):
            assert cube.puzzle.parity(cube.state) == depth % 2


def test_a_wrong_solution_is_never_returned(agents, monkeypatch):
    def wrong(*_):
        yield 1
        return [0, 2]

    monkeypatch.setattr(beam, "search", wrong)
    assert not agents.get(3).solve(scrambled("F")).solved


def test_a_search_reports_as_it_goes_and_keeps_to_its_time(agents):
    cube = random_cubes(3, 1)[0]
    assert next(agents.get(3).think(cube, "deep")) == Thinking(1)
    solution = agents.get(3).solve(cube, "deep", seconds=-1)
    assert not solution.solved
    assert "ran out of time" in solution.reason


@pytest.mark.parametrize("name", [*solver.METHODS, "plain"])
@pytest.mark.parametrize("size", [2, 3])
def test_the_compiled_network_agrees_with_numpy(agents, name, size):
    network = plain_network(size) if name == "plain" else agents.get(size, name).network
    rng = np.random.default_rng(0)
    cubes = [cube for depth in range(1, 24) for cube in scrambles(size, rng, 7, depth)]
    assert len(cubes) % CHUNK
    states = np.transpose([cube.state for cube in cubes])
    expected = network.outputs(states)
    errors = np.abs(CompiledNetwork(network)(states).T - expected)
    # Each layer rounds to 16 bits. An overflow would be about as large as the outputs themselves.
    assert errors.max() < 0.01 * np.abs(expected).max()
    assert errors.mean() < 0.02


@pytest.mark.parametrize("factor", [0, 1e-3, 1, 1e3])
def test_the_compiled_network_finds_a_scale_for_weights_of_any_size(factor):
    (weights, bias), *rest = plain_network(3).layers
    network = Network(puzzle(3), [(weights * factor, bias * factor), *rest])
    states = np.transpose([cube.state for cube in random_cubes(3, 50)])
    expected = network.outputs(states)
    errors = np.abs(CompiledNetwork(network)(states).T - expected)
    assert errors.max() < 0.01 * np.abs(expected).max()


@pytest.mark.parametrize("name", solver.METHODS)
def test_opinions_follow_the_solution(agents, name):
    moves = ["F'", "U'", "R'"]
    opinions = agents.get(2, name).opinions(scrambled("R U F", 2), moves)
    assert [max(o.probabilities, key=o.probabilities.get) for o in opinions[:3]] == moves
    assert sum(opinions[0].probabilities.values()) == pytest.approx(1, abs=1e-4)
    assert opinions[0].distance > opinions[2].distance
    assert len(opinions) == 4


def test_agents_are_chosen_by_name_and_size(agents, tmp_path):
    file = store.read(agents.get(2).path)
    store.write(tmp_path / "cube-mine.npz", file.record, file.arrays())
    assert CubeAgents(tmp_path).names(2) == ["adi-beam", "adi", "walks", "mine-beam", "mine"]
    with pytest.raises(InvalidInput, match=r"no agent “mine”\. It has: adi-beam, adi, walks"):
        agents.get(3, "mine")
    with pytest.raises(InvalidInput, match="learned the 3×3×3, not the 2×2×2"):
        agents.get(3).solve(scrambled("R", 2))
    assert len(pickle.dumps(agents.get(3))) < 1000


@pytest.mark.parametrize(
    ("name", "record", "arrays"),
    [
        ("cube-adi-3", {}, {}),
        ("cube-walks-2", {}, {}),
        ("cube-adi-beam-2", {}, {}),
        ("cube-mine", {"size": 3}, {}),
        ("cube-mine", {"size": 4}, {}),
        ("cube-mine", {"algorithm": None}, {}),
        ("cube-mine", {}, {"bias0": np.full(240, np.nan)}),
        ("cube-mine", {}, {"weights1": np.zeros(3)}),
        ("cube-mine", {}, {"bias1": np.array(["text"])}),
    ],
)
def test_a_damaged_or_mismatched_file_is_named(agents, tmp_path, name, record, arrays):
    file = store.read(agents.get(2).path)
    store.write(tmp_path / f"{name}.npz", file.record | record, file.arrays() | arrays)
    with pytest.raises(AgentFileError, match=f"{name}.npz"):
        CubeAgents(tmp_path)


def test_a_plain_network_plays_as_adi_and_leaves_the_default_alone(agents, tmp_path):
    record = {"game": "cube", "size": 3, "algorithm": "adi"}
    store.write(tmp_path / "cube-adi-3.npz", record, plain_network(3).arrays())
    mine = CubeAgents(tmp_path)
    assert mine.get(3) == agents.get(3)
    assert mine.get(3, "adi").path.parent == tmp_path
    assert mine.get(3, "adi").solve(scrambled("R U")).moves == ["U'", "R'"]


def test_a_missing_file_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "SHIPPED", tmp_path)
    with pytest.raises(AgentFileError, match=r"cube-adi-2\.npz is missing"):
        CubeAgents()


def test_the_shipped_weights_are_small_and_say_how_they_were_made():
    files = [file for file in store.find() if file.game == "cube"]
    assert sum(file.path.stat().st_size for file in files) < 15_000_000
    for file in files:
        assert file.record["command"].startswith("qarcade train cube")


def test_loading_agents_imports_nothing_heavy():
    code = """
import sys
from qarcade.agents.cube.search import solver
from qarcade.agents.cube.puzzle import stickers
solver.CubeAgents().get(3).opinions(stickers.scrambled("R"), [])
print([name for name in ("jax", "numba") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
