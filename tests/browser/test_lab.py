import csv
import json
import re
import struct
from collections import defaultdict

import numpy as np
import pytest
from playwright.sync_api import expect

from qarcade.agents.games.worlds import world
from qarcade.app.lab.form import algorithms
from qarcade.training import lessons
from qarcade.training.settings import GridworldSettings

from .helpers import part, press
from .lab import (
    MEADOW,
    accessible,
    begin_drawing,
    download,
    expect_map,
    menu,
    news,
    pick,
    point_at,
    runs,
    setting,
    settled,
    trained,
    unfold,
    visit,
)


def curves_of(page):
    with download(page, "CSV").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_draw_a_map_compare_two_temperatures_and_open_the_link_elsewhere(open_page):
    page = open_page()
    begin_drawing(page)
    page.mouse.move(*point_at(page, 2, 0))
    page.mouse.down()
    page.mouse.move(*point_at(page, 2, 3))  # one event: the cells between are filled in
    page.mouse.up()
    page.get_by_role("radio", name="Coin", exact=True).check()
    page.mouse.click(*point_at(page, 0, 0))
    expect_map(page, "+...G", ".....", "SCCC.")
    press(page, "Train on this map")
    trained(page, 1)

    setting(page, "Seeds").fill("10")
    press(page, "Train")
    trained(page, 10)
    setting(page, "Temperature").fill("100")
    press(page, "Train")
    expect(runs(page).locator("b")).to_have_text(["Temperature 10", "Temperature 100"])
    expect(runs(page).last).to_contain_text("of 10 seeds found")
    expect(part(page, "chart")).to_contain_text("Best possible from the start: 495")
    expect(part(page, "chart-note")).to_contain_text("mean of its seeds")
    curves = curves_of(page)
    assert len({(row["run"], row["seed"]) for row in curves}) == 20

    # Back leads to an address with no link in it.
    page.evaluate("history.replaceState(null, '', '/lab'); history.pushState(null, '', '#other')")
    page.go_back()
    press(page, "Copy link")
    other = open_page()
    other.goto(page.get_by_label("Link", exact=True).input_value())
    trained(other, 20)
    assert curves_of(other) == curves
    expect(runs(other)).to_have_text(runs(page).all_text_contents())
    press(other, "Keep it")
    assert download(other, "Download map.txt").read_text() == "+...G\n.....\nSCCC.\n"


@pytest.mark.parametrize(("width", "height"), [(360, 640), (375, 553), (1280, 720)])
def test_it_opens_with_a_board_a_chart_and_train_in_one_screen(open_page, width, height):
    page = open_page(phone=width < 400, viewport={"width": width, "height": height})
    page.goto("/lab")
    train = page.get_by_role("button", name="Train", exact=True)
    always = [part(page, "menu"), train, page.locator(".in-view"), page.locator(".picture")]
    for element in [*always, part(page, "curves")]:
        expect(element).to_be_in_viewport(ratio=1)
    expect(page.locator(".settings .field:not(.menu):visible")).to_have_count(2 + (width > 400))
    train.click()
    trained(page, 1)
    for element in [*always, page.locator(".plot")]:
        expect(element).to_be_in_viewport(ratio=1)


def test_the_settings_in_view_follow_the_experiment_and_stay_while_it_is_changed(page):
    in_view = page.locator(".in-view label")
    chosen = part(page, "menu").locator(":checked")
    page.goto("/lab")
    expect(chosen).to_have_text("Find the gold")
    expect(in_view).to_have_text(["World", "Temperature", "Learning rate α"])
    pick(page, "The price of a step")
    trained(page, 4)
    expect(in_view).to_have_text(["Step reward", "World", "Discount γ"])
    page.get_by_role("link", name="Next: Policy iteration").click()
    trained(page, 2)
    expect(chosen).to_have_text("Policy iteration")
    page.go_back()
    expect(chosen).to_have_text("The price of a step")

    setting(page, "Discount γ").fill("0.5")
    press(page, "Train")
    expect(chosen).to_have_text("Gridworld: your own")
    expect(in_view).to_have_text(["Step reward", "World", "Discount γ"])

    # A mistake that has been folded away is shown.
    setting(page, "Slip").fill("2")
    press(page, "More settings")
    press(page, "Train")
    expect(page.get_by_label("Slip", exact=True).first).to_be_focused()


