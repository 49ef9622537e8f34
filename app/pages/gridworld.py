"""Gridworld's page."""

from dataclasses import asdict

from flask import Blueprint, render_template

from qarcade.agents import new_maps
from qarcade.agents.games import GAMES
from qarcade.agents.games.gridworld import World
from qarcade.agents.games.worlds import NAMES, PUBLISHED, world
from qarcade.agents.words import numbered
from qarcade.app import pages
from qarcade.app.delivery import cached_page
from qarcade.app.endpoints.gridworld import known_worlds
from qarcade.app.lab import work
from qarcade.app.pool import LAB

blueprint = Blueprint("gridworld", __name__)


SLIPPERY = "four-by-three"  # the one published world that the page offers


@blueprint.get("/gridworld")
@cached_page
def page() -> str:
    LAB.warm_up(work.warm_up, "gridworld")  # for new maps, and Watch it learn
    roster = pages.roster("gridworld")
    shipped = [each for each in roster if each["name"] in GAMES["gridworld"].agents]
    # A published world belongs to the lab, until the host brings an agent for it.
    brought = {name for each in roster if each not in shipped for name in each["tables"]}
    hidden = {*PUBLISHED} - {SLIPPERY} - brought
    shown = {
        name: rules for name, rules in known_worlds(pages.agents()).items() if name not in hidden
    }
    titles = numbered(_title(name, rules) for name, rules in shown.items())
    return render_template(
        "gridworld.html",
        agents=roster,
        specialists=[each["name"] for each in shipped if each["tables"].keys() <= {*PUBLISHED}],
        sizes=list(new_maps.SHAPES.items()),
        titles=dict(zip(shown, titles, strict=True)),
        worlds=[{"name": name, **asdict(rules)} for name, rules in shown.items()],
    )


def _title(name: str, rules: World) -> str:
    if name == SLIPPERY:
        return "Slippery"
    for listed in NAMES:
        if world(listed).map == rules.map:
            title = listed.replace("-", " ").capitalize()
            return title if listed == name else f"{title}, your rules"
    return "Your map"
