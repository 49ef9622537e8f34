"""How a game or an algorithm declares a setting."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

Chosen = Mapping[str, Any]  # settings' values, by name


@dataclass(frozen=True)
class Setting:
    """An option of `qarcade train`, and a field of the lab's form, requests and links."""

    kind: Any  # its type, with any bounds
    description: str
    default: Any = None
    lab_limit: int | None = None  # a public server's, if that is lower than its bound
    # If the command line takes it as a file: reads its text, to give a `title` and `notices`.
    read_file: Callable[[str], Any] | None = None
    from_link: Callable[[str], str] = str  # for text: undoes how a link writes it, or refuses it


def between(low: float, high: float, kind: type = float) -> Any:
    return Annotated[kind, Field(ge=low, le=high)]


def one_of(names: Collection[str]) -> Any:
    """The schema lists the names, but `check_choice` words the refusal."""
    return Annotated[str, Field(json_schema_extra={"enum": list(names)})]


Share = between(0, 1)
Rate = Annotated[float, Field(gt=0, le=1)]
