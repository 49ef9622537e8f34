"""Serves an `Endpoint` over HTTP: reads the body, runs the function in its pool, and replies."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from flask import Flask, Response, request, stream_with_context
from gunicorn.http.errors import ParseException
from pydantic_core import to_json

from qarcade.app.api import JSON, JSON_LINES, Endpoint, Failure, Relay, answer
from qarcade.app.delivery import cached
from qarcade.app.error_replies import describe
from qarcade.app.loaded_agents import Agents
from qarcade.app.pool import LAB
from qarcade.app.problems import Refusal

# Even to refuse a larger body takes milliseconds, so it takes its turn in the lab's pool.
SMALL_BODY = 4 * 1024


def add(app: Flask, endpoint: Endpoint, agents: Agents) -> None:
    path = endpoint.path
    if endpoint.request:
        app.add_url_rule(path, path, partial(_post, endpoint, agents), methods=["POST"])
    else:
        app.add_url_rule(path, path, cached(lambda: _json(endpoint.function(agents))))


def _json(reply: object) -> Response:
    return Response(to_json(reply), content_type=JSON)


def _post(endpoint: Endpoint, agents: Agents) -> Response:
    body = _read(endpoint.limit)
    work = partial(answer, endpoint.function, endpoint.model, agents, body)
    pool = LAB if len(body) > SMALL_BODY else endpoint.pool
    reply: Any = pool.call(work) if pool else work()
    if not isinstance(reply, Relay):
        return Response(reply, content_type=JSON)
    if endpoint.last and request.accept_mimetypes.best_match([JSON, JSON_LINES]) != JSON_LINES:
        *_, last = reply.lines()
        return _json(last)
    return _stream(reply.lines())


def _read(limit: int) -> bytes:
    # Flask's MAX_CONTENT_LENGTH would cut a chunked body short instead of refusing it.
    if (request.content_length or 0) > limit:
        raise _too_large(limit)
    try:
        data = request.stream.read(limit + 1)
    except (OSError, ParseException):
        raise Refusal(400, "The request broke off before its end.") from None
    if len(data) > limit:
        raise _too_large(limit)
    return data


def _too_large(limit: int) -> Refusal:
    return Refusal(413, f"The request is larger than the limit of {limit // 1024:,} KB.")


def _stream(lines: Generator[object]) -> Response:
    def encode(line: object) -> bytes:
        return (line if isinstance(line, bytes) else to_json(line)) + b"\n"

    first = encode(next(lines))

    def encoded() -> Iterator[bytes]:
        with closing(lines):
            yield first
            try:
                yield from map(encode, lines)
            except Exception as error:
                yield encode(Failure(error=describe(error)))

    # X-Accel-Buffering tells nginx to pass each line on as it comes.
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store"}
    return Response(stream_with_context(encoded()), content_type=JSON_LINES, headers=headers)
