"""Write the browser's types for the JSON API, from its OpenAPI document. `--check` compares."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
TYPES = ROOT / "static/js/generated/api.d.ts"
BANNER = (
    "// Generated from the OpenAPI document by tools/api_types.py. Run `make format` to update."
)


def endpoints_schema(document):
    """One JSON Schema: by path, any `request`, and the `reply` or each `line` of it."""
    by_path = {}
    for path, methods in document["paths"].items():
        if post := methods.get("post"):
            replies = post["responses"]["200"]["content"]
            parts = {
                "request": post["requestBody"]["content"]["application/json"],
                "reply": replies.get("application/json"),
                "line": replies.get("application/x-ndjson"),
            }
            by_path[path] = record({name: part["schema"] for name, part in parts.items() if part})
        else:
            reply = methods["get"]["responses"]["200"]["content"]["application/json"]
            by_path[path] = record({"reply": reply["schema"]})
    for name, model in document["components"]["schemas"].items():
        model["title"] = name
        for field in model.get("properties", {}).values():
            field.pop("title", None)  # or each field would get a type of its own
    return record(by_path) | {"title": "Endpoints", "components": document["components"]}


def record(fields):
    return {"type": "object", "properties": fields, "required": list(fields)}


def generate():
    # The example game stands for all those that are served by the generic endpoints.
    runpy.run_path(str(ROOT / "docs/examples/tic_tac_toe.py"))
    from qarcade.app.factory import create_app

    schema = endpoints_schema(create_app().test_client().get("/api/openapi.json").json)
    options = ["--no-additionalProperties", "--ignoreMinAndMaxItems", f"--bannerComment={BANNER}"]
    command = ["npx", "json-schema-to-typescript", *options]
    return subprocess.check_output(command, input=json.dumps(schema).encode(), cwd=ROOT)


if "--check" not in sys.argv:
    TYPES.write_bytes(generate())
elif TYPES.read_bytes() != generate():
    sys.exit(f"{TYPES.relative_to(ROOT)} is out of date. Run `make format`.")
