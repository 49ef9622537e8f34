import io
import shlex
from base64 import b64decode

import numpy as np
import pytest
from click.testing import CliRunner

from qarcade.app.cli import main
from qarcade.app.factory import create_app
from qarcade.app.pool import LAB
from qarcade.training.settings import settings_for

MAP = "S...\n.CCG"
SMALL = {
    "gridworld": {"map": f"By the sea\r\n{MAP.lower()}", "algorithm": "expected-sarsa"}
    | {"goal_alpha": 0.5, "cliff_reward": -7.5, "exploring_starts": True, "episodes": 300},
    "hanoi": {"disks": 4, "shaping": 1, "episodes": 600},
    "sunflower": {"petals": 12, "most": 4, "episodes": 2000, "recipe": "textbook"},
}


def tables(lines):
    return [line["table"] for line in lines if line.get("table")]


def q_in(file):
    with np.load(file) as archive:
        return next(archive[name] for name in archive.files if name.endswith("/q"))


def downloaded(lines):
    return b64decode(lines[-1]["file"]["base64"])


def test_it_learns_the_way_round_a_cliff_and_reports_as_it_goes(stream, curves):
    first, *_, last = lines = stream("gridworld", map=MAP, temperature=30, episodes=12_500, seed=0)
    assert first["rules"]["map"] == MAP.split()
    assert (last["done"], last["solved"], last["exhausted"]) == (True, True, False)
    assert last["route"] == ["right", "right", "right", "down"]
    assert last["results"][0]["grade"]["best_from_start"] == 500 - 3

    episodes = [point["episodes"] for point in curves(lines)[0]]
    assert episodes == sorted(set(episodes))
    assert (episodes[0], episodes[-1]) == (1, 12_500)
    assert len(tables(lines)) > 10
    assert tables(lines)[0]["q"] != tables(lines)[-1]["q"]


def test_routes_are_in_each_games_own_moves(stream):
    tower = stream("hanoi", disks=3, episodes=300)[-1]
    assert tower["route"] == [[0, 1], [0, 2], [1, 2], [0, 1], [2, 0], [2, 1], [0, 1]]
    flower = stream("sunflower", petals=4, episodes=2000)[-1]
    assert (flower["route"], flower["solved"]) == ([3, 1], True)


@pytest.mark.parametrize("game", SMALL)
def test_an_agent_that_has_learned_too_little_is_not_called_solved(stream, game):
    assert stream(game, episodes=1)[-1]["solved"] is False


def test_a_seed_learns_the_same_alone_as_among_others(stream, curves):
    settings = {"world": "meadow", "episodes": 200, "recipe": "journal"}
    together = stream("gridworld", **settings, seed=5, seeds=3)
    assert [result["seed"] for result in together[-1]["results"]] == [5, 6, 7]
    assert {table["seed"] for table in tables(together)} == {5}
    assert curves(together)[5] != curves(together)[6]
    for seed in (5, 7):
        assert curves(stream("gridworld", **settings, seed=seed))[seed] == curves(together)[seed]


