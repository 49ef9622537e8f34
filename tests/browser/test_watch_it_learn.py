"""Watch it learn."""

import pytest
from playwright.sync_api import expect

from .helpers import part, press


@pytest.mark.parametrize(
    ("game", "keys", "perfect"),
    [
        ("hanoi", "12", "7 moves, and the tower is built. Perfect!"),
        ("gridworld", "w", "11 moves to the star, scoring 90. Perfect!"),
    ],
)
def test_its_tries_are_pictures_to_step_through_and_the_game_waits(phone, game, keys, perfect):
    phone.goto(f"/{game}")
    phone.keyboard.type(keys)
    pieces = part(phone, "stage").locator(".disk, .walker:not(.rival)")
    places = "pieces => pieces.map((piece) => piece.style.transform)"
    mine = pieces.evaluate_all(places)
    press(phone, "Watch it learn")
    caption = part(phone, "learn-caption")
    expect(caption).to_contain_text("Try 1")
    for name in ("learn-caption", "learn-toggle"):
        expect(part(phone, name)).to_be_in_viewport(ratio=1)
    press(phone, "Next scene")
    expect(caption).to_contain_text("The news spreads back")
    press(phone, "Skip to the last scene")
    expect(caption).to_contain_text(perfect)
    assert pieces.evaluate_all(places) != mine
    press(phone, "My turn")
    assert pieces.evaluate_all(places) == mine


def test_the_home_page_plays_by_itself_for_under_twenty_seconds(open_page):
    page = open_page(reduced_motion="no-preference")
    page.clock.install()
    page.goto("/")
    expect(part(page, "learn-toggle")).to_have_text("Pause")
    expect(part(page, "learn-caption")).to_contain_text("Try")
    page.clock.run_for(20_000)
    expect(part(page, "learn-caption")).to_contain_text("scoring 90. Perfect!")
    expect(part(page, "learn-toggle")).to_have_text("Again")
