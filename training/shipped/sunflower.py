"""The shipped Sunflower agents."""

from qarcade.agents.tables import Bug
from qarcade.training import lessons
from qarcade.training.runs.records import Agent, Recorded
from qarcade.training.runs.table_run import TableLesson, TableRun
from qarcade.training.settings import SunflowerSettings
from qarcade.training.shipped import Build, bugs, strength


def default(build: Build) -> Agent:
    table = build.train(_self_play(build))
    return build.agent("Full bloom", _strength(table), [table])


def easy(build: Build) -> Agent:
    return _stopped_early(build, "Seedling", wins=0.3)


def medium(build: Build) -> Agent:
    return _stopped_early(build, "Bud", wins=0.95)


def _self_play(build: Build, episodes: int | None = None) -> TableLesson:
    return lessons.lesson(SunflowerSettings(recipe="textbook", seed=build.seed, episodes=episodes))


def _stopped_early(build: Build, title: str, wins: float) -> Agent:
    """The default agent as it was when it came nearest to beating a newcomer this often."""
    run = TableRun(_self_play(build), marks=range(10, 1_000, 10))
    newcomer = strength.newcomer(run.table)
    rates = {p.episodes: strength.win_rate(run.table, newcomer) for p in run.points()}
    # ε is constant, so a shorter run is the start of the longer one.
    table = build.train(_self_play(build, min(rates, key=lambda games: abs(rates[games] - wins))))
    return build.agent(title, _strength(table), [table])


def _strength(table: Recorded) -> str:
    grade = table.record.grade
    found = round(grade.optimal * grade.positions)
    return (
        f"It has played itself {table.run.episodes:,} times, and finds the winning move in "
        f"{'all' if found == grade.positions else f'{found} of the'} {grade.positions} positions "
        "that have one."
    )


def _symptom(table: Recorded, build: Build) -> str:
    broken, grade = table.run.table, table.record.grade
    sound = TableRun(_self_play(build)).finish().table
    rates = [strength.win_rate(t, strength.at_random(t)) for t in (broken, sound)]
    return (
        f"After {table.run.episodes:,} games of practice it wins {rates[0]:.1%} of its games "
        f"against random moves; without the bug it wins {rates[1]:.1%}. It finds the winning move "
        f"in {round(grade.optimal * grade.positions)} of the {grade.positions} positions that "
        "have one."
    )


def bug_1(build: Build) -> Agent:
    lesson = bugs.rewards_backwards(_self_play(build))
    table = build.train(lesson)
    bug = Bug(
        symptom=_symptom(table, build),
        guesses=[
            "It never explores, so it repeats its first game for ever.",
            "Its rewards are backwards: taking the last petal counts as a win.",
            "Its learning rate is 0, so the table never changes.",
            "It stopped training far too soon.",
        ],
        answer=1,
        explanation="It learned very well, but it learned the opposite game, in which the last "
        "petal wins. Doing worse than chance is the clue: an agent that had learned nothing "
        "would still win about half of its games.",
        right_line="reward = -1 if took_last_petal else +1",
        wrong_line="reward = +1 if took_last_petal else -1",
    )
    return build.agent("Broken agent 1", "Self-play, with one line wrong.", [table], bug)


def bug_2(build: Build) -> Agent:
    lesson = bugs.history_never_cleared(_self_play(build))
    table = build.train(lesson)
    last_petal = table.run.q[1, 0]
    bug = Bug(
        symptom=f"{_symptom(table, build)} It values taking the last petal, a certain "
        f"loss, at {last_petal:z.2f} instead of -1.",
        guesses=[
            "Its rewards are backwards: taking the last petal counts as a win.",
            "It always starts with the same move.",
            "Only the last move of each game is updated.",
            "It never clears its list of moves between games.",
        ],
        answer=3,
        explanation="Each result is credited to every move of every game so far, not just to the "
        "moves of that game. Good and bad moves get the same mixture of wins and losses, so their "
        "values say nothing about them, and its play looks random.",
        right_line="history = play_one_game()",
        wrong_line="history += play_one_game()",
    )
    return build.agent("Broken agent 2", "Self-play, with a different line wrong.", [table], bug)
