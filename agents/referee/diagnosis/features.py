"""What the classifier is told about a table's fits. Nothing depends on the rewards' unit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.games.tabular import Values
from qarcade.agents.referee.diagnosis.fitting import Evidence, Fit
from qarcade.agents.referee.diagnosis.suspects import Suspect
from qarcade.agents.referee.diagnosis.trends import trends

USUAL_NOISE = 0.2  # of one sample's


class Features(NamedTuple):
    by_cell: NDArray[np.float32]  # a row for each fitted cell
    overall: NDArray[np.float32]


class _Scaled(NamedTuple):
    """By cell, under the right equation. Those after `unit` are multiples of it."""

    noise: Values  # of one sample, with the drift of the next state's value
    unit: Values  # about as far as a settled value lies from its target
    residuals: Values
    journeys: Values  # from the first value to the target
    slopes: tuple[Values, Values]  # what the target would lose at γ = 0, and at ε = 1

    @classmethod
    def of(cls, evidence: Evidence, right: Fit) -> Self:
        targets, spreads = evidence.targets(right.equation)
        noise = np.hypot(spreads, evidence.usual_drift)
        unit = USUAL_NOISE * noise + evidence.precision
        by_gamma, by_epsilon = (
            (targets - evidence.targets(changed).mean) / unit
            for changed in (replace(right.equation, gamma=0), replace(right.equation, epsilon=1))
        )
        journeys = (targets - np.mean(evidence.first_values)) / unit
        return cls(noise, unit, right.residuals / unit, journeys, (by_gamma, by_epsilon))


def features(evidence: Evidence, right: Fit, fits: dict[Suspect, Fit]) -> Features:
    scaled = _Scaled.of(evidence, right)
    by_cell = [*_of_cells(evidence, right, scaled)]
    overall = [*_of_table(evidence, right), *_of_fit(evidence, right)]
    for fit in fits.values():
        gains = fit.log_likelihoods - right.log_likelihoods
        by_cell += [
            np.arcsinh(gains),
            np.tanh(fit.residuals / fit.widths / 2),
            fit.settled,
            _squashed((right.residuals - fit.residuals) / right.widths),
        ]
        totals = gains.sum(), gains[evidence.is_greedy].sum(), gains.max()
        overall += [*_squashed(np.array(totals)), *_of_fit(evidence, fit), _change(fit, right)]
    scores = trends(
        scaled.residuals, scaled.slopes, scaled.journeys, evidence.visits, evidence.is_greedy
    )
    overall += [np.arcsinh(score / 2) / 1.5 for score in scores]
    return Features(np.array(by_cell, np.float32).T, np.array(overall, np.float32))


def _of_cells(evidence: Evidence, right: Fit, scaled: _Scaled) -> Iterator[Values]:
    """How each value stands to the right equation, and what would make it lag or scatter."""
    game, cells, values = evidence.game, evidence.cells, evidence.values
    floor = evidence.precision
    journeys = scaled.journeys + np.copysign(floor / scaled.unit, scaled.journeys)  # never 0
    sides = np.tanh(scaled.residuals / 2)
    yield _squashed(right.residuals / floor)
    yield sides
    yield np.tanh(right.residuals / right.widths / 2)
    yield right.settled
    yield right.stray
    yield np.full_like(values, right.noise)
    yield _squashed(scaled.noise / floor)
    yield evidence.targets(right.equation).spread / (scaled.noise + floor)
    yield values / evidence.size
    yield _squashed(scaled.journeys + scaled.residuals)
    yield np.tanh(scaled.residuals / journeys)
    yield 1.0 * evidence.is_greedy
    yield _squashed((evidence.state_values[cells[0]] - values) / scaled.unit)
    yield (game.chance[cells] * evidence.backups.ends[cells]).sum(axis=1)
    yield from (np.log(visits) / 8 for visits in evidence.visits)
    yield from map(_squashed, scaled.slopes)

    # A state that is seldom visited lags as a whole, and so do those that lead to it.
    states = len(evidence.q)
    totals = np.bincount(cells[0], sides, states)
    by_state = totals / np.bincount(cells[0], minlength=states).clip(1)
    yield by_state[cells[0]]
    yield (game.chance[cells] * by_state[game.next_state[cells]]).sum(axis=1)


def _of_table(evidence: Evidence, right: Fit) -> Iterator[float]:
    low, high = evidence.first_values
    yield np.log(len(evidence.values)) / 3
    yield evidence.untouched.sum() / evidence.game.moves.sum()
    yield evidence.game.has_chance
    yield evidence.knows_gamma
    yield _horizon(right.equation.gamma)
    yield np.tanh(high / evidence.size)
    yield np.tanh((high - low) / evidence.size)


def _of_fit(evidence: Evidence, fit: Fit) -> Iterator[float]:
    """Last is whether values are high where its targets are. The best of poor fits isn't so."""
    values = evidence.values
    targets = values - fit.residuals
    together = np.mean((values - values.mean()) * (targets - targets.mean()))
    yield np.sqrt(fit.noise)
    yield fit.settled.mean()
    yield fit.stray.mean()
    yield together / (values.std() * targets.std() + evidence.precision.mean() ** 2)


def _change(fit: Fit, right: Fit) -> float:
    """How far its estimate is from the right equation. A very small one is more likely noise."""
    found = fit.equation
    by_gamma = _horizon(found.gamma) - _horizon(right.equation.gamma)
    return float(by_gamma + np.sqrt(found.epsilon) + np.sqrt(1 - found.progress))


def _horizon(gamma: float) -> float:
    return float(-np.log(1.005 - gamma) / 3)


def _squashed(ratios: Values) -> Values:
    """Their sign and their order of magnitude."""
    squashed: Values = np.arcsinh(ratios) / 4
    return squashed
