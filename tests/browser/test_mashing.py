"""Seeded random presses, while replies come late or fail, never corrupt a game."""

import pytest
from playwright.sync_api import expect

from .helpers import part, places

RANDOM = """
let seed = 2005;
window.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const sleep = (window.sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)));
const realFetch = window.fetch;
let requests = 0;
window.fetch = async (url, options) => {
  const fate = window.unreliable ? ++requests % 5 : 0;
  if (fate === 1) throw new TypeError("Failed to fetch");
  if (fate === 2) return new Response("Bad gateway", { status: 502 });
  // The signal is dropped, so that a reply arrives even though the page has moved on.
  const response = await realFetch(url, { ...options, signal: null });
  if (fate === 3) await sleep(150);
  return response;
};
"""
MASH = """async () => {
  window.unreliable = true;
  const controls = ".game button, .sheet :is(button, [type=radio]), .mistakes button";
  const solve = document.querySelector("[data-part=solve], [data-part=centre]");
  for (let press = 0; press < 150; press++) {
    const within = document.querySelector("dialog[open]") ?? document;
    const live = [...within.querySelectorAll(controls)].filter(
      (control) => control.checkVisibility() && !control.matches("[data-part=share]"),
    );
    (random() < 0.25 ? solve : live[Math.floor(random() * live.length)]).click();
    await sleep(random() < 0.2 ? 90 : 0);
  }
  window.unreliable = false;
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
}"""
# What the board shows, for comparing with the same game replayed under the rules after a reload.
BOARDS = {
    "hanoi": ".hanoi .disk",
    "sunflower": ".playable .petal",
    "gridworld": ".walker:not(.rival)",
}


@pytest.mark.parametrize("game", BOARDS)
def test_mashing(page, game):
    page.add_init_script(RANDOM)
    page.goto(f"/{game}")
    page.evaluate(MASH)

    for name in ("learn-close", "reset"):  # which may be out of sight
        part(page, name).evaluate_all("buttons => buttons.forEach((button) => button.click())")
    if game == "sunflower":
        expect(part(page, "centre")).to_contain_text("your turn")
    else:
        page.get_by_role("button", name="Agent solve").click()
        page.get_by_role("button", name="Skip to the end").click()
        expect(page.locator("[data-part=result]")).to_contain_text("The agent")
        # Back past the solve and the Reset, to where the mashing left off.
        for _ in range(2):
            page.keyboard.press("Control+z")

    pieces = page.locator(f"[data-part=stage] {BOARDS[game]}")
    shown = places(pieces)
    page.reload()
    assert places(pieces) == shown != []
    expect(page.get_by_role("alert")).to_have_count(0)
