"""Rubik's Cube: the page, the agents' solutions and opinions, and the 2×2×2's review."""

import json
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from pydantic import Field, field_validator

from qarcade.agents import store
from qarcade.agents.cube import REACH, RESULTS, exact, notation, reading, scanning, shades
from qarcade.agents.cube.diagnosis import ImpossibleCube
from qarcade.agents.cube.reading import Reading
from qarcade.agents.cube.review import of_cube
from qarcade.agents.cube.rules import SIZES
from qarcade.agents.cube.solver import CubeAgent, CubeAgents, Effort, Solution
from qarcade.agents.cube.stickers import Cube
from qarcade.agents.errors import InvalidInput
from qarcade.app.api import Model, Queued, Relay, post, stand_in
from qarcade.app.delivery import cached_page
from qarcade.app.lookup import MAX_REVIEW_MOVES, REVIEW_LIMIT, ReviewReply, SolveReply, loaded
from qarcade.app.pool import CUBE, READER, Waiting
from qarcade.app.problems import Refusal

blueprint = Blueprint("cube", __name__)

SEARCH_SECONDS = 20  # within the lane's limit, so that the agent can say why it stopped
CROWD = 2  # cubes for each worker. Those that come after them get a hurried search.
MAX_OPINION_MOVES = 200
EXAMPLE_SCAN = shades.USUAL.repeat(4, axis=0).tolist()  # a solved 2×2×2

Size = Literal[2, 3]
Notices = Annotated[list[str], Field(description="How the cube was read, in sentences.")]
Move = Annotated[str, Field(max_length=12, examples=["R", "U'"])]
Rgb = Annotated[list[Annotated[float, Field(ge=0, le=255)]], Field(min_length=3, max_length=3)]
AgentName = Annotated[
    str | None,
    Field(max_length=255, description='"adi-beam" by default, "adi" or "walks".', examples=["adi"]),
]


class CubePosition(Model):
    """A cube, as either a scramble or facelets."""

    scramble: str | None = Field(None, description="Moves from solved.", examples=["R U R'"])
    facelets: str | None = Field(
        None,
        description="The stickers, in any six symbols: faces U R F D L B, each row by row.",
        examples=[None],
    )
    size: Size | None = Field(None, description="A scramble's is 3 by default, or 2 in a review.")

    def read(self, usual_size: int = 3) -> Reading:
        with pointing_at_faults():
            if self.scramble is not None and self.facelets is None:
                return reading.of_scramble(self.scramble, self.size or usual_size)
            if self.facelets is not None and self.scramble is None:
                return reading.of_stickers(self.facelets, self.size)
        raise InvalidInput("Give the cube in one way: as “scramble”, or as “facelets”.")


class CubeQuestion(CubePosition):
    agent: AgentName = None


class Course(CubeQuestion):
    moves: list[Move] = Field([], max_length=MAX_OPINION_MOVES)


class CubePlayed(CubePosition):
    moves: list[Move] = Field(max_length=MAX_REVIEW_MOVES)


class Typed(Model):
    text: str = Field(description="A scramble or facelets.", examples=["R U R'"])
    size: Size | None = Field(None, description="A scramble's is 3 by default.")


class Seen(Model):
    rgb: list[Rgb] = Field(
        description="The colour read at each sticker, in facelet order: 54, or 24.",
        examples=[EXAMPLE_SCAN],
    )

    @field_validator("rgb", mode="before")
    @classmethod
    def _whole_cube(cls, rgb: object) -> object:
        if isinstance(rgb, list) and len(rgb) not in (24, 54):
            raise ValueError(f"“rgb” needs 54 colours, or 24 for a 2×2×2, but it has {len(rgb):,}.")
        return rgb


class CubeSolve(SolveReply[str]):
    notices: Notices
    quarter_turns: int
    looked_at: int = Field(description="The positions that the network judged.")
    hurried: bool = Field(description="Others were waiting, so the beam was narrower than usual.")
    done: Literal[True] = True


class Stickers(Model):
    colours: str = Field(description="Facelets as W, Y, R, O, G and B.")


class Choice(Model):
    label: str
    text: str = Field(description="Says this alone, and can be sent in its turn.")


class ReadCube(Stickers):
    notices: Notices
    choices: list[Choice] = Field(description="What else the text could mean.")


class Scanned(Stickers):
    unsure: list[int] = Field(description="The stickers to check, from 0.")
    otherwise: str = Field(description="Each sticker's next likeliest colour.")
    as_sent: str = Field(description="The colour of each reading, in the order of `rgb`.")
    notices: Notices


class CubeOpinion(Model):
    probabilities: dict[str, float] = Field(description="Of each quarter turn being the right one.")
    distance: float = Field(description="Its estimate, in quarter turns.")