def test_seeds_are_charted_as_a_mean_and_a_band_and_any_can_be_put_on_show(page):
    visit(page, recipe="journal", world="two-goals", seeds=5, chart="falls")
    trained(page, 5)
    expect(part(page, "verdict")).to_contain_text("it scores 191")
    page.get_by_label("Seed on show").select_option(label="Seed 1: scores 488")
    expect(part(page, "verdict")).to_contain_text("it scores 488")
    expect(part(page, "command")).to_contain_text("--seed 1")

    falls = [int(row["falls"]) for row in curves_of(page) if row["episodes"] == "12500"]
    mean, deviation = np.mean(falls), np.std(falls, ddof=1)
    low, high = max(mean - deviation, min(falls)), min(mean + deviation, max(falls))
    assert low < high
    part(page, "chart").get_by_text("Show as a table").click()
    last = part(page, "chart").locator("td").last
    expect(last).to_have_text(f"{mean:.4g} ({low:.4g} to {high:.4g})")

    by_seed = np.array([int(row["falls"]) for row in curves_of(page)]).reshape(5, -1)
    page.get_by_label("Smoothing").fill("5")
    third = part(page, "chart").locator("tbody tr").nth(2).locator("td").last
    expect(third).to_contain_text(f"{by_seed[:, :5].mean():.4g} (")
    expect(page).to_have_url(re.compile("&smooth=5"))


def test_the_first_preset_trains_at_a_tap_and_its_agent_plays(open_page):
    phone = open_page(phone=True, color_scheme="dark")
    phone.goto("/lab")
    press(phone, "Train")
    trained(phone, 1)
    expect(part(phone, "verdict")).to_contain_text("it scores 90, the best possible")
    press(phone, "Watch it play")
    arena = part(phone, "gridworld-play")
    press(arena, "Skip to the end")
    expect(part(arena, "result")).to_contain_text("A score of 90. That's the best possible.")
    press(arena, "Try it yourself")
    press(arena, "Walk up")
    expect(part(arena, "score")).to_have_text("−1")
    press(phone, "Step by step")
    expect(part(phone, "update")).to_be_visible()
    accessible(phone)

    # An earlier table is graded and played as it was.
    part(phone, "timeline").fill("0")
    expect(part(phone, "verdict")).to_contain_text("never reaches a goal")
    press(phone, "Watch it play")
    expect(part(arena, "message")).to_contain_text("it would circle for ever")


def test_hanoi_and_sunflower_agents_play_from_their_tables(page):
    page.goto("/lab")
    pick(page, "Three disks")
    trained(page, 1)
    press(page, "Watch it play")
    press(page, "Skip to the end")
    expect(part(page, "hanoi-play")).to_contain_text("7 moves. That's the best possible.")

    pick(page, "Sunflower: your own")
    setting(page, "Petals").fill("4")
    press(page, "Train")
    expect(part(page, "verdict")).to_contain_text("it plays perfectly")
    trained(page, 1)
    press(page, "Play it")
    arena = part(page, "sunflower-play")
    expect(part(arena, "message")).to_contain_text("I took 3.")
    press(arena, "Take 1")
    expect(part(arena, "result")).to_contain_text("Your agent wins")
    accessible(page)


def test_a_run_goes_on_behind_another_game_and_keeps_its_table_when_stopped(page):
    visit(page, runs=[{"temperature": 200}, {"temperature": 100}], episodes=10_000_000, seeds=10)
    expect(part(page, "verdict")).to_contain_text("From the start")
    pick(page, "Hanoi: your own")
    expect(news(page)).to_have_text("Gridworld goes on training meanwhile.")
    pick(page, "Gridworld: your own")
    expect(news(page)).to_contain_text("Training run 1 of 2")
    press(page, "Stop")
    expect(runs(page).locator("span")).to_contain_text(["stopped, ", "stopped"])
    expect(part(page, "watch")).to_be_enabled()
    press(page, "Keep it")
    with np.load(download(page, "Download the agent")) as file:
        record = json.loads(file["record"].tobytes())
    steps = record["tables"][0]["steps"]
    assert f"--budget {steps}" in record["command"] == part(page, "command").text_content()
    expect(part(page, "moment")).to_contain_text(f"After {record['tables'][0]['episodes']:,} ")
    expect(news(page)).to_contain_text("Stopped")
    expect(part(page, "command").locator("span").nth(1)).to_have_text("--recipe journal")


