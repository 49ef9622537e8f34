import io
from base64 import b64encode

import numpy as np
import pytest

from qarcade.agents import referee
from qarcade.agents.games import worlds


def upload(client, game, array, **rules):
    file = io.BytesIO()
    np.save(file, array)
    body = {"name": "q.npy", "base64": b64encode(file.getvalue()).decode()} | rules
    return client.post(f"/api/lab/{game}/table", json=body)


def test_a_table_comes_back_graded_with_its_mistakes(client):
    q = referee.optimal_values(worlds.world("cliff").game, 1)
    q[0, 0] = 0
    reply = upload(client, "gridworld", q, world="cliff").json
    assert reply["rules"]["map"][3] == "SCCCCCCCCCCG"
    assert (reply["table"]["mistakes"], reply["table"]["grade"]["from_start"]) == ([0], -13)
    assert reply["table"]["q"] == q.tolist()


def test_a_frozen_lake_table_comes_back_in_our_order_and_says_so(client):
    q = referee.optimal_values(worlds.world("frozen-lake").game, 0.99)
    reply = upload(client, "gridworld", q[:, ::-1], world="frozen-lake").json
    assert reply["table"]["grade"]["optimal"] == 1
    assert np.allclose(reply["table"]["q"], q, atol=1e-6)
    assert "left, down, right, up" in reply["notices"][0]
    refused = upload(client, "gridworld", np.zeros((16, 4)), world="frozen-lake")
    assert (refused.status_code, "FrozenLake's order" in refused.json["detail"]) == (422, True)


def test_the_largest_maps_table_fits(client):
    text = "\n".join(["SG" + "." * 98, *["." * 100] * 99])
    assert upload(client, "gridworld", np.zeros((10_000, 4)), map=text).status_code == 200


@pytest.mark.parametrize(
    ("shape", "rules", "status", "detail"),
    [
        ((6, 27), {"disks": 3}, 422, "27 states × 6 actions"),
        ((27, 6), {"disks": 9}, 422, "limit for “disks” is 8"),
        ((27, 6), {"alpha": 0.5}, 422, "“alpha” isn't something"),
        ((27, 6), {"base64": "é"}, 422, "in base 64"),
        ((60_000, 6), {}, 413, "larger than the limit"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_reason(client, shape, rules, status, detail):
    reply = upload(client, "hanoi", np.zeros(shape), **rules)
    assert reply.status_code == status
    assert detail in reply.json["detail"]


def test_a_table_comes_back_with_its_bug_whatever_its_discount(client):
    game = worlds.world("cliff").game
    right = referee.optimal_values(game, 0.9)
    assert upload(client, "gridworld", right, world="cliff").json["findings"] == []
    q = np.zeros((48, 4))
    for _ in range(200):  # Expected SARSA's equation
        values = 0.8 * q.max(axis=1) + 0.2 * q.mean(axis=1)
        q = game.expected(game.reward + 0.9 * values[game.next_state]) * game.moves
    (finding,) = upload(client, "gridworld", q, world="cliff").json["findings"]
    assert (finding["kind"], finding["estimate"]) == ("on-policy", pytest.approx(0.2, abs=0.05))


def test_a_bug_that_hides_the_order_of_the_moves_is_still_named(client):
    game = worlds.world("frozen-lake").game
    q = np.random.default_rng(0).random((16, 4))
    for _ in range(200):  # it reads the rows of the holes and the goal
        targets = game.expected(game.reward + 0.95 * q.max(axis=1)[game.next_state])
        q = np.where(game.moves, targets, q)
    q += np.random.default_rng(0).normal(0, 0.02, q.shape)
    detail = upload(client, "gridworld", q[:, ::-1], world="frozen-lake").json["detail"]
    assert "doesn't clearly show" in detail
    assert "Read as left, down, right, up, it has a bug. An episode's last move gains" in detail
