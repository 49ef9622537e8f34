"""The errors whose messages are written for the person who caused them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any


class InvalidInput(ValueError):
    """A position, move, map or name that the rules don't allow.

    An error reply holds its `details` too, such as which stickers a page should mark.
    """

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details


class AgentFileError(Exception):
    """A trained file is missing, damaged or doesn't fit its game."""


def check_choice(field: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InvalidInput(f"“{field}” should be one of {', '.join(choices)}; not {value[:40]!r}.")


@contextmanager
def if_damaged(refusal: type[Exception], message: str) -> Iterator[None]:
    """Raise this message in place of whatever a library raises while it unpacks a file.

    Damage can raise nearly anything, and NumPy's own message may advise allowing pickle.
    """
    try:
        yield
    except InvalidInput:
        raise
    except Exception as error:
        raise refusal(message) from error
