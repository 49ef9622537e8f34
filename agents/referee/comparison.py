"""What an agent learned, set beside the exact values that its method aims at."""

from functools import lru_cache

import numpy as np

from qarcade.agents.games.tabular import Game, Values
from qarcade.agents.referee.solving import optimal_values, policy_values
from qarcade.agents.tables import Limit, Trained


@lru_cache(maxsize=32)
def true_values(trained: Trained) -> tuple[Values, Values | None]:
    """Q* at the agent's discount; and Qπ of its exploring policy, if it never stops exploring."""
    game, limit = trained.rules.game, trained.record.limit
    chances = exploring_policy(game, trained.table().q.astype(np.float64), limit)
    own_play = None if chances is None else policy_values(game, limit.discount, chances)
    return optimal_values(game, limit.discount), own_play


def exploring_policy(game: Game, q: Values, limit: Limit) -> Values | None:
    """The chance of each action at the end of training, if the agent was still exploring."""
    # A state with no moves gets an even spread, which nothing reads.
    allowed = game.legal | ~game.legal.any(axis=1, keepdims=True)
    masked = np.where(allowed, q, -np.inf)
    if limit.temperature:
        weights = np.exp((masked - masked.max(axis=1, keepdims=True)) / limit.temperature)
    elif limit.epsilon:
        greedy = np.eye(q.shape[1])[masked.argmax(axis=1)]
        spread = allowed / allowed.sum(axis=1, keepdims=True)
        weights = (1 - limit.epsilon) * greedy + limit.epsilon * spread
    else:
        return None
    chances: Values = weights / weights.sum(axis=1, keepdims=True)
    return chances
