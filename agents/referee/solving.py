"""Best play, worked out exactly.

With no `gamma`, values are in the game's own measure: minus the moves to the finish, the score
still to come, or the result for the player to move. With one, or in a game that has a discount of
its own, they are the discounted rewards. Undiscounted, one player has to finish, however little a
circle would cost.
"""

import heapq
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.tabular import Game, Mask, Policy, Values, grouped
from qarcade.agents.referee import chains

# Values tie if they differ by less than this share of the rewards that were summed to make them.
PRECISION = 1e-11
SWEEPS = 50  # between exact evaluations, each of which costs about as much
MAX_EVALUATIONS = 1_000
MAX_TURNS = 100_000
DISCOUNTS = 4  # for which one game's solutions are kept
GIVE_GAMMA = "Give a discount below 1, such as gamma=0.99."


@dataclass(frozen=True)
class Optimum:
    """Where no finish is sure but one is needed, and for illegal actions, it is minus infinity."""

    best: Values  # by state
    after: Values  # by state and action
    tolerance: Values  # by state
    can_circle: bool  # might a string of best moves go round for ever, and so fall short?

    @cached_property
    def optimal(self) -> Mask:
        """By state and action: is no other move better?"""
        return np.isfinite(self.after) & (self.after >= (self.best - self.tolerance)[:, None])


# Kept for as long as the game is, so that a visitor's map takes no memory once it is done with.
_SOLVED: WeakKeyDictionary[Game, dict[float | None, Optimum]] = WeakKeyDictionary()


def payoff(game: Game, gamma: float | None) -> Values:
    """What each outcome adds to the total."""
    counts_moves = gamma is None and game.objective == "shortest"
    return np.broadcast_to(-1.0, game.reward.shape) if counts_moves else game.reward


def solve(game: Game, gamma: float | None = None) -> Optimum:
    gamma = game.discount if gamma is None else gamma
    if gamma is not None and not 0 <= gamma <= 1:
        raise InvalidInput(f"The discount γ lies from 0 to 1, so it can't be {gamma}.")
    # Unless moves are what counts, no discount is a discount of 1.
    gamma = None if gamma == 1 and game.objective != "shortest" else gamma
    known = _SOLVED.get(game, {})
    if gamma not in known:
        known = _SOLVED[game] = dict([*known.items(), (gamma, _solve(game, gamma))][-DISCOUNTS:])
    return known[gamma]


def _solve(game: Game, gamma: float | None) -> Optimum:
    if game.players == 1 and game.is_one_choice:
        return _one_choice(game, payoff(game, gamma))
    solver = _alone if game.players == 1 else _against_another
    return solver(game, payoff(game, gamma), 1 if gamma is None else gamma)


def _one_choice(game: Game, gains: Values) -> Optimum:
    """With no future to weigh it is quick, which counts when a run has thousands of bandits."""
    after = np.where(game.moves, game.expected(gains), -np.inf)
    tolerance = np.full(len(after), PRECISION * np.abs(gains).max())
    return Optimum(np.where(game.terminal, 0, after.max(axis=1)), after, tolerance, False)


def _alone(game: Game, gains: Values, discount: float) -> Optimum:
    moves = game.safe_moves if discount == 1 else game.moves
    on_the_way = game.possible(moves) & ~game.terminal[game.next_state]
    most_on_the_way = gains.max(where=on_the_way, initial=-np.inf)
    best, policy = _dijkstra(game, moves, np.where(on_the_way, np.minimum(gains, 0), gains))
    if game.has_chance or discount < 1 or most_on_the_way > 0:
        best, scale = _policy_iteration(game, moves, gains, discount, policy)
        if discount == 1 and most_on_the_way > 0:
            _check_that_it_ends(game, moves, policy)
    else:
        scale = np.abs(np.where(np.isfinite(best), best, 0)) + max(0, gains.max())
    after = np.where(moves, game.expected(gains + discount * best[game.next_state]), -np.inf)
    tolerance = PRECISION * scale
    can_circle = discount == 1 and most_on_the_way >= -tolerance.max()
    return Optimum(np.where(game.terminal, 0, after.max(axis=1)), after, tolerance, can_circle)


def _dijkstra(game: Game, moves: Mask, gains: Values) -> tuple[Values, Policy]:
    """The best ways to an end for a player who picks outcomes too. Only the last move may gain.

    Without chance this is best play. With it, it is a policy that is sure to finish.
    """
    possible = game.possible(moves)
    likeliest_first = np.argsort(-game.chance[possible], kind="stable")
    first, by_state = grouped(game.next_state[possible][likeliest_first], len(game.terminal))
    ways_in = likeliest_first[by_state]
    states, actions = (column[ways_in].data for column in np.nonzero(possible)[:2])
    gained = gains[possible][ways_in].astype(np.float64).data
    best, policy = np.where(game.terminal, 0, -np.inf).tolist(), moves.argmax(axis=1).tolist()
    queue, order = [(-np.inf, 0, int(end)) for end in np.flatnonzero(game.terminal)], count()
    while queue:
        *_, after = heapq.heappop(queue)
        for way in range(first[after], first[after + 1]):
            state, total = states[way], gained[way] + best[after]
            if total > best[state]:
                best[state], policy[state] = total, actions[way]
                heapq.heappush(queue, (-best[state], next(order), state))
    return np.array(best), np.array(policy)