def test_runs_come_and_go_and_nothing_is_lost(page):
    visit(
        page, runs=[{"algorithm": "sarsa"}, {"selection": "epsilon-greedy"}], **MEADOW, budget=900
    )
    expect(news(page)).to_contain_text("The budget of 900 steps ran out")
    labels = runs(page).locator("b")
    expect(labels).to_have_text(["Boltzmann", "ε-greedy"])
    runs(page).first.click()
    expect(setting(page, "Temperature")).to_have_value("10")
    press(page, "Remove ε-greedy")

    menu(page, "World").select_option("Cliff")
    press(page, "Train")
    expect(labels).to_have_count(1)
    press(page, "Overlay the earlier runs too")
    expect(labels).to_have_text(["Meadow", "Cliff"])
    press(page, "Clear")
    expect(labels).to_have_count(0)
    page.go_back()
    expect(labels).to_have_text(["Meadow", "Cliff"])


def test_step_mode_shows_each_update_with_its_sums(page):
    visit(page, **MEADOW)
    trained(page, 1)
    press(page, "Step by step")

    def shows(**parts):
        for name, text in parts.items():
            expect(part(part(page, "update"), name)).to_contain_text(text)

    shows(state="row 5, column 1", action="right", reward="−1", old="0", new="−0.1")
    page.keyboard.press("ArrowRight")
    shows(place="Episode 1, update 2", state="row 5, column 2")
    press(page, "Episode’s end")
    shows(place="Episode 1, update 788", reward="100", new="10")
    press(page, "Episode’s end")
    press(page, "Previous update")
    shows(working="−1 + 0.95 × 10 = 8.5")
    shows(working="−0.271 + 0.1 × (8.5 − (−0.271))")
    # The next episode is in the next batch, and presses don't wait for it to come.
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft"]:
        page.keyboard.press(key)
    shows(place="Episode 2, update", reward="100")
    press(page, "Episode’s end")
    shows(place="Episode 3, update", reward="100")
    expect(setting(page, "Episode")).to_have_value("3")
    setting(page, "Episode").fill("500")
    press(page, "Go")
    shows(place="Episode 500, update 1")

    # Most of a long episode is skipped, and can still be stepped back through.
    visit(page, world="dyna-maze", algorithm="dyna-q", planning_steps=50, episodes=2)
    shows(place="Episode 1, update 1")
    press(page, "Episode’s end")
    shows(note="Planning update 50 of 50")
    for _ in range(50):
        page.keyboard.press("ArrowLeft")
    shows(reward="1", new="0.1")

    visit(page, world="four-by-three", algorithm="value-iteration")
    shows(place="Sweep 1, update 1", working="0.8 × (−0.04")
    expect(part(part(page, "update"), "reward")).to_be_hidden()


def test_a_lecture_shows_the_published_values_and_saves_slides(open_page):
    page = open_page(viewport={"width": 1920, "height": 1080})
    page.goto("/lab")
    pick(page, "Value iteration")
    trained(page, 1)
    figures = part(page, "agent").locator("figure:visible .figures text")
    # Russell and Norvig's, and then what the goal and the hole pay.
    published = "0.8516 0.9078 0.9578 0.8016 0.7003 0.7453 0.6953 0.6514 0.4279 1 −1"
    expect(figures).to_have_text(published.split())
    expect(part(page, "planner")).to_contain_text("It is given the rules")
    page.get_by_label("All four moves").check()
    expect(figures).to_have_count(4 * 9 + 2)

    press(page, "Show the chart full screen")
    assert page.locator(".plot canvas").bounding_box()["width"] > 1700
    press(page, "Show the chart full screen")
    page.wait_for_function("() => !document.fullscreenElement")
    for name in ("table", "chart"):
        picture = download(page, f"Save the {name} as a picture").read_bytes()
        width, height = struct.unpack(">II", picture[16:24])
        assert width == 1920
        assert 900 < height <= 1200
        assert len(picture) > 40_000  # a blank one packs into far less


