"""What a learner meets: an episode to play, and an environment that answers its actions."""

from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from qarcade.agents.games.continuous import Continuous, Physics, State
from qarcade.agents.games.tabular import Game, Mask, Values


class Stage(NamedTuple):
    """A stretch of training. Exploration, ε or the temperature, moves evenly from first to last."""

    starts: NDArray[np.intp]
    episodes: int
    first_exploration: float = 0.0
    last_exploration: float = 0.0
    # Each start's chance, added to those before it. With none, all starts are equally likely.
    cumulative: Values = np.zeros(0)


class Episode(NamedTuple):
    """What a run asks of a learner."""

    number: int  # counted from 1
    start: Any  # the first state
    exploration: float
    max_steps: int  # it is cut short after this many
    budget: int  # the steps that the run has left, replayed and planned ones too
    settled: Mask  # one flag, which the learner raises if it has nothing left to learn, or diverges


class Step(NamedTuple):
    """S, A, R, S'."""

    state: int
    action: int
    reward: float
    next_state: int
    outcome: int  # which of the action's outcomes this was
    passes: bool  # the other player moves next
    terminal: bool  # nothing follows S'
    is_last: bool  # S' is terminal, or else the environment has cut the episode short


class Environment(Protocol):
    """All that a run asks of one."""

    def reset(self, stage: Stage, rng: Generator) -> Any: ...

    def totals(self) -> tuple[int, float]:
        """The steps taken so far, and the rewards that they earned."""


class Discrete(Environment, Protocol):
    """One whose states and actions are numbered, so that a table can learn it."""

    @property
    def legal(self) -> Mask: ...

    @property
    def terminal(self) -> Mask: ...

    @property
    def shape(self) -> tuple[int, ...]:
        """How many states, actions and outcomes a step can have."""

    def take(self, state: int, action: int, rng: Generator) -> Step:
        """Take an action, and see what happens this time."""


class Model(NamedTuple):
    """The environment of a game that lists its outcomes. Only the planners read their chances."""

    legal: Mask
    terminal: Mask
    next_state: NDArray[np.int32]
    reward: Values
    chance: Values
    players: int
    passes: Mask
    visits: NDArray[np.int64]  # how often each outcome has come up

    @classmethod
    def of(cls, game: Game) -> Self:
        visits = np.zeros(game.reward.shape, np.int64)
        arrays = game.legal, game.terminal, game.next_state, game.reward, game.chance
        return cls(*arrays, game.players, game.passes, visits)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.chance.shape

    def reset(self, stage: Stage, rng: Generator) -> int:
        if len(stage.cumulative):
            at = first_reaching(stage.cumulative, rng.random() * stage.cumulative[-1])
            return index(stage.starts[at])
        return index(stage.starts[int(rng.random() * len(stage.starts))])

    def take(self, state: int, action: int, rng: Generator) -> Step:
        outcome = draw(self.chance[state, action], rng) if self.chance.shape[2] > 1 else 0
        self.visits[state, action, outcome] += 1
        return listed_step(self, state, action, outcome)

    def totals(self) -> tuple[int, float]:
        return int(self.visits.sum()), float((self.visits * self.reward).sum())


class Simulator(NamedTuple):
    """The environment of a continuous game. In its steps, a state is a tuple of numbers."""

    physics: Physics
    low: Values
    high: Values
    actions: int
    anywhere: bool  # episodes begin from far and wide
    trail: Values  # the latest episode's states, for as many as there is room for
    tally: Values  # the steps of that episode, then all steps, and then all rewards

    @classmethod
    def of(cls, rules: Continuous, anywhere: bool = False) -> Self:
        trail = np.zeros((rules.step_limit + 1, len(rules.quantities)))
        return cls(rules.physics, *rules.bounds, len(rules.moves), anywhere, trail, np.zeros(3))

    def reset(self, stage: Stage, rng: Generator) -> State:
        state = self.physics.begin(self.anywhere, rng)
        self.tally[0] = 0
        _leave_trail(self, state)
        return state

    def take(self, state: Any, action: int, rng: Generator) -> Step:
        after: Any
        after, reward, ended = self.physics.advance(state, action)
        self.tally[0] += 1
        self.tally[1] += 1
        self.tally[2] += reward
        _leave_trail(self, after)
        return Step(state, action, reward, after, 0, False, ended, ended)

    def totals(self) -> tuple[int, float]:
        return int(self.tally[1]), float(self.tally[2])

    def latest_episode(self) -> Values:
        return self.trail[: int(self.tally[0]) + 1].copy()


def _leave_trail(env: Simulator, state: State) -> None:
    if env.tally[0] < len(env.trail):
        for i in range(len(state)):
            env.trail[int(env.tally[0]), i] = state[i]


def listed_step(env: Model, state: int, action: int, outcome: int) -> Step:
    move = state, action, outcome
    after = index(env.next_state[move])
    passes = env.players == 2 and env.passes[move]
    terminal = env.terminal[after]
    return Step(state, action, env.reward[move], after, outcome, passes, terminal, terminal)


def index(number: int) -> int:
    """The same number. Now the compiler knows that it isn't negative, and so indexes faster."""
    return int(number) & 0x7FFFFFFF


def first_reaching(rising: Values, value: float) -> int:
    """As `np.searchsorted`, which would add a sixth to the time that a loop takes to compile."""
    low, high = 0, len(rising)
    while low < high:
        middle = (low + high) // 2
        if rising[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low


def draw(chances: Values, rng: Generator) -> int:
    """Pick an action, or an outcome, with these chances."""
    while True:  # again only if rounding has left the chances a hair short of 1
        left = rng.random()
        for at in range(len(chances)):
            left -= chances[at]
            if left < 0:
                return at


# Compiled code can't make lists, so a learner remembers steps in an array of these.
Steps = NDArray[Any]
STEP = np.dtype(
    [("reward", "f8"), ("passes", "?"), ("terminal", "?")]
    + [(name, "i4") for name in ("state", "action", "next_state", "outcome")],
    align=True,
)


def store(row: Any, step: Step) -> None:
    row["state"] = step.state
    row["action"] = step.action
    row["reward"] = step.reward
    row["next_state"] = step.next_state
    row["outcome"] = step.outcome
    row["passes"] = step.passes
    row["terminal"] = step.terminal


def recall(row: Any) -> Step:
    return Step(
        index(row["state"]),
        index(row["action"]),
        row["reward"],
        index(row["next_state"]),
        index(row["outcome"]),
        row["passes"],
        row["terminal"],
        row["terminal"],
    )
