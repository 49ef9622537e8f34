"""Why a Q-table is wrong.

A bug leaves its own Bellman equation satisfied. So each suspect's equation is fitted to the table,
and a classifier weighs the fits. `benchmarks/diagnosis/` measures how often that is right.
"""

import numpy as np

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.tabular import Game, Mask, Values
from qarcade.agents.referee.diagnosis import classifier, findings
from qarcade.agents.referee.diagnosis.features import features
from qarcade.agents.referee.diagnosis.findings import Finding, Names
from qarcade.agents.referee.diagnosis.fitting import Evidence, Fit
from qarcade.agents.referee.diagnosis.suspects import BUGS, Suspect, fit_right, fit_suspects, lag
from qarcade.agents.referee.distance import TOLERANCE, TrueValues
from qarcade.agents.referee.solving import policy_values

__all__ = ["BUGS", "Finding", "Names", "diagnose"]

LIKELY = 0.55  # the least chance at which a bug is named
PLAUSIBLE = 0.3  # the least chance of having no bug, at which training is blamed
NEARLY_1 = 1 - 1e-6
TIE = 1e-5  # of the largest true value
COSTLY = 0.025  # of the largest true value: with chance, a move that loses less is no mistake
UNEXPLORED = 0.5  # the share of untouched values that makes a finding
LARGE_STEP = 0.4  # the noise that an α of about 0.3 leaves
MOSTLY = 0.7  # of the values have settled, in a table whose fault is noise
ONE_SIDED = 0.2  # from 0 for residuals evenly on each side, to 1 for all on one
CLEAR_LAG = 20  # the log of the odds that the moves which are seldom made lag the most
LONGEST_HORIZON = 1_000  # steps
LARGEST_FIRST_VALUE = 1e6
DIVERGED = 100  # times the most that an episode could earn or lose


def diagnose(game: Game, q: Values, gamma: float | None, names: Names) -> list[Finding]:
    """Likeliest first, and none for a right table. With no `gamma`, any discount will do."""
    if gamma is not None and not 0 <= gamma <= 1:
        raise InvalidInput(f"The discount γ lies from 0 to 1, so it can't be {gamma}.")
    evidence = Evidence(game, q, gamma)
    if diverged := _diverged(evidence, gamma, names):
        return diverged
    if not len(evidence.values) or _stayed_at_the_start(evidence):
        unexplored = _unexplored(evidence, TrueValues.of(game, evidence.right.gamma), names)
        if unexplored or not len(evidence.values):
            return unexplored

    right = fit_right(evidence)
    fits = fit_suspects(evidence, right)
    chances = classifier.chances(features(evidence, right, fits))
    truth = _true_values(game, right.equation.gamma, is_given=gamma is not None)
    unexplored = _unexplored(evidence, truth, names)
    if bug := _bug(chances, fits, right, evidence, names):
        return [bug, *unexplored]
    errors = np.where(game.playable, evidence.state_values - truth.by_state, 0)
    errors = np.nan_to_num(errors, posinf=0)  # where no finish is sure, there is no true value
    mistakes = _mistakes(evidence, truth)
    is_close = np.sqrt(np.mean(errors[game.playable] ** 2)) <= TOLERANCE * truth.scale
    if impossible := _impossible(evidence, gamma, truth, names):
        return [*impossible, *unexplored]
    circles, falls_short = _losses(evidence, right.equation.gamma, truth)
    if is_close and circles.any() and not mistakes.any():
        return [findings.never_finishes(circles, right, names)]
    if is_close and not (mistakes | falls_short).any():
        return []
    if unexplored:
        return unexplored
    kind = _symptom(right, fits[lag]) if chances["right"] >= PLAUSIBLE else "unexplained"
    bad_moves, bad_values = mistakes | circles, np.abs(errors) > TOLERANCE * truth.scale
    bad_moves = bad_moves if (bad_moves | bad_values).any() else falls_short
    return [findings.symptom(kind, right, bad_moves, bad_values, errors, names)]


def _bug(
    chances: dict[str, float],
    fits: dict[Suspect, Fit],
    right: Fit,
    evidence: Evidence,
    names: Names,
) -> Finding | None:
    kind = max(BUGS, key=chances.__getitem__)
    # A changed reward, or a free γ, lets an equation bend to fit a table that is merely unfinished.
    is_flexible = kind == "reward" or not evidence.knows_gamma
    if chances[kind] < (findings.BEYOND_DOUBT if is_flexible else LIKELY):
        return None
    fit = max((fits[suspect] for suspect in BUGS[kind]), key=lambda fit: fit.score)
    return findings.bug(kind, chances[kind], fit, right, evidence, names)


