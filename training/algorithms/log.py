"""Writes updates down for step mode. It changes nothing that is learned."""

import math
from dataclasses import dataclass

import numpy as np

from qarcade.agents.compiled import inlined
from qarcade.agents.games.tabular import Policy, Values
from qarcade.training.algorithms.parts import Learner, Log, Step
from qarcade.training.algorithms.steps import rate
from qarcade.training.progress import Kind, Term, Update

MOST_TERMS = 8
_COLUMNS = 14


def empty(updates: int) -> Log:
    terms = np.zeros((updates, MOST_TERMS, 3))
    return Log(np.zeros((updates, _COLUMNS)), terms, np.zeros(2, np.int64))


@inlined
def is_open(learner: Learner) -> bool:
    """Whether there is room to write another update down."""
    room = len(learner.log.updates)
    # Most runs have no log, and the first test finds that out without reading an array.
    return room > 0 and bool(learner.log.filled[0] < room)


@inlined
def note(
    learner: Learner, episode: int, step: Step, future: float, target: float, old: float
) -> None:
    """The usual update, just made: towards one step's reward and what follows it."""
    if is_open(learner):
        new = learner.q[step.state, step.action]
        add_term(learner, 1.0, step.reward, future)
        write(learner, episode, Kind.STEP, step, rate(learner, step), target, old, new, 0)


@inlined
def add_term(learner: Learner, weight: float, reward: float, future: float) -> None:
    """A term of the next update's target. One with no future has NaN for it."""
    if is_open(learner):
        update, term = learner.log.filled[0], learner.log.filled[1]
        if term < MOST_TERMS:
            row = learner.log.terms[update, term]
            row[0], row[1], row[2] = weight, reward, future
        learner.log.filled[1] += 1


@inlined
def write(
    learner: Learner,
    episode: int,
    kind: Kind,
    step: Step,
    alpha: float,
    target: float,
    old: float,
    new: float,
    detail: float,
) -> None:
    if is_open(learner):
        filled = learner.log.filled
        row = learner.log.updates[filled[0]]
        row[0], row[1], row[2], row[3] = episode, kind.value, step.state, step.action
        row[4], row[5], row[6], row[7] = step.reward, step.next_state, alpha, target
        row[8], row[9], row[10] = old, new, learner.q[step.state, step.action]
        row[11], row[12], row[13] = detail, filled[1], math.nan
        filled[0], filled[1] = filled[0] + 1, 0


@inlined
def note_adoption(learner: Learner, action: int) -> None:
    """The policy has taken up this action, in the state of the update just written."""
    if is_open(learner):
        learner.log.updates[learner.log.filled[0] - 1, 13] = action


def read(log: Log, at: int, episodes_before: int) -> Update:
    *row, adopted = log.updates[at].tolist()
    episode, kind, state, action, reward, after, alpha, target, old, new, shown, detail, terms = row
    return Update(
        episode=episodes_before + int(episode) + 1,
        kind=Kind(int(kind)),
        state=int(state),
        action=int(action),
        reward=None if math.isnan(reward) else reward,
        next_state=None if math.isnan(reward) else int(after),
        alpha=alpha,
        target=target,
        old=old,
        new=new,
        shown=shown,
        terms=[
            Term(weight, gain, None if math.isnan(future) else future)
            for weight, gain, future in log.terms[at, : int(terms)].tolist()
        ],
        more_terms=max(0, int(terms) - MOST_TERMS),
        detail=detail,
        adopted=None if math.isnan(adopted) else int(adopted),
    )


@dataclass(frozen=True)
class Episode:
    """One episode's log. It may be long, so an update is read only when it is asked for."""

    log: Log
    episodes_before: int

    def __len__(self) -> int:
        return int(self.log.filled[0])

    def __getitem__(self, at: int) -> Update:
        return read(self.log, at, self.episodes_before)

    def table(self, before: Values, updates: int) -> Values:
        """What the table that it began with has become after so many updates."""
        q = before.copy()
        for state, action, shown in self.log.updates[:updates, [2, 3, 10]].tolist():
            q[int(state), int(action)] = shown
        return q

    def policy(self, before: Policy, updates: int) -> Policy:
        """Likewise, for a policy that is kept apart from the table."""
        policy = before.copy()
        for state, adopted in self.log.updates[:updates, [2, 13]].tolist():
            if not math.isnan(adopted):
                policy[int(state)] = adopted
        return policy
