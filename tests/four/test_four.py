"""Four in a Row's compiled code, against a plain board, a plain network and plain minimax."""

from itertools import islice

import numpy as np
import pytest
from click.testing import CliRunner

from qarcade.agents import compiled, store
from qarcade.agents.errors import AgentFileError, InvalidInput
from qarcade.agents.four import board, features, files, network, search
from qarcade.agents.four.ladder import LADDER, FourAgents
from qarcade.agents.four.player import FourPlayer
from qarcade.app.cli import main
from qarcade.app.factory import create_app
from qarcade.training import checkpoints
from qarcade.training.four import grading, learning, loop, selfplay
from qarcade.training.four.settings import FourSettings

from .plain import EMPTY, LINES, children, discs, is_won, minimax, random_game

SMALL = FourSettings(games=400, width=64)
WEIGHTS = learning.untrained(64, np.random.default_rng(0))
WEIGHTS.first[...] *= 5  # so that values differ by more than rounding


def plain_features(grid):
    found = [
        128 * column + int("1" + stack[::-1].replace("x", "1").replace("o", "0"), 2)
        for column, stack in enumerate(grid)
    ]
    for line in LINES:
        colours = set(discs(grid, line)) - {""}
        if len(colours) == 1:
            number = features.LINES.index(range(*_bits(line)))
            pattern = sum(1 << i for i, disc in enumerate(discs(grid, line)) if disc)
            found.append(7 * 128 + 32 * number + 16 * (colours == {"o"}) + pattern)
    return found


def _bits(line):
    start, second = (7 * column + row for column, row in line[:2])
    return start, start + 4 * (second - start), second - start


def plain_output(weights, grid):
    """Before the tanh."""
    first, second, last = weights
    side = len("".join(grid)) % 2
    sums = [first[plain_features(view)].sum(axis=0) for view in (grid, grid[::-1])]
    units = np.append(np.maximum(sums, 0), 1) @ second[side]
    return np.append(np.maximum(units, 0), 1) @ last[side]


def plain_values(weights, grid):
    return {c: -np.tanh(plain_output(weights, child)) for c, child in children(grid).items()}


def test_games_end_when_a_plain_board_says():
    assert len(LINES) == len(features.LINES) == 69
    endings = set()
    for seed in range(60):
        columns, grid = random_game(seed, careful=seed % 2)
        own, other = board.position_after(columns)  # which refuses a move after the end
        assert board.has_four(other) == is_won(grid)
        assert board.is_over(own, other) == (is_won(grid) or not children(grid))
        endings.add((is_won(grid), board.is_over(own, other)))
    assert len(endings) == 3


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ([0] * 7, "Move 7 is in a full column"),
        ([3, 7], "Move 2 is in a column that doesn't exist"),
        ([-1], "Move 1 is in a column that doesn't exist"),
        ([0, 1] * 4, "Move 8 comes after the end"),
    ],
)
def test_an_illegal_move_is_named(columns, message):
    with pytest.raises(InvalidInput, match=message):
        board.position_after(columns)


@pytest.mark.parametrize("is_compiled", [True, False])
@pytest.mark.parametrize("length", range(0, 40, 3))
def test_values_are_those_of_a_plain_network(length, is_compiled, monkeypatch):
    monkeypatch.setattr(compiled, "is_ready", lambda *_: False)
    monkeypatch.setattr(compiled, "PLAIN_CALLS", 0 if is_compiled else 10**6)
    columns, grid = random_game(length, length, careful=True)
    expected = [plain_values(WEIGHTS, grid).get(column, np.nan) for column in range(7)]
    values = FourPlayer(WEIGHTS).values(*board.position_after(columns))
    np.testing.assert_allclose(values, expected, atol=1e-4)


@pytest.mark.parametrize("positions", [0, 7])
def test_it_varies_its_move_but_only_among_nearly_equal_ones(positions):
    weights = WEIGHTS._replace(last=WEIGHTS.last / 3)
    values = plain_values(weights, EMPTY)
    rng = np.random.default_rng(0)
    chosen = {FourPlayer(weights, positions, 0.03).choose(0, 0, rng) for _ in range(200)}
    near = {column for column in values if values[column] > max(values.values()) - 0.03}
    assert len(chosen) > 1
    assert chosen <= near < set(values)


def test_the_search_plays_endings_as_minimax_does():
    games = [random_game(seed, 34 + seed % 8, careful=True) for seed in range(90)]
    results = set()
    for columns, grid in games:
        if len(columns) >= 34:
            bonus = np.random.default_rng(columns).uniform(0, 0.03, 7)
            column, value = search.search(WEIGHTS, *board.position_after(columns), 20_000, bonus)
            assert -minimax(children(grid)[column]) == minimax(grid)
            assert np.sign(value) * (abs(value) > search.PROVEN) == minimax(grid)
            results.add(minimax(grid))
    assert results == {-1, 0, 1}


@pytest.mark.parametrize(
    ("columns", "positions", "best"),
    [
        ([0, 6, 0, 6, 0, 6], 7, {0}),  # wins, and needn't block
        ([0, 6, 0, 6, 0], 7, {0}),  # blocks
        ([2, 2, 3, 3], 7, {1, 4}),  # makes two threats
        ([2, 2, 3], 2000, {1, 4}),  # prevents that
    ],
)
def test_even_untrained_the_search_sees_tactics(columns, positions, best):
    assert search.search(WEIGHTS, *board.position_after(columns), positions).column in best


