"""The lab's map editor."""

import json

import pytest
from playwright.sync_api import expect

from .helpers import BARE_PAGE, part, press
from .lab import (
    MEADOW,
    accessible,
    begin_drawing,
    expect_map,
    menu,
    pick,
    point_at,
    runs,
    setting,
    trained,
    unfold,
    visit,
)


def said(page):
    return part(part(page, "editor"), "message")


def test_the_editor_works_by_keyboard_and_keeps_the_map(page):
    begin_drawing(page)
    part(page, "canvas").focus()
    for key in ["Space", "Shift+ArrowRight", "ArrowDown", "#", "ArrowRight", "s", "Space"]:
        page.keyboard.press(key)
    expect_map(page, "CC..G", ".#S..", ".....")
    expect(part(part(page, "editor"), "announcer")).to_have_text("row 2, column 3: start")
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    expect_map(page, "CC..G", ".....", "S....")
    page.keyboard.press("Control+Shift+z")
    accessible(page)

    page.reload()
    expect_map(page, "CC..G", ".#...", "S....")
    setting(page, "Columns").fill("1")
    setting(page, "Columns").press("Tab")
    expect(said(page)).to_have_text(
        "That moved the star inwards, and cut off 2 cliffs and 1 rock. Undo takes it back."
    )
    expect_map(page, "G", ".", "S")
    page.mouse.click(*point_at(page, 0, 0))
    press(page, "Train on this map")
    expect(said(page)).to_contain_text("The map has no goal.")


def test_one_finger_paints_and_two_zoom(phone):
    begin_drawing(phone, rows=3, columns=20)
    touch = phone.context.new_cdp_session(phone)

    def gesture(*moments):
        for kind, cells in zip(["touchStart", "touchMove"], moments, strict=True):
            points = [dict(zip("xy", point_at(phone, *cell), strict=True)) for cell in cells]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    gesture([(0, 2)], [(2, 4)])
    drawn = ["..C" + "." * 16 + "G", "...C" + "." * 16, "S...C" + "." * 15]
    expect_map(phone, *drawn)
    gesture([(1, 8), (1, 11)], [(1, 4), (1, 15)])
    zoomed = part(phone, "canvas").locator(".map.zoomed")
    expect(zoomed).to_be_visible()
    expect_map(phone, *drawn)
    phone.touchscreen.tap(*point_at(phone, 1, 10))
    expect_map(phone, drawn[0], "...C......C.........", drawn[2])
    expect(zoomed).to_be_visible()
    press(part(phone, "editor"), "Undo")
    expect_map(phone, *drawn)


