"""`qarcade train` for the tabular games, and `qarcade evaluate`."""

import csv
import shlex
import shutil

import numpy as np
import pytest
from click.testing import CliRunner

from qarcade.agents import referee, store, tables
from qarcade.agents.games import worlds
from qarcade.app.cli import main
from qarcade.app.factory import create_app
from qarcade.training import lessons
from qarcade.training.runs import records
from qarcade.training.settings import GridworldSettings, HanoiSettings, SunflowerSettings

MAP = "My maze\r\ns,.,.\r\n.,C,G\r\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.txt").write_bytes(MAP.encode("utf-8-sig"))
    (tmp_path / "wide.txt").write_bytes(MAP.encode("utf-16"))
    (tmp_path / "ragged.txt").write_text("S..\n.G\n")


def qarcade(command):
    return CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)


@pytest.mark.parametrize(
    "settings",
    [
        HanoiSettings(),
        HanoiSettings(recipe="classic"),
        HanoiSettings(disks=3, algorithm="sarsa-lambda", lambda_=0.5, episodes=20),
        GridworldSettings(world="windy", wind=[0] * 9 + [1], slip=0.1, algorithm="value-iteration"),
        HanoiSettings(disks=3, curriculum="none", shaping=0.5, episodes=50, seed=7),
        SunflowerSettings(petals=12, most=4, alpha=1 / 3),
        GridworldSettings(map=MAP, episodes=50, step_reward=-2.5, exploring_starts=True),
        GridworldSettings(world="cliff", algorithm="q-learning", temperature=1e-5, budget=999),
    ],
    ids=lambda settings: settings.game,
)
def test_the_labs_command_gives_the_labs_table_under_the_same_name(settings, tmp_path):
    agent = records.custom_agent(records.record(lessons.start(settings).finish()))
    assert qarcade(agent.record.command.removeprefix("qarcade")).exit_code == 0
    (path,) = (tmp_path / "runs").iterdir()
    (trained,) = tables.load(store.read(path))
    assert path.name == agent.file_name
    assert np.array_equal(trained.arrays["q"], agent.arrays[f"{settings.key}/q"])
    assert trained.about.command == agent.record.command


def test_the_site_serves_an_agent_trained_on_a_map(tmp_path):
    result = qarcade("train gridworld --map map.txt --episodes 500 --name mine")
    assert "Skipped line 1: “My maze”" in result.stderr
    key = store.read(tmp_path / "runs" / "gridworld-mine.npz").record["tables"][0]["key"]
    request = {"world": key, "cell": [0, 0], "agent": "mine"}
    reply = create_app(tmp_path / "runs").test_client().post("/api/gridworld/solve", json=request)
    assert reply.json["moves"] == ["right", "right", "down"]


def test_a_seed_alone_rebuilds_every_shipped_file_of_the_game(tmp_path):
    assert qarcade("train sunflower --seed 5").exit_code == 0
    files = list(map(store.read, (tmp_path / "runs").iterdir()))
    assert {file.path.name for file in files} == {p.name for p in store.SHIPPED.glob("sunflower-*")}
    assert {file.record["tables"][0]["seed"] for file in files} == {5}


@pytest.mark.parametrize(
    ("command", "best"),
    [
        ("gridworld --world cliff", "-13"),
        ("gridworld --world canyon", "358"),
        ("gridworld --world two-goals", "488"),
        ("gridworld --map decoy.txt", "492"),
        ("hanoi --disks 7", "127"),
    ],
)
def test_naming_only_the_rules_gives_an_optimal_agent(command, best, tmp_path):
    (tmp_path / "decoy.txt").write_text("S..#...\n.C...CG\n..+....\n")
    result = qarcade(f"train {command}")
    assert "Recipe: best" in result.stderr
    assert result.stdout.split()[-4:] == ["100%", "100%", best, best]


def test_it_prints_the_settings_that_it_is_about_to_use():
    printed = qarcade("train gridworld --epsilon 0.3 --episodes 5").stderr
    assert "Recipe: journal" in printed
    assert "--selection epsilon-greedy --epsilon 0.3" in printed
    assert "--temperature" not in printed


