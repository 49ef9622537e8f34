"""Saved games, links and personal bests, which every game keeps in the same way."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .helpers import BARE_PAGE, CLIPBOARD, from_more, new_game, part, press, shared

WIN = "12132312313212"
BEST = "qarcade:best:hanoi:3"
GAME = "qarcade:game:hanoi"


def store(page, key, text):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])


def test_a_reload_keeps_the_game_and_its_undo(page):
    page.goto("/hanoi")
    page.keyboard.type("1213")
    page.reload()
    expect(part(page, "moves")).to_have_text("2")
    page.keyboard.press("Control+z")
    expect(part(page, "moves")).to_have_text("1")


def test_a_link_opens_the_game_elsewhere_and_offers_the_way_back(page, open_page):
    page.goto("/hanoi")
    page.keyboard.type("121323")
    page.get_by_role("button", name="Share").click()
    friend = open_page()
    friend.goto("/hanoi")
    friend.keyboard.type("13")
    friend.goto(page.get_by_role("textbox", name="Link").input_value())
    expect(part(friend, "moves")).to_have_text("3")
    new_game(friend, "Back to my game")
    expect(friend.get_by_role("button", name="right peg: disks 1")).to_be_visible()


def test_after_reset_a_link_still_shows_the_friends_position(page):
    link = "/hanoi#v=1&start=000&goal=1&moves=01+02"
    page.goto(link)
    from_more(page, "Reset")
    expect(part(page, "moves")).to_have_text("0")
    page.goto(link)
    expect(part(page, "moves")).to_have_text("2")


def test_a_damaged_link_is_explained_and_keeps_the_game(page):
    page.goto("/hanoi")
    page.keyboard.type("12")
    for link, cause in [
        ("v=1&start=000&goal=1&moves=01+01", "Move 2 is illegal"),
        ("v=1&start=<img>&goal=1", "3 to 10 disks"),
        ("v=9", "format"),
    ]:
        page.goto(f"/hanoi#{link}")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(part(page, "moves")).to_have_text("1")


def test_what_version_1_stored_and_linked_opens_whole(page):
    """The file is all that a browser held after playing each game in that release."""
    stored = json.loads(Path(__file__).with_name("stored_by_version_1.json").read_bytes())
    page.add_init_script(CLIPBOARD)
    page.goto(BARE_PAGE)
    for key, value in stored.items():
        store(page, key, json.dumps(value))
    for game, scores in {
        "hanoi": ["2", "7", "9"],
        "sunflower": ["1", "0", "1", "1"],
        "gridworld": ["−3", "−13", "–"],
        "cube": ["2", "Your own"],
    }.items():
        link = stored[f"qarcade:game:{game}"]["value"]["game"]
        for address in (f"/{game}#{link}", f"/{game}"):
            page.goto(address)
            expect(page.locator(".scoreboard dd:visible")).to_have_text(scores)
            assert shared(page).endswith(f"#{link}")

    page.reload()
    expect(part(page, "message")).to_have_text("Move 2 of 5")
    expect(part(page, "letters")).to_be_checked()
    part(page, "enter").dispatch_event("click")
    expect(page.locator(".net [data-colour='-']")).to_have_count(45)
    for key in [key for key in stored if ":best:" in key]:
        assert json.loads(page.evaluate("key => localStorage[key]", key)) == stored[key]


@pytest.mark.parametrize("text", ["{", "null", '{"version":1,"value":{"game":7}}', '{"version":2}'])
def test_damaged_storage_is_reported_and_set_aside(page, text):
    page.goto(BARE_PAGE)
    store(page, GAME, text)
    store(page, BEST, text)
    page.goto("/hanoi")
    expect(page.get_by_role("alert")).to_contain_text("saved game was damaged")
    expect(part(page, "best")).to_have_text("unreadable")
    page.keyboard.type(WIN)
    expect(part(page, "best")).to_have_text("7")
    assert page.evaluate("localStorage.getItem('qarcade:damaged:best:hanoi:3')") == text


def test_blocked_storage_is_reported_and_the_game_still_works(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Denied'); } })"
    )
    page.goto("/hanoi")
    expect(page.get_by_role("alert")).to_contain_text("blocks storage")
    page.keyboard.type(WIN)
    expect(part(page, "best")).to_have_text("7")


def restore(page, content):
    file = {"name": "<b>work.json", "mimeType": "application/json", "buffer": content}
    part(page, "file").set_input_files(file)


def test_a_file_takes_all_work_to_another_browser_and_replaces_nothing_unasked(page, open_page):
    page.goto("/hanoi")
    page.keyboard.type(WIN)
    page.goto("/gridworld")
    page.keyboard.type("w")
    page.get_by_role("link", name="Save your work").click()
    with page.expect_download() as saved:
        press(page, "Save to a file")
    content = saved.value.path().read_bytes()

    other = open_page()
    other.goto("/hanoi")
    other.keyboard.type("1331" + WIN)
    other.goto("/gridworld")
    other.goto("/backup")
    everything = "Object.entries(localStorage).sort()"
    before = other.evaluate(everything)
    for bad, cause in [
        (content[:-9], "isn't a file"),
        (content.replace(b":1,", b":2,", 1), "later"),
    ]:
        restore(other, bad)
        expect(part(other, "news")).to_contain_text(cause)
    assert other.evaluate(everything) == before

    restore(other, b"\xef\xbb\xbf" + content + b"\r\n")  # as Notepad would save it again
    expect(part(other, "news")).to_contain_text("has kept its own personal bests.")
    merged, saved = dict(other.evaluate(everything)), dict(page.evaluate(everything))
    assert merged.items() >= dict(before).items()
    games = {text for key, text in [*saved.items(), *before] if ":game:" in key}
    assert sorted(text for key, text in merged.items() if ":game:" in key) == sorted(games)

    restore(other, content)
    expect(part(other, "news")).to_contain_text("Restored 0 items")
    press(other, "Use the file's instead")
    others = {key: text for key, text in saved.items() if ":game:" not in key}
    assert dict(other.evaluate(everything)) == merged | others
    press(other, "Undo")
    assert dict(other.evaluate(everything)) == merged

    other.goto("/gridworld")
    score = other.locator(".scoreboard dd").first
    expect(score).to_have_text("0")
    new_game(other, "left on")
    expect(score).to_have_text("−1")


def test_a_worse_game_in_another_tab_keeps_the_best(page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/hanoi")
    page.keyboard.type(WIN)
    expect(part(page, "best")).to_have_text("7")
    other.keyboard.type("1331" + WIN)
    expect(other.locator(".scoreboard dd")).to_have_text(["9", "7", "7"])


def test_a_game_left_for_another_can_be_taken_up_again(page):
    page.goto("/hanoi")
    page.keyboard.type("1213")
    page.goto("/hanoi#v=1&start=00000&goal=1")
    new_game(page, "4 disks")
    page.keyboard.type("12")
    new_game(page, "6 disks")
    new_game(page, "A tower of 4 disks")
    expect(page.locator(".scoreboard dd")).to_have_text(["1", "15", "–"])
    new_game(page, "A tower of 3 disks")
    expect(page.locator(".scoreboard dd")).to_have_text(["2", "7", "–"])
