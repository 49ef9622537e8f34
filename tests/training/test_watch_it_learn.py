"""The recipe that is made to be watched, replayed under the rules and judged by the referee."""

import numpy as np
import pytest

from qarcade.agents import new_maps, referee
from qarcade.agents.games import worlds
from qarcade.app.custom_world import settings_for
from qarcade.training import lessons, watch_it_learn
from qarcade.training.settings import GridworldSettings, HanoiSettings

NAMED = ["meadow", "cliff", "two-goals", "windy", "dyna-maze"]
PUZZLES = {
    **{name: lambda name=name: settings_for(worlds.world(name)) for name in NAMED},
    **{f"{disks} disks": lambda disks=disks: HanoiSettings(disks=disks) for disks in (3, 4, 5)},
    **{
        size: lambda size=size: settings_for(new_maps.generate(size, 3)) for size in new_maps.SHAPES
    },
}


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("seed", range(2))
def test_every_try_is_a_legal_episode_and_the_last_is_perfect(puzzle, seed):
    settings = PUZZLES[puzzle]().but(seed=seed)
    game = settings.rules.game
    assert watch_it_learn.can_be_watched(game)
    run = list(watch_it_learn.tries(settings, game.start))
    for each in run:
        state, score = game.start, 0
        for action in each.actions:
            assert game.moves[state, action]
            state, score = game.next_state[state, action, 0], score + game.reward[state, action, 0]
        assert (score, game.terminal[state]) == (each.score, each.prize is not None)

    best = referee.solve(game).best
    assert (-len(run[-1].actions) if game.objective == "shortest" else score) == best[game.start]
    if game.objective == "score":  # what is shown as found is never more than there is to find
        assert all(np.all(each.after.values <= best + 1e-9) for each in run)
    shown = watch_it_learn.highlights(run)
    assert (shown[0], shown[-1]) == (0, len(run) - 1)


def test_a_puzzle_too_large_for_whole_tries_shows_its_values_spreading(client):
    tower = {"pegs": [[6, 5, 4, 3, 2, 1, 0], [], []]}
    film = client.post("/api/hanoi/education", json=tower).json
    valued = [sum(v is not None for v in scene["after"]["values"]) for scene in film["scenes"]]
    assert valued == sorted(valued)
    assert (valued[0] < 100, valued[-1], film["curve"][-1]) == (True, 728, 1)


@pytest.mark.parametrize("seed", range(5))
def test_the_agent_that_it_leaves_plays_by_what_it_found_and_not_by_its_hopes(seed):
    lake = GridworldSettings(world="frozen-lake", slip=0, algorithm="optimistic-replay", seed=seed)
    assert lessons.start(lake).finish().mastered