def test_a_students_table_is_graded_drawn_and_played(page, tmp_path):
    q = np.zeros((48, 4))
    q[36, 0] = q[24:35, 1] = q[35, 2] = 1  # up, along the edge, and down
    page.goto("/lab")
    menu(page, "World").select_option("Cliff")
    upload = part(page, "upload")
    upload.get_by_text("Bring your own table").click()
    expect(upload).to_contain_text("48 rows")

    np.save(tmp_path / "sideways.npy", q.T)
    part(page, "table-file").set_input_files(tmp_path / "sideways.npy")
    expect(part(upload, "message")).to_contain_text("48")
    np.save(tmp_path / "<b>mine.npy", q)
    part(page, "table-file").set_input_files(tmp_path / "<b>mine.npy")
    expect(part(page, "verdict")).to_contain_text("it scores −13, the best possible")
    expect(part(page, "agent").locator("figcaption")).to_have_text("<b>mine.npy")
    press(page, "Watch it play")
    press(page, "Skip to the end")
    expect(part(page, "gridworld-play")).to_contain_text(
        "A score of −13. That's the best possible."
    )


def test_a_students_table_is_told_its_bug(page, tmp_path):
    page.goto("/lab")
    menu(page, "World").select_option("Cliff")
    np.save(tmp_path / "blank.npy", np.zeros((48, 4)))
    part(page, "table-file").set_input_files(tmp_path / "blank.npy")
    expect(part(page, "findings")).to_contain_text("those moves were never tried")


def test_a_students_policy_stops_at_its_first_illegal_move(page, tmp_path):
    np.save(tmp_path / "stubborn.npy", np.zeros(27, int))  # always from the first peg to the second
    visit(page, "hanoi", disks=3)
    trained(page, 1)
    part(page, "table-file").set_input_files(tmp_path / "stubborn.npy")
    expect(part(page, "agent").locator("figcaption")).to_have_text("stubborn.npy")
    press(page, "Watch it play")
    arena = part(page, "hanoi-play")
    expect(part(arena, "message")).to_contain_text("smaller")
    expect(part(arena, "score")).to_have_text("1")


def test_a_finding_stays_with_its_table(page, tmp_path):
    game = world("meadow").game
    q = np.zeros(game.legal.shape)
    for _ in range(200):  # with `min` for `max`
        future = np.where(game.terminal, 0, q.min(axis=1))[game.next_state]
        q = game.moves * game.expected(game.reward + 0.9 * future)
    np.save(tmp_path / "min.npy", q)
    visit(page, **MEADOW)
    trained(page, 1)
    part(page, "table-file").set_input_files(tmp_path / "min.npy")
    expect(part(page, "findings")).to_contain_text("the next state's lowest value")
    page.reload()
    expect(part(page, "findings")).to_contain_text("the next state's lowest value")
    runs(page).click()
    expect(part(page, "findings")).to_have_count(0)


def test_a_students_table_outlasts_a_reload_and_other_runs(page, tmp_path):
    caption = part(page, "agent").locator("figcaption")
    visit(page, **MEADOW)
    trained(page, 1)
    np.save(tmp_path / "mine.npy", np.zeros((40, 4)))
    part(page, "table-file").set_input_files(tmp_path / "mine.npy")
    expect(caption).to_have_text("mine.npy")
    page.reload()
    trained(page, 1)
    expect(caption).to_have_text("mine.npy")

    menu(page, "World").select_option("Cliff")
    press(page, "Train")
    expect(caption).to_contain_text("after 500 episodes")
    page.get_by_text("Bring your own table").click()
    press(page, "Show my table again")
    expect(caption).to_have_text("mine.npy")
    expect(menu(page, "World")).to_have_value("meadow")


POLICIES = """async (settings) => {
  const from = document.querySelector("script[type=module]").src;
  const { updatesOf, tableAfter } = await import(new URL("updates.js", from));
  const listener = { signal: new AbortController().signal, onWait() {} };
  const batch = await updatesOf("gridworld", settings, { episode: 1 }, listener);
  return batch.updates.map((update, at) => [update, tableAfter(batch, at + 1, 0).policy]);
}"""


