"""The one form that every tabular game reduces to.

Learners, the referee and the Gymnasium adapter see only these arrays.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qarcade.agents.errors import InvalidInput, check_choice

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
Policy = NDArray[np.intp]  # an action for each state

# What playing well means: finish in the fewest moves, finish with the highest sum of rewards, or
# beat an opponent.
Objective = Literal["shortest", "score", "win"]

LONGEST_WALK = 20_000  # moves; with chance, coming back to a state doesn't prove a circle


@dataclass
class Route:
    """Where a policy leads. `stuck` says why it stops short of the end."""

    states: list[int]  # the first, and then the one after each action
    actions: list[int] = field(default_factory=list)
    outcomes: list[int] = field(default_factory=list)
    stuck: Literal["circles", "illegal", "wanders"] | None = None

    @property
    def steps(self) -> tuple[list[int], list[int], list[int]]:
        """An index into any array that runs by state, action and outcome."""
        return self.states[:-1], self.actions, self.outcomes


@dataclass(frozen=True, eq=False)
class Game:
    """Transitions by state, action and outcome. An illegal action leads back to its own state.

    With two players, a state and its rewards belong to whoever is to move, and what one gains the
    other loses. They take turns, except where `extra_turn` says otherwise.
    """

    next_state: NDArray[np.int32]
    reward: Values
    chance: Values  # an action's outcomes sum to 1
    legal: Mask  # by state and action
    terminal: Mask  # by state
    start: int
    objective: Objective
    discount: float | None = None  # the γ to grade under, where going round for ever would pay
    start_chance: Values | None = None  # by state, if it may begin elsewhere than at `start`
    extra_turn: Mask | None = None  # by state, action and outcome: the same player moves again
    step_limit: int | None = None  # the game is stopped after so many moves, finished or not

    @classmethod
    def without_chance(
        cls,
        next_state: ArrayLike,
        reward: ArrayLike,
        legal: ArrayLike,
        terminal: ArrayLike,
        start: int,
        objective: Objective,
        extra_turn: ArrayLike | None = None,
    ) -> Self:
        """A game in which each action has one outcome, from arrays by state and action."""
        rewards = np.ascontiguousarray(reward, np.float64)[..., None]
        return cls(
            np.ascontiguousarray(next_state, np.int32)[..., None],
            rewards,
            np.ones_like(rewards),
            np.ascontiguousarray(legal, bool),
            np.ascontiguousarray(terminal, bool),
            start,
            objective,
            extra_turn=None if extra_turn is None else np.asarray(extra_turn, bool)[..., None],
        )

    def check(self) -> None:
        """Say what is wrong with arrays that would otherwise be learned and graded as they are."""
        check_choice("objective", self.objective, get_args(Objective))
        shape = (*self.legal.shape, self.chance.shape[-1])
        shapes = dict.fromkeys(["next_state", "reward", "chance", "extra_turn"], shape)
        for name, right in (shapes | {"terminal": shape[:1], "start_chance": shape[:1]}).items():
            if (array := getattr(self, name)) is not None and array.shape != right:
                raise InvalidInput(f"The game's {name} has shape {array.shape}, and not {right}.")
        states = np.arange(len(self.legal))
        has_effect = (self.next_state != states[:, None, None]) | (self.reward != 0)
        is_stuck = ~np.isin(self.next_state, states[self.playable | self.terminal])
        faults = {
            "an action's chances don't sum to 1": abs(self.chance.sum(axis=2) - 1) > 1e-9,
            "an illegal action moves or earns something": has_effect & ~self.legal[..., None],
            "a move leads to neither an end nor a choice": is_stuck & self.possible(self.moves),
        }
        for fault, where in faults.items():
            if where.any():
                raise InvalidInput(f"In the game's state {np.argwhere(where)[0, 0]}, {fault}.")
        if not np.isin(self.starts, states[self.playable]).all():
            raise InvalidInput("With these rules there is no move to make at the start.")

    @property
    def players(self) -> int:
        return 2 if self.objective == "win" else 1

    @cached_property
    def passes(self) -> Mask:
        """By state, action and outcome: whether the other player moves next."""
        passes = np.full(self.reward.shape, self.players == 2)
        return passes if self.extra_turn is None else passes & ~self.extra_turn

    @property
    def has_chance(self) -> bool:
        return bool(self.chance.shape[2] > 1)

    @cached_property
    def has_free_steps(self) -> bool:
        """Whether only endings and falls count towards its score, so a detour is free."""
        on_the_way = self.reward[self.possible(self.moves) & ~self.terminal[self.next_state]]
        return self.objective == "score" and bool(len(on_the_way)) and on_the_way.max() == 0

    @cached_property
    def is_one_choice(self) -> bool:
        """Whether it is a bandit: one position, in which every move ends the game."""
        if self.playable.sum() != 1:
            return False
        return bool(self.terminal[self.next_state[self.possible(self.moves)]].all())

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        chance = self.start_chance
        return np.array([self.start]) if chance is None else np.flatnonzero(chance)

    def at_start(self, values: Values) -> float:
        """The start's value, or the mean of the starts'."""
        weights = None if self.start_chance is None else self.start_chance[self.starts]
        return float(values[self.start] if weights is None else weights @ values[self.starts])

    @cached_property
    def playable(self) -> Mask:
        """The states in which a player can stand and has a move to make."""
        playable: Mask = self.legal.any(axis=1) & ~self.terminal
        return playable

    @cached_property
    def moves(self) -> Mask:
        """By state and action: the legal actions of a game that isn't over."""
        return self.legal & self.playable[:, None]

    def possible(self, moves: Mask) -> Mask:
        """By state, action and outcome: all that these moves can lead to."""
        return moves[..., None] & (self.chance > 0)

    def expected(self, values: Values) -> Values:
        """Each action's mean, over its outcomes."""
        means: Values = (self.chance * np.where(self.chance > 0, values, 0)).sum(axis=2)
        return means

    def greedy(self, q: NDArray[np.floating]) -> Policy:
        """Each state's legal action of highest value; the first of them in a tie."""
        lowest = np.finfo(np.float64).min  # so that even a value of -∞ beats an illegal move
        values = np.where(self.legal, np.fmax(q, lowest, dtype=float), -np.inf)
        policy: Policy = values.argmax(axis=1)
        return policy

    def sample(self, state: int, action: int, rng: np.random.Generator) -> int:
        """Which outcome an action has this time."""
        chances = self.chance[state, action]
        return int(rng.choice(len(chances), p=chances)) if self.has_chance else 0

    def route(self, policy: Policy, state: int, seed: int = 0) -> Route:
        """Follow a policy to the end. With chance, the seed decides each outcome."""
        route, seen = Route([state]), set()
        rng = np.random.default_rng(seed) if self.has_chance else None
        while not self.terminal[state]:
            action = policy.item(state)
            if not self.legal[state, action]:
                route.stuck = "illegal"
            elif rng is None and state in seen:
                route.stuck = "circles"
            elif rng and len(route.actions) == LONGEST_WALK:
                route.stuck = "wanders"
            if route.stuck:
                break
            seen.add(state)
            outcome = self.sample(state, action, rng) if rng else 0
            state = self.next_state.item(state, action, outcome)
            route.actions.append(action)
            route.outcomes.append(outcome)
            route.states.append(state)
        return route

    def leading_to(self, targets: Mask, moves: Mask) -> Mask:
        """The targets, and the states from which these moves have some chance of reaching one."""
        if not targets.any():
            return targets
        possible = self.possible(moves)
        first, order = grouped(self.next_state[possible], len(targets))
        befores = np.nonzero(possible)[0][order].data
        found, queue = targets.tolist(), np.flatnonzero(targets).tolist()
        for after in queue:
            for way in range(first[after], first[after + 1]):
                if not found[before := befores[way]]:
                    found[before] = True
                    queue.append(before)
        return np.array(found)

    @cached_property
    def safe_moves(self) -> Mask:
        """The moves after which, whatever their outcome, a player can make sure of finishing."""
        moves = self.moves
        while True:
            lost = ~self.leading_to(self.terminal, moves)
            risky = (self.possible(moves) & lost[self.next_state]).any(axis=2)
            moves = moves & ~risky
            if not (risky & ~lost[:, None]).any() or not self.has_chance:
                return moves


def grouped(states: NDArray[Any], count: int) -> tuple[list[int], NDArray[np.intp]]:
    """Sort a list of states. The copies of state s are at `order[first[s] : first[s + 1]]`.

    With ten disks, a list for each state would take several times the memory.
    """
    first = [0, *np.bincount(states, minlength=count).cumsum().tolist()]
    return first, states.argsort(kind="stable")
