"""Turns any exception into a reply: problem JSON for a program, and a page for a visitor."""

from http import HTTPStatus
from typing import Any

from flask import Response, current_app, render_template, request
from werkzeug.exceptions import HTTPException

from qarcade.agents.errors import InvalidInput
from qarcade.app.problems import PROBLEM_JSON, Problem, Refusal


def describe(error: Exception) -> Problem:
    match error:
        case Refusal():
            return _problem(error.status, error.detail, **error.members)
        case InvalidInput():
            return _problem(422, str(error), **error.details)
        case HTTPException(code=404):
            return _problem(404, "There is nothing at this address.")
        case HTTPException(code=405):
            return _problem(405, f"This address doesn't take {request.method} requests.")
        case HTTPException(code=int(status), description=str(description)):
            return _problem(status, description)
    current_app.logger.error("Failed to answer %r", request.path, exc_info=error)
    return _problem(500, "Something went wrong on our side. Please try again.")


def _problem(status: int, detail: str, **members: Any) -> Problem:
    return Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, **members)


def reply(error: Exception) -> Response:
    problem = describe(error)
    response = Response(status=problem.status)
    if isinstance(error, HTTPException):
        response.headers.update(error.get_headers())
    if isinstance(error, Refusal) and "retry_after" in error.members:
        response.retry_after = error.members["retry_after"]
    if request.path.startswith(("/api/", "/static/")):
        response.content_type = PROBLEM_JSON
        response.set_data(problem.model_dump_json())
    else:
        response.set_data(render_template("error.html", problem=problem))
    return response
