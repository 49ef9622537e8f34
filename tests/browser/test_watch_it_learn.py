"""Watch it learn."""

import re

import pytest
from playwright.sync_api import expect

from .helpers import from_more, part, places, press


@pytest.mark.parametrize(
    ("game", "keys", "perfect"),
    [
        ("hanoi", "12", "7 moves, and the tower is built. No luck needed now. Perfect!"),
        ("gridworld", "w", "11 moves to the star, scoring 90. No luck needed now. Perfect!"),
    ],
)
def test_its_tries_are_pictures_to_step_through_and_the_game_waits(phone, game, keys, perfect):
    phone.goto(f"/{game}")
    phone.keyboard.type(keys)
    pieces = part(phone, "stage").locator(".disk, .walker:not(.rival)")
    mine = places(pieces)
    from_more(phone, "Watch it learn")
    caption = part(phone, "learn-caption")
    expect(caption).to_contain_text("Try 1")
    for name in ("learn-caption", "learn-toggle"):
        expect(part(phone, name)).to_be_in_viewport(ratio=1)
    press(phone, "Next scene")
    expect(caption).to_contain_text("It passes the prize back")
    press(phone, "Skip to the last scene")
    expect(caption).to_contain_text(perfect)
    assert places(pieces) != mine
    press(phone, "My turn")
    assert places(pieces) == mine


def test_the_map_is_dark_until_it_is_felt_and_ends_in_the_storys_numbers(page):
    page.goto("/gridworld")
    from_more(page, "Watch it learn")
    dark = page.locator("path.dark")
    expect(dark).to_have_attribute("d", re.compile("M7 0h"))  # the star's square
    press(page, "Skip to the last scene")
    expect(page.locator('[data-square="32"]')).to_have_text("90")  # the start
    expect(dark).not_to_have_attribute("d", re.compile("M7 0h"))
    press(page, "My turn")
    expect(page.locator("path.dark, [data-square]")).to_have_count(0)


def test_it_plays_by_itself_for_under_half_a_minute_beside_a_labelled_triangle(open_page):
    page = open_page(reduced_motion="no-preference")
    page.clock.install()
    page.goto("/hanoi")
    from_more(page, "Watch it learn")
    expect(part(page, "learn-toggle")).to_have_text("Pause")
    expect(part(page, "learn-picture").locator("text")).to_have_text(["★ Goal", "Start"])
    page.clock.run_for(30_500)
    expect(part(page, "learn-caption")).to_contain_text("Perfect!")
    expect(part(page, "learn-toggle")).to_have_text("Again")