def test_step_modes_arrows_show_the_policy_that_policy_iteration_holds(page):
    page.goto("/lab")
    settings = {"world": "four-by-three", "algorithm": "policy-iteration", "gamma": 1}
    drawn, evaluated = defaultdict(list), defaultdict(dict)
    for update, policy in page.evaluate(POLICIES, settings):
        drawn[update["episode"], update["kind"]].append(policy)
        if update["kind"] == "evaluate":
            evaluated[update["episode"]][update["state"]] = update["action"]
    assert len(evaluated) == 5
    for turn, held in evaluated.items():
        # From the end of one improvement to the start of the next.
        pictures = [*drawn[turn - 1, "improve"][-1:], *drawn[turn, "evaluate"]]
        for policy in [*pictures, drawn[turn, "improve"][0]]:
            assert {state: policy[state] for state in held} == held


def test_step_modes_arrows_show_the_first_move_that_the_best_recipe_values(page):
    page.goto("/lab")
    (first, policy), *_ = page.evaluate(POLICIES, {"world": "cliff"})
    assert first["old"] < first["new"] < 0
    assert policy[first["state"]] == first["action"]


def test_the_first_preset_shows_the_agent_stumble(open_page):
    page = open_page(reduced_motion="no-preference")
    page.goto("/lab")
    press(page, "Train")
    expect(part(page, "agent")).to_contain_text("Episode 1: 788 moves, sped up")
    press(page, "Skip ahead")
    trained(page, 1)


def test_the_form_offers_only_what_has_an_effect_and_what_the_server_takes(page):
    visit(page, **MEADOW)
    trained(page, 1)
    unfold(page)

    def refuses(name, wrong, right):
        setting(page, name).fill(wrong)
        press(page, "Train")
        expect(setting(page, name)).to_be_focused()
        setting(page, name).fill(right)

    refuses("Temperature", "0", "10")
    setting(page, "Discount γ").fill("1")
    refuses("Step reward", "0.1", "")
    setting(page, "Seeds").fill("100")
    menu(page, "World").select_option("Canyon")
    refuses("Seeds", "100", "1")
    expect(runs(page)).to_have_count(1)

    # Every choice of recipe and algorithm, in a world with no cliff, is one that the server takes.
    form = part(page, "gridworld-settings")
    menu(page, "World").select_option("Windy")
    requests = []
    for recipe in ("best", "textbook", "journal"):
        menu(page, "Recipe").select_option(recipe)
        settled(page)
        algorithm = form.locator("[name=algorithm]")
        for index in range(algorithm.locator("option").count()) if algorithm.is_enabled() else [-1]:
            if index >= 0:
                algorithm.select_option(index=index)
                settled(page)
            shown = form.evaluate("form => Object.fromEntries(new FormData(form))")
            requests.append({name: value for name, value in shown.items() if value != ""})
    assert len(requests) == 1 + 2 * len(algorithms("gridworld"))
    for request in requests:
        given = {name: value for name, value in request.items() if name != "seeds"}
        typed = GridworldSettings.model.model_validate_strings(given)
        in_use = GridworldSettings(**typed.model_dump(exclude_unset=True)).in_use
        assert set(in_use) - set(given) <= {"exploring_starts", "seed"}, request
    assert "epsilon" not in requests[0]
    expect(setting(page, "Discount γ")).to_be_visible()

    # A number that was too large when it was typed counts once the game has shrunk.
    pick(page, "Hanoi: your own")
    for name, value in [("Disks", "6"), ("Seeds", "21"), ("Disks", "3")]:
        setting(page, name).fill(value)
    press(page, "Train")
    trained(page, 21)


