"""Q-learning by replay: try each move, remember what came of it, and pass good news backwards.

This is prioritized sweeping (section 8.4) with three changes. It explores by taking the move that
it has tried least. Its queue is first come, first served, and is emptied after each episode. And
an update goes all the way to the mean target of the outcomes that the move has been seen to have.
So in the end it has done value iteration on its own memory of the game.

A replayed step counts against the budget as a real one does.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from qarcade.agents.compiled import compiled, inlined
from qarcade.agents.games.tabular import Mask, Values
from qarcade.training.algorithms.log import add_term, is_open, write
from qarcade.training.algorithms.parts import Chunk, Env, Learner, Stage, Step
from qarcade.training.algorithms.selection import highest
from qarcade.training.algorithms.steps import begin, take
from qarcade.training.progress import Kind

NONE = -1


class Memory(NamedTuple):
    """The box's model and queue. A move is numbered state × actions + action, and a way, which is
    one outcome of a move, move × outcomes + outcome."""

    tries: NDArray[np.int64]  # by move
    times: NDArray[np.int64]  # by move and outcome, as are the next two
    reward: Values
    next_state: NDArray[np.int32]
    way_in: NDArray[np.int32]  # by state: a way that has led to it, or NONE
    other_way_in: NDArray[np.int32]  # by way: another that has led to the same state, or NONE
    value: Values  # by state: the best move's value, as last passed back
    queue: NDArray[np.int32]  # the moves to replay, in a ring
    queued: Mask  # by move
    ends: NDArray[np.int64]  # where the ring begins, and how many it holds
    initial: float  # every value at first
    floor: float  # no value goes lower, so a dead end's doesn't sink for ever
    threshold: float  # θ: a smaller change is no news
    afresh: bool  # each replay works every value out again


def memory(
    env: Env, _: Values, initial: float, floor: float, threshold: float, afresh: bool
) -> Memory:
    moves, outcomes = env.legal.size, env.visits.shape[2]
    return Memory(
        tries=np.zeros(moves, np.int64),
        times=np.zeros((moves, outcomes), np.int64),
        reward=np.zeros((moves, outcomes)),
        next_state=np.zeros((moves, outcomes), np.int32),
        way_in=np.full(len(env.legal), NONE, np.int32),
        other_way_in=np.full(moves * outcomes, NONE, np.int32),
        value=np.where(env.terminal, 0.0, initial),
        queue=np.zeros(moves, np.int32),
        queued=np.zeros(moves, bool),
        ends=np.zeros(2, np.int64),
        initial=initial,
        floor=floor,
        threshold=threshold,
        afresh=afresh,
    )


@compiled
def learn(
    env: Env, learner: Learner, model: Memory, stage: Stage, chunk: Chunk, rng: Generator
) -> tuple[int, int]:
    actions, episode, steps = env.legal.shape[1], chunk.first_episode, 0
    while episode < chunk.end_episode and steps < chunk.pause:
        # Walk on for as long as there is something to try.
        state, _ = begin(stage, episode, rng)
        for t in range(min(env.max_steps, chunk.budget - steps)):
            action = least_tried(env, model, state, rng)
            if t and model.tries[state * actions + action] >= stage.tries:
                break
            step = take(env, state, action, rng)
            remember(model, state * actions + action, step)
            state, steps = step.next_state, steps + 1
            if env.terminal[state]:
                break

        if stage.replays and steps < chunk.budget:
            if model.afresh:
                forget_values(env, learner, model)
            while model.ends[1] and steps < chunk.budget:
                replay(env, learner, model, episode, pop(model))
                steps += 1
        episode += 1
    return episode, steps


@inlined
def least_tried(env: Env, model: Memory, state: int, rng: Generator) -> int:
    """Of several, the first from a random place on."""
    actions = env.legal.shape[1]
    action, chosen, tries = int(rng.random() * actions), NONE, model.tries[state * actions :]
    for _ in range(actions):
        if env.legal[state, action] and (chosen == NONE or tries[action] < tries[chosen]):
            chosen = action
        action = action + 1 if action + 1 < actions else 0
    return chosen


@inlined
def remember(model: Memory, move: int, step: Step) -> None:
    """Model(S, A) ← R, S'."""
    if not model.times[move, step.outcome]:
        way = move * model.times.shape[1] + step.outcome
        model.reward[move, step.outcome] = step.reward
        model.next_state[move, step.outcome] = step.next_state
        model.other_way_in[way], model.way_in[step.next_state] = model.way_in[step.next_state], way
        push(model, move)
    model.tries[move] += 1
    model.times[move, step.outcome] += 1


@inlined
def replay(env: Env, learner: Learner, model: Memory, episode: int, move: int) -> None:
    state, action = divmod(move, env.legal.shape[1])
    reward, future = 0.0, 0.0
    for outcome in range(model.times.shape[1]):
        share = model.times[move, outcome] / model.tries[move]
        reward += share * model.reward[move, outcome]
        future += share * model.value[model.next_state[move, outcome]]

    # Q(S, A) ← R + γ max Q(S', a)
    old, target = learner.q[state, action], reward + learner.gamma * future
    if target == old or target <= model.floor:
        return
    learner.q[state, action] = target
    if is_open(learner):
        _note(learner, model, episode, state, action, old)

    # If that is news about S, queue every move that has been seen to lead to S.
    value = highest(learner.q[state], env.legal[state])
    if abs(value - model.value[state]) > model.threshold:
        model.value[state], way = value, model.way_in[state]
        while way != NONE:
            push(model, way // model.times.shape[1])
            way = model.other_way_in[way]


@inlined
def _note(
    learner: Learner, model: Memory, episode: int, state: int, action: int, old: float
) -> None:
    move, new = state * learner.q.shape[1] + action, learner.q[state, action]
    times, rewards, afters = model.times[move], model.reward[move], model.next_state[move]
    commonest = 0
    for outcome in range(len(times)):
        if times[outcome]:
            share = times[outcome] / model.tries[move]
            add_term(learner, share, rewards[outcome], model.value[afters[outcome]])
        if times[outcome] > times[commonest]:
            commonest = outcome
    step = Step(state, action, rewards[commonest], int(afters[commonest]), commonest)
    write(learner, episode, Kind.REPLAY, step, 1.0, new, old, new, 0)


@inlined
def forget_values(env: Env, learner: Learner, model: Memory) -> None:
    for move in range(len(model.tries)):
        if model.tries[move]:
            state, action = divmod(move, env.legal.shape[1])
            learner.q[state, action] = model.value[state] = model.initial
            push(model, move)


@inlined
def push(model: Memory, move: int) -> None:
    if not model.queued[move]:
        at = model.ends[0] + model.ends[1]
        model.queue[at if at < len(model.queue) else at - len(model.queue)] = move
        model.queued[move] = True
        model.ends[1] += 1


@inlined
def pop(model: Memory) -> int:
    move = int(model.queue[model.ends[0]])
    model.ends[0] = model.ends[0] + 1 if model.ends[0] + 1 < len(model.queue) else 0
    model.queued[move] = False
    model.ends[1] -= 1
    return move
