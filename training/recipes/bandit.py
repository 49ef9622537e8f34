"""How the bandit is taught. As in the book's testbed, each seed meets a machine of its own."""

from collections.abc import Iterator

from qarcade.agents.games.bandit import ARMS, TURNS, Bandit
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.fields import Chosen, Setting, between
from qarcade.training.recipes import base
from qarcade.training.recipes.base import BEST, TEXTBOOK, Recipe

RECIPES = {
    "best": BEST,
    "textbook": Recipe(
        "Textbook",
        "A thousand pulls of a machine that it has never seen.",
        TEXTBOOK.but(algorithm="sample-average", episodes=1_000, gamma=1.0).defaults,
    ),
}
RULES = {
    "arms": Setting(between(ARMS[0], ARMS[-1], int), "How many there are to pull.", Bandit.arms),
    "machine": Setting(
        between(0, 2**32 - 1, int), "Decides what each arm is worth. By default it is the seed."
    ),
    "offset": Setting(between(-100, 100), "Added to what every arm is worth.", Bandit.offset),
    "turns": Setting(between(TURNS[0], TURNS[-1], int), "The pulls in one game.", Bandit.turns),
}


class Teaching(base.Teaching[Bandit]):
    recipes = RECIPES
    rule_settings = RULES
    seeded = "machine"
    pools_seeds = True

    def rules(self, given: Chosen, gamma: float | None) -> Bandit:
        """Thousands of machines would push other games' arrays out of the shared ones."""
        return Bandit(**given)

    def unused(self, rules: Bandit, algorithm: Algorithm) -> Iterator[tuple[str, str]]:
        if rules.turns == 1:
            for name in ("gamma", "n", "lambda", "target_every"):
                yield name, "a game is a single pull, so nothing follows it"
            if algorithm.predicts:
                yield "exploring_starts", "there is only one place to start"
