"""Endpoints about the server itself."""

from typing import Literal

from flask import Blueprint, Response, current_app, jsonify, request

from qarcade.app.api import Model, get
from qarcade.app.delivery import cached
from qarcade.app.openapi import document

blueprint = Blueprint("service", __name__)


class Health(Model):
    status: Literal["ok"]


@get(blueprint, "/healthz")
def health() -> Health:
    """Answers once every agent is loaded."""
    return Health(status="ok")


@blueprint.get("/api/openapi.json")
@cached
def openapi() -> Response:
    servers = [{"url": request.script_root or "/"}]
    return jsonify(document(current_app) | {"servers": servers})
