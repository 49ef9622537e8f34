"""Policy iteration (section 4.3). A round of evaluation and improvement counts as an episode.

It starts with each state's first legal action. Undiscounted, a policy that circles has no values to
settle on, so an evaluation stops after `MOST_SWEEPS`. And an action gives way only to a better one,
or two that tie could take turns for ever (exercise 4.4).
"""

from numpy.random import Generator

from qarcade.agents.games.tabular import Game
from qarcade.agents.words import count
from qarcade.training.algorithms import planning
from qarcade.training.algorithms.algorithm import Algorithm
from qarcade.training.algorithms.environment import Episode, Model
from qarcade.training.algorithms.learner import Learner
from qarcade.training.algorithms.log import Kind, Update, add_details, note_adoption
from qarcade.training.algorithms.planning import (
    THRESHOLD,
    Plan,
    change,
    look_ahead,
    note_look_ahead,
)
from qarcade.training.algorithms.selection import best_action
from qarcade.training.algorithms.working import Explanation, to_target

MOST_SWEEPS = 1_000
LOGGED_SWEEPS = 2  # of each evaluation, for step mode: nobody would step through them all


def play(env: Model, learner: Learner[Plan], episode: Episode, _: Generator) -> int:
    q, (states, value, policy), steps = learner.q, learner.memory, 0

    # 2. "Policy Evaluation": "Loop", "until Δ < θ"
    delta, sweeps = THRESHOLD, 0
    while delta >= THRESHOLD and sweeps < MOST_SWEEPS and steps < episode.budget:
        delta = 0.0
        sweeps += 1
        for state in states:
            # v ← V(s), V(s) ← Σ p(s', r | s, π(s)) [r + γ V(s')], Δ ← max(Δ, |v - V(s)|)
            action, old = policy[state], value[state]
            q[state, action] = look_ahead(env, learner, state, action)
            if sweeps <= LOGGED_SWEEPS:
                add_details(learner.log, sweeps, 0)
                note_look_ahead(env, learner, episode, Kind.EVALUATE, state, action, old)
            value[state] = q[state, action]
            delta = max(delta, change(old, value[state]))
            steps += 1

    # 3. "Policy Improvement": π(s) ← argmax over a of Σ p(s', r | s, a) [r + γ V(s')]
    stable = True
    for state in states:
        for action in range(q.shape[1]):
            if env.legal[state, action]:
                old = q[state, action]
                q[state, action] = look_ahead(env, learner, state, action)
                add_details(learner.log, sweeps, 0)
                note_look_ahead(env, learner, episode, Kind.IMPROVE, state, action, old)
                steps += 1
        best = best_action(q[state], env.legal[state])
        if change(q[state, policy[state]], q[state, best]) > THRESHOLD:
            policy[state] = best
            stable = False
            note_adoption(learner.log, best)

    # "If policy-stable, then stop"; "else go to 2"
    episode.settled[0] = stable and delta < THRESHOLD
    return steps


def explain(update: Update, future: str) -> Explanation:
    sweeps = int(update.details[0])
    words = f"Evaluation, sweep {sweeps}: what is the policy's own move worth?"
    if update.kind == Kind.IMPROVE:
        swept = count(sweeps, "sweep")
        words = f"Improvement, after {swept} of evaluation: the best move becomes the policy's."
    return to_target(update, future, words)


def objection(game: Game | None) -> str | None:
    if game and game.players == 2:
        return (
            "doesn't suit a game for two players: it improves one player's policy in a world that "
            "stays as it is, and here the other player's would change with it"
        )
    return planning.needs_the_rules(game)


ALGORITHM = Algorithm(
    "Policy iteration",
    play,
    planning.NEXT_STATE,
    explain,
    planning.first_plan,
    policy=lambda plan: plan.policy,
    ignores=planning.IGNORED,
    objection=objection,
    one_step=False,
    plans=True,
    settles=True,
    episode="round",
)
