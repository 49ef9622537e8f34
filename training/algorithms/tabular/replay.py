"""Q-learning by replay: try each move, remember what came of it, and pass good news backwards.

This is prioritized sweeping (section 8.4) with three changes. It explores by taking the move that
it has tried least. Its queue is first come, first served, and is emptied after each episode. And
an update goes all the way to the mean target of the outcomes that the move has been seen to have.
So in the end it has done value iteration on its own memory of the game.

A replayed step counts against the budget as a real one does.
"""

import sys
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from qarcade.agents.games.tabular import Mask, Values
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import (
    STEP,
    Episode,
    Model,
    Step,
    Steps,
    index,
    recall,
    store,
)
from qarcade.training.algorithms.learner import Learner
from qarcade.training.algorithms.log import NONE, Kind, add_term, is_open, write
from qarcade.training.algorithms.selection import highest
from qarcade.training.algorithms.working import BEST_MOVE, to_target

# What the recipe asks of the current stage: how often each move is to be tried; whether each
# episode ends with a replay; γ; and the floor, below which no value goes, so that a dead end's
# doesn't sink for ever.
TASK = np.dtype([("tries", "i8"), ("replays", "?"), ("gamma", "f8"), ("floor", "f8")], align=True)


class Memory(NamedTuple):
    """The box's model and queue. A move is numbered state × actions + action, and a way, which is
    one outcome of a move, move × outcomes + outcome."""

    tries: NDArray[np.int64]  # by move
    times: NDArray[np.int64]  # by move and outcome, as are the steps
    steps: Steps
    way_in: NDArray[np.int32]  # by state: a way that has led to it, or NONE
    other_way_in: NDArray[np.int32]  # by way: another that has led to the same state, or NONE
    value: Values  # by state: the best move's value, as last passed back
    queue: NDArray[np.int32]  # the moves to replay, in a ring
    queued: Mask  # by move
    ends: NDArray[np.int64]  # where the ring begins, and how many it holds
    task: NDArray[Any]  # one TASK
    threshold: float  # θ: a smaller change is no news


def memory(env: Model, initial: float, threshold: float) -> Memory:
    moves, outcomes = env.legal.size, env.shape[2]
    return Memory(
        tries=np.zeros(moves, np.int64),
        times=np.zeros((moves, outcomes), np.int64),
        steps=np.zeros((moves, outcomes), STEP),
        way_in=np.full(len(env.legal), NONE, np.int32),
        other_way_in=np.full(moves * outcomes, NONE, np.int32),
        value=np.where(env.terminal, 0.0, initial),
        queue=np.zeros(moves, np.int32),
        queued=np.zeros(moves, bool),
        ends=np.zeros(2, np.int64),
        task=np.zeros(1, TASK),
        threshold=threshold,
    )


def play(env: Model, learner: Learner[Memory], episode: Episode, rng: Generator) -> int:
    model, state, steps = learner.memory, episode.start, 0
    actions, task = env.legal.shape[1], model.task[0]

    # Walk on for as long as there is something to try.
    for t in range(episode.max_steps):
        action = least_tried(env, model, state, rng)
        if t and model.tries[state * actions + action] >= task["tries"]:
            break
        step = env.take(state, action, rng)
        remember(model, state * actions + action, step)
        state = step.next_state
        steps += 1
        if step.is_last:
            break

    if task["replays"] and steps < episode.budget:
        if env.chance.shape[2] > 1:  # new samples may have lowered a value, so start afresh
            forget_values(env, learner)
        while model.ends[1] and steps < episode.budget:
            replay(env, learner, episode, pop(model))
            steps += 1
    return steps


def least_tried(env: Model, model: Memory, state: int, rng: Generator) -> int:
    """Of several, the first from a random place on."""
    actions = env.legal.shape[1]
    action, tries = int(rng.random() * actions), model.tries[state * actions :]
    chosen, fewest = NONE, sys.maxsize
    for _ in range(actions):
        if tries[action] < fewest and env.legal[state, action]:
            chosen, fewest = action, tries[action]
        action = action + 1 if action + 1 < actions else 0
    return chosen


def remember(model: Memory, move: int, step: Step) -> None:
    """Model(S, A) ← R, S'."""
    if not model.times[move, step.outcome]:
        store(model.steps[move, step.outcome], step)
        way = move * model.times.shape[1] + step.outcome
        model.other_way_in[way] = model.way_in[step.next_state]
        model.way_in[step.next_state] = way
        push(model, move)
    model.tries[move] += 1
    model.times[move, step.outcome] += 1


def replay(env: Model, learner: Learner[Memory], episode: Episode, move: int) -> None:
    model = learner.memory
    task, tries = model.task[0], model.tries[move]
    state, action = divmod(move, env.legal.shape[1])
    seen = model.steps[move]  # read by column, since `recall` is slow without machine code
    rewards, next_states, passes = seen["reward"], seen["next_state"], seen["passes"]
    reward, future = 0.0, 0.0
    for outcome in range(len(seen)):
        share = model.times[move, outcome] / tries
        reward += share * rewards[outcome]
        future += (-share if passes[outcome] else share) * model.value[index(next_states[outcome])]

    # Q(S, A) ← R + γ max Q(S', a)
    old, target = learner.q[state, action], reward + task["gamma"] * future
    if target == old or target <= task["floor"]:
        return
    learner.q[state, action] = target
    if is_open(learner.log):
        note(learner, episode, move, target, old)

    # If that is news about S, queue every move that has been seen to lead to S.
    value = highest(learner.q[state], env.legal[state])
    if abs(value - model.value[state]) > model.threshold:
        model.value[state] = value
        way = model.way_in[state]
        while way != NONE:
            push(model, way // model.times.shape[1])
            way = model.other_way_in[way]


def note(learner: Learner[Memory], episode: Episode, move: int, new: float, old: float) -> None:
    model = learner.memory
    times, commonest = model.times[move], 0
    for outcome in range(len(times)):
        if times[outcome]:
            step, share = recall(model.steps[move, outcome]), times[outcome] / model.tries[move]
            gamma = model.task[0]["gamma"] * (-1 if step.passes else 1)
            add_term(learner.log, share, step.reward, gamma, model.value[step.next_state])
        if times[outcome] > times[commonest]:
            commonest = outcome
    step = recall(model.steps[move, commonest])
    write(learner.log, episode, Kind.REPLAY, step, 1.0, new, old, learner.q)


def forget_values(env: Model, learner: Learner[Memory]) -> None:
    model = learner.memory
    initial = model.task[0]["floor"] if env.players == 1 else 0.0
    for move in range(len(model.tries)):
        if model.tries[move]:
            state, action = divmod(move, env.legal.shape[1])
            learner.q[state, action] = model.value[state] = initial
            push(model, move)


def push(model: Memory, move: int) -> None:
    if not model.queued[move]:
        at = model.ends[0] + model.ends[1]
        model.queue[at if at < len(model.queue) else at - len(model.queue)] = move
        model.queued[move] = True
        model.ends[1] += 1


def pop(model: Memory) -> int:
    move = int(model.queue[model.ends[0]])
    model.ends[0] = model.ends[0] + 1 if model.ends[0] + 1 < len(model.queue) else 0
    model.queued[move] = False
    model.ends[1] -= 1
    return move


# The `best` recipe's own, which makes its memory and sets its tasks.
ALGORITHM = Algorithm(
    "Q-learning by replay",
    play,
    BEST_MOVE,
    partial(to_target, note="Replayed from memory."),
    settles=True,
)
