"""What every algorithm's loop is given.

A loop plays whole episodes and keeps nothing of its own between them. So a run can pause after any
episode, and carry on to the same result.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from qarcade.agents.games.tabular import Mask, Values


class Env(NamedTuple):
    """The game. A learner sees what is legal and where it ends, and samples the rest by `take`.

    Only the planners read the outcomes and their chances.
    """

    legal: Mask
    terminal: Mask
    max_steps: int  # an episode is cut short after this many
    next_state: NDArray[np.int32]
    reward: Values
    chance: Values
    visits: NDArray[np.int64]  # how often each outcome has come up


class Log(NamedTuple):
    """Room for the next few updates, for step mode. Usually there is none."""

    updates: Values  # a row each
    terms: Values  # by update: its target's first few terms, each a weight, a reward and a future
    filled: NDArray[np.int64]  # how many updates, and how many terms of the next one


class Learner(NamedTuple):
    q: Values
    alpha: Values  # the learning rate, by state, action and outcome
    # With two players it is -γ: the next state's values are the other player's, whose gain is loss.
    gamma: float
    boltzmann: bool  # or else ε-greedy
    exploring_starts: bool  # each episode's first action is random
    chances: Values  # room for the policy's chances in one state
    settled: Mask  # one flag, which a planner raises when it has finished
    log: Log


class Stage(NamedTuple):
    """A stretch of training. Exploration, ε or the temperature, moves evenly from first to last."""

    starts: NDArray[np.intp]
    episodes: int
    first_exploration: float = 0.0
    last_exploration: float = 0.0
    tries: int = 0  # for replay: how often each move is to be tried
    replays: bool = False  # for replay: whether each episode ends with one


class Chunk(NamedTuple):
    """The part of a stage that one call of a loop may play."""

    first_episode: int
    end_episode: int
    pause: int  # begin no episode after this many steps
    budget: int  # and take no step after this many


class Step(NamedTuple):
    """S, A, R, S'."""

    state: int
    action: int
    reward: float
    next_state: int
    outcome: int  # which of the action's outcomes this was


# The third argument is whatever else the algorithm remembers. A loop returns the next episode to
# play, and the steps that it took.
Loop = Callable[[Env, Learner, Any, Stage, Chunk, Generator], tuple[int, int]]
