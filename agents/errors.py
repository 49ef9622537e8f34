"""The errors whose messages are written for the person who caused them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager


class InvalidInput(ValueError):
    """A position, move, map or name that the rules don't allow."""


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