def _policy_iteration(
    game: Game, moves: Mask, gains: Values, discount: float, policy: Policy
) -> tuple[Values, Values]:
    """Improve the policy in place. Gives its values, and the size of the rewards in each.

    An action gives way only to a better one, so a policy that finishes never becomes a circle.
    """
    states, live = np.arange(len(policy)), np.count_nonzero(moves, axis=1) > 0
    # NumPy is far quicker with the long axis last.
    next_state, chance = game.next_state.T.copy(), game.chance.T.copy() * moves.T
    reward = np.where(moves, game.expected(gains), np.where(live[:, None], -np.inf, 0)).T.copy()
    size = game.expected(np.abs(gains)) * moves
    for _ in range(MAX_EVALUATIONS):
        value, scale = chains.totals(
            game.next_state[states, policy],
            game.chance[states, policy] * live[:, None],
            discount,
            reward[policy, states],
            size[states, policy],
        )
        for sweep in range(SWEEPS):
            after = reward + discount * np.einsum("oas,oas->as", chance, value.take(next_state))
            better = np.flatnonzero(after.max(axis=0) > after[policy, states] + PRECISION * scale)
            if not sweep and not len(better):
                return value, scale
            policy[better] = after[:, better].argmax(axis=0)
            value = after[policy, states]
    return value, scale


def _check_that_it_ends(game: Game, moves: Mask, policy: Policy) -> None:
    chosen = moves & (np.arange(moves.shape[1]) == policy[:, None])
    if not game.leading_to(game.terminal, chosen)[moves.any(axis=1)].all():
        raise InvalidInput(f"Going round for ever earns without limit. {GIVE_GAMMA}")


def _against_another(game: Game, gains: Values, discount: float) -> Optimum:
    """Negamax. A game that never ends is a draw."""
    best, unfinished = np.zeros(len(game.legal)), game.playable
    for _ in range(MAX_TURNS):
        after = np.where(game.moves, worths(game, discount, best, best), -np.inf)
        before, best = best, np.where(game.playable, after.max(axis=1), 0)
        longer: Any = (game.possible(game.moves) & unfinished[game.next_state]).any(axis=(1, 2))
        if has_settled(best, before) and np.array_equal(longer, unfinished):
            break
        unfinished = longer
    tolerance = np.full(len(best), 100 * PRECISION * np.abs(gains).max())
    return Optimum(best, after, tolerance, bool(unfinished.any()))


def worths(game: Game, discount: float, mine: Values, theirs: Values) -> Values:
    """Each action's worth to whoever takes it.

    `mine` is each state's worth to that player on their turn, and `theirs` to the other on theirs.
    """
    future = np.where(game.passes, -theirs[game.next_state], mine[game.next_state])
    worth: Values = np.einsum("sao,sao->sa", game.chance, game.reward + discount * future)
    return worth


def within_limit(game: Game, discount: float, moves: Mask) -> Values:
    """Each state's best total before the game's step limit, choosing only among these moves."""
    value = gain = np.zeros(len(moves))
    has_choices = (moves.sum(axis=1) > 1).any()
    for left in reversed(range(game.step_limit or 0)):
        after = np.where(moves, worths(game, discount, value, value), -np.inf)
        best = np.where(moves.any(axis=1), after.max(axis=1), 0)
        if has_settled(best, value):
            break
        if not has_choices and has_settled(best - value, gain):  # each further step adds as much
            return best + left * gain
        gain = best - value
        value = best
    return value


def has_settled(values: Values, before: Values) -> bool:
    return bool(np.abs(values - before).max() <= 1e-15 * np.abs(values).max())


def optimal_values(game: Game, discount: float) -> Values:
    """Q*: each action's discounted return if best play follows, and 0 where it has none."""
    after = solve(game, discount).after
    return np.where(np.isfinite(after), after, 0)


def policy_values(game: Game, discount: float, chances: Values) -> Values:
    """Qπ: the same, if later actions are drawn with these chances."""
    chances = chances * game.moves
    has_value = game.playable | game.terminal
    if discount == 1:
        has_value = game.leading_to(game.terminal, chances > 0)
        has_value = ~game.leading_to(~has_value, chances > 0)
    chances = chances * has_value[:, None]
    sign = np.where(game.passes, -1.0, 1.0)
    (value,) = chains.totals(
        game.next_state.reshape(len(chances), -1),
        (chances[..., None] * game.chance).reshape(len(chances), -1),
        discount,
        (chances * game.expected(game.reward)).sum(axis=1),
        sign=sign.reshape(len(chances), -1),
    )
    after = game.expected(game.reward + discount * sign * value[game.next_state])
    return np.where(game.moves & has_value[:, None], after, 0)
