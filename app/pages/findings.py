"""The findings page. Its verdicts and figures are the saved output of `qarcade experiment`."""

from typing import NamedTuple

from flask import Blueprint, render_template

from qarcade.app.delivery import cached_page
from qarcade.app.lab.links import fragment
from qarcade.training.experiments import EXPERIMENTS, RESULTS
from qarcade.training.experiments.finding import Finding, Verdict

blueprint = Blueprint("findings", __name__)


class Gist(NamedTuple):
    """A finding in plain words. The answer is shown only while the verdict is the one it words."""

    question: str
    verdict: Verdict
    answer: str


GISTS = {
    "random-play": Gist(
        "Can you finish Hanoi by moving at random?",
        "Holds",
        "Yes, but very slowly. Six disks often take over 20,000 moves, where 63 would do.",
    ),
    "curriculum": Gist(
        "Does an agent learn far sooner if it practises the ending first?",
        "Does not hold",
        "Not when its practice games may run long: then it is only about twice as soon. When they "
        "are cut short, only the agent that starts at the end learns Hanoi at all.",
    ),
    "r-matrix": Gist(
        "Is one reward, at the very end, enough to learn the best move everywhere?",
        "Holds",
        "Yes. With a well-known tutorial's method, every run did so for every position of Hanoi.",
    ),
    "self-play": Gist(
        "Can an agent master Sunflower just by playing itself?",
        "Holds",
        "Yes. After 10,000 games every run played perfectly.",
    ),
    "disasters": Gist(
        "Does it help to learn more from a fall than from other steps?",
        "Holds in part",
        "Partly. The agent falls far less often, but it finds the goal no sooner.",
    ),
    "temperature": Gist(
        "Is the right amount of exploring harder to find in a bigger world?",
        "Does not hold",
        "Not for finding a way to some goal: every amount that we tried did that in both worlds. "
        "But in the bigger one, only the boldest agents got past the coin to the star.",
    ),
    "late-switch": Gist(
        "Will an agent give up a small prize nearby for a big one far away?",
        "Holds",
        "Yes, if it explores enough, but only after thousands of tries. Otherwise it never does.",
    ),
    "large-world": Gist(
        "Is a world of 50 by 80 cells too big to learn?",
        "Does not hold",
        "No, if the agent practises from all over the map: then it found a best route every time. "
        "Practising from the start alone, it never did.",
    ),
    "cube": Gist(
        "Can a network teach itself Rubik's Cube without human knowledge?",
        "Holds in part",
        "It teaches itself to solve every cube. On a small budget, it needs a few hints to do so.",
    ),
}


@blueprint.get("/findings")
@cached_page
def page() -> str:
    findings = {
        name: Finding.model_validate_json((RESULTS / f"{name}.json").read_bytes())
        for name in EXPERIMENTS
    }
    gists = {name: gist for name, gist in GISTS.items() if gist.verdict == findings[name].verdict}
    return render_template("findings.html", findings=findings, gists=gists, lab_fragment=fragment)
