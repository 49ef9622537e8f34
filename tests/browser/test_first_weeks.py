"""The course's own games: by hand, and in the lab."""

import csv

import pytest
from playwright.sync_api import expect

from qarcade.agents.games.blackjack import HANDS

from .helpers import part, press
from .lab import accessible, download, runs, setting, trained, visit


@pytest.mark.parametrize(
    ("game", "move"),
    [("bandit", "Arm 2"), ("blackjack", "Stick"), ("random-walk", "Toss the coin")],
)
def test_each_has_a_hint_and_an_agent_but_no_place_on_the_home_page(phone, game, move):
    phone.goto("/")
    expect(phone.locator(f"a[href$='/{game}']")).to_have_count(0)
    phone.goto(f"/{game}")
    expect(phone.get_by_role("button", name=move)).to_be_enabled()
    press(phone, "Hint")
    expect(part(phone, "message")).to_contain_text("The agent would choose")
    press(phone, "Agent solve")
    expect(part(phone, "result")).to_contain_text("scored")


def test_a_pull_says_what_it_earned_and_each_arm_keeps_count(page):
    page.goto("/bandit")
    arm = page.get_by_role("button", name="Arm 2")
    for pull in (2, 3):
        arm.press("Enter")
        expect(part(page, "state")).to_have_text(f"Pull {pull} of 20")
    expect(part(page, "message")).to_contain_text("“Arm 2” earned")
    tries, mean = arm.locator("small").inner_text().replace("−", "-").split(" · ")
    score = float(part(page, "score").inner_text().replace("−", "-"))
    assert (tries, float(mean)) == ("2", pytest.approx(score / 2, abs=0.06))
    expect(page.get_by_role("button", name="Arm 3")).to_contain_text("untried")
    press(page, "Undo")
    expect(arm).to_contain_text("1 · ")


def test_the_walks_values_are_hidden_until_asked_for(page):
    page.goto("/random-walk")
    expect(part(page, "state")).to_contain_text("Place 3")
    expect(part(page, "positions")).to_be_empty()
    page.get_by_text("Inside the agent").click()
    truths = part(page, "positions").locator("td:last-child")
    expect(truths).to_have_text([f"{place / 6:.4g}" for place in range(1, 6)])
    expect(part(page, "positions").locator(".chosen")).to_contain_text("Place 3")
    accessible(page)


def test_ten_arms_fit_a_small_phone(open_page):
    page = open_page(phone=True, viewport={"width": 375, "height": 553})
    page.goto("/bandit")
    stage = part(page, "stage").bounding_box()
    for control in (part(page, "state"), page.get_by_role("button", name="Arm 10")):
        box = control.bounding_box()
        assert stage["y"] <= box["y"] <= stage["y"] + stage["height"] - box["height"]
    expect(page.get_by_role("button", name="Hint")).to_be_in_viewport(ratio=1)


def test_pooled_seeds_are_charted_and_kept_as_their_mean(page):
    visit(page, "bandit", [{"algorithm": "ucb"}], episodes=10, seeds=120)
    trained(page, 120)
    rows = list(csv.DictReader(download(page, "CSV").read_text("utf-8-sig").splitlines()))
    assert [row["seed"] for row in rows] == ["mean"] * 10
    # In ten pulls, UCB tries each arm once.
    assert sum(float(row["best_taken"]) for row in rows) == pytest.approx(1, abs=1e-3)
    expect(runs(page)).to_contain_text("on the best arm")
    expect(page.locator(".values-plot .learned")).to_have_count(10)
    accessible(page)


def test_blackjacks_chart_shows_each_hands_own_move(page, client):
    visit(page, "blackjack", algorithm="value-iteration")
    trained(page, 1)
    cells = page.locator(".values-plot .cell").evaluate_all(
        "all => all.map(it => it.matches('.hit'))"
    )
    policy = client.post("/api/agents/inside", json={"game": "blackjack", "key": "usual"}).json
    hits = {
        hand.observation: bool(move) for hand, move in zip(HANDS, policy["policy"], strict=False)
    }
    hands = [(total, ace) for ace in (1, 0) for total in range(21, 10 + ace, -1)]
    assert cells == [hits[total, card, ace] for total, ace in hands for card in range(1, 11)]


def test_a_prediction_is_measured_and_shows_no_moves(phone):
    visit(phone, "gridworld", world="four-by-three", algorithm="td-prediction", episodes=20)
    trained(phone, 1)
    expect(part(phone, "verdict")).to_contain_text("RMS error")
    expect(part(phone, "chart")).to_contain_text("Distance from the true values")
    expect(part(phone, "agent")).not_to_contain_text("Its move")
    press(phone, "Step by step")
    expect(part(phone, "value")).to_have_text(["−0.004"] * 4)
    accessible(phone)


@pytest.mark.parametrize(
    ("game", "mark"), [("hanoi", "The agent's way"), ("sunflower", "▸"), ("bandit", "▸")]
)
def test_nor_does_a_prediction_of_any_other_game(page, game, mark):
    visit(page, game, algorithm="policy-evaluation", episodes=5)
    trained(page, 1)
    expect(part(page, "agent")).not_to_contain_text(mark)
    press(page, "Step by step")
    expect(part(page, "new")).to_be_visible()
    expect(part(page, "action")).to_be_hidden()


def test_the_settings_and_the_grade_say_which_run_is_on_show(page):
    def hold_the_second(route):
        if route.request.post_data_json["alpha"] != 0.4:
            route.continue_()

    page.route("**/api/lab/random-walk", hold_the_second)
    visit(page, "random-walk", [{"alpha": alpha} for alpha in (0.2, 0.4, 0.6)], seeds=2)
    expect(part(page, "agent")).to_contain_text("Learning rate α 0.4")
    expect(setting(page, "Learning rate α")).to_have_value("0.4")
    expect(part(page, "verdict")).to_contain_text("on seed 0 alone")


def test_dqns_runs_are_named_by_their_aids(page):
    page.route("**/api/lab/cart-pole", lambda _: None)  # they need no training to be named
    visit(page, "cart-pole", [{"replay": 1}, {"target_every": 1}], recipe="textbook")
    names = ["No replay, With target network", "With replay, No target network"]
    expect(runs(page).locator("b")).to_have_text(names)