def _diverged(evidence: Evidence, gamma: float | None, names: Names) -> list[Finding]:
    horizon = 1 / max(0 if gamma is None else 1 - gamma, 1 / LONGEST_HORIZON)
    first = min(np.abs(evidence.first_values).max(), LARGEST_FIRST_VALUE)
    most = max(np.abs(evidence.game.reward).max() * horizon, first)
    sizes = np.abs(evidence.state_values) * evidence.game.playable
    beyond = sizes > DIVERGED * most
    return [findings.diverged(float(sizes.max()), beyond, names)] if beyond.any() else []


def _impossible(
    evidence: Evidence, gamma: float | None, truth: TrueValues, names: Names
) -> list[Finding]:
    """No luck and no step size takes a value past both its first value and the rewards' sum."""
    game, discount = evidence.game, 1 if gamma is None else gamma
    possible, ends = game.possible(game.moves), evidence.backups.ends
    for sign, first in zip((-1, 1), evidence.first_values, strict=True):
        step = (sign * game.reward[possible & ~ends]).max(initial=0)
        if step > 0 and discount == 1:
            continue
        last = (sign * game.reward[possible & ends]).max(initial=0)
        most = max(sign * first, last, step and step / (1 - discount))
        values = np.where(game.moves & ~evidence.untouched, sign * evidence.q, -np.inf)
        beyond = values.max(axis=1) > most + TOLERANCE * truth.scale
        if beyond.any():
            return [findings.impossible(sign * values.max(), sign * most, beyond, names)]
    return []


def _stayed_at_the_start(evidence: Evidence) -> bool:
    """One row is too little to fit an equation to, and says more as it is."""
    game, changed = evidence.game, np.unique(evidence.cells[0])
    only_the_start = changed.tolist() == game.starts.tolist() == [game.start]
    return bool(only_the_start and game.playable.sum() > 2)


def _true_values(game: Game, gamma: float, *, is_given: bool) -> TrueValues:
    """A game that needn't end has no true values at γ = 1, which an estimate may come to."""
    return TrueValues.of(game, gamma if is_given else min(gamma, NEARLY_1))


def _mistakes(evidence: Evidence, truth: TrueValues) -> Mask:
    game = evidence.game
    chosen = truth.by_move[np.arange(len(evidence.q)), evidence.policy]
    allowed = (COSTLY if game.has_chance else TIE) * truth.scale
    return game.playable & (chosen < truth.by_state - allowed)


def _losses(evidence: Evidence, gamma: float, truth: TrueValues) -> tuple[Mask, Mask]:
    """Where greedy play loses by never finishing, and where its small losses add up to much."""
    game, states = evidence.game, np.arange(len(evidence.q))
    chosen = game.moves & (np.arange(evidence.q.shape[1]) == evidence.policy[:, None])
    worth = policy_values(game, min(gamma, NEARLY_1), chosen.astype(float))
    losses = np.where(
        truth.has_value.any(axis=1), truth.by_state - worth[states, evidence.policy], 0
    )
    best = game.moves & (truth.by_move >= truth.by_state[:, None] - TIE * truth.scale)
    never = game.leading_to(game.terminal, best) & ~game.leading_to(game.terminal, chosen)
    return never & (losses > TIE * truth.scale), losses > TOLERANCE * truth.scale


def _unexplored(evidence: Evidence, truth: TrueValues, names: Names) -> list[Finding]:
    """A value that is right from the first says nothing of whether its move was tried."""
    first = evidence.first_values[0]
    should_change = truth.has_value & ~np.isclose(truth.by_move, first, atol=1e-12 * truth.scale)
    untouched = evidence.untouched & should_change
    if not untouched.any() or untouched.sum() < UNEXPLORED * should_change.sum():
        return []
    share = untouched.sum() / should_change.sum()
    where, stayed = np.count_nonzero(untouched, axis=1) > 0, _stayed_at_the_start(evidence)
    return [findings.unexplored(float(share), first, where, names, stayed=stayed)]


def _symptom(right: Fit, lagging: Fit) -> str:
    """What a table lacks if it follows the right equation, as far as it has got."""
    if lagging.noise >= LARGE_STEP:
        return "step-size"
    if lagging.score > right.score + CLEAR_LAG:
        return "unfinished"
    # Noise leaves values each side of their targets, and too little training leaves them on one.
    sides = right.residuals / (np.abs(right.residuals) + right.widths)
    is_noisy = right.noise and right.settled.mean() > MOSTLY and abs(sides.mean()) < ONE_SIDED
    return "step-size" if is_noisy else "unfinished"