def test_a_damaged_map_is_set_aside_and_another_can_be_pasted_or_opened(page):
    ragged = json.dumps({"version": 1, "value": ["S.", "G"]})
    page.add_init_script(f"localStorage.setItem('qarcade:lab:map', '{ragged}')")
    page.goto("/lab")
    pick(page, "Draw a map")
    expect(said(page)).to_contain_text("A saved map was damaged")
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "s\\t.\\r\\nx\\tg\\r\\n");
        const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
        document.activeElement.dispatchEvent(paste);
    }""")
    expect(said(page)).to_contain_text("Line 2, column 1: 'x' is no map symbol")
    expect_map(page, "s\t.", "x\tg", "")
    part(page, "text").fill("s\t.\nc\tg")
    press(page, "Use this text")
    expect_map(page, "S.", "CG")
    expect(said(page)).to_contain_text("Read a map of 2 rows and 2 columns.")

    saved = "\ufeff<b>Island</b>;;\r\ns;.;+\r\n#;c;g\r\n".encode()
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file")
    chooser.value.set_files({"name": "map.csv", "mimeType": "text/csv", "buffer": saved})
    expect(said(page)).to_contain_text("“<b>Island</b>”")
    expect_map(page, "S.+", "#CG")
    press(part(page, "editor"), "Undo")
    expect_map(page, "S.", "CG")


def test_a_version_1_map_opens_and_typed_text_is_what_trains(page):
    page.goto(BARE_PAGE)
    stored = json.dumps({"version": 1, "value": ["S.+", "#CG"]})
    page.evaluate("stored => localStorage.setItem('qarcade:lab:map', stored)", stored)
    page.goto("/lab")
    pick(page, "Draw a map")
    expect_map(page, "S.+", "#CG")

    page.get_by_text("Paste or open a map").click()
    part(page, "text").fill("Maze 3\nS,0,1\n0,0,0\n1,0,G")
    page.reload()
    press(page, "Train on this map")
    trained(page, 1)
    expect(part(page, "verdict")).to_contain_text("it scores 497")
    expect(page.get_by_role("alert")).to_contain_text("Read a map of 3 rows and 3 columns.")
    pick(page, "Draw a map")
    press(page, "Map 1, 2 by 3")
    expect_map(page, "S.+", "#CG")


def test_a_copy_of_a_world_keeps_its_rewards_and_takes_holes_wind_and_slip(page):
    visit(page, world="meadow", edit="map")
    press(page, "Train on this map")
    expect(part(page, "verdict")).to_contain_text("it scores 90, the best possible")

    menu(page, "World").select_option("Four by three")
    press(page, "Edit this map")
    expect(part(page, "editor").get_by_label("Slip", exact=True)).to_have_value("0.2")
    for brush, cell in {"Hole": (2, 3), "Wind": (0, 2)}.items():
        page.get_by_role("radio", name=brush).check()
        page.mouse.click(*point_at(page, *cell))
    page.reload()
    expect_map(page, "...G", ".#.H", "S..H")
    menu(page, "Recipe").select_option("best")
    with page.expect_request("**/api/lab/gridworld") as sent:
        press(page, "Train on this map")
    assert sent.value.post_data_json == {
        "recipe": "best",
        "map": "...G\n.#.H\nS..H",
        "slip": 0.2,
        "wind": "0010",
        "step_reward": -0.04,
        "hole_reward": -1,
        "large_reward": 1,
    }
    trained(page, 1)
    press(page, "Watch it play")
    press(page, "Skip to the end")
    expect(part(part(page, "gridworld-play"), "result")).to_contain_text("on average")


def trained_settings(page, button="Train on this map"):
    with page.expect_request("**/api/lab/gridworld") as sent:
        press(page, button)
    return sent.value.post_data_json


@pytest.mark.parametrize("on_phone", [False, True])
def test_a_value_typed_just_before_painting_counts(open_page, on_phone):
    page = open_page(phone=on_phone)
    begin_drawing(page)
    tap = page.touchscreen.tap if on_phone else page.mouse.click
    for name, value, cell in [
        ("Slip", "0.3", (0, 1)),
        ("Rows", "4", (1, 1)),
        ("Columns", "6", (1, 3)),
    ]:
        part(page, "editor").get_by_label(name, exact=True).fill(value)
        tap(*point_at(page, *cell))
    expect_map(page, ".C..G.", ".C.C..", "S.....", "......")
    assert trained_settings(page)["slip"] == 0.3


def test_undo_takes_back_strokes_and_leaves_what_was_typed_in_the_form(page):
    begin_drawing(page)
    page.mouse.click(*point_at(page, 0, 0))
    setting(page, "Columns").fill("6")
    setting(page, "Columns").press("Tab")
    unfold(page)
    setting(page, "Star reward").fill("77")
    page.get_by_label("Wind by column").fill("010001")
    for button in ["Undo", "Undo", "Redo"]:
        press(part(page, "editor"), button)
    expect_map(page, "C...G", ".....", "S....")
    expect(setting(page, "Star reward")).to_have_value("77")
    sent = trained_settings(page)
    assert (sent["large_reward"], sent["wind"]) == (77, "01000")


@pytest.mark.parametrize("left", ["S..\n..G", "S.x"])
def test_text_left_in_the_box_stays_with_the_map_that_it_was_typed_over(page, left):
    begin_drawing(page)
    page.get_by_text("Paste or open a map").click()
    part(page, "text").fill(left)
    menu(page, "World").select_option("Four by three")
    press(page, "Edit this map")
    expect(part(page, "text")).to_have_value("...G\n.#.H\nS...")
    page.reload()
    assert trained_settings(page)["map"] == "...G\n.#.H\nS..."
    pick(page, "Draw a map")
    expect_map(page, left)


def test_typed_text_is_on_show_before_it_is_painted_on_or_trained(page):
    begin_drawing(page)
    page.get_by_text("Paste or open a map").click()
    part(page, "text").fill("s..\n..g")
    expect(setting(page, "Rows")).to_have_value("2")
    part(page, "editor").get_by_label("Slip", exact=True).fill("0.1")
    part(page, "canvas").scroll_into_view_if_needed()
    page.mouse.click(*point_at(page, 0, 2))
    expect_map(page, "S.C", "..G")
    sent = trained_settings(page)
    assert (sent["map"], sent["slip"]) == ("S.C\n..G", 0.1)


def test_wind_that_cuts_off_the_goal_is_named_beside_its_map(page):
    visit(page, **MEADOW)
    trained(page, 1)
    visit(page, map="....\n....\nS..G", edit="map")
    expect_map(page, "....", "....", "S..G")
    part(page, "canvas").focus()
    for key in ["ArrowRight", "9", "ArrowRight", "9", "ArrowRight", "9"]:
        page.keyboard.press(key)
    press(page, "Train on this map")
    expect(said(page)).to_contain_text("The wind")
    expect(part(page, "editor")).to_be_visible()
    expect(runs(page)).to_contain_text(["scores 90"])


def test_a_spell_of_typing_is_one_edit_and_keeps_the_earlier_map(page):
    begin_drawing(page)
    page.mouse.click(*point_at(page, 0, 0))
    page.get_by_text("Paste or open a map").click()
    for columns, text in [(1, "S"), (2, "S."), (3, "S.G")]:
        part(page, "text").fill(text)
        expect(setting(page, "Columns")).to_have_value(str(columns))
    expect(part(page, "map-list").get_by_role("button")).to_have_count(1)
    expect(page.get_by_role("button", name="Map 1, 3 by 5")).to_be_visible()
    press(part(page, "editor"), "Undo")
    expect_map(page, "C...G", ".....", "S....")


def test_a_fault_in_typed_text_takes_the_place_of_the_last_reading(page):
    begin_drawing(page)
    page.get_by_text("Paste or open a map").click()
    part(page, "text").fill("S..")
    expect(page.get_by_text("The map has no goal")).to_be_visible()
    part(page, "text").fill("S..x\n...G")
    expect(page.get_by_text("column 4")).to_be_visible()
    expect(page.get_by_text("The map has no goal")).to_be_hidden()
