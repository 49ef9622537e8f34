"""What a diagnosis says: the evidence, the states concerned, and the likely mend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from qarcade.agents.games.rules import Rules
from qarcade.agents.games.tabular import Mask, Values
from qarcade.agents.referee.diagnosis.equations import Equation
from qarcade.agents.referee.diagnosis.fitting import Evidence, Fit
from qarcade.agents.words import listed

STATES_NAMED = 4
BEYOND_DOUBT = 0.9  # the classifier's chance of a bug
AFTER_THE_END = {
    "terminal row": "the terminal state's value",
    "start": "the value of the next episode's start",
    "same state": "the value of the state in which it was made",
}
SYMPTOMS = {
    "unfinished": "Its values fit the right equation as far as they have got, but {errors}. "
    "Train for longer, explore more, or start some episodes in those states.",
    "step-size": "Its values are scattered round the right equation's targets, and {errors}. "
    "With chance, a steady step size never settles: lower α, or let it fall towards 0.",
    "unexplained": "It fits neither the right equation nor clearly any one bug that is known here, "
    "and {errors}. Work one update by hand in such a state, and compare it with your learner's.",
}


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    states: list[Any]  # those concerned
    estimate: float | None = None  # of γ, ε, the reward or the share untouched, as `kind` has it

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Names:
    """What the table's author calls each move and state."""

    moves: Sequence[str]
    state: Callable[[int], str] = str

    @classmethod
    def of(cls, rules: Rules) -> Self:
        moves = [rules.describe_move(action) for action in range(rules.game.legal.shape[1])]
        return cls(rules.action_names[0] if rules.action_names else moves)

    def states(self, states: Sequence[int]) -> str:
        words = list(dict.fromkeys(map(self.state, states)))
        if len(words) > STATES_NAMED + 1:
            words[STATES_NAMED:] = [f"{len(words) - STATES_NAMED:,} more"]
        return f"{'state' if len(words) == 1 else 'states'} {listed(words)}"


def bug(
    kind: str, chance: float, fit: Fit, right: Fit, evidence: Evidence, names: Names
) -> Finding | None:
    """The states concerned are those whose values are nearer to the bug's targets, if any are."""
    cells = np.nonzero(evidence.game.moves & ~evidence.untouched)
    values = evidence.q[cells[0], cells[1]]
    by_right, by_bug = (
        np.abs(values - evidence.backups.targets(each.equation, (cells[0], cells[1])).mean)
        for each in (right, fit)
    )
    shows = by_right - by_bug > 1e-9 * np.abs(values)
    if not shows.any():
        return None
    states = np.unique(cells[0][shows]).tolist()
    claim, mend, estimate = _explain(kind, fit.equation, right.equation, names)
    mean_by_right = by_right[shows].mean()
    mean_by_bug = by_bug[shows].mean() if by_bug[shows].mean() > 1e-3 * mean_by_right else 0
    message = (
        f"{claim}: in {names.states(states)}, a value misses its target by {mean_by_right:.3g} on "
        f"average under the right equation, and by {mean_by_bug:.3g} under this one. {mend}"
    )
    if chance < BEYOND_DOUBT:
        message += (
            " This is likely, but not certain: to be sure, train for longer with a falling α."
        )
    return Finding(kind, message, states, estimate)


def _explain(
    kind: str, found: Equation, right: Equation, names: Names
) -> tuple[str, str, float | None]:
    """What the learner did, its mend, and any figure that was estimated."""
    if kind == "past-the-end":
        claim = f"An episode's last move gains {AFTER_THE_END[found.after_the_end]}"
        return claim, "When the episode terminates, make the target the reward alone.", None
    if kind == "discount":
        claim = f"Its values fit γ = {found.gamma + 0.0:.3g}, and not {right.gamma:g}"
        return claim, "Check γ, and that it multiplies the next value just once.", found.gamma
    if kind == "on-policy":
        claim = f"Its values are those of exploring with ε near {found.epsilon:.2g}, as SARSA's are"
        mend = "For Q-learning, take the next state's highest value, whichever move comes next."
        return claim, mend, found.epsilon
    if kind == "action-order":
        claim = f"Its columns hold the moves {', '.join(names.moves[a] for a in found.order)}"
        return claim, f"Number them {', '.join(names.moves)}, as the environment does.", None
    if found.changed_step:
        usual, is_last = found.changed_step
        reward = round(usual + found.extra_reward, 6) + 0.0
        step = "an ending" if is_last else "a step"
        claim = f"Its values fit a reward near {reward:.2g} for {step} that earns {usual:g}"
        return claim, "Learn from the environment's own rewards, unchanged.", reward
    return "Its targets use the next state's lowest value", "Take the highest.", None


def unexplored(share: float, first: float, where: Mask, names: Names, *, stayed: bool) -> Finding:
    mend = (
        "Only the start's row has changed. If its episodes do leave the start, check that each "
        "step ends with state = next_state; if they don't, explore more."
        if stayed
        else "Explore more or for longer, and break ties at random, since argmax always takes the "
        "first. If it does all that, check that an update changes the move just made, by a float."
    )
    states = np.flatnonzero(where).tolist()
    message = (
        f"{share:.0%} of the values that should change still hold {first:g}, in "
        f"{names.states(states)}: those moves were never tried, or no reward has reached them. "
        f"{mend}"
    )
    return Finding("unexplored", message, states, share)


def diverged(largest: float, where: Mask, names: Names) -> Finding:
    states = np.flatnonzero(where).tolist()
    message = (
        f"Its values reach a size of {largest:.3g} in {names.states(states)}, far beyond what the "
        "rewards add up to. Check that the update subtracts the old value, and that α is at most 1."
    )
    return Finding("diverged", message, states)


def impossible(value: float, limit: float, where: Mask, names: Names) -> Finding:
    states = np.flatnonzero(where).tolist()
    message = (
        f"The rewards can't add up to {'more' if value > limit else 'less'} than {limit + 0.0:.3g}"
        f", yet its values do in {names.states(states)}, and reach {value:.3g}. Unless they began "
        "out there, that is a bug and no noise. Check that the target takes the next state's "
        "max, and not its argmax or sum, and that it adds nothing to an episode's last reward."
    )
    return Finding("unexplained", message, states)


def never_finishes(where: Mask, right: Fit, names: Names) -> Finding:
    states = np.flatnonzero(where).tolist()
    message = (
        f"Its values are near the true ones at γ = {right.equation.gamma:.3g}, but from "
        f"{names.states(states)} its moves go round in circles for ever. With little or no "
        "discount, a move that gets nowhere looks as good as the best. Check that the target has "
        "its γ, or lower γ."
    )
    return Finding("never-finishes", message, states)


def symptom(
    kind: str, right: Fit, bad_moves: Mask, bad_values: Mask, errors: Values, names: Names
) -> Finding:
    """At least one state has a bad move or a bad value."""
    faults = []
    if moves := np.flatnonzero(bad_moves).tolist():
        faults.append(f"its move is a poor one in {names.states(moves)}")
    if values := np.flatnonzero(bad_values).tolist():
        most = np.abs(errors).max()
        faults.append(f"its value is off by up to {most:.3g} in {names.states(values)}")
    in_words = f"{', and '.join(faults)} (at γ = {right.equation.gamma:.3g})"
    states = np.flatnonzero(bad_moves | bad_values).tolist()
    return Finding(kind, SYMPTOMS[kind].format(errors=in_words), states)
