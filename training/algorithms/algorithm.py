"""What an algorithm's file declares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.random import Generator

from qarcade.agents.approximators import Weights
from qarcade.agents.games.tabular import Game, Policy, Values
from qarcade.training.algorithms.environment import Episode
from qarcade.training.algorithms.log import Update
from qarcade.training.algorithms.working import Explanation, towards_target
from qarcade.training.fields import Chosen, Setting

# Given the environment and the learner, it plays one episode, and returns the steps that it took.
Play = Callable[[Any, Any, Episode, Generator], int]


class Cost(NamedTuple):
    weights: int
    step: int  # about how many multiplications one takes


@dataclass(frozen=True)
class Algorithm:
    title: str
    play: Play
    future: str  # what an update counts on after the reward, in words
    explain: Callable[[Update, str], Explanation] = towards_target  # given `future` too

    # Given the environment, the first table and the settings: what it keeps besides the table.
    memory: Callable[[Any, Values, Chosen], Any] = lambda *_: None
    policy: Callable[[Any], Policy] | None = None  # from its memory, if it keeps one of its own
    # If it learns weights in place of a table: a copy of them, from its memory; and their cost,
    # given the settings and the numbers of inputs and of actions.
    weights: Callable[[Any], Weights] | None = None
    cost: Callable[[Chosen, int, int], Cost] | None = None

    settings: Mapping[str, Setting] = field(default_factory=dict)  # those that it adds
    defaults: Callable[[Game], Chosen] | None = None  # in place of the recipe's
    ignores: Mapping[str, str] = field(default_factory=dict)  # other settings, and why
    # Given the settings: those of its own that the others leave with no effect, and why.
    unused: Callable[[Chosen], Mapping[str, str]] = lambda _: {}
    # Why it doesn't suit a game with numbered states, which is None if it can only be sampled.
    objection: Callable[[Game | None], str | None] = lambda _: None
    # Given the game and the settings, it raises `InvalidInput` if they don't go together.
    check: Callable[[Game | None, Chosen], None] = lambda *_: None

    target: str = ""  # what an update aims at, in words, if that isn't reward + γ × `future`
    predicts: bool = False  # it learns each state's worth under its `policy`, and no moves
    on_policy: bool = False  # it learns the values of its own play, exploring and all
    one_step: bool = True  # an update comes from one step, whose kind can set its rate
    plans: bool = False  # it is given the rules, and plays no episodes
    settles: bool = False  # it stops by itself, so `episodes` only limits it
    episode: str = "episode"  # what one turn of its outer loop is called
    compiles: bool = True  # or else it uses NumPy in ways that Numba can't
