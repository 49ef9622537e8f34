"""JSON endpoints: a view's annotations validate its request and describe it in OpenAPI.

A view takes `request: Body` and returns one of three things:

    Reply           one JSON reply
    Pausing[Reply]  the same, from a generator that takes turns with other work
    Relay[Line]     JSON lines, which the web process passes on from a lane
"""

import importlib
from codecs import BOM_UTF8
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial, wraps
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from flask import Blueprint, Flask, Response, current_app, request, stream_with_context
from gunicorn.http.errors import ParseException
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from qarcade.app.delivery import WORTH_COMPRESSING, accepts_gzip, cached, gzipped
from qarcade.app.pool import LAB, Lane, Pausing
from qarcade.app.problems import Problem, Refusal, describe, invalid_request

BODY_LIMIT = 256 * 1024
# Even to refuse a larger body takes milliseconds, so it takes its turn in the lab's lane.
SMALL_BODY = 4 * 1024
JSON = "application/json"
JSON_LINES = "application/x-ndjson"

View = TypeVar("View", bound=Callable[..., Any])
Line = TypeVar("Line")


class Model(BaseModel):
    """A request or a reply. `true` is no number, and neither is NaN."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class Queued(Model):
    waiting: int = Field(description="How many requests are ahead of this one.")


class Failure(Model):
    """The last line of a stream that couldn't finish."""

    error: Problem


class Relay(Generic[Line]):
    """A generator of lines and its arguments, small enough for a worker to hand back.

    A long line is best made into JSON by the worker, so a line may also be bytes. The stream starts
    with its first line: anything raised before that is an ordinary error reply, and anything raised
    later ends the stream with a `Failure`.
    """

    def __init__(self, lines: Callable[..., Generator[Line | bytes]], *args: object) -> None:
        self.lines = partial(lines, *args)


@dataclass(frozen=True)
class Written:
    json: bytes
    gzipped: bool = False


@dataclass(frozen=True)
class Operation:
    """What an endpoint takes and gives: a single `reply`, or a `line` at a time, or either."""

    view: Callable[..., Any]
    body: TypeAdapter[Any] | None
    reply: TypeAdapter[Any] | None
    line: TypeAdapter[Any] | None

    def call(self, data: bytes) -> Any:
        assert self.body
        try:
            body = self.body.validate_json(data.removeprefix(BOM_UTF8))
        except ValidationError as error:
            raise invalid_request(error) from None
        return self.view(body)

    def written(self, result: Any) -> Written | Relay[Any]:
        if isinstance(result, Relay):
            return result
        assert self.reply
        return Written(self.reply.dump_json(result))


OPERATIONS: dict[str, Operation] = {}  # by path


def post(
    blueprint: Blueprint,
    path: str,
    lane: Lane | None = None,
    limit: int = BODY_LIMIT,
    last: type | None = None,
) -> Callable[[View], View]:
    """Serve a view. One that does more than look something up needs a `lane`, whose worker then
    checks the request, calls the view and writes the reply.

    A stream that names its `last` line's type sends that alone, unless JSON lines are asked for.
    """

    def register(view: View) -> View:
        operation = OPERATIONS[path] = _operation(view, last)

        @wraps(view)
        def serve() -> Response:
            data = _read(limit)
            if chosen := LAB if len(data) > SMALL_BODY else lane:
                task = (current_app.config["AGENTS"], blueprint.import_name, path, accepts_gzip())
                return _response(operation, chosen.call(_in_worker, *task, data))
            return _response(operation, operation.written(operation.call(data)))

        blueprint.add_url_rule(path, view_func=serve, methods=["POST"])
        return view

    return register


def get(blueprint: Blueprint, path: str) -> Callable[[View], View]:
    """Serve `def view() -> Reply`, which takes no request and so is called only once."""

    def register(view: View) -> View:
        operation = OPERATIONS[path] = _operation(view)
        serve = wraps(view)(lambda: _response(operation, operation.written(view())))
        blueprint.add_url_rule(path, view_func=cached(serve))
        return view

    return register


def _operation(view: Callable[..., Any], last: type | None = None) -> Operation:
    hints = get_type_hints(view, include_extras=True)
    reply = hints.pop("return")
    body = TypeAdapter(hints.popitem()[1]) if hints else None
    if get_origin(reply) is Relay:
        line: TypeAdapter[Any] = TypeAdapter(get_args(reply)[0] | Failure)
        return Operation(view, body, TypeAdapter(last) if last else None, line)
    if get_origin(reply) is Generator:
        reply = get_args(reply)[-1]
    return Operation(view, body, TypeAdapter(reply), None)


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


def _in_worker(
    agents: Path | None, module: str, path: str, may_gzip: bool, data: bytes
) -> Pausing[Written | Relay[Any]]:
    stand_in(agents)
    importlib.import_module(module)
    operation = OPERATIONS[path]
    result = operation.call(data)
    answer = operation.written((yield from result) if isinstance(result, Generator) else result)
    if may_gzip and isinstance(answer, Written) and len(answer.json) >= WORTH_COMPRESSING:
        return Written(gzipped(answer.json), gzipped=True)
    return answer


@lru_cache(maxsize=1)
def stand_in(agents: Path | None) -> None:
    """Give a worker a `current_app` for good, which loads the agents when a view first asks."""
    site = Flask(__name__)
    site.config["AGENTS"] = agents
    site.app_context().push()


def _response(operation: Operation, answer: Written | Relay[Any]) -> Response:
    if isinstance(answer, Written):
        headers = (
            {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"} if answer.gzipped else None
        )
        return Response(answer.json, content_type=JSON, headers=headers)
    if operation.reply and request.accept_mimetypes.best_match([JSON, JSON_LINES]) != JSON_LINES:
        *_, last = answer.lines()
        return _response(operation, operation.written(last))
    assert operation.line
    return _stream(operation.line, answer.lines())


def _stream(line: TypeAdapter[Any], lines: Generator[Any]) -> Response:
    def encode(item: object) -> bytes:
        return (item if isinstance(item, bytes) else line.dump_json(item)) + b"\n"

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
