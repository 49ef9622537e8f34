"""A continuous game's run in the lab. Its page's Watch it learn is such a run too."""

import shlex
import time
from base64 import b64encode
from collections.abc import Iterator

import numpy as np
from pydantic import Field

from qarcade.agents.rounding import significant
from qarcade.agents.weight_files import Player
from qarcade.app.api import Model
from qarcade.app.endpoints.continuous import AgentWeights
from qarcade.app.lab.lines import Download, LastLine, Rows, SeedProgress, SeedStanding
from qarcade.app.pacing import Pacer
from qarcade.training import lessons
from qarcade.training.runs import records
from qarcade.training.runs.scored_run import Candidate, ScoredPoint, ScoredRun
from qarcade.training.settings import Settings

GRID = 25  # points each way
FRAME_GROWTH = 1.25  # each frame comes after this many times the episodes of the last
REPORT_SECONDS = 0.3
STRIDE = 2_000  # steps between looks at whether there is anything to send


class Landscape(Model):
    """Over two of a state's numbers, with any others at 0. Lists run by `y` and then by `x`."""

    quantities: tuple[int, int] = Field(description="Which of a state's numbers `x` and `y` are.")
    x: list[float]
    y: list[float]
    values: Rows | None = Field(description="Each state's. Null for a policy with no critic.")
    policy: list[list[int]]


class ScoredStanding(SeedStanding):
    """How far one seed has got, and how it tests."""

    score: float = Field(description="Greedy play's mean. At the end, from 100 new starts.")
    pass_mark: float = Field(description="The mean at which Gymnasium calls the game solved.")
    mastered: bool = Field(description="Whether `score` reaches it.")
    kept_after: int = Field(description="The episode after which these weights were copied.")


class ScoredFrame(ScoredStanding):
    """The learner at one moment. The last frame shows the weights that the run keeps."""

    landscape: Landscape
    tried: Rows = Field(description="The states of its latest real episode, up to the step limit.")
    played: Rows = Field(description="The states of one episode of greedy play.")
    command: str = Field(description="Trains these very weights.")


class ScoredProgress(SeedProgress[ScoredPoint, ScoredFrame, ScoredStanding]):
    """One seed's news."""


class ScoredFinished(LastLine[ScoredStanding]):
    """The agent and the file are the first seed's."""

    agent: AgentWeights
    solved: bool = Field(description="Whether its score reaches the pass mark.")


def train(
    settings: Settings, on_show: bool, deadline: float
) -> Iterator[bytes | ScoredStanding | ScoredFinished | None]:
    """As `work.train`."""
    frames: list[ScoredFrame] = []
    sent, next_frame = 0, 1.0

    def film(run: ScoredRun) -> None:
        nonlocal next_frame
        if run.episodes >= next_frame and not run.done:
            frames.append(_frame(run, run.latest))
            next_frame = run.episodes * FRAME_GROWTH

    def line(frame: ScoredFrame | None, result: ScoredStanding | None = None) -> bytes:
        nonlocal sent
        points = [at for at in run.curve[sent:] if not frame or at.episodes <= frame.episodes]
        sent += len(points)
        progress = ScoredProgress(seed=settings.seed, points=points, table=frame, result=result)
        return progress.model_dump_json().encode()

    run = ScoredRun(lessons.continuous_lesson(settings), film if on_show else None)
    pacer, reported = Pacer(run, deadline), time.monotonic()
    while not run.done:
        yield from pacer.advance(STRIDE)
        while frames:
            yield line(frames.pop(0))
        if time.monotonic() > reported + REPORT_SECONDS:
            yield line(None)
            reported = time.monotonic()
    result = _standing(run, run.kept)
    yield line(_frame(run, run.kept) if on_show else None, result)
    yield result
    if on_show:
        agent = records.custom_scored_agent(run)
        yield ScoredFinished(
            agent=AgentWeights.of(run.kept.player),
            solved=result.mastered,
            exhausted=False,
            timed_out=False,
            results=[],
            file=Download(name=agent.file_name, base64=b64encode(agent.to_bytes()).decode()),
        )


def landscape(player: Player) -> Landscape:
    across, up = player.rules.drawn
    low, high = player.rules.bounds
    x, y = (np.linspace(low[at], high[at], GRID) for at in (across, up))
    states = np.zeros((GRID * GRID, len(low)))
    states[:, across] = np.tile(x, GRID)
    states[:, up] = np.repeat(y, GRID)
    values = player.weights.state_values(player.inputs(states))
    return Landscape(
        quantities=(across, up),
        x=x.round(6).tolist(),
        y=y.round(6).tolist(),
        values=None if values is None else significant(values.reshape(GRID, GRID), 4),
        policy=np.reshape(player.choose(states)[0], (GRID, GRID)).tolist(),
    )


def _standing(run: ScoredRun, shown: Candidate) -> ScoredStanding:
    score = run.score if run.done else shown.tested.score
    return ScoredStanding(
        seed=run.settings.seed,
        episodes=run.episodes,
        steps=run.steps,
        exhausted=run.exhausted,
        trouble=run.trouble,
        score=score,
        pass_mark=run.rules.pass_mark,
        mastered=score >= run.rules.pass_mark,
        kept_after=shown.episodes,
    )


def _frame(run: ScoredRun, shown: Candidate) -> ScoredFrame:
    so_far = run.settings if run.done else run.settings.but(budget=run.steps, keep_best=False)
    return ScoredFrame(
        **dict(_standing(run, shown)),
        landscape=landscape(shown.player),
        tried=run.env.latest_episode().round(4).tolist(),
        played=shown.tested.last.round(4).tolist(),
        command=shlex.join(so_far.command()),
    )
