"""How Sunflower is taught. Both sides share one table, so every algorithm plays itself."""

from qarcade.agents.games.sunflower import MOST, PETALS, Sunflower
from qarcade.training.fields import Setting, between
from qarcade.training.recipes import base
from qarcade.training.recipes.base import BEST, TEXTBOOK

RECIPES = {
    "best": BEST,
    "textbook": TEXTBOOK.but(algorithm="monte-carlo", alpha=0.02, gamma=1.0, epsilon=0.2),
}
RULES = {
    "petals": Setting(between(PETALS[0], PETALS[-1], int), "The flower's size.", Sunflower.petals),
    "most": Setting(
        between(MOST[0], MOST[-1], int), "The most that a turn may take.", Sunflower.most
    ),
}


class Teaching(base.Teaching[Sunflower]):
    recipes = RECIPES
    rule_settings = RULES
    gym_step_limit = 1_000