def self_play(seed):
    """One game's boards, their targets, whether each move explored, and the gradient."""
    game, gradient = selfplay.blank_episode(), learning.zeros_like(WEIGHTS)
    settings = SMALL._replace(opening=0, epsilon=0.3)
    work = network.activations_for(WEIGHTS)
    selfplay.play(WEIGHTS, work, game, gradient, settings, np.random.default_rng(seed), 1)
    grids = [EMPTY]
    for move in np.diff(game.own | game.other).tolist():
        if move > 0:
            grids.append(children(grids[-1])[(move.bit_length() - 1) // 7])
    return grids, game.target[: len(grids)], game.explored, gradient


@pytest.mark.parametrize("seed", range(3))
def test_targets_are_lambda_returns_cut_at_exploring_moves(seed):
    grids, targets, explored, _ = self_play(seed)
    assert targets[-1] == -is_won(grids[-1])
    for ply, grid in enumerate(grids[:-1]):
        after = children(grid)
        safe = [c for c in after if not any(map(is_won, children(after[c]).values()))]
        values = {c: plain_values(WEIGHTS, grid)[c] * (ply < 41) for c in safe or after}
        best = 1 if any(map(is_won, after.values())) else max(values.values())
        lam = 0 if explored[ply] else SMALL.lam
        expected = SMALL.gamma * ((1 - lam) * best - lam * targets[ply + 1])
        assert targets[ply] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("layer", range(3))
def test_the_gradient_is_the_slope_of_the_cross_entropy(layer):
    grids, targets, _, gradient = self_play(layer)
    direction = np.random.default_rng(layer).normal(size=WEIGHTS[layer].shape)

    def loss(step):
        weights = [array.astype(float) for array in WEIGHTS]
        weights[layer] += step * direction
        wins = (1 + np.tanh([plain_output(weights, grid) for grid in grids])) / 2
        return -np.sum((1 + targets) * np.log(wins) + (1 - targets) * np.log(1 - wins)) / 2

    slope = (loss(1e-8) - loss(-1e-8)) / 2e-8
    assert np.sum(gradient[layer] * direction) == pytest.approx(slope, rel=1e-2)


@pytest.mark.parametrize("first_length", [400, 1000])
def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch, first_length):
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    curve = list(loop.train(SMALL, whole))
    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "CHECKPOINT_SECONDS", 0)
        assert list(islice(loop.train(SMALL._replace(games=first_length), broken), 6)) == curve[:6]
    with pytest.raises(InvalidInput, match="Add --resume"):
        next(loop.train(SMALL, broken))
    for other in [SMALL._replace(seed=1), SMALL._replace(games=200)]:  # 150 games are played
        with pytest.raises(InvalidInput, match="other settings"):
            next(loop.train(other, broken, resume=True))
    assert list(loop.train(SMALL, broken, resume=True)) == curve[6:]
    saved = {store.read(path).record["games"]: path.name for path in broken.iterdir()}
    assert saved == {age: f"four-{age}.npz" for age in [5, 10, 20, 50, 100, 200, 400]}
    np.testing.assert_equal(*(store.read(at / saved[400]).arrays() for at in (whole, broken)))


def test_the_command_trains_an_agent_that_has_learned_and_breaks_no_folder(tmp_path):
    command = f"train four --games 5000 --width 64 --out {tmp_path}"
    assert "against random moves" in CliRunner().invoke(main, command.split()).stdout
    young, old = (files.load(store.read(files.path_of(tmp_path, age))) for age in (5, 5000))
    wins, _, _ = grading.match(FourPlayer(old).choose, FourPlayer(young).choose, 100)
    assert wins > 75

    graded = CliRunner().invoke(main, ["evaluate", str(tmp_path)])
    assert (graded.exit_code, graded.stdout.count("against random moves")) == (0, 10)
    records = create_app(tmp_path).test_client().get("/api/agents").json["agents"]
    assert ("four", "5000") in [(record["game"], record["name"]) for record in records]


def test_eight_bits_keep_the_weights_and_a_damaged_file_is_named(tmp_path):
    path, arrays = tmp_path / "four-1.npz", files.quantised(WEIGHTS)
    store.write(path, {"game": "four"}, arrays)
    for loaded, layer in zip(files.load(store.read(path)), WEIGHTS, strict=True):
        np.testing.assert_allclose(loaded, layer, atol=np.abs(layer).max() / 250)
    for damage in [{"first": arrays["first"][:, :60]}, {"last_scale": np.full((2, 1), np.nan)}]:
        store.write(path, {"game": "four"}, {**arrays, **damage})
        with pytest.raises(AgentFileError, match=path.name):
            files.load(store.read(path))


def test_the_shipped_ages_are_one_run_and_fit_in_eight_megabytes():
    shipped = [file for file in store.find() if file.game == "four"]
    assert sorted(file.record["games"] for file in shipped) == [each.games for each in LADDER]
    assert len({FourSettings(**file.record["settings"])._replace(games=0) for file in shipped}) == 1
    assert sum(file.path.stat().st_size for file in shipped) < 8e6


def test_the_top_opponent_opens_with_the_only_winning_move():
    assert FourAgents().player().choose(0, 0, np.random.default_rng(0)) == 3
