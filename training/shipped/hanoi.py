"""The shipped Hanoi agents."""

import numpy as np

from qarcade.agents.games.hanoi import SIZES
from qarcade.agents.tables import Bug
from qarcade.training import lessons
from qarcade.training.runs.records import Agent
from qarcade.training.runs.table_run import TableLesson
from qarcade.training.settings import HanoiSettings
from qarcade.training.shipped import Build, bugs
from qarcade.training.shipped.r_matrix import matrices, random_walks, through_the_goal

LARGEST_TIMELINE = 6  # disks


def default(build: Build) -> Agent:
    def lesson(disks: int) -> TableLesson:
        # Hanoi has no luck in it, so one look at a move is enough (α = 1), and the random first
        # move of each episode is all the exploring needed (ε = 0). Each update is then value
        # iteration's, on a move that it has really made.
        settings = HanoiSettings(
            disks=disks,
            recipe="classic",
            curriculum="widening",
            exploring_starts=True,
            max_steps=4,
            alpha=1,
            gamma=0.99,
            epsilon=0,
            episodes=120 * 3**disks,
            seed=build.seed,
        )
        return lessons.lesson(settings)

    return build.agent(
        "All-rounder",
        "It practised next to the finished tower first, then further and further back, until it "
        "had started from every position. It believes each move's result at once and in full, "
        "which is very nearly value iteration, done by trying moves instead of reading the rules.",
        [build.train(lesson(n), n <= LARGEST_TIMELINE) for n in SIZES],
    )


def classic(build: Build) -> Agent:
    table = build.train(lessons.lesson(HanoiSettings(recipe="classic", seed=build.seed)))
    grade = table.record.grade
    start = "gets lost" if grade.from_start is None else f"takes {grade.from_start:.0f} moves"
    return build.agent(
        "Classic recipe",
        f"It practised from six starts only. From the tidy start it {start}, but it finishes "
        f"from just {grade.finishes:.0%} of all positions.",
        [table],
    )


def r_matrix(build: Build) -> Agent:
    tables = [
        build.train(through_the_goal(random_walks(disks, build.seed))) for disks in range(3, 7)
    ]
    smallest = tables[0].run
    tables[0].arrays.update(matrices(smallest.env, smallest.q))
    return build.agent(
        "R matrix",
        "It wandered at random, and Q-learning passed the goal's reward back along every link.",
        tables,
    )


def bug_3(build: Build) -> Agent:
    settings = HanoiSettings(recipe="classic", seed=build.seed)
    table = build.train(bugs.rules_ignored(lessons.lesson(settings)))
    broken, sound = table.run.table, lessons.start(settings).finish().table
    starts = [stage.starts[0] for stage in lessons.lesson(settings).stages]
    passed = [sum(t.route(start).stuck is None for start in starts) for t in (broken, sound)]
    game = settings.rules.game
    positions = np.flatnonzero(game.playable).tolist()
    refused = np.mean([broken.route(state).stuck == "illegal" for state in positions])
    ending = "finishes" if broken.route(game.start).stuck is None else "never finishes"
    bug = Bug(
        symptom=f"From the tidy start it {ending}. It can finish from {passed[0]} of the six "
        f"starts that it practised; without the bug, the same recipe manages {passed[1]}. From "
        f"{refused:.0%} of all positions it comes to a dead stop.",
        guesses=[
            "Its discount is so low that the reward fades before it reaches the start.",
            "Its curriculum runs in the wrong order, hardest start first.",
            "It picks its best move from all six, whether or not the rules allow it.",
            "It is rewarded for a tower on the wrong peg.",
        ],
        answer=2,
        explanation="In a position that it knows nothing about, all six moves are worth 0, so it "
        "picks the first, legal or not. An illegal move is refused and nothing changes, so it "
        "picks the same one again. Only its random moves get it anywhere new, and in the longest "
        "stage they run out before it finds the reward.",
        right_line="action = best(q[state], among=legal[state])",
        wrong_line="action = best(q[state])",
    )
    return build.agent("Broken agent 3", "The classic recipe, with one line wrong.", [table], bug)