class Opinions(Model):
    opinions: list[CubeOpinion] = Field(description="Before each move, and after the last.")


@contextmanager
def pointing_at_faults(**members: object) -> Iterator[None]:
    """Tell the page which stickers to mark, which character to select, or what to offer."""
    try:
        yield
    except ImpossibleCube as error:
        mends = [
            {
                "action": m.action,
                "facelets": "".join(m.symbols),
                "stickers": m.stickers,
                "by_hand": m.by_hand,
            }
            for m in error.mends
        ]
        raise Refusal(
            422, str(error), fault=error.fault, suspects=error.suspects, mends=mends, **members
        ) from None
    except reading.Ambiguous as error:
        raise Refusal(422, str(error), choices=list(map(vars, error.choices))) from None
    except notation.BadScramble as error:
        raise Refusal(422, str(error), position=error.position) from None


@blueprint.record_once
def load(state: BlueprintSetupState) -> None:
    cube_agents = loaded(CubeAgents, state.app)
    CUBE.warm_up(warm_up, [cube_agents.get(size) for size in SIZES])
    READER.warm_up(warm_up_reader, state.app.config["AGENTS"])


def warm_up(defaults: list[CubeAgent]) -> None:
    for agent in defaults:
        agent.warm_up()
    exact.table()


def warm_up_reader(folder: Path | None) -> None:
    stand_in(folder)
    agents()
    scanning.read(EXAMPLE_SCAN)


def agents() -> CubeAgents:
    return loaded(CubeAgents)


@blueprint.get("/cube")
@cached_page
def page() -> str:
    roster: dict[str, dict[str, Any]] = {}
    for size in SIZES:
        for name in agents().names(size):
            agent = agents().get(size, name)
            kind = {"method": agent.method, "search": agent.search, "sizes": []}
            roster.setdefault(name, kind)["sizes"].append(size)
    results = json.loads(RESULTS.read_bytes())
    skill = store.read(agents().get(3).path).record.get("skill")
    return render_template("cube.html", agents=roster, results=results, reach=REACH, skill=skill)


@post(blueprint, "/api/cube/solve", READER, last=CubeSolve)
def solve(request: CubeQuestion) -> Relay[Queued | CubeSolve]:
    """Face turns that solve the cube as it is held. Closing the connection stops the search."""
    given = request.read()
    return Relay(_search, agents().get(given.cube.size, request.agent), given.cube, given.notices)


def _search(agent: CubeAgent, cube: Cube, notices: list[str]) -> Generator[Queued | CubeSolve]:
    solution = Solution([], solved=True, looked_at=0)
    effort: Effort = "hurried" if agent.can_hurry and CUBE.load >= CROWD else "quick"
    if not cube.solved:
        think = partial(agent.think, effort=effort, seconds=SEARCH_SECONDS)
        with closing(CUBE.stream(think, [cube])) as events:
            for event in events:
                if isinstance(event, Waiting):
                    yield Queued(waiting=event.ahead)
                elif isinstance(event.value, Solution):
                    solution = event.value
    yield CubeSolve(
        **vars(solution),
        quarter_turns=solution.quarter_turns,
        notices=notices,
        hurried=effort == "hurried" and solution.looked_at > 0,
    )


@post(blueprint, "/api/cube/read", READER)
def read(request: Typed) -> ReadCube:
    """The cube that a scramble or facelets describe. Facelets that name colours keep them."""
    with pointing_at_faults():
        given = reading.either(request.text, request.size)
    choices = [Choice(**vars(choice)) for choice in given.others]
    return ReadCube(colours=given.colours, notices=given.notices, choices=choices)


@post(blueprint, "/api/cube/scan", READER)
def scan(request: Seen) -> Scanned:
    """The most likely real cube, given the colours that a camera read."""
    result = scanning.read(request.rgb)
    if isinstance(result, scanning.Misfit):
        as_sent = result.as_sent or result.colours
        with pointing_at_faults(colours=result.colours, as_sent=as_sent, retake=list(result.faces)):
            raise result.error
    return Scanned(**vars(result))


@post(blueprint, "/api/cube/inside", READER)
def inside(request: Course) -> Opinions:
    """What the network alone, with no search, makes of each position along some moves."""
    cube = request.read().cube
    opinions = agents().get(cube.size, request.agent).opinions(cube, request.moves)
    return Opinions(opinions=[CubeOpinion(**vars(opinion)) for opinion in opinions])


@post(blueprint, "/api/cube/review", READER, REVIEW_LIMIT)
def review(request: CubePlayed) -> ReviewReply[str]:
    """Price a 2×2×2's moves: `cost` is the quarter turns added, and `outlook` those left."""
    return ReviewReply[str].of(of_cube(request.read(usual_size=2).cube, request.moves))
