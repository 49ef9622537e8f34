"""Errors as RFC 9457 problem details, in a player's words."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

PROBLEM_JSON = "application/problem+json"
FAULTS_SHOWN = 3


class Problem(BaseModel):
    """What went wrong. `detail` is fit to show to a player."""

    model_config = ConfigDict(extra="allow")

    type: str = "about:blank"
    title: str
    status: int
    detail: str


class Refusal(Exception):
    """An error reply with extension members: `Refusal(422, "…", suspects=[4, 9])`.

    The member `retry_after` (seconds) is also sent as the Retry-After header.
    """

    def __init__(self, status: int, detail: str, **members: Any) -> None:
        super().__init__(status, detail)
        self.status, self.detail, self.members = status, detail, members


def invalid_request(error: ValidationError) -> Refusal:
    faults = error.errors(include_url=False, include_input=False)
    sentences = dict.fromkeys(_sentence(fault) for fault in faults[:FAULTS_SHOWN])
    return Refusal(400 if faults[0]["type"] == "json_invalid" else 422, " ".join(sentences))


def _sentence(fault: ErrorDetails) -> str:
    path = "".join(f"[{key}]" if isinstance(key, int) else f".{key:.60}" for key in fault["loc"])
    field = f"“{path.removeprefix('.')}”" if path else "The request"
    match fault["type"]:
        case "json_invalid":
            return f"The request isn't valid JSON: {fault['ctx']['error']}."
        case "missing":
            return f"{field} is missing."
        case "extra_forbidden":
            return f"{field} isn't something that this request takes."
        case "value_error":
            return str(fault["ctx"]["error"])
    _, should, rule = fault["msg"].replace(" after validation", "").partition(" should ")
    return f"{field}{should}{rule}." if should else f"{field}: {fault['msg']}."
