"""Writes updates down for step mode. It changes nothing that is learned."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.games.tabular import Mask, Policy, Values
from qarcade.training.algorithms.environment import Episode, Step

MOST_TERMS = 8
NONE = -1


class Kind(IntEnum):
    """Where an update comes from."""

    STEP = 0  # a move that was really made
    TRACE = 1  # a later move's error
    REPLAY = 2  # memory
    SWEEP = 3  # the rules, as do the next two
    EVALUATE = 4
    IMPROVE = 5


class Term(NamedTuple):
    """weight × (reward + discount × future), or weight × reward if the future is NaN."""

    weight: float
    reward: float
    discount: float  # negative if the future is the other player's
    future: float


@dataclass(frozen=True)
class Update:
    """One change to a table: new = old + alpha × (target - old)."""

    episode: int  # counted from 1
    kind: Kind
    state: int
    action: int
    reward: float | None  # None, as is `next_state`, unless it learns from a step of this move
    next_state: int | None
    alpha: float
    target: float
    old: float
    new: float
    shown: float  # in the table that the agent plays from, which Double Q's two are not
    terms: list[Term]  # of the target
    more_terms: int  # how many there was no room for
    details: tuple[float, float]  # for the algorithm's own explanation
    adopted: int | None  # the state's new move, if the algorithm's own policy changes here


_WHOLE = ("episode", "kind", "state", "action", "next_state", "terms", "adopted")
_REAL = ("reward", "alpha", "target", "old", "new", "shown", "detail", "other_detail")
_UPDATE = np.dtype([(name, "i8") for name in _WHOLE] + [(name, "f8") for name in _REAL])
_TERM = np.dtype([(name, "f8") for name in Term._fields])


class Log(NamedTuple):
    """Room for the next few updates. Usually there is none."""

    updates: NDArray[Any]
    terms: NDArray[Any]  # for each of the latest updates, its target's first few
    filled: NDArray[np.int64]  # one number

    @classmethod
    def empty(cls, room: int, readable: int | None = None) -> "Log":
        """Terms take most of the memory, so they may be kept for only the latest updates."""
        terms = np.zeros((readable or room, MOST_TERMS), _TERM)
        return cls(np.zeros(room, _UPDATE), terms, np.zeros(1, np.int64))

    @property
    def length(self) -> int:
        return int(self.filled[0])

    def read(self, at: int) -> Update:
        row = dict(zip(_WHOLE + _REAL, self.updates[at].tolist(), strict=True))
        terms = row.pop("terms")
        details = row.pop("detail"), row.pop("other_detail")
        if row["next_state"] == NONE:
            row |= {"reward": None, "next_state": None}
        if row["adopted"] == NONE:
            row["adopted"] = None
        return Update(
            **row | {"kind": Kind(row["kind"])},
            terms=[Term(*term) for term in self.terms[at % len(self.terms), :terms].tolist()],
            more_terms=max(0, terms - MOST_TERMS),
            details=details,
        )

    def table(self, before: Values, updates: int, rows: Mask | None = None) -> Values:
        """What the table that it began with has become after so many updates.

        An update to a state's value changes all its moves in `rows`.
        """
        q = before.copy()
        made = self.updates[:updates]
        for state, action, shown in zip(made["state"], made["action"], made["shown"], strict=True):
            q[state, action if rows is None else rows[state]] = shown
        return q

    def policy(self, before: Policy, updates: int) -> Policy:
        """Likewise, for a policy that is kept apart from the table."""
        policy = before.copy()
        made = self.updates[:updates]
        for state, adopted in zip(made["state"], made["adopted"], strict=True):
            if adopted != NONE:
                policy[state] = adopted
        return policy


def is_open(log: Log) -> bool:
    """Whether there is room to write another update down."""
    room = len(log.updates)
    # Most runs have no log, and the first test finds that out without reading an array.
    return room > 0 and bool(log.filled[0] < room)


def add_term(log: Log, weight: float, reward: float, discount: float, future: float) -> None:
    """A term of the next update's target."""
    if is_open(log):
        row = log.updates[log.filled[0]]
        if row["terms"] < MOST_TERMS:
            term = log.terms[log.filled[0] % len(log.terms), row["terms"]]
            term["weight"] = weight
            term["reward"] = reward
            term["discount"] = discount
            term["future"] = future
        row["terms"] += 1


def add_details(log: Log, detail: float, other_detail: float) -> None:
    """Two numbers of the algorithm's own, for its explanation of the next update."""
    if is_open(log):
        row = log.updates[log.filled[0]]
        row["detail"] = detail
        row["other_detail"] = other_detail


def write(
    log: Log,
    episode: Episode,
    kind: Kind,
    step: Step,
    alpha: float,
    target: float,
    old: float,
    q: Values,
) -> None:
    """An update that has just been made, after its terms and details. The agent plays from `q`."""
    if is_open(log):
        row = log.updates[log.filled[0]]
        row["episode"] = episode.number
        row["kind"] = kind.value
        row["state"] = step.state
        row["action"] = step.action
        row["reward"] = step.reward
        row["next_state"] = step.next_state
        row["alpha"] = alpha
        row["target"] = target
        row["old"] = old
        row["new"] = target if alpha == 1 else old + alpha * (target - old)
        row["shown"] = q[step.state, step.action]
        row["adopted"] = NONE
        log.filled[0] += 1


def no_step(state: int, action: int) -> Step:
    """For an update that doesn't come from a step of this move."""
    return Step(state, action, math.nan, NONE, 0, False, False, False)


def note_adoption(log: Log, action: int) -> None:
    """The policy has taken up this action, in the state of the update just written."""
    if is_open(log):
        log.updates[log.filled[0] - 1]["adopted"] = action
