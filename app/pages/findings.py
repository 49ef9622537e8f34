"""The findings page. Its verdicts and figures are the saved output of `qarcade experiment`."""

import tomllib

from flask import Blueprint, render_template

from qarcade.app.delivery import cached_page
from qarcade.app.lab.links import fragment
from qarcade.training.experiments import EXPERIMENTS, RESULTS
from qarcade.training.experiments.finding import Finding

blueprint = Blueprint("findings", __name__)

SUMMARIES = tomllib.loads((RESULTS / "summaries.toml").read_text(encoding="utf-8"))


@blueprint.get("/findings")
@cached_page
def page() -> str:
    findings = {
        name: Finding.model_validate_json((RESULTS / f"{name}.json").read_bytes())
        for name in EXPERIMENTS
    }
    return render_template(
        "findings.html", findings=findings, summaries=SUMMARIES, lab_fragment=fragment
    )
