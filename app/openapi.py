"""The OpenAPI document, built from the endpoints' request and reply models."""

from collections.abc import Generator, Iterator
from importlib.metadata import metadata
from inspect import getdoc
from typing import Any, get_args, get_origin

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core.core_schema import TupleSchema

from qarcade.app.api import JSON, JSON_LINES, Endpoint, Failure, Relay, annotations, unbound
from qarcade.app.problems import PROBLEM_JSON, Problem


class Schemas(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """A reply holds every field, even one that has a default."""
        return self.mode == "serialization" or super().field_is_required(field, total)

    def tuple_schema(self, schema: TupleSchema) -> JsonSchemaValue:
        """Write a tuple of like items without `prefixItems`, which some OpenAPI tools misread."""
        described = super().tuple_schema(schema)
        items = described.get("prefixItems")
        if items and all(item == items[0] for item in items):
            described["items"] = described.pop("prefixItems")[0]
        return described


def document(endpoints: list[Endpoint], root: str = "") -> dict[str, Any]:
    types = [((each.path, *place), kind) for each in endpoints for place, kind in _types(each)]
    schemas, shared = TypeAdapter.json_schemas(
        [(key, key[1], TypeAdapter(kind)) for key, kind in types],
        ref_template="#/components/schemas/{model}",
        schema_generator=Schemas,
    )

    def content(path: str, mode: JsonSchemaMode, *media_types: str) -> dict[str, Any]:
        found = {each: schemas.get(((path, mode, each), mode)) for each in media_types}
        return {each: {"schema": schema} for each, schema in found.items() if schema}

    paths: dict[str, dict[str, Any]] = {}
    for endpoint in endpoints:
        path = endpoint.path
        replies = content(path, "serialization", JSON, JSON_LINES)
        problem = content(path, "serialization", PROBLEM_JSON)
        entry: dict[str, Any] = {
            "operationId": path.removeprefix("/api").strip("/").replace("/", "."),
            "description": getdoc(unbound(endpoint.function)) or "",
            "responses": {
                "200": {"description": "The reply, or each line of it.", "content": replies},
                "default": {"description": "What went wrong.", "content": problem},
            },
        }
        if endpoint.request:
            entry["requestBody"] = {"required": True, "content": content(path, "validation", JSON)}
        paths[path] = {"post" if endpoint.request else "get": entry}

    package = metadata("qarcade")
    return {
        "openapi": "3.1.0",
        "info": {"title": "Q-Arcade", "version": package["Version"], "summary": package["Summary"]},
        "servers": [{"url": root or "/"}],
        "paths": paths,
        "components": {"schemas": shared["$defs"]},
    }


def _types(endpoint: Endpoint) -> Iterator[tuple[tuple[JsonSchemaMode, str], Any]]:
    """The types that an endpoint reads and writes, each with its direction and media type."""
    yield ("serialization", PROBLEM_JSON), Problem
    if endpoint.request:
        yield ("validation", JSON), endpoint.request
    reply = annotations(unbound(endpoint.function))["return"]
    if get_origin(reply) is Relay:
        yield ("serialization", JSON_LINES), get_args(reply)[0] | Failure
        reply = endpoint.last
    elif get_origin(reply) is Generator:
        reply = get_args(reply)[-1]
    if reply:
        yield ("serialization", JSON), reply
