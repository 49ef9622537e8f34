"""Each suspect is a change to Q-learning's equation, which is fitted to the table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from qarcade.agents.referee.diagnosis.equations import Equation
from qarcade.agents.referee.diagnosis.fitting import Evidence, Fit

GUESSES = np.linspace(0.1, 0.9, 5)  # quantiles
USUAL_EPSILONS = 0.1, 0.2
REFINEMENTS = 2
PRACTICES = np.array([0.05, 0.15, 0.4, 1, 2.5, 6])  # α times the updates, of the median move
MAX_KINDS_OF_STEP = 6


def past_the_end(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    for ending in ("terminal row", "start", "same state"):
        yield evidence.fit(replace(equation, after_the_end=ending))


def discount(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    yield _estimate(evidence, equation, "gamma", 0, 1)


def expected_sarsa(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    yield _estimate(evidence, equation, "epsilon", 0.01, 1)


def sarsa(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    # With a larger ε, SARSA's noise would be wide enough to cover any table.
    yield _estimate(
        evidence, replace(equation, samples_next_move=True), "epsilon", 0.01, 0.5, USUAL_EPSILONS
    )


def action_order(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    """Gives each column the action whose targets it is nearest to."""
    from scipy.optimize import linear_sum_assignment  # which the web process doesn't load

    states, columns = evidence.cells
    actions = range(evidence.q.shape[1])
    costs = np.zeros((len(actions), len(actions)))  # by column and action
    for action in actions:
        as_this_action = replace(equation, order=(action,) * len(actions))
        targets = evidence.backups.targets(as_this_action, (states, columns)).mean
        misses = np.abs(evidence.values - targets) + evidence.precision
        np.add.at(costs[:, action], columns, np.log(misses))
    order = tuple(linear_sum_assignment(costs)[1].tolist())
    if order != tuple(actions):
        yield evidence.fit(replace(equation, order=order))


def minimum(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    yield evidence.fit(replace(equation, takes_minimum=True))


def reward(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    game, cells = evidence.game, evidence.cells
    possible = game.chance[cells] > 0
    rewards, ends = game.reward[cells][possible], evidence.backups.ends[cells][possible]
    steps = sorted(set(zip(rewards.tolist(), ends.tolist(), strict=True)))
    for step in steps if len(steps) <= MAX_KINDS_OF_STEP else ():
        changed = replace(equation, changed_step=step)
        yield _estimate(evidence, changed, "extra_reward", -np.inf, np.inf)


def progress(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    """No bug, but values that all lag would otherwise pass for a lower γ."""
    yield _estimate(evidence, equation, "progress", 0, 1)


def lag(evidence: Evidence, equation: Equation) -> Iterator[Fit]:
    """No bug either: the moves that are seldom made haven't caught up with their targets."""
    for anywhere, visits in enumerate(evidence.visits):
        for practice in PRACTICES / np.median(visits):
            yield evidence.fit(replace(equation, practice=practice, starts_anywhere=bool(anywhere)))


def _estimate(
    evidence: Evidence,
    equation: Equation,
    name: str,
    low: float,
    high: float,
    usual: Sequence[float] = (),
) -> Fit:
    """The best value of a parameter, in which the targets are linear."""

    def equation_at(value: Any) -> Equation:
        return replace(equation, **{name: value})

    at_0, at_1 = (evidence.targets(equation_at(x)).mean for x in (0, 1))
    slopes, wanted = at_1 - at_0, evidence.values - at_0
    tells = np.abs(slopes) > 1e-9 * np.abs(at_0) + 1e-30 * evidence.size
    exact = wanted[tells] / slopes[tells] if tells.any() else np.zeros(1)  # for each cell
    guesses = [*np.quantile(exact, GUESSES, method="nearest"), *usual]
    fits = [evidence.fit(equation_at(x)) for x in np.unique(np.clip(guesses, low, high)).tolist()]
    for _ in range(REFINEMENTS):
        best = max(fits, key=lambda fit: fit.score)
        weights = slopes * best.settled / (4 * best.widths**2 + best.residuals**2)
        if weights @ slopes > 0:
            least_squares = np.clip(weights @ wanted / (weights @ slopes), low, high)
            fits.append(evidence.fit(equation_at(float(least_squares))))
    return max(fits, key=lambda fit: fit.score)


Suspect = Callable[[Evidence, Equation], Iterator[Fit]]
BUGS: dict[str, list[Suspect]] = {
    "past-the-end": [past_the_end],
    "discount": [discount],
    "on-policy": [expected_sarsa, sarsa],
    "action-order": [action_order],
    "minimum": [minimum],
    "reward": [reward],
}
SUSPECTS = [*(suspect for suspects in BUGS.values() for suspect in suspects), progress, lag]


def fit_right(evidence: Evidence) -> Fit:
    """Q-learning's equation. If no γ was given, it has the one that suits the table."""
    if evidence.knows_gamma:
        return evidence.fit(evidence.right)
    (fit,) = discount(evidence, evidence.right)
    return evidence.fit(replace(fit.equation, gamma=round(fit.equation.gamma, 4)))


def fit_suspects(evidence: Evidence, right: Fit) -> dict[Suspect, Fit]:
    """Each one's best fit. One that has nothing to try gets the right equation's."""
    return {suspect: _best_fit(suspect, evidence, right.equation) or right for suspect in SUSPECTS}


def _best_fit(suspect: Suspect, evidence: Evidence, equation: Equation) -> Fit | None:
    def best_at(gamma: float) -> Fit | None:
        fits = suspect(evidence, replace(equation, gamma=gamma))
        return max(fits, key=lambda fit: fit.score, default=None)

    if evidence.knows_gamma:
        return best_at(equation.gamma)
    # The γ that suits the right equation is off if there is a bug, so each suspect gets its own.
    first = best_at(max(equation.gamma, 0.9))
    return first and best_at(next(discount(evidence, first.equation)).equation.gamma)
