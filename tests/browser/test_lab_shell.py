"""The lab's shell: it names no game, asks the server about settings, and opens what was stored."""

import json
import os
import re
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from qarcade.agents.games import GAMES, tabular_games
from qarcade.app.lab import form

from .helpers import BARE_PAGE, part, press
from .lab import (
    MEADOW,
    accessible,
    download,
    expect_map,
    menu,
    news,
    pick,
    runs,
    setting,
    settled,
    trained,
    visit,
)

ROOT = Path(__file__).parents[2]
SHELL = ["static/js/lab/**/*.js", "static/css/lab*.css", "templates/lab.html"]
SHELL += ["app/lab/form.py", "app/lab/catalogue.py", "app/pages/lab.py"]


def test_the_shell_names_no_game_and_none_of_a_games_own_settings():
    common = set.intersection(*(set(form.fields(game)) for game in tabular_games()))
    own = {name for game in tabular_games() for name in form.fields(game)} - common
    words = [*GAMES, *own - {"map", "most", "places", "world"}]  # which are plain English too
    named = re.compile(rf"\b({'|'.join(words)})\b", re.IGNORECASE)
    for pattern in SHELL:
        paths = list(ROOT.glob(pattern))
        assert paths, pattern
        for path in paths:
            assert named.findall(path.read_text(encoding="utf-8")) == [], path


def test_a_game_with_no_view_and_no_preset_works(open_page, serve, tmp_path, monkeypatch):
    # Python runs this file in every process, so the site's workers list the game too.
    listing = f"import runpy; runpy.run_path({str(ROOT / 'docs/examples/tic_tac_toe.py')!r})"
    (tmp_path / "sitecustomize.py").write_text(listing, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    page = open_page(phone=True, base_url=serve("--workers", "1").url)
    page.goto("/lab")
    pick(page, "Tic-tac-toe: your own")
    press(page, "Train")
    expect(news(page)).to_contain_text("Trained 1 agent", timeout=300_000)  # it may have to compile
    expect(part(page, "verdict")).to_contain_text("Its move is a best one in 100% of")
    # Every opening move draws.
    opening = part(page, "agent").locator(".picture tbody tr").first
    expect(opening.locator("td")).to_have_text(["0"] * 9)
    expect(page.get_by_role("button", name="Watch it play")).to_be_hidden()

    menu(page, "Recipe").select_option("textbook")
    menu(page, "Algorithm").select_option("q-learning")
    setting(page, "Episodes").fill("20")
    press(page, "Train")
    expect(runs(page).locator("b")).to_contain_text(["Best", "Textbook"])
    page.reload()
    trained(page, 2)
    press(page, "Step by step")
    expect(part(page, "place")).to_have_text("Episode 1, update 1")
    expect(part(page, "update").locator(".row-values dd")).to_have_count(9)
    press(page, "Keep it")
    with np.load(download(page, "Download the agent")) as file:
        assert "train tic-tac-toe" in json.loads(file["record"].tobytes())["command"]
    accessible(page)


def hold(page, path):
    """Keep the page's requests to an endpoint waiting, each until the test lets it go on."""
    held = []
    page.route(f"**/api/lab/{path}", lambda route: held.append(route))
    return held


def wait_for(page, held, requests):
    while len(held) < requests:
        page.wait_for_timeout(20)


def test_a_late_reply_about_the_form_overwrites_nothing_newer(page):
    page.goto("/lab")
    held = hold(page, "plan")
    menu(page, "Algorithm").select_option("value-iteration")
    menu(page, "Algorithm").select_option("dyna-q")
    setting(page, "Learning rate α").fill("0.50")
    wait_for(page, held, 3)
    for route in reversed(held):
        with page.expect_response(lambda response, sent=route.request: response.request == sent):
            route.continue_()
    settled(page)
    expect(setting(page, "Planning steps")).to_be_visible()
    expect(setting(page, "Learning rate α")).to_have_value("0.50")
    expect(setting(page, "Learning rate α")).to_be_focused()


def test_what_is_typed_while_a_link_is_read_stays(page):
    page.goto("/lab")
    settled(page)
    held = hold(page, "link")
    visit(page, **MEADOW | {"world": "cliff", "episodes": 9})
    wait_for(page, held, 1)
    setting(page, "Temperature").fill("3")
    held[0].continue_()
    expect(part(page, "moment")).to_have_text("After 9 episodes")
    expect(menu(page, "World")).to_have_value("cliff")
    expect(setting(page, "Temperature")).to_have_value("3")


def test_with_the_server_out_of_reach_nothing_is_lost_and_all_can_be_tried_again(page):
    def fail_once(path):
        page.route(f"**/api/lab/{path}", lambda route: route.abort(), times=1)

    fail_once("link")
    visit(page, **MEADOW)
    expect(news(page)).to_contain_text("can't be reached")
    expect(page).to_have_url(re.compile("world=meadow"))
    press(page, "Try again")
    trained(page, 1)

    fail_once("plan")
    menu(page, "Algorithm").select_option("dyna-q")
    press(page, "Try again")
    expect(setting(page, "Planning steps")).to_be_visible()

    fail_once("link")
    page.reload()
    press(page, "Try again")
    trained(page, 1)
    expect(menu(page, "Algorithm")).to_have_value("dyna-q")


def test_what_version_1_of_the_storage_holds_opens_whole(page):
    stored = json.loads(Path(__file__).with_name("lab_stored_by_version_1.json").read_bytes())
    page.goto(BARE_PAGE)
    script = "(all) => { for (const area in all) Object.assign(window[area], all[area]); }"
    page.evaluate(script, stored)
    page.goto("/lab")
    expect_map(page, "S.x")
    press(part(page, "editor"), "Undo")
    expect_map(page, "C..G", "S...")
    expect(menu(page, "World")).to_have_value("own")
    expect(part(page, "editor").get_by_label("Slip", exact=True)).to_have_value("0.1")
    expect(setting(page, "Episodes")).to_have_value("7")
    press(page, "Overlay the earlier runs too")
    expect(runs(page).locator("b")).to_have_text(["Cliff, Slip 0", "Drawn map, Slip 0.1"])

    pick(page, "Hanoi: your own")
    trained(page, 1)
    expect(part(page, "agent").locator("figcaption")).to_have_text("mine.npy")
    expect(menu(page, "What to chart")).to_have_value("optimal")
