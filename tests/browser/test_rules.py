"""The browser's rules equal Python's, and its links always give legal games."""

import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qarcade.agents import referee
from qarcade.agents.games import hanoi, worlds
from qarcade.agents.games.gridworld import World
from qarcade.agents.games.sunflower import Sunflower


@pytest.fixture(scope="module")
def run(browser, site):
    """Call a function in the browser, with each game's rules and the link format in scope."""
    page = browser.new_page()
    page.goto(f"{site}/gridworld")
    page.evaluate("""async () => {
      const from = document.querySelector("script[type=module]").src;
      for (const name of ["hanoi", "sunflower", "gridworld"]) {
        window[name] = await import(new URL(`../${name}/rules.js`, from));
      }
      window.links = await import(new URL("../shared/storage/links.js", from));
      window.worlds = JSON.parse(document.querySelector("[data-part=worlds]").text).worlds;
      window.rulesOf = {
        hanoi: hanoi.rules, sunflower: sunflower.rules, gridworld: gridworld.rulesFor(worlds),
      };
    }""")
    yield page.evaluate
    page.close()


def numbers(text):
    return np.array(text.split(","), dtype=float)


@pytest.mark.parametrize("disks", hanoi.SIZES)
def test_hanoi_in_every_position(run, disks):
    rules, goal = hanoi.Hanoi(disks), disks % 3
    rows = numbers(
        run(
            """([disks, goal]) => Array.from({ length: 3 ** disks }, (_, index) => {
              const state = hanoi.stateAt(index, disks, goal);
              const { objection, apply } = hanoi.rules;
              const next = hanoi.tableMoves(goal).map((move) =>
                objection(state, move) ? -1 : hanoi.indexOf(apply(state, move)));
              return [hanoi.leastMoves(state), ...next];
            }).join()""",
            [disks, goal],
        )
    ).reshape(-1, 7)
    game = rules.game
    assert (rows[:, 0] == -referee.solve(game).best).all()
    assert (
        rows[:, 1:] == np.where(game.legal & game.playable[:, None], game.next_state[..., 0], -1)
    ).all()
    assert run(f"hanoi.stateAt(11, {disks}, {goal}).pegs") == rules.pegs(11, goal)


@pytest.mark.parametrize("name", worlds.CLASSIC)
def test_gridworld_in_every_cell(run, name):
    game = worlds.world(name).game
    states = np.flatnonzero(game.playable)
    rows = numbers(
        run(
            """([name, states]) => states.split(",").map((index) => gridworld.MOVES.map((move) => {
              const world = worlds.find((world) => world.name === name);
              const cell = gridworld.cellAt(world, Number(index));
              const after = gridworld.step({ world, cell, score: 0, seed: 0 }, move);
              const ended = Number(gridworld.finished(after));
              return [gridworld.indexOf(world, after.cell), after.score, ended];
            })).join()""",
            [name, ",".join(map(str, states))],
        )
    ).reshape(-1, 4, 3)
    after = game.next_state[states, :, 0]
    assert (
        rows == np.stack([after, game.reward[states, :, 0], game.terminal[after]], axis=2)
    ).all()


STORM = World(("..#.G", "H..C.", ".#..+", "S.C.."), slip=0.3, wind=(0, 1, 3, 2, 1))


@pytest.mark.parametrize("world", [*map(worlds.world, worlds.PUBLISHED), STORM])
def test_gridworld_with_holes_wind_and_slip(run, world):
    game, states = world.game, np.flatnonzero(world.game.playable)
    outcomes, veers = run(
        """([world, states]) => {
          const { MOVES, cellAt, finished, indexOf, outcome, rulesFor, step, veered } = gridworld;
          const outcomes = states.map((index) => MOVES.map((move) =>
            (world.slip ? [0, -1, 1] : [0]).map((veer) => {
              const after = outcome(world, cellAt(world, index), veered(move, veer));
              return [indexOf(world, after.cell), after.reward, Number(finished(after))];
            })));
          const veers = [0, 0, 0];
          for (let seed = 0; seed < 200; seed++) {
            const start = rulesFor([world]).start({ seed: `${seed}` });
            for (let state = start, move = 0; move < 100; move++) {
              state = step({ ...start, seed: state.seed }, "up");
              veers[state.veer + 1]++;
            }
          }
          return [outcomes, veers];
        }""",
        [json.loads(json.dumps(asdict(world))), states.tolist()],
    )
    after = game.next_state[states]
    assert outcomes == np.stack([after, game.reward[states], game.terminal[after]], 3).tolist()
    chances = [world.slip / 2, 1 - world.slip, world.slip / 2]
    assert np.divide(veers, 20_000) == pytest.approx(chances, abs=0.015)


def test_sunflower_at_every_count(run):
    left = run("""() => Array.from({ length: 22 }, (_, count) => [1, 2, 3, 4].map((take) => {
      const { rules } = sunflower;
      let state = { most: 3, petals: [...Array(count).keys()], turn: "you", taken: 0 };
      for (let petal = 0; petal < take; petal++) {
        if (rules.objection(state, `${petal}`, "you")) return -1;
        state = rules.apply(state, `${petal}`);
      }
      return state.petals.length;
    }))""")
    game = Sunflower().game
    assert [row[:3] for row in left] == np.where(game.legal, game.next_state[..., 0], -1).tolist()
    assert {row[3] for row in left} == {-1}


LINKS = {
    "hanoi": "v=1&start=0120&goal=2&moves=02+_10+21",
    "sunflower": "v=1&petals=21&most=3&first=you&agent=easy&moves=0+7+end+_20+_end+3",
    "gridworld": "v=1&world=cliff&cell=1%2C2&moves=down+down+_up+left",
}
ROUND_TRIP = """([game, text]) => {
  const { decode, encode } = links;
  try {
    const position = decode(rulesOf[game], text);
    const again = decode(rulesOf[game], encode(position));
    const same = JSON.stringify(again.state) === JSON.stringify(position.state);
    return { text: encode(again), same };
  } catch (error) {
    return { error: error.name, message: error.message };
  }
}"""


@pytest.mark.parametrize("game", LINKS)
def test_a_link_of_version_1_opens_whole(run, game):
    assert run(ROUND_TRIP, [game, LINKS[game]]) == {"text": LINKS[game], "same": True}


@settings(max_examples=200)
@given(
    st.sampled_from(list(LINKS)),
    st.integers(0, 70),
    st.integers(0, 6),
    st.text("0123_+&=%,-end", max_size=4) | st.sampled_from(["__proto__", "constructor", "🌻"]),
)
def test_a_mangled_link_opens_or_is_refused_in_words(run, game, at, cut, insert):
    outcome = run(ROUND_TRIP, [game, LINKS[game][:at] + insert + LINKS[game][at + cut :]])
    assert outcome.get("same") or (outcome["error"] == "Error" and outcome["message"].endswith("."))


def test_a_link_has_a_limit(run):
    outcome = run(ROUND_TRIP, ["gridworld", "v=1&world=cliff&moves=" + "up+" * 100_001])
    assert "more than 100,000 moves" in outcome["message"]
