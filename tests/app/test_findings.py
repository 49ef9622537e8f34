import html

from qarcade.app.pages.findings import GISTS
from qarcade.training.experiments import EXPERIMENTS


def test_every_finding_leads_with_an_answer_that_fits_its_verdict(client):
    page = html.unescape(client.get("/findings").text)
    assert [name for name in EXPERIMENTS if GISTS[name].answer not in page] == []
