from dataclasses import replace
from functools import partial
from itertools import islice

import jax
import numpy as np
import pytest

from qarcade.agents import store
from qarcade.agents.cube import exact
from qarcade.agents.cube.puzzle.rules import puzzle
from qarcade.agents.cube.puzzle.stickers import scrambled
from qarcade.agents.cube.search import endgame
from qarcade.agents.cube.search.solver import open_agent
from qarcade.agents.errors import InvalidInput
from qarcade.training.cube import adi, loop, model
from qarcade.training.cube.scrambles import walk
from qarcade.training.cube.settings import CubeSettings
from qarcade.training.cube.walks import Walks

WALKS = CubeSettings("walks", 2, 100_000, (96, 48), 10, 1e-2, 256, 50)
ADI = CubeSettings("adi", 2, 100_000, (96, 48), 8, 1e-2, 256, 16)


def test_walks_waste_no_move_and_their_labels_lead_back():
    cube = puzzle(3)
    table = endgame.endgame(cube)

    def nearer(states, depth):
        children = cube.children(states).reshape(20, -1)
        return table.distances(table.keys(children)).reshape(-1, 12) < depth

    for depth, step in enumerate(walk(cube, np.random.default_rng(0), 500, 5), start=1):
        assert (table.distances(table.keys(step.states)) == depth).all()
        assert (step.undo_last == nearer(step.states, depth)).all()
        assert (step.undo_first == nearer(cube.inverse(step.states), depth)).all()


def random_weights(shape, rng):
    layers = shape.start(rng, 0)
    return [(rng.normal(0, 0.2, w.shape), rng.normal(0, 0.2, b.shape)) for w, b in layers]


@pytest.mark.parametrize("kind", [model.Plain, model.Symmetric])
@pytest.mark.parametrize(("size", "pairs"), [(2, True), (3, False), (3, True)])
def test_training_and_serving_compute_the_same_network(kind, size, pairs):
    shape, rng = kind(puzzle(size), pairs, (48, 24)), np.random.default_rng(0)
    free = random_weights(shape, rng)
    *_, last = walk(puzzle(size), rng, 20, 10)
    served = shape.network(free).outputs(last.states)
    trained = jax.jit(shape.forward)(free, shape.inputs(last.states))
    assert np.asarray(trained) == pytest.approx(served, abs=1e-3)


@pytest.mark.parametrize("kind", [model.Plain, model.Symmetric])
@pytest.mark.parametrize("size", [2, 3])
def test_the_free_weights_can_be_recovered_from_a_network(kind, size):
    shape = kind(puzzle(size), True, (48, 24))
    network = shape.network(random_weights(shape, np.random.default_rng(0)))
    again = shape.network(shape.free_weights(network))
    assert jax.tree.all(jax.tree.map(partial(np.allclose, atol=1e-6), again.layers, network.layers))


def test_shared_weights_make_the_network_obey_the_symmetries():
    cube, rng = puzzle(3), np.random.default_rng(0)
    shared = model.Symmetric(cube, True, (48, 24))
    network = shared.network(random_weights(shared, rng))

    def outputs(scramble):
        rows = network.outputs(scrambled(scramble).state[:, None])
        return rows[0]

    plain, turned, inverse = outputs("R U F' D"), outputs("F R U' L"), outputs("D' F U' R'")
    assert plain.std() > 0.1
    # The second scramble is the first with the cube turned about a corner: U to R, R to F, F to U.
    same = [
        cube.moves.index(move.translate(str.maketrans("URFDLB", "RFULBD"))) for move in cube.moves
    ]
    assert turned[same] == pytest.approx(plain[:12], abs=1e-4)
    assert inverse[[*range(12, 24), *range(12), 24]] == pytest.approx(plain, abs=1e-4)


def test_a_move_is_worth_its_reward_plus_the_value_of_where_it_leads():
    # A cube of one piece, with two cubes of two children each. Child 0 is the solved cube.
    children = np.array([[[1, 2], [0, 3]]], np.uint8)
    values = np.array([[-9, -3, -2, 50]], np.float32)
    assert adi.action_values(lambda cubes: values[:, cubes[0]], children).tolist() == [
        [-4, -3],
        [1, 0],
    ]


@pytest.mark.parametrize(("method", "settings"), [(Walks, WALKS), (adi.Adi, ADI)])
def test_a_short_run_learns(method, settings, tmp_path):
    path = tmp_path / "cube-short.npz"
    list(loop.train(method(settings), path))
    network = open_agent(store.read(path)).network
    *_, last = walk(puzzle(2), np.random.default_rng(9), 500, 4)
    probabilities, _ = network(last.states)
    after = puzzle(2).step(last.states, probabilities.argmax(axis=1))
    assert (exact.distances(after) < exact.distances(last.states)).mean() > 0.8  # chance is 0.2
    assert list(tmp_path.iterdir()) == [path]
    first, *_, latest = store.read(path).record["skill"]
    assert (first["examples"], latest["examples"]) == (0, settings.rounds * settings.round_examples)
    assert first["undone"][3] < 0.1 < 0.6 < latest["undone"][3]


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr("qarcade.training.checkpoints.CHECKPOINT_SECONDS", 0)
    settings = replace(ADI, examples=4 * ADI.round_examples, hidden=(16,), symmetries=False)
    whole, broken = tmp_path / "whole.npz", tmp_path / "broken.npz"
    curve = list(loop.train(adi.Adi(settings), whole))
    assert list(islice(loop.train(adi.Adi(settings), broken), 2)) == curve[:2]
    with pytest.raises(InvalidInput, match="Add --resume"):
        next(loop.train(adi.Adi(settings), broken))
    with pytest.raises(InvalidInput, match="other settings"):
        next(loop.train(adi.Adi(replace(settings, seed=1)), broken, resume=True))
    assert list(loop.train(adi.Adi(settings), broken, resume=True)) == curve[2:]
    np.testing.assert_equal(store.read(broken).arrays(), store.read(whole).arrays())
    assert store.read(broken).record["skill"] == store.read(whole).record["skill"]
