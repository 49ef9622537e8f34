"""Value iteration (section 4.4). Each sweep counts as an episode, and each look ahead as a step.

As in the box, values change in place, so a state later in the sweep sees the earlier ones' news.
"""

from functools import partial

from numpy.random import Generator

from qarcade.training.algorithms import planning
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import Episode, Model
from qarcade.training.algorithms.learner import Learner
from qarcade.training.algorithms.log import Kind
from qarcade.training.algorithms.planning import (
    THRESHOLD,
    Plan,
    change,
    look_ahead,
    note_look_ahead,
)
from qarcade.training.algorithms.selection import highest
from qarcade.training.algorithms.working import to_target


def play(env: Model, learner: Learner[Plan], episode: Episode, _: Generator) -> int:
    q, value, steps = learner.q, learner.memory.value, 0

    # Δ ← 0, "Loop for each s"
    delta = 0.0
    for state in learner.memory.states:
        # v ← V(s), V(s) ← max over a of Σ p(s', r | s, a) [r + γ V(s')]
        before = value[state]
        for action in range(q.shape[1]):
            if env.legal[state, action]:
                old = q[state, action]
                q[state, action] = look_ahead(env, learner, state, action)
                note_look_ahead(env, learner, episode, Kind.SWEEP, state, action, old)
                steps += 1
        value[state] = highest(q[state], env.legal[state])

        # Δ ← max(Δ, |v - V(s)|)
        delta = max(delta, change(before, value[state]))

    # "until Δ < θ"
    episode.settled[0] = delta < THRESHOLD
    return steps


_NOTE = "Worked out from the rules. The state is worth as much as its best move."
ALGORITHM = Algorithm(
    "Value iteration",
    play,
    planning.NEXT_STATE,
    partial(to_target, note=_NOTE),
    planning.first_plan,
    ignores=planning.IGNORED,
    objection=planning.needs_the_rules,
    one_step=False,
    plans=True,
    settles=True,
    episode="sweep",
)
