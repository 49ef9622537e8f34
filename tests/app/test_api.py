"""Serving an endpoint, and error replies, with endpoints made for the purpose."""

import json
import os
import zlib
from contextlib import closing
from dataclasses import replace

import pytest
from pydantic import Field, field_validator

from qarcade.agents.errors import InvalidInput
from qarcade.app import dispatch
from qarcade.app.api import BODY_LIMIT, Endpoint, Model, Relay
from qarcade.app.factory import create_app
from qarcade.app.pool import LAB
from qarcade.app.problems import Refusal


class Throw(Model):
    dice: list[int] = Field(max_length=3)
    stake: float = Field(1, gt=0)

    @field_validator("dice")
    @classmethod
    def has_such_faces(cls, dice):
        if max(dice, default=0) > 6:
            raise InvalidInput("A die has six faces.")
        return dice


class Total(Model):
    total: float


def score(die):
    if die == 0:
        raise InvalidInput("A die has no blank face.")
    if die == 5:
        raise Refusal(503, "The table is full.", retry_after=4, seats=[1, 2])
    return float("nan") if die == 4 else die


def total(request: Throw, _) -> Total:
    return Total(total=sum(map(score, request.dice)))


def each(request: Throw, _) -> Relay[Total]:
    return Relay(one_by_one, request.dice)


def one_by_one(dice):
    for die in dice:
        yield Total(total=score(die))


@pytest.fixture(scope="module")
def client(pytestconfig):
    app = create_app()
    for endpoint in (Endpoint("/api/total", total), Endpoint("/api/each", each)):
        dispatch.add(app, endpoint, app.config["AGENTS"])
    # A large body goes to a worker, which has to be able to import this file.
    with pytest.MonkeyPatch.context() as patch, closing(replace(LAB)) as pool:
        patch.setenv("PYTHONPATH", str(pytestconfig.rootpath), prepend=os.pathsep)
        patch.setattr("qarcade.app.dispatch.LAB", pool)
        yield app.test_client()


@pytest.mark.parametrize(
    "body",
    [
        b'{"dice": [1, 2]}',
        b'\xef\xbb\xbf{"dice": [1, 2]}\r\n',
        b'{"dice": [1, 2]}'.ljust(BODY_LIMIT),
    ],
    ids=["plain", "byte-order mark", "at the limit"],
)
def test_a_body_is_read_whatever_its_content_type(client, body):
    assert client.post("/api/total", data=body).json == {"total": 3}


BAD_BODIES = [
    ("", 400, "isn't valid JSON"),
    ('{"dice": [1,', 400, "line 1 column 12"),
    (b'{"dice": "\xff"}', 400, "isn't valid JSON"),
    ("[" * 100_000, 400, "recursion limit"),
    ('{"dice": [' + "9" * 100_000 + "]}", 400, "number out of range"),
    ("[]", 422, "The request should be an object."),
    ("{}", 422, "“dice” is missing."),
    ('{"dice": [], "colour": 1}', 422, "“colour” isn't something that this request takes."),
    ('{"dice": [1, true]}', 422, "“dice[1]” should be a valid integer."),
    ('{"dice": ["1"]}', 422, "“dice[0]” should be a valid integer."),
    ('{"dice": [1, 1, 1, 1]}', 422, "“dice” should have at most 3 items, not 4."),
    ('{"dice": [], "stake": 0}', 422, "“stake” should be greater than 0."),
    ('{"dice": [], "stake": NaN}', 422, "“stake” should be a finite number."),
    ('{"dice": [], "stake": 1e999}', 422, "“stake” should be a finite number."),
    ('{"dice": [7]}', 422, "A die has six faces."),
    ('{"dice": [0]}', 422, "A die has no blank face."),
    (json.dumps({"x" * 999 + str(n): 0 for n in range(99)}), 422, "isn't something"),
    (" " * (BODY_LIMIT + 1), 413, "limit of 256 KB"),
    (" " * (BODY_LIMIT * 4), 413, "limit of 256 KB"),
]


@pytest.mark.parametrize("endpoint", ["/api/total", "/api/each"])
@pytest.mark.parametrize(("body", "status", "words"), BAD_BODIES, ids=[b[2] for b in BAD_BODIES])
def test_a_bad_body_gets_a_short_problem_that_names_the_cause(
    client, endpoint, body, status, words
):
    reply = client.post(endpoint, data=body)
    assert reply.status_code == reply.json["status"] == status
    assert reply.content_type == "application/problem+json"
    assert words in reply.json["detail"]
    assert len(reply.json["detail"]) < 400


def test_a_refusal_carries_its_members(client):
    reply = client.post("/api/total", json={"dice": [5]})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "4")
    assert reply.json["seats"] == [1, 2]


def test_a_fault_is_logged_and_not_shown(client, caplog):
    reply = client.post("/api/total", json={"dice": [4]})
    assert reply.status_code == 500
    assert "finite number" in caplog.text
    assert "finite number" not in reply.text


def test_a_stream_ends_with_an_error_that_comes_late(client):
    reply = client.post("/api/each", json={"dice": [1, 0, 2]})
    first, last = map(json.loads, reply.text.splitlines())
    assert reply.content_type == "application/x-ndjson"
    assert first == {"total": 1}
    assert last["error"]["detail"] == "A die has no blank face."


def test_each_line_of_a_compressed_stream_can_be_read_as_it_comes(client):
    reply = client.post("/api/each", json={"dice": [1, 2]}, headers={"Accept-Encoding": "gzip"})
    unpacker = zlib.decompressobj(wbits=31)
    chunks = [unpacker.decompress(chunk) for chunk in reply.iter_encoded()]
    assert chunks == [b'{"total":1.0}\n', b'{"total":2.0}\n', b""]
    assert unpacker.eof


def test_a_wrong_method_is_told_the_right_one(client):
    reply = client.get("/api/total")
    assert (reply.status_code, reply.json["status"]) == (405, 405)
    assert "POST" in reply.allow


def test_a_missing_page_is_a_page_and_a_missing_endpoint_is_json(client):
    page = client.get("/<script>alert(1)</script>")
    assert (page.status_code, page.mimetype) == (404, "text/html")
    assert "Page not found" in page.text
    assert "alert(1)</script>" not in page.text
    assert client.get("/api/chess").json["status"] == 404
