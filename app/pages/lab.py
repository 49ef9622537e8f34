"""The lab's page."""

from flask import Blueprint, render_template

from qarcade.agents.games import GAMES, gridworld, worlds
from qarcade.app.delivery import cached_page
from qarcade.app.lab import form, requests
from qarcade.app.lab.presets import PRESETS
from qarcade.training.settings import BUDGET

blueprint = Blueprint("lab", __name__)

FIELDS = {game: {name: dict(field) for name, field in form.fields(game).items()} for game in GAMES}
RECIPES = {game: form.recipes(game) for game in GAMES}
ALGORITHMS = {
    game: {name: dict(each) for name, each in form.algorithms(game).items()} for game in GAMES
}


@blueprint.get("/lab")
@cached_page
def page() -> str:
    return render_template(
        "lab.html",
        fields=FIELDS,
        recipes=RECIPES,
        algorithms=ALGORITHMS,
        presets=PRESETS,
        worlds={name: worlds.world(name) for name in worlds.NAMES},
        rewards=gridworld.Rewards(),
        budgets=(BUDGET, requests.RUN_BUDGET),
        small_states=requests.SMALL_STATES,
    )
