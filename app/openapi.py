"""The OpenAPI document, built from the endpoints' request and reply models."""

from collections.abc import Iterator
from importlib.metadata import metadata
from inspect import getdoc
from typing import Any

from flask import Flask
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core.core_schema import TupleSchema

from qarcade.app.api import JSON, JSON_LINES, OPERATIONS, Operation
from qarcade.app.problems import PROBLEM_JSON, Problem


class PlainPairs(GenerateJsonSchema):
    """Writes a tuple of like items without `prefixItems`, which some OpenAPI tools misread."""

    def tuple_schema(self, schema: TupleSchema) -> JsonSchemaValue:
        described = super().tuple_schema(schema)
        items = described.get("prefixItems")
        if items and all(item == items[0] for item in items):
            described["items"] = described.pop("prefixItems")[0]
        return described


def document(app: Flask) -> dict[str, Any]:
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule in OPERATIONS]
    operations = {rule.endpoint: OPERATIONS[rule.rule] for rule in rules}
    schemas, shared = TypeAdapter.json_schemas(
        list(_models(operations)),
        ref_template="#/components/schemas/{model}",
        schema_generator=PlainPairs,
    )

    def content(media_type: str, name: str, mode: JsonSchemaMode) -> dict[str, Any]:
        schema = schemas.get(((name, media_type), mode))
        return {media_type: {"schema": schema}} if schema else {}

    paths: dict[str, dict[str, Any]] = {}
    for rule in rules:
        name, operation = rule.endpoint, operations[rule.endpoint]
        replies = content(JSON, name, "serialization") | content(JSON_LINES, name, "serialization")
        entry: dict[str, Any] = {
            "operationId": name,
            "description": getdoc(operation.view) or "",
            "responses": {
                "200": {"description": "The reply, or each line of it.", "content": replies},
                "default": {
                    "description": "What went wrong.",
                    "content": content(PROBLEM_JSON, "problem", "serialization"),
                },
            },
        }
        if operation.body:
            entry["requestBody"] = {"required": True, "content": content(JSON, name, "validation")}
        paths[rule.rule] = {"post" if operation.body else "get": entry}

    package = metadata("qarcade")
    return {
        "openapi": "3.1.0",
        "info": {"title": "Q-Arcade", "version": package["Version"], "summary": package["Summary"]},
        "paths": paths,
        "components": {"schemas": shared["$defs"]},
    }


def _models(
    operations: dict[str, Operation],
) -> Iterator[tuple[tuple[str, str], JsonSchemaMode, TypeAdapter[Any]]]:
    yield ("problem", PROBLEM_JSON), "serialization", TypeAdapter(Problem)
    for name, operation in operations.items():
        if operation.body:
            yield (name, JSON), "validation", operation.body
        if operation.reply:
            yield (name, JSON), "serialization", operation.reply
        if operation.line:
            yield (name, JSON_LINES), "serialization", operation.line
