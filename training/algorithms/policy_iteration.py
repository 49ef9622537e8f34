"""Policy iteration (section 4.3). A round of evaluation and improvement counts as an episode.

It starts with each state's first legal action. Undiscounted, a policy that circles has no values to
settle on, so an evaluation stops after `MOST_SWEEPS`. And an action gives way only to a better one,
or two that tie could take turns for ever (exercise 4.4).
"""

from typing import NamedTuple

from numpy.random import Generator

from qarcade.agents.compiled import compiled
from qarcade.agents.games.tabular import Policy, Values
from qarcade.training.algorithms.log import is_open, note_adoption
from qarcade.training.algorithms.parts import Chunk, Env, Learner, Stage
from qarcade.training.algorithms.planning import THRESHOLD, change, look_ahead, note_look_ahead
from qarcade.training.algorithms.selection import best_action
from qarcade.training.progress import Kind

MOST_SWEEPS = 1_000
LOGGED_SWEEPS = 2  # of each evaluation, for step mode: nobody would step through them all


class Plan(NamedTuple):
    value: Values
    policy: Policy


def memory(env: Env, q: Values) -> Plan:
    policy = env.legal.argmax(axis=1)
    return Plan(q[range(len(q)), policy], policy)


@compiled
def learn(
    env: Env, learner: Learner, plan: Plan, stage: Stage, chunk: Chunk, _: Generator
) -> tuple[int, int]:
    q, (value, policy), turn, steps = learner.q, plan, chunk.first_episode, 0
    while turn < chunk.end_episode and steps < chunk.pause and not learner.settled[0]:
        # 2. "Policy Evaluation": "Loop", "until Δ < θ"
        delta, sweeps = THRESHOLD, 0
        while delta >= THRESHOLD and sweeps < MOST_SWEEPS and steps < chunk.budget:
            delta, sweeps = 0.0, sweeps + 1
            for state in stage.starts:
                # v ← V(s), V(s) ← Σ p(s', r | s, π(s)) [r + γ V(s')], Δ ← max(Δ, |v - V(s)|)
                action, old = policy[state], value[state]
                q[state, action] = look_ahead(env, learner, value, state, action)
                if sweeps <= LOGGED_SWEEPS and is_open(learner):
                    kind = Kind.EVALUATE
                    note_look_ahead(env, learner, value, turn, kind, state, action, old, sweeps)
                value[state] = q[state, action]
                delta, steps = max(delta, change(old, value[state])), steps + 1

        # 3. "Policy Improvement": π(s) ← argmax over a of Σ p(s', r | s, a) [r + γ V(s')]
        stable = True
        for state in stage.starts:
            for action in range(q.shape[1]):
                if env.legal[state, action]:
                    old = q[state, action]
                    q[state, action] = look_ahead(env, learner, value, state, action)
                    if is_open(learner):
                        kind = Kind.IMPROVE
                        note_look_ahead(env, learner, value, turn, kind, state, action, old, sweeps)
                    steps += 1
            best = best_action(q[state], env.legal[state])
            if change(q[state, policy[state]], q[state, best]) > THRESHOLD:
                policy[state], stable = best, False
                note_adoption(learner, best)

        # "If policy-stable, then stop"; "else go to 2"
        learner.settled[0] = stable and delta < THRESHOLD
        turn += 1
    return turn, steps
