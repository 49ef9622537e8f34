"""`diagnose`: why a Q-table is wrong, in its environment's own terms."""

import textwrap
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.tabular import Game, Values
from qarcade.agents.referee import diagnosis
from qarcade.agents.referee.diagnosis import Finding, Names
from qarcade.training.gym.models import EnvModel, model_of
from qarcade.training.gym.numbered import action_names_of, with_own_ends
from qarcade.training.gym.outside import Outside
from qarcade.training.gym.pictures import Picture, picture
from qarcade.training.gym.registry import Env

WIDTH = 80  # characters
NO_FINDINGS = "No findings: its values are near the true ones, and no move is a costly mistake."


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis(Picture):
    """Prints as its findings, and draws them over the table's moves, values and mistakes."""

    findings: list[Finding]  # likeliest first

    @property
    def verdict(self) -> str:
        paragraphs = [str(finding) for finding in self.findings] or [NO_FINDINGS]
        return "\n\n".join(textwrap.fill(paragraph, WIDTH) for paragraph in paragraphs)

    def __repr__(self) -> str:
        return self.verdict


def diagnose(env: Env | str, q: Any, gamma: float | None = None) -> Diagnosis:
    """Name the bug in a table that was meant to be Q-learning's, at this discount or at any."""
    model = model_of(env)
    drawn = picture(model, q, gamma)
    written = drawn.table.written if drawn.table else None
    if written is None:
        raise InvalidInput(
            "A diagnosis needs a value for each state and action. Give the Q-table itself, and "
            "not a policy or state values."
        )
    game, written = as_the_learner_met_it(model, written)
    names = Names.of(model.rules)
    if known := action_names_of(model.env):
        names = Names(known[0])
    names = replace(names, state=lambda state: str(model.observations[state]))
    findings = [
        replace(each, states=list(dict.fromkeys(model.observations[s] for s in each.states)))
        for each in diagnosis.diagnose(game, written, gamma, names)
    ]
    return Diagnosis(model, drawn.values, drawn.values_are, drawn.marking, drawn.table, findings)


def as_the_learner_met_it(model: EnvModel, q: Values) -> tuple[Game, Values]:
    """The state that is added for an end has no row in the learner's table."""
    game = model.rules.game
    if isinstance(model.rules, Outside):
        return with_own_ends(model.rules), np.vstack([q[:-1], np.full_like(q[0], np.nan)])
    if game.players == 1:
        return game, q
    # The opponent's replies are part of the environment's steps.
    alone = with_own_ends(Outside.of(model.env))
    legal = alone.legal & np.pad(game.legal, [(0, 1), (0, 0)])
    return replace(alone, legal=legal), np.vstack([q, np.full_like(q[0], np.nan)])
