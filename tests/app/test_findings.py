import html

from qarcade.app.pages.findings import SUMMARIES
from qarcade.training.experiments import EXPERIMENTS


def test_every_finding_leads_with_an_answer_that_fits_its_verdict(client):
    page = html.unescape(client.get("/findings").text)
    assert [name for name in EXPERIMENTS if SUMMARIES[name]["answer"] not in page] == []
