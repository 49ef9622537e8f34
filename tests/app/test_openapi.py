"""schemathesis makes up good and bad requests from the document, and holds replies to it."""

from functools import cache

import jsonschema_rs
import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, settings
from pydantic_core import from_json
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from qarcade.agents.games import GAMES
from qarcade.app.api import JSON_LINES
from qarcade.app.factory import create_app
from qarcade.training.settings import BUDGET

DOCUMENT = create_app().test_client().get("/api/openapi.json").json
schema = schemathesis.openapi.from_dict(DOCUMENT)


def test_the_document_is_valid_and_lists_every_endpoint(app):
    schema.validate()
    rules = {rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")}
    assert rules - set(DOCUMENT["paths"]) == {"/api/openapi.json"}


def keep_short(body):
    """Give a lab run few steps, unless its budget is one that should be refused."""
    if isinstance(body, dict):
        budget = body.get("budget", BUDGET)
        if type(budget) is int and 200 < budget <= BUDGET:
            body["budget"] = 200


def choose_a_young_agent(body):
    """The strongest, which is the default, takes seconds to play itself. It does so for `{}`."""
    if isinstance(body, dict) and body and body.get("agent") is None:
        body["agent"] = "10"


@cache
def validator_of_lines(path):
    described = DOCUMENT["paths"][path]["post"]["responses"]["200"]["content"][JSON_LINES]
    return jsonschema_rs.validator_for(described["schema"] | {"components": DOCUMENT["components"]})


@pytest.fixture(scope="module")
def session():
    """One connection serves all the thousands of requests."""
    with requests.Session() as session:
        session.trust_env = False  # or each would search the environment for a proxy
        yield session


@schema.parametrize()
@settings(max_examples=settings().max_examples // 10, suppress_health_check=list(HealthCheck))
def test_no_request_causes_a_500_or_a_reply_off_its_schema(case, site, session):
    if case.path.startswith(tuple(f"/api/lab/{game}" for game in GAMES)):
        keep_short(case.body)
    if case.path == "/api/four/education":
        choose_a_young_agent(case.body)
    reply = case.call(base_url=site, session=session, timeout=120)
    checks = [not_a_server_error, content_type_conformance]
    if reply.headers["content-type"] != [JSON_LINES]:
        case.validate_response(reply, checks=[*checks, response_schema_conformance])
        return

    case.validate_response(reply, checks=checks)
    for line in map(from_json, reply.content.splitlines()):
        validator_of_lines(case.path).validate(line)
        assert line.get("error", {}).get("status", 200) < 500
