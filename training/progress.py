"""What a run reports as it goes. Nothing here imports Numba."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


@dataclass(frozen=True)
class Point:
    """A point of a learning curve. The referee's part in it is never shown to the learner."""

    episodes: int
    steps: int  # replayed and planned ones too
    # The means for an episode since the last point, exploring and all. A planner plays none.
    reward: float | None
    length: float | None
    falls: int  # steps into a cliff or a hole, in all
    greedy: (
        float | None
    )  # greedy play's moves, score or result from the start, if it is sure to end
    optimal: float  # the share of positions in which the greedy move is a best one
    estimate: float  # what the table takes the start to be worth


class Kind(IntEnum):
    """Where an update comes from."""

    STEP = 0  # a move that was really made
    TRACE = 1  # a later move's error
    REPLAY = 2  # memory
    SWEEP = 3  # the rules, as do the next two
    EVALUATE = 4
    IMPROVE = 5


class Term(NamedTuple):
    """weight × (reward + γ × future)"""

    weight: float
    reward: float
    future: float | None


@dataclass(frozen=True)
class Update:
    """One change to a table: new = old + alpha × (target - old)."""

    episode: int  # counted from 1
    kind: Kind
    state: int
    action: int
    reward: float | None  # a planner takes no step
    next_state: int | None
    alpha: float
    target: float
    old: float
    new: float
    shown: float  # in the table that the agent plays from, which Double Q's two are not
    terms: list[Term]  # their sum is the target; for a trace, the target of the step just made
    more_terms: int  # how many there was no room for
    # Which table learned, how many steps it waited, the trace, or which planning step or sweep.
    detail: float
    adopted: int | None  # the state's new move, if policy iteration changes its policy here
