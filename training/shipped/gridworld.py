"""The shipped gridworld agents."""

from qarcade.agents.games import worlds
from qarcade.training import lessons
from qarcade.training.runs.records import Agent, Recorded
from qarcade.training.settings import GridworldSettings
from qarcade.training.shipped import Build


def _from_every_cell(build: Build, world: str, per_cell: int, **chosen: float) -> Recorded:
    """Short episodes, undiscounted."""
    episodes = per_cell * int(worlds.world(world).game.playable.sum())
    settings = GridworldSettings(
        world=world,
        recipe="journal",
        episodes=episodes,
        budget=5 * episodes,
        gamma=1,
        exploring_starts=True,
        max_steps=4,
        seed=build.seed,
    )
    return build.train(lessons.lesson(settings.but(**chosen)))


def default(build: Build) -> Agent:
    return build.agent(
        "Champion",
        "It practised from every cell, and explored less and less, so it learned the values of "
        "the best routes, even along a cliff's edge.",
        [
            _from_every_cell(build, world, 3_000, temperature=1, final_temperature=0)
            for world in worlds.CLASSIC
        ],
    )


def cautious(build: Build) -> Agent:
    # On the canyon's long walks, the others' temperature would drown the goals in stumbles.
    temperatures = dict.fromkeys(worlds.CLASSIC, 60) | {"canyon": 15}
    return build.agent(
        "Cautious",
        "It never stopped stumbling while it learned, so it expects to stumble, and will give up "
        "points to keep away from cliffs.",
        [
            _from_every_cell(build, world, 8_000, temperature=temperature, alpha=0.02)
            for world, temperature in temperatures.items()
        ],
    )


def replay(build: Build) -> Agent:
    return build.agent(
        "Explorer",
        "It tried every move, thousands of times where the ground is slippery, and replayed what "
        "it remembered until nothing more changed.",
        [
            build.train(
                lessons.lesson(GridworldSettings(world=world, recipe="best", seed=build.seed))
            )
            for world in worlds.PUBLISHED
        ],
    )
