"""Hanoi by Q-learning from an R matrix, after Kardi Teknomo's Q-learning tutorial (2005).

R gives 100 to each link into the goal and to the goal's own loop, 0 to the other links, and -1
where there is none. The learner starts anywhere, wanders at random, and sets

    Q(state, next) = R(state, next) + γ max Q(next, ·)

which is Q-learning with α = 1. It wanders on through the goal, so that the loop is learned too.
"""

from dataclasses import replace

import numpy as np

from qarcade.agents.games.hanoi import FINISH_REWARD, MOVES
from qarcade.agents.games.tabular import Game, Values
from qarcade.training import lessons
from qarcade.training.algorithms.environment import Model
from qarcade.training.recipes.base import stage_of
from qarcade.training.runs.table_run import TableLesson
from qarcade.training.settings import HanoiSettings, Settings


def random_walks(disks: int, seed: int = 0) -> Settings:
    """100 random walks for each position."""
    return HanoiSettings(
        disks=disks,
        algorithm="q-learning",
        episodes=100 * 3**disks,
        max_steps=20,
        alpha=1,
        gamma=0.8,
        epsilon=1,
        seed=seed,
    )


def through_the_goal(settings: Settings) -> TableLesson:
    lesson, env = lessons.lesson(settings), Model.of(links(settings.rules.game))
    return replace(
        lesson,
        method="Q-learning from an R matrix",
        env=env,
        learner=lessons.first_learner(settings, env, 0, lesson.learner.gamma),
        stages=[stage_of(range(len(env.legal)), lesson.episodes, settings.chosen)],
        finish=lambda q: normalised(q)[:, : len(MOVES)],
    )


def links(game: Game) -> Game:
    """Hanoi with no end, and a seventh action: staying put, which only the goal allows."""
    return Game.without_chance(
        next_state=np.column_stack([game.next_state[..., 0], np.arange(len(game.legal))]),
        reward=np.column_stack([game.reward[..., 0], FINISH_REWARD * game.terminal]),
        legal=np.column_stack([game.legal, game.terminal]),
        terminal=np.zeros_like(game.terminal),
        start=game.start,
        objective=game.objective,
    )


def normalised(q: Values) -> Values:
    """Scaled so that the highest value is 100."""
    return 100 * (q / (q.max() or 1.0))


def matrices(game: Model, q: Values) -> dict[str, Values]:
    """R and the normalised Q as the tutorial writes them: a row and a column for each state."""
    states, actions = np.nonzero(game.legal)
    link = states, game.next_state[states, actions, 0]
    r_matrix, q_matrix = np.full((len(q), len(q)), -1.0), np.zeros((len(q), len(q)))
    r_matrix[link] = game.reward[states, actions, 0]
    q_matrix[link] = normalised(q)[states, actions]
    return {"r_matrix": r_matrix, "q_matrix": q_matrix}