def test_an_agent_that_cannot_finish_is_said_to_be_so_with_what_to_try():
    printed = qarcade("train hanoi --disks 7 --recipe classic --episodes 70").stderr
    assert "can't finish" in printed
    assert "--recipe best" in printed


def test_an_agent_that_finishes_but_falls_short_is_said_to_do_so():
    printed = qarcade("train gridworld --world two-goals --temperature 1").stderr
    assert "falls short. From the start it gets 191, and best play gets 488." in printed


def test_agents_and_maps_are_named_in_words(tmp_path):
    for options in ("--episodes 1", "--seed 1", "--algorithm sarsa --step-reward -2"):
        qarcade(f"train gridworld --map map.txt {options}")
    page = create_app(tmp_path / "runs").test_client().get("/gridworld").text
    for words in (
        "Your agent (2)",
        "Your SARSA",
        "for 1 episode,",
        '"Your map"',
        '"Your map (2)"',
    ):
        assert words in page


def test_it_says_when_the_budget_runs_out():
    assert "budget of 500 steps ran out" in qarcade("train hanoi --budget 500").stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train hanoi --disks 11", "--disks: Input should be less than or equal to 10"),
        ("train hanoi --alpha nan", "--alpha: Input should be a finite number"),
        ("train sunflower --seed -1", "--seed"),
        ("train gridworld --temperature 0", "--temperature"),
        ("train gridworld --step-reward 1", "only if the discount γ is below 1"),
        ("train gridworld --recipe best --alpha 0.5", "--alpha has no effect in the best recipe"),
        ("train gridworld --epsilon 0.3 --selection boltzmann", "--epsilon has no effect here"),
        ("train gridworld --algorithm sarsa --lambda 0.5", "--lambda has no effect here"),
        ("train gridworld --wind 012", "for 3 columns, but the map has 24"),
        ("train sunflower --algorithm policy-iteration", "doesn't suit a game for two players"),
        ("train gridworld --map ragged.txt", "Line 2 has 2 columns"),
        ("train gridworld --map wide.txt", "UTF-8"),
        ("train gridworld --map missing.txt", "does not exist"),
        ("train gridworld --map map.txt --world cliff", "not both"),
        ("train hanoi --only clasic", "choose from default, classic"),
        ("train hanoi --only classic --disks 3", "takes no setting"),
        ("train hanoi --name default", "A shipped agent is called default"),
        ("train hanoi --name ../up", "letters, digits and hyphens"),
        ("train hanoi --name ''", "letters, digits and hyphens"),
        ("train hanoi --out map.txt/runs", "Can't write to"),
        ("evaluate .", "holds no trained files"),
        ("evaluate . --world cliff", "give both their DIR and their --game"),
        ("evaluate . --game hanoi --world cliff", "--world is no rule of hanoi"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(command, message, tmp_path):
    result = qarcade(command)
    assert result.exit_code != 0
    assert message in result.stderr
    assert not list(tmp_path.rglob("*.npz"))


def test_evaluate_prints_shares_and_lets_other_agents_be_imperfect(tmp_path):
    for name in ("sunflower-default", "hanoi-classic", "cube-walks-2"):
        shutil.copy(store.SHIPPED / f"{name}.npz", tmp_path)
    result = qarcade("evaluate .")
    assert result.exit_code == 0
    rows = [line.split() for line in result.stdout.splitlines()]
    assert ["sunflower-default", "21", "15", "100%", "100%", "loses", "loses"] in rows
    assert rows[1][:3] + rows[1][5:] == ["hanoi-classic", "6", "728", "63", "63"]
    assert rows[3][:5] == ["cube-walks-2", "solved", "50", "of", "50"]


def test_evaluate_gives_a_predictor_its_error_and_no_grade():
    said = qarcade("train random-walk --algorithm td-prediction --episodes 5 --out runs").output
    error = said.split("its RMS error is ")[1].split()[0].removesuffix(".")
    (row,) = qarcade("evaluate runs").stdout.splitlines()[1:]
    assert row.endswith(f"predicts a policy's values, with an RMS error of {error}")


def test_evaluate_fails_a_default_agent_with_one_wrong_move_whatever_its_record_says(tmp_path):
    file = store.read(store.SHIPPED / "sunflower-default.npz")
    arrays = file.arrays()
    arrays["21/q"][20] = [1, 0, 0]
    store.write(tmp_path / file.path.name, file.record, arrays)
    result = qarcade("evaluate .")
    assert result.exit_code == 1
    assert "93.3%" in result.stdout
    assert "falls short: sunflower-default (21)" in result.stderr


def test_evaluate_names_a_damaged_file(tmp_path):
    (tmp_path / "hanoi-default.npz").write_text("not an archive")
    result = qarcade("evaluate .")
    assert result.exit_code == 1
    assert "hanoi-default.npz is damaged" in result.stderr


def test_evaluate_marks_a_class_and_one_bad_file_stops_nothing(tmp_path):
    folder = tmp_path / "class"
    (folder / "late").mkdir(parents=True)
    q = referee.optimal_values(worlds.world("cliff").game, 1)
    np.save(folder / "ada.npy", q)
    np.save(folder / "bob.npy", q.T)
    np.savetxt(folder / "late" / "cy.csv", np.zeros((48, 4)), delimiter=",")
    (folder / "=1+1.csv").write_text("")
    (folder / ".DS_Store").write_text("")
    result = qarcade("evaluate class --game gridworld --world cliff")
    rows = {row.pop("file"): row for row in csv.DictReader(result.stdout.splitlines())}
    assert (result.exit_code, list(rows)) == (0, ["'=1+1.csv", "ada.npy", "bob.npy", "late/cy.csv"])
    assert [rows["ada.npy"][key] for key in ("optimal", "from_start", "problem")] == [
        "1.0",
        "-13.0",
        "",
    ]
    assert "48 states × 4 actions" in rows["bob.npy"]["problem"]
    assert (rows["late/cy.csv"]["finishes"], rows["late/cy.csv"]["from_start"]) == ("0.0", "")
    assert "reaches state 0, and goes round in circles" in rows["late/cy.csv"]["notices"]


def marks(options):
    result = qarcade(f"evaluate class {options}")
    return {row["file"].lstrip("'"): row for row in csv.DictReader(result.stdout.splitlines())}


def test_evaluate_gives_a_row_to_what_is_not_a_file(tmp_path):
    folder = tmp_path / "class"
    (folder / "empty").mkdir(parents=True)
    (folder / "linked").symlink_to(tmp_path)
    (folder / "gone.npy").symlink_to(tmp_path / "nowhere")
    np.save(tmp_path / "stubborn.npy", np.zeros(27))
    (folder / "ada.npy").symlink_to(tmp_path / "stubborn.npy")
    rows = marks("--game hanoi --disks 3")
    assert list(rows) == ["ada.npy", "empty", "gone.npy", "linked"]
    assert "reaches state 1, and makes an illegal move" in rows["ada.npy"]["notices"]
    assert "nor a folder with files" in rows["empty"]["problem"]
    assert "isn't there" in rows["gone.npy"]["problem"]
    assert "link to a folder" in rows["linked"]["problem"]


def test_evaluate_can_be_told_the_order_of_the_moves(tmp_path):
    (tmp_path / "class").mkdir()
    q = referee.optimal_values(worlds.world("cliff").game, 1)
    np.save(tmp_path / "class" / "ada.npy", q[:, [0, 2, 3, 1]])
    np.savetxt(tmp_path / "class" / "bob.txt", q, header="up right down left")
    rows = marks("--game gridworld --world cliff --action-order up,down,left,right")
    assert [row["optimal"] for row in rows.values()] == ["1.0", "1.0"]
    refused = qarcade("evaluate class --game gridworld --action-order up,up,left,right")
    assert "name each of a gridworld's moves once" in refused.stderr
