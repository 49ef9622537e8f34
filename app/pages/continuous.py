"""The pages of the games that are played in real time."""

from dataclasses import asdict

from flask import Blueprint, render_template

from qarcade.agents.games import GAMES
from qarcade.agents.weight_files import ContinuousAgents
from qarcade.agents.words import numbered
from qarcade.app import pages
from qarcade.app.delivery import cached_page
from qarcade.app.lab import work
from qarcade.app.lab.links import fragment
from qarcade.app.pool import LAB

blueprint = Blueprint("continuous", __name__)


@cached_page
def page(game: str) -> str:
    LAB.warm_up(work.warm_up, game)  # for Watch it learn
    saved = pages.agents().of(ContinuousAgents).by_game[game]
    titles = numbered(agent.about.title for agent in saved.values())
    agents = [
        {"name": name, "title": title, "rules": asdict(agent.rules)}
        for (name, agent), title in zip(saved.items(), titles, strict=True)
    ]
    return render_template(f"{game}.html", game=game, agents=agents, lab_link=fragment(game, [{}]))


for name, listing in GAMES.items():
    if not listing.has_arrays:
        blueprint.add_url_rule(f"/{name}", name, page, defaults={"game": name})
