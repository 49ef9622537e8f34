"""Three mistakes that real authors have made, each as a variation on a lesson that is right."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from qarcade.training.algorithms.environment import STEP, Episode, Model, recall
from qarcade.training.algorithms.learner import Learner, rate
from qarcade.training.algorithms.selection import choose
from qarcade.training.algorithms.tabular.monte_carlo import History, generate
from qarcade.training.runs.table_run import TableLesson


def rewards_backwards(lesson: TableLesson) -> TableLesson:
    env = Model.of(lesson.settings.rules.game)
    return replace(lesson, env=env._replace(reward=-env.reward))  # the bug


def history_never_cleared(lesson: TableLesson) -> TableLesson:
    learner = lesson.learner
    room = np.zeros(len(learner.q) * lesson.episodes, STEP)  # no game visits a state twice
    return replace(
        lesson,
        algorithm=replace(lesson.algorithm, play=_hoarding_self_play),
        learner=learner._replace(memory=learner.memory._replace(steps=room)),
    )


def _hoarding_self_play(
    env: Model, learner: Learner[History], episode: Episode, rng: Generator
) -> int:
    q, history = learner.q, learner.memory.steps
    first = env.visits.sum()  # the bug: each game's history should begin at 0
    end = generate(env, learner, episode, first, rng)

    result = history[end - 1]["reward"]
    for t in range(end - 1, -1, -1):
        step = recall(history[t])
        q[step.state, step.action] += rate(learner, step) * (result - q[step.state, step.action])
        result = -result  # the move before was the other player's
    return int(end - first)


def rules_ignored(lesson: TableLesson) -> TableLesson:
    """The game refuses an illegal choice, so nothing moves."""
    careless = replace(lesson.algorithm, play=_careless_sarsa)
    return replace(lesson, algorithm=careless, masks_illegal=False)


def _choose_carelessly(
    env: Model, learner: Learner[None], state: int, epsilon: float, rng: Generator
) -> int:
    if rng.random() < epsilon:
        return choose(env, learner, state, 1.0, False, rng)
    return int(learner.q[state].argmax())  # the bug: it should look among the legal moves only


def _careless_sarsa(env: Model, learner: Learner[None], episode: Episode, rng: Generator) -> int:
    q, state, epsilon = learner.q, episode.start, episode.exploration
    action = _choose_carelessly(env, learner, state, epsilon, rng)
    for t in range(episode.max_steps):
        step = env.take(state, action, rng)
        next_action, future = 0, 0.0
        if not step.terminal:
            next_action = _choose_carelessly(env, learner, step.next_state, epsilon, rng)
            future = q[step.next_state, next_action]
        target = step.reward + learner.gamma * future
        q[state, action] += rate(learner, step) * (target - q[state, action])
        state, action = step.next_state, next_action
        if step.is_last:
            return t + 1
    return episode.max_steps
