"""What a JSON endpoint is: a plain function, `f(request, agents)`, and where to run it.

Nothing here knows of Flask, so a worker can call the function as easily as the web process can.
Its annotations validate the request and describe it in OpenAPI. It returns one of three things:

    Reply           one JSON reply: a model or a dataclass
    Pausing[Reply]  the same, from a generator that takes turns with other work
    Relay[Line]     JSON lines, which the web process passes on from a pool
"""

from codecs import BOM_UTF8
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_json

from qarcade.app.loaded_agents import Agents
from qarcade.app.pool import Pausing, WorkerPool
from qarcade.app.problems import Problem, invalid_request

BODY_LIMIT = 256 * 1024
JSON = "application/json"
JSON_LINES = "application/x-ndjson"

Line = TypeVar("Line")
Function = Callable[..., Any]
MakeModel = Callable[[], type[BaseModel]]

annotations = cache(get_type_hints)


class Model(BaseModel):
    """A request or a reply. `true` is no number, and neither is NaN."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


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
        self.lines: Callable[[], Generator[Any]] = partial(lines, *args)


@dataclass(frozen=True)
class Endpoint:
    """A POST or, if the function takes only `agents`, a GET whose reply never changes."""

    path: str
    function: Function
    pool: WorkerPool | None = None  # needed by any function that does more than look something up
    limit: int = BODY_LIMIT
    model: MakeModel | None = None  # makes the request's model, if the annotation is only its base
    last: type[Model] | None = None  # a stream's last line, sent alone unless lines are asked for

    @property
    def request(self) -> type[BaseModel] | None:
        return _request_model(self.function, self.model)


def unbound(function: Function) -> Function:
    """The function itself, which has the annotations and the docstring that a `partial` lacks."""
    return function.func if isinstance(function, partial) else function


def _request_model(function: Function, model: MakeModel | None) -> type[BaseModel] | None:
    return model() if model else annotations(unbound(function)).get("request")


def answer(
    function: Function, model: MakeModel | None, agents: Agents, body: bytes
) -> bytes | Pausing[bytes] | Relay[Any]:
    """Validate a request, call the function, and write its reply as JSON."""
    expected = _request_model(function, model)
    assert expected
    try:
        request = expected.model_validate_json(body.removeprefix(BOM_UTF8))
    except ValidationError as error:
        raise invalid_request(error) from None
    reply = function(request, agents)
    if isinstance(reply, Generator):
        return _when_finished(reply)
    return reply if isinstance(reply, Relay) else to_json(reply)


def _when_finished(work: Pausing[object]) -> Pausing[bytes]:
    return to_json((yield from work))
