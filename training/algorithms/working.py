"""An update's arithmetic, written out for step mode so that it can be checked by hand."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qarcade.training.algorithms.log import Update

FIGURES = range(4, 9)  # of the numbers in a sum: the fewest with which it checks
ROUNDING = 1e-12  # a result this much smaller than its sum's numbers is really 0

NEXT_MOVE = "value of the move made next"
BEST_MOVE = "value of the best next move"


@dataclass(frozen=True)
class Working:
    """A line of arithmetic: the rule in words, and then sum = value."""

    rule: str
    sum: str
    value: str


class Explanation(NamedTuple):
    note: str
    working: list[Working]


def towards_target(update: Update, future: str, note: str = "", rule: str = "") -> Explanation:
    """For an update that goes a share α of the way."""
    numbers = update.old, update.alpha, update.target, update.old
    return Explanation(
        note,
        [
            line(f"Target = {rule or target_rule(update, future)}", *target_sum(update)),
            line(
                "New value = old + α × (target − old)", "{} + {} × ({} − {})", numbers, update.new
            ),
        ],
    )


def to_target(update: Update, future: str, note: str) -> Explanation:
    """For an update that goes all the way."""
    rule = f"New value = {target_rule(update, future)}"
    return Explanation(note, [line(rule, *target_sum(update))])


def target_rule(update: Update, future: str) -> str:
    rule = f"reward + γ × {future}"
    if any(term.discount < 0 for term in update.terms):
        rule = f"reward − γ × {future}, for the other player"
    return f"the mean, over what can happen, of {rule}" if len(update.terms) > 1 else rule


def target_sum(update: Update) -> tuple[str, list[float], float]:
    """The target as a sum with gaps, the numbers that fill them, and its value."""
    parts, numbers = [], []
    for weight, reward, discount, future in update.terms:
        part, its_numbers = "{}", [reward]
        if not math.isnan(future):
            part = "{} − {} × {}" if discount < 0 else "{} + {} × {}"
            part = f"({part})" if len(update.terms) > 1 else part
            its_numbers += [abs(discount), future]
        parts.append(part if weight == 1 else f"{{}} × {part}")
        numbers += its_numbers if weight == 1 else [weight, *its_numbers]
    return " + ".join(parts + ["…"] * bool(update.more_terms)), numbers, update.target


def line(rule: str, gaps: str, numbers: Sequence[float], value: float) -> Working:
    """Fill the gaps, with enough figures that the sum as printed comes to the value as printed."""
    for figures in FIGURES:
        text = _filled(gaps, numbers, figures)
        if "…" in text:
            return Working(rule, text, _number(value))
        # The text holds only what was just put there: numbers, brackets and operators.
        by_hand = eval(text.replace("−", "-").replace("×", "*").replace(",", ""))
        result = _number(0 if abs(by_hand) < ROUNDING * max(map(abs, numbers)) else by_hand)
        if result == _number(value):
            break
    return Working(rule, text, result)


def _filled(gaps: str, numbers: Sequence[float], figures: int) -> str:
    text, *rest = gaps.split("{}")
    for number, after in zip(numbers, rest, strict=True):
        written = _number(number, figures)
        text += f"({written})" if number < 0 and text.endswith(" ") else written
        text += after
    return text


def _number(value: float, figures: int = FIGURES[0]) -> str:
    """So many figures, or as many as come before the point."""
    is_whole = abs(value) >= 10 ** (figures - 1)
    return format(value, "z,.0f" if is_whole else f"z,.{figures}g").replace("-", "−")
