"""Optimistic replay, which **Watch it learn** shows: whole tries from the start, as a person would.

It is Q-learning with α = 1, optimistic first values (section 2.6) and replay. An untried move is
hoped to earn the game's largest reward, so no smaller prize can hold the agent, and it needs no
random moves. After each try it replays all that it remembers. It stops when one shows nothing new.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from qarcade.agents.games.tabular import Game, Mask, Values
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import STEP, Episode, Model, Step, Steps, recall, store
from qarcade.training.algorithms.learner import Learner, note
from qarcade.training.algorithms.log import Kind, Update, is_open
from qarcade.training.algorithms.selection import best_future
from qarcade.training.algorithms.working import BEST_MOVE, Explanation, to_target
from qarcade.training.fields import Chosen

MOST_STATES = 1_000
TOKEN = 1e-6  # of the largest reward: what a free step is charged, so that a route beats a circle


class Memory(NamedTuple):
    hope: float  # what an untried move is taken to be worth
    token: float
    tried: Mask  # by state and action, as are the steps
    steps: Steps
    walk: list[Step]  # the latest try


def memory(env: Model, q: Values, chosen: Chosen) -> Memory:
    token = TOKEN * (float(np.abs(env.reward).max()) or 1.0)
    tried, steps = np.zeros(q.shape, bool), np.zeros(q.shape, STEP)
    return Memory(chosen["initial_value"], token, tried, steps, [])


def play(env: Model, learner: Learner[Memory], episode: Episode, rng: Generator) -> int:
    q, memory, state = learner.q, learner.memory, episode.start
    known = np.count_nonzero(memory.tried)
    memory.walk.clear()

    for _ in range(episode.max_steps):
        values = np.where(env.legal[state], q[state], -np.inf)
        best = np.flatnonzero(values == values.max())
        step = env.take(state, int(best[rng.integers(len(best))]), rng)
        memory.walk.append(step)
        if abs(step.reward) < memory.token and not step.terminal:
            step = step._replace(reward=-memory.token)
        memory.tried[state, step.action] = True
        store(memory.steps[state, step.action], step)

        # Q(S, A) ← R + γ max Q(S', a)
        old, future = q[state, step.action], best_future(env, q, step)
        q[state, step.action] = step.reward + learner.gamma * future
        note(learner, episode, step, future, old, Kind.STEP)
        state = step.next_state
        if step.is_last:
            break

    episode.settled[0] = np.count_nonzero(memory.tried) == known
    learn_from_memory(env, learner, episode)
    return len(memory.walk) + int(np.count_nonzero(memory.tried))


def learn_from_memory(env: Model, learner: Learner[Memory], episode: Episode) -> None:
    """When it stops it gives up its hopes, and keeps only the routes that it has really found."""
    q, memory = learner.q, learner.memory
    replayed = replay(env, learner, untried=-np.inf if episode.settled[0] else memory.hope)
    before, has_route = q.copy(), np.isfinite(replayed)
    no_route = env.legal & ~has_route & has_route.any(axis=1, keepdims=True)
    q[no_route] = replayed.min(where=has_route, initial=0) - 1
    q[has_route & memory.tried] = replayed[has_route & memory.tried]
    changed = has_route & (q != before)
    if is_open(learner.log):
        for row, old in zip(memory.steps[changed], before[changed], strict=True):
            step = recall(row)
            note(learner, episode, step, best_future(env, q, step), old, Kind.REPLAY)


def replay(env: Model, learner: Learner[Memory], untried: float) -> Values:
    """Work every value out afresh, passing news back along remembered moves until none rises."""
    steps, tried = learner.memory.steps, learner.memory.tried
    guesses = np.where(env.legal, untried, -np.inf)
    values = np.full(len(tried), -np.inf)
    for _ in range(len(tried)):
        future = np.where(steps["terminal"], 0, values[steps["next_state"]])
        # With γ = 0, a move to a dead end would otherwise be worth 0 × -∞.
        future[np.isfinite(future)] *= learner.gamma
        table = np.where(tried, steps["reward"] + future, guesses)
        if np.array_equal(values, values := table.max(axis=1)):
            break
    return table


def explain(update: Update, future: str) -> Explanation:
    return to_target(update, future, "Replayed from memory." if update.kind == Kind.REPLAY else "")


def defaults(game: Game) -> Chosen:
    """No route without a circle is longer than there are states."""
    return {"initial_value": float(game.reward[game.moves].max()), "max_steps": len(game.legal)}


def objection(game: Game | None) -> str | None:
    if game and game.players == 2:
        return "doesn't suit a game for two players: it can't be hopeful for both sides at once"
    if game is None or game.has_chance or len(game.starts) > 1:
        return "trusts what it has seen once, so it needs a game that is known to have no chance"
    if len(game.legal) > MOST_STATES:
        return (
            f"replays all that it knows after each try, so its limit is {MOST_STATES:,} positions"
        )
    return None


ALGORITHM = Algorithm(
    "Optimistic replay",
    play,
    BEST_MOVE,
    explain,
    memory,
    defaults=defaults,
    ignores=dict.fromkeys(
        ["alpha", "selection", "exploring_starts"],
        "optimistic replay believes each result in full, and its hopes do the exploring",
    ),
    objection=objection,
    one_step=False,
    settles=True,
    compiles=False,
)