def test_the_page_says_that_it_waits_and_asks_again_until_a_run_has_begun(page):
    page.clock.install()
    busy = {"status": 503, "headers": {"Retry-After": "5"}, "json": {"detail": "Busy."}}
    replies = [busy, {"body": '{"waiting": 3}\n{"method": "half a li'}]
    page.route(
        "**/api/lab/gridworld",
        lambda route: route.fulfill(**replies.pop(0)) if replies else route.continue_(),
    )
    page.goto("/lab")
    news(page).evaluate("""message => {
        window.said = [];
        const note = ({ addedNodes }) => said.push(addedNodes[0]?.data);
        new MutationObserver((all) => all.forEach(note)).observe(message, { childList: true });
    }""")
    press(page, "Train")
    for seconds in (5, 2):
        page.wait_for_function(f"() => said.some((text) => text?.includes('in {seconds} seconds'))")
        page.clock.fast_forward(1000 * seconds)
    trained(page, 1)
    assert [text for text in page.evaluate("said") if not text.startswith("Train")] == [
        "The server is busy. Trying again in 5 seconds…",
        "Waiting its turn, behind 3 others.",
        "The connection broke off. Trying again in 2 seconds…",
    ]


def test_failures_are_explained_and_strand_nothing(page):
    page.goto("/lab#v=1&game=hanoi&<img src>=1")
    expect(page.get_by_role("alert")).to_have_text(
        "That link is damaged. “<img src>” is no setting."
    )
    page.route("**/api/lab/gridworld", lambda route: route.abort(), times=1)
    press(page, "Train")
    expect(news(page)).to_contain_text("can't be reached")
    press(page, "Try again")
    trained(page, 1)

    refusal = {"status": 422, "json": {"detail": "Not that."}}
    page.route("**/api/lab/gridworld", lambda route: route.fulfill(**refusal), times=1)
    menu(page, "World").select_option("Cliff")
    press(page, "Train")
    expect(news(page)).to_have_text("Not that.")
    expect(runs(page)).to_contain_text(["scores 90"])

    def cut_short(route):
        lines = route.fetch().text().splitlines()[:5]
        limit = json.dumps({"error": {"status": 503, "detail": "It took too long."}})
        route.fulfill(body="\n".join([*lines, limit, ""]))

    page.route("**/api/lab/gridworld", cut_short, times=1)
    press(page, "Train")
    expect(news(page)).to_have_text("It took too long. What it had learned by then is on show.")
    expect(runs(page)).to_contain_text(["stopped, "])


def test_no_link_is_given_for_a_table_from_a_file(page, tmp_path):
    visit(page, **MEADOW)
    trained(page, 1)
    np.save(tmp_path / "mine.npy", np.zeros((40, 4)))
    # iOS greys out any file whose ending it doesn't know, if the input lists endings.
    assert part(page, "table-file").get_attribute("accept") is None
    part(page, "table-file").set_input_files(tmp_path / "mine.npy")
    expect(part(page, "agent").locator("figcaption")).to_have_text("mine.npy")
    press(page, "Copy link")
    expect(part(page, "curves")).to_contain_text("A link can't hold “mine.npy”.")
    link = page.get_by_label("Link", exact=True)
    expect(link).to_have_count(0)
    runs(page).first.click()
    press(page, "Copy link")
    expect(link).to_have_value(re.compile("world=meadow"))


def test_where_steps_are_free_a_long_route_is_no_best_route(open_page):
    given = {"world": "dyna-maze", "algorithm": "dyna-q", "gamma": 0.95, "episodes": 50}
    start, moves = GridworldSettings(**given).rules.game.start, []
    for seed in range(12):
        run = lessons.start(GridworldSettings(**given, seed=seed)).finish()
        moves.append(len(run.table.route(start).actions))
    longer = next(seed for seed, count in enumerate(moves) if count > 14)
    page = open_page()
    visit(page, runs=[{"seeds": 12}, {"seed": longer}], **given)
    trained(page, 13)
    expect(runs(page).first).to_contain_text(f"{moves.count(14)} of 12 seeds found a best route")
    expect(part(page, "verdict")).to_contain_text("scores 1 by a longer way")
    expect(runs(page).last).to_contain_text("scores 1 by a longer way")


def test_the_news_names_the_run_whose_budget_ran_out(open_page):
    page = open_page()
    visit(page, runs=[{"budget": 900}, {"budget": 10**6}], world="meadow", recipe="journal")
    expect(news(page)).to_contain_text(re.compile("900.*: The budget of 900 steps ran out"))
