"""How the random walk is taught."""

from collections.abc import Iterator

from qarcade.agents.games.random_walk import PLACES, RandomWalk
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.fields import Chosen, Setting, between
from qarcade.training.recipes import base
from qarcade.training.recipes.base import BEST, TEXTBOOK, Recipe

RECIPES = {
    "best": BEST,
    "textbook": Recipe(
        "Textbook",
        "Walks from the middle, with no discount.",
        TEXTBOOK.but(algorithm="td-prediction", episodes=100, gamma=1.0).defaults,
    ),
}
RULES = {
    "places": Setting(
        between(PLACES[0], PLACES[-1], int), "How many lie between the ends.", RandomWalk.places
    ),
    "left_reward": Setting(
        between(-100, 100), "What the left end pays. The right pays 1.", RandomWalk.left_reward
    ),
}


class Teaching(base.Teaching[RandomWalk]):
    recipes = RECIPES
    rule_settings = RULES

    def defaults(self, algorithm: Algorithm) -> Chosen:
        """A hundred sweeps are too few for a long walk's values to settle."""
        return {"episodes": TEXTBOOK.defaults["episodes"]} if algorithm.settles else {}

    def unused(self, rules: RandomWalk, algorithm: Algorithm) -> Iterator[tuple[str, str]]:
        yield "selection", "there is only one move"