@pytest.mark.parametrize("game", SMALL)
def test_the_command_shown_trains_the_same_table(stream, game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.txt").write_text(MAP)

    def trained_by(table, out):
        result = CliRunner().invoke(main, [*shlex.split(table["command"])[1:], "--out", out])
        assert result.exit_code == 0, result.output
        return next((tmp_path / out).glob("*.npz"))

    lines = stream(game, **SMALL[game], seed=3, seeds=2)
    file = trained_by(tables(lines)[-1], "whole")
    assert file.name == lines[-1]["file"]["name"]
    assert np.array_equal(q_in(file), q_in(io.BytesIO(downloaded(lines))))

    # A run can be stopped at any table, even one of fewer steps than it was to have episodes.
    for moment in (1, -2):
        stopped = tables(lines)[moment]
        assert q_in(trained_by(stopped, f"at{moment}")) == pytest.approx(
            np.array(stopped["q"]), rel=1e-5
        )


def test_the_site_serves_the_downloaded_agents(stream, tmp_path):
    names = {}
    for game, settings in SMALL.items():
        lines = stream(game, **settings)
        file = tmp_path / lines[-1]["file"]["name"]
        file.write_bytes(downloaded(lines))
        names[game] = file.stem.removeprefix(f"{game}-"), lines[-1]["route"]
    site = create_app(tmp_path).test_client()

    def ask(game, what, **position):
        return site.post(f"/api/{game}/{what}", json=position | {"agent": names[game][0]}).json

    world = site.get("/api/gridworld/worlds").json["worlds"][-1]
    assert (world["map"], world["rewards"]["cliff"]) == (MAP.split(), -7.5)
    walk = ask("gridworld", "solve", world=world["name"], cell=[0, 0])
    assert walk["moves"] == names["gridworld"][1]
    assert ask("hanoi", "solve", pegs=[[3, 2, 1, 0], [], []])["moves"] == names["hanoi"][1]
    assert ask("sunflower", "move", petals=12)["move"] == names["sunflower"][1][0]


def test_a_run_out_of_budget_says_so_and_returns_what_it_has(stream, curves):
    lines = stream("gridworld", world="meadow", recipe="journal", episodes=5000, budget=20_000)
    result = lines[-1]["results"][0]
    assert (lines[-1]["exhausted"], result["exhausted"], result["steps"]) == (True, True, 20_000)
    assert 0 < result["episodes"] == curves(lines)[0][-1]["episodes"] < 5000
    assert q_in(io.BytesIO(downloaded(lines))).any()


def test_many_seeds_share_a_runs_budget(stream):
    budgets = [stream("sunflower", episodes=1, seeds=seeds)[0]["budget"] for seeds in (10, 100)]
    assert budgets == [100_000_000, 10_000_000]


@pytest.mark.parametrize(
    ("path", "body", "detail"),
    [
        ("gridworld", {"episodes": 10**8}, "limit for “episodes” is 10,000,000"),
        ("gridworld", {"episodes": 10**30}, "“episodes” should be less than"),
        ("gridworld", {"budget": 10**9}, "limit for “budget” is 100,000,000"),
        ("gridworld", {"seeds": 101}, "“seeds” is at most 100"),
        ("hanoi", {"seeds": 21}, "over 400 positions, “seeds” is at most 20"),
        ("hanoi", {"algorithm": "value-iteration", "seeds": 2}, "“seeds” has no effect here"),
        ("gridworld", {"seed": 2**32 - 1, "seeds": 2}, "Seeds stop at 4,294,967,295"),
        ("gridworld", {"temperature": 0}, "“temperature” should be greater"),
        ("gridworld", {"temperature": True}, "“temperature” should be a valid number"),
        ("gridworld", {"step_reward": 1}, "only if the discount γ is below 1"),
        ("gridworld", {"world": "cliff", "map": MAP}, "a world or a map, not both"),
        ("gridworld", {"disks": 3}, "“disks” isn't something"),
        ("hanoi", {"disks": 9}, "limit for “disks” is 8. To go further, run qarcade train hanoi"),
        ("sunflower", {"alpha": 0}, "“alpha” should be greater than 0"),
        ("hanoi/steps", {"episodes": 10, "after": 10}, "last episode is number 10"),
        ("hanoi", {"algorithm": "dyna-q", "max_steps": 20_001}, "is 20,000 with Dyna-Q"),
        ("hanoi/steps", {"disks": 10}, "limit for “disks” is 8"),
    ],
)
def test_an_absurd_request_is_refused_before_it_joins_the_queue(
    client, monkeypatch, path, body, detail
):
    monkeypatch.setattr(LAB, "capacity", 0)
    reply = client.post(f"/api/lab/{path}", json=body)
    assert reply.status_code == 422
    assert detail in reply.json["detail"]


@pytest.mark.parametrize("path", ["hanoi", "hanoi/steps"])
def test_a_full_queue_gives_a_503_and_not_a_stream(client, monkeypatch, path):
    monkeypatch.setattr(LAB, "capacity", 0)
    reply = client.post(f"/api/lab/{path}", json={})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")


def test_a_run_that_meets_the_time_limit_returns_what_it_has_learned(stream, monkeypatch):
    monkeypatch.setattr("qarcade.app.lab.requests.RUN_SECONDS", 0)
    run = {"world": "cliff", "episodes": 10**6, "seed": 4}
    *_, progress, last = stream("gridworld", **run, seeds=3)
    (result,) = last["results"]
    assert (last["timed_out"], result["seed"]) == (True, 4)
    assert progress["points"][-1]["episodes"] == result["episodes"] < 10**6

    # What it says of itself is true: a budget of those steps makes the very same file.
    assert f"--budget {result['steps']}" in progress["table"]["command"]
    monkeypatch.undo()
    again = stream("gridworld", **run, budget=result["steps"])[-1]
    assert (again["timed_out"], again["exhausted"]) == (False, True)
    assert (again["file"], again["results"]) == (last["file"], last["results"])


class TestStepMode:
    @pytest.mark.parametrize("game", SMALL)
    def test_its_updates_are_the_runs_own(self, stream, game):
        settings = SMALL[game] | {"episodes": 12} | ({"max_steps": 100} if game == "hanoi" else {})
        traced = stream(f"{game}/steps", **settings, after=7)[-1]
        assert sorted({update["episode"] for update in traced["updates"]}) == [8, 9, 10, 11, 12]
        q = np.array(traced["q"])
        for update in traced["updates"]:
            old, move = update["old"], (update["state"], update["action"])
            assert q[move] == pytest.approx(old, rel=1e-5)
            q[move] = old + update["alpha"] * (update["target"] - old)
            assert q[move] == pytest.approx(update["new"])
        finished = q_in(io.BytesIO(downloaded(stream(game, **settings))))
        assert q == pytest.approx(finished, rel=1e-5)

    def test_it_gives_whole_episodes_unless_one_is_too_long(self, stream):
        short = stream("hanoi/steps", disks=3, curriculum="none")[-1]
        assert (short["cut"], short["updates"][-1]["reward"]) == (False, 100)
        long = stream("hanoi/steps", curriculum="none", max_steps=5000)[-1]
        assert (long["cut"], len(long["updates"])) == (True, 1000)

    def test_a_long_episode_comes_in_parts_that_join_up(self, stream):
        settings = {"world": "dyna-maze", "algorithm": "dyna-q", "planning_steps": 50, "after": 1}
        settings |= {"episodes": 2}
        first, middle, end = (
            stream("gridworld/steps", **settings, skip=skip)[-1] for skip in (0, 600, -1)
        )
        assert (middle["skipped"], middle["updates"][:400]) == (600, first["updates"][600:])
        assert (first["cut"], end["cut"], end["last"]) == (True, False, True)
        q = np.array(end["q"])
        for update in end["updates"]:
            q[update["state"], update["action"]] = update["shown"]
        del settings["after"]
        finished = q_in(io.BytesIO(downloaded(stream("gridworld", **settings))))
        assert q == pytest.approx(finished, rel=1e-5)

    @pytest.mark.parametrize(
        ("game", "rules"), [("gridworld", {"world": "two-goals"}), ("hanoi", {"disks": 6})]
    )
    def test_policy_iterations_policy_is_known_all_through_a_long_round(self, stream, game, rules):
        """Each round evaluates the policy that the parts of the round before have built up."""

        def parts(after):
            given = {**rules, "algorithm": "policy-iteration", "after": after}
            found = [stream(f"{game}/steps", **given)[-1]]
            while found[-1]["cut"]:
                found.append(stream(f"{game}/steps", **given, skip=1000 * len(found))[-1])
            return found

        second, third = parts(1), parts(2)
        assert len(second) > 1
        policy = list(second[0]["policy"])
        for part in second + third:
            assert part["policy"] == policy
            for update in part["updates"]:
                if update["kind"] == "evaluate":
                    assert update["action"] == policy[update["state"]]
                if update["adopted"] is not None:
                    policy[update["state"]] = update["adopted"]
        assert second[0]["policy"] != third[0]["policy"]

    def test_there_are_no_updates_beyond_the_budget(self, stream):
        assert (
            stream("gridworld/steps", alpha=0.1, episodes=100, budget=200, after=50)[-1]["updates"]
            == []
        )


def test_the_recipes_that_version_1_links_mean_keep_the_defaults_of_that_version():
    expected = {
        ("gridworld", "journal"): {"episodes": 12_500, "algorithm": "sarsa", "temperature": 30}
        | {"selection": "boltzmann", "epsilon": 0.1, "alpha": 0.1, "disaster_alpha": 0.9}
        | {"gamma": 0.95, "exploring_starts": False, "max_steps": 10_000},
        ("hanoi", "classic"): {"episodes": 9000, "curriculum": "reverse", "algorithm": "sarsa"}
        | {"shaping": 0, "alpha": 0.3, "gamma": 0.9, "epsilon": 0.7, "final_epsilon": 0}
        | {"exploring_starts": False, "max_steps": 1000, "selection": "epsilon-greedy"},
        ("sunflower", "textbook"): {"episodes": 10_000, "alpha": 0.02, "epsilon": 0.2, "gamma": 1}
        | {"algorithm": "monte-carlo", "selection": "epsilon-greedy"},
    }
    for (game, recipe), defaults in expected.items():
        assert (defaults | {"initial_value": 0}).items() <= settings_for(game).defaults(
            recipe
        ).items()
