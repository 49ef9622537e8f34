"""The Tower of Hanoi's page."""

from flask import Blueprint, render_template

from qarcade.agents.games import hanoi
from qarcade.app import pages
from qarcade.app.delivery import cached_page

blueprint = Blueprint("hanoi", __name__)


@blueprint.get("/hanoi")
@cached_page
def page() -> str:
    sizes = [(disks, disks) for disks in hanoi.SIZES]
    return render_template("hanoi.html", agents=pages.roster("hanoi"), sizes=sizes)
