"""Over seeded random visits, the lab replaces nothing of a visitor's unless they chose that."""

import random
import re

import pytest
from playwright.sync_api import expect

from .helpers import part, press
from .lab import pick, point_at, runs, setting, settled, trained, visit

MOVES = ["paint"] * 3 + ["train"] * 3 + ["link", "link", "copy", "reload", "tab", "back", "back"]
ON_SCREEN = """() => {
  const part = (name) => document.querySelector(`[data-part=${name}]`);
  const form = [...new FormData(part("gridworld-settings"))].sort();
  const map = part("editor").hidden || part("text").value;
  return [location.hash, part("runs").children.length, map, form];
}"""
STORED = "area => Object.values(window[area]).join()"


class Visitor:
    """Each run has its own number of episodes, and each stroke its own cell, to know them by."""

    def __init__(self, page, seed):
        self.page, self.random = page, random.Random(seed)
        self.maps, self.runs, self.made = set(), {page: set()}, 0
        page.goto("/lab")

    def _map(self):
        return part(self.page, "text").input_value()

    def _stroke(self):
        """Rock, in a row of its own, so that the map can still be played."""
        self.made += 1
        before = self._map()
        self.page.get_by_role("radio", name="Rock").check()
        self.page.mouse.click(*point_at(self.page, 1 + self.made // 6, 1 + self.made % 6))
        assert self._map() != before
        self.maps.add(self._map())
        return before

    def paint(self):
        pick(self.page, "Draw a map")
        self.maps.discard(self._stroke())

    def copy(self):
        """Paint on whichever map is on show. Only the visitor's own may be changed by that."""
        if part(self.page, "world").input_value() == "meadow":
            part(self.page, "world").select_option("two-goals")
        own = part(self.page, "world").input_value() == "own"
        press(self.page, "Edit this map")
        expect(part(self.page, "canvas")).to_be_focused()
        before = self._stroke()
        if own:
            self.maps.discard(before)

    def train(self):
        self.made += 1
        setting(self.page, "Episodes").fill(str(self.made))
        press(self.page, "Train")
        expect(self.page).to_have_url(re.compile(rf"episodes[=:]{self.made}\b"))
        self.runs[self.page].add(self.made)

    def link(self):
        width = self.random.randint(9, 11)
        rows = ["S" + "." * (width - 2) + "G", *["." * width] * 7]
        visit(self.page, map="\n".join(rows), episodes=99, alpha=1)
        expect(runs(self.page)).to_have_count(1)

    def reload(self):
        before = self.page.evaluate(ON_SCREEN)
        self.page.reload()
        settled(self.page)
        assert self.page.evaluate(ON_SCREEN) == before

    def tab(self):
        others = [page for page in self.runs if page is not self.page]
        self.page = others[0] if others else self.page.context.new_page()
        if not others:
            self.runs[self.page] = set()
            self.page.goto("/lab")

    def back(self):
        self.page.evaluate("""async () => {
            const earlier = navigation.entries()[navigation.currentEntry.index - 1];
            if (!earlier?.sameDocument) return;  // or Back would leave the lab
            history.back();
            await new Promise((done) => addEventListener("popstate", () => setTimeout(done, 20)));
        }""")

    def check(self):
        page = self.page
        settled(page)
        stored = page.evaluate(STORED, "localStorage")
        assert all(drawn.replace("\n", "\\n") in stored for drawn in self.maps)
        remembered = page.evaluate(STORED, "sessionStorage")
        assert self.runs[page] <= set(map(int, re.findall(r"episodes[=:](\d+)", remembered)))
        assert runs(page).count() == (page.url.count("&run=") or int("#" in page.url))


@pytest.mark.parametrize("seed", [1, 2])
def test_maps_and_runs_outlast_links_reloads_tabs_and_back(page, seed):
    visitor = Visitor(page, seed)
    for move in visitor.random.sample(MOVES * 2, 2 * len(MOVES)):
        print(move)
        getattr(visitor, move)()
        visitor.check()

    # Another day, every map can be found from the editor.
    later = page.context.new_page()
    later.goto("/lab")
    pick(later, "Draw a map")
    found = {part(later, "text").input_value()}
    others = part(later, "map-list").get_by_role("button")
    for index in range(others.count()):
        others.nth(index).click()
        found.add(part(later, "text").input_value())
    assert len(visitor.maps) > 1
    assert found >= visitor.maps


def test_a_reload_keeps_the_chosen_run_on_show_and_in_the_form(page):
    visit(page, runs=[{"episodes": count} for count in (10, 20, 30)], recipe="journal")
    trained(page, 3)
    runs(page).nth(1).click()
    expect(setting(page, "Episodes")).to_have_value("20")
    page.reload()
    trained(page, 3)
    expect(setting(page, "Episodes")).to_have_value("20")
    expect(part(page, "agent").locator("figcaption")).to_contain_text("after 20 episodes")
