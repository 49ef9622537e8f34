"""Nothing that a visitor made is replaced unless they chose that, whatever they do with tabs."""

import random
import re
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import Page, expect

from .helpers import BARE_PAGE, CLIPBOARD, from_more, new_game, part, shared

CUBE = "WGWGRRRRGYGYYBYBOOOOWBWB"
# For each game: a friend's links, one part-played, and keys that move without ever finishing.
GAMES = {
    "hanoi": (["start=0120&goal=2&moves=01", "start=00000&goal=1"], ["12", "23", "31"]),
    "sunflower": (
        [
            "petals=21&most=3&first=you&agent=medium&moves=0+end+_1+_end",
            "petals=21&most=3&first=you&agent=default",
        ],
        ["p", "e"],
    ),
    "gridworld": (["world=cliff&moves=up+right", "world=two-goals"], ["a", "s"]),
    "cube": ([f"cube={CUBE}&level=1&moves=U", f"cube={CUBE}&level=own"], ["y"]),
}
STORED = """(game) => Object.keys(localStorage)
  .filter((key) => key.startsWith(`qarcade:game:${game}`))
  .map((key) => JSON.parse(localStorage[key]).value.game)"""
STEPS = 24


@dataclass
class Tab:
    page: Page
    trail: list[str] = field(default_factory=list)  # the links behind Back; "" is one's own game
    seen: dict[str, str] = field(default_factory=dict)  # the game last shown at each


class Visitor:
    """Does things to the site, and remembers what it owes them."""

    def __init__(self, context, game, rng):
        self.context, self.game, self.rng = context, game, rng
        self.links, self.keys = GAMES[game]
        self.tabs, self.own, self.made = [], set(), set()
        self.new_tab("")

    def board(self):
        page = self.tab.page
        if self.game == "sunflower":
            expect(part(page, "centre")).to_have_text(re.compile("your turn|press to end"))
        return shared(page).split("#")[1]

    def arrive(self):
        link = self.tab.trail[-1]
        expect(part(self.tab.page, "origin")).to_be_visible(visible=bool(link))
        board = self.board()
        if link in self.tab.seen:
            assert board == self.tab.seen[link]
        elif link:
            assert board == f"v=1&{link}" or (board in self.made and link in board)
        else:
            assert board in self.own or not self.own
        self.note(board)

    def note(self, board):
        link = self.tab.trail[-1]
        self.tab.seen[link] = board
        if not link:
            self.own.add(board)

    def go(self, link):
        self.tab.page.goto(f"/{self.game}" + (link and f"#v=1&{link}"))
        self.tab.trail.append(link)
        self.arrive()

    def play(self):
        before = self.board()
        for keys in self.keys:
            self.tab.page.keyboard.type(keys)
            self.tab.page.keyboard.press("Escape")
            if (board := self.board()) != before:
                self.made.add(board)
                return self.note(board)
        pytest.fail(f"No key made a move in {before}")

    def reset(self):
        """The one thing here that a visitor chooses in order to be rid of a game."""
        if part(self.tab.page, "reset").is_enabled():
            board = self.board()
            from_more(self.tab.page, "Reset")
            if "moves=" in self.tab.trail[-1]:  # the link goes on showing the friend's moves
                self.tab.trail.append("")
            else:
                self.made -= {made for made in self.made if board.startswith(made)}
            self.note(self.board())

    def follow_link(self):
        self.go(self.rng.choice([link for link in self.links if link != self.tab.trail[-1]]))

    def back_to_my_game(self):
        if self.tab.trail[-1]:
            new_game(self.tab.page, "Back to my game")
            self.tab.trail.append("")
            self.arrive()

    def back(self):
        if len(self.tab.trail) > 1:
            self.tab.trail.pop()
        else:
            self.tab.page.goto(BARE_PAGE)
        self.tab.page.go_back()
        self.arrive()

    def reload(self):
        self.tab.page.reload()
        self.arrive()

    def new_tab(self, link=None):
        self.tab = Tab(self.context.new_page())
        self.tabs.append(self.tab)
        self.go(self.rng.choice(["", *self.links]) if link is None else link)

    def other_tab(self):
        others = [tab for tab in self.tabs if tab is not self.tab]
        if not others:
            self.new_tab()
            return
        if self.rng.random() < 0.4:
            self.tabs.remove(self.tab)
            self.tab.page.close()
        self.tab = self.rng.choice(others)
        self.reload()


def wander(context, game, seed, steps):
    context.add_init_script(CLIPBOARD)
    rng = random.Random(seed)
    visitor = Visitor(context, game, rng)
    deeds = ["reset", "follow_link", "back_to_my_game", "back", "reload", "new_tab", "other_tab"]
    deck = (deeds + ["play"] * 5) * (steps // 12)
    for deed in rng.sample(deck, len(deck)):
        print(deed)  # shown only with a failure
        getattr(visitor, deed)()
        # Were every tab to close now, each game would still be there, as it was or further on.
        stored = visitor.tab.page.evaluate(STORED, game)
        assert [g for g in visitor.made if not any(kept.startswith(g) for kept in stored)] == []


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES)))
def test_play_links_reloads_tabs_and_back_in_any_order(page, game, seed):
    wander(page.context, game, seed, STEPS)
