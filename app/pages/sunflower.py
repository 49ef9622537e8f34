"""Sunflower's page."""

from flask import Blueprint, render_template

from qarcade.app import pages
from qarcade.app.delivery import cached_page

blueprint = Blueprint("sunflower", __name__)


@blueprint.get("/sunflower")
@cached_page
def page() -> str:
    return render_template("sunflower.html", agents=pages.roster("sunflower"))
