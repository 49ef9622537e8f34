"""The pupil's rule, in the browser, against the shipped agent's in Python."""

from itertools import groupby
from statistics import median

import pytest

from qarcade.training import lessons
from qarcade.training.settings import SunflowerSettings


@pytest.fixture(scope="module")
def run(browser, site):
    page = browser.new_page()
    page.goto(site)
    page.evaluate("""async () => {
      const from = document.querySelector("script[type=module]").src;
      Object.assign(window, await import(new URL("sunflower/learning.js", from)));
      let seed = 2005;
      Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    }""")
    yield page.evaluate
    page.close()


def test_the_same_games_move_the_same_numbers(run):
    settings = SunflowerSettings(recipe="textbook", episodes=200)
    updates = lessons.start(settings).trace(10_000)
    games = [
        sorted(game, key=lambda update: -update.state)
        for _, game in groupby(updates, lambda update: update.episode)
    ]
    learned = run(
        """(games) => {
          const q = blankTable(21, 3);
          return games.flatMap((turns) => learn(q, turns)).map(({ now }) => now);
        }""",
        [[{"petals": u.state, "take": u.action + 1} for u in game] for game in games],
    )
    assert len(games) == 200
    assert learned == pytest.approx([update.new for game in games for update in game], abs=1e-12)
    assert run("[ALPHA, EPSILON]") == [settings.chosen["alpha"], settings.chosen["epsilon"]]


def test_a_perfect_player_wins_at_first_and_then_loses_to_what_they_taught(run):
    records = run("""() => Array.from({ length: 200 }, () => {
      const q = blankTable(21, 3);
      return Array.from({ length: 60 }, () => {
        const turns = [];
        for (let petals = 21; petals > 0; petals -= turns.at(-1).take) {
          const perfect = (petals - 1) % 4 || choose(q, petals, 1);
          turns.push({ petals, take: turns.length % 2 ? choose(q, petals) : perfect });
        }
        learn(q, turns);
        return turns.length % 2 ? "W" : "L";
      }).join("");
    })""")
    first = median((record + "W").index("W") + 1 for record in records)
    five = median((record + "WWWWW").index("WWWWW") + 5 for record in records)
    print(f"It first wins in game {first}, and has five in a row by game {five}.")
    assert 3 <= first <= 7
    assert five <= 16


def test_practice_alone_makes_it_perfect(run):
    favourites = run("""() => {
      const q = blankTable(21, 3);
      for (let game = 0; game < 1000; game++) practise(q);
      return q.map((_, petals) => favourites(q, petals));
    }""")
    winnable = [petals for petals in range(2, 22) if petals % 4 != 1]
    assert [favourites[petals] for petals in winnable] == [[(p - 1) % 4] for p in winnable]
