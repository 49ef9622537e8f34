"""What the predictors share: the policy that they are given, and their table."""

import re
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.tabular import Game, Mask, Values
from qarcade.training.algorithms.environment import Discrete
from qarcade.training.fields import Chosen, Setting

RANDOM = "random"
IGNORED = {"selection": "it follows the policy that it is given"}


def _as_text(given: Any) -> Any:
    """Settings are flat, so a list or an array becomes its numbers, with spaces between."""
    if isinstance(given, list | tuple | np.ndarray):
        given = str(np.asarray(given, object).tolist())
    return " ".join(re.findall(r"[^\s,;_()\[\]]+", given)) if isinstance(given, str) else given


SETTINGS = {
    "policy": Setting(
        Annotated[str, BeforeValidator(_as_text)],
        "The play to predict: random, each state's action, or each action's chance in each state.",
        RANDOM,
        from_link=_as_text,
    )
}


def chances_of(policy: str, moves: Mask) -> Values:
    """π, by state and action. States at the end that have no moves may be left out."""
    if policy == RANDOM:
        chances: Values = moves / np.maximum(moves.sum(axis=1, keepdims=True), 1)
        return chances
    playable, actions = moves.any(axis=1), moves.shape[1]
    counts = range(np.flatnonzero(playable)[-1] + 1, len(moves) + 1)
    expected = (
        f"“policy” should be “{RANDOM}”, an action's number for each of the {len(moves):,} "
        f"states, or {actions} chances for each"
    )
    try:
        numbers = np.array(policy.split(), float)
    except ValueError:
        raise InvalidInput(f"{expected}.") from None
    if len(numbers) in counts:
        rows = numbers[:, None] == np.arange(actions)
    elif len(numbers) % actions == 0 and len(numbers) // actions in counts:
        rows = numbers.reshape(-1, actions)
    else:
        raise InvalidInput(f"{expected}. This has {len(numbers):,} numbers.")
    chances = np.zeros(moves.shape)
    chances[: len(rows)] = np.nan_to_num(rows, posinf=-1, neginf=-1)
    chances[~playable] = 0
    totals = chances.sum(axis=1, where=moves)
    strays = ((chances < 0) | (chances > 0) & ~moves).any(axis=1)
    if (wrong := playable & (strays | (np.abs(totals - 1) > 0.02))).any():  # 0.33 is a third
        raise InvalidInput(
            f"“policy” needs a legal action in state {wrong.argmax()}, or chances of legal "
            "actions that sum to 1."
        )
    chances[playable] /= totals[playable, None]
    return chances


def check(game: Game | None, chosen: Chosen) -> None:
    if game is None:
        return
    taken = chances_of(chosen["policy"], game.moves) > 0
    if chosen.get("gamma") == 1:
        endless = game.playable & ~game.leading_to(game.terminal, taken)
        if endless.any():
            raise InvalidInput(
                f"“gamma” has to be below 1: from state {endless.argmax()}, this policy never "
                "finishes, so its rewards have no sum."
            )


def policy_in(env: Discrete, chosen: Chosen) -> Values:
    return chances_of(chosen["policy"], env.legal & ~env.terminal[:, None])


def state_values(env: Discrete, q: Values) -> Values:
    """V, from a predictor's table."""
    values: Values = q[np.arange(len(q)), env.legal.argmax(axis=1)]
    return values


def set_value(env: Discrete, q: Values, value: Values, state: int, new: float) -> None:
    """V(s) ← new"""
    value[state] = new
    for action in range(q.shape[1]):
        if env.legal[state, action]:
            q[state, action] = new
