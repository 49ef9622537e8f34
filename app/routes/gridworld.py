"""Gridworld: the page, the worlds, the agent's moves and the review."""

import secrets
from typing import Annotated, cast

from flask import Blueprint, render_template
from pydantic import Field

from qarcade.agents import new_maps
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import GAMES
from qarcade.agents.games.gridworld import HOLE, MOVES, Cell, Move, Rewards, World
from qarcade.agents.games.worlds import NAMES, PUBLISHED, world
from qarcade.agents.referee import reviews
from qarcade.agents.tables import Table
from qarcade.agents.words import numbered
from qarcade.app import lookup, newcomer
from qarcade.app.api import Model, get, post
from qarcade.app.delivery import cached_page
from qarcade.app.lookup import AgentChoice, MoveReply, MoveValue, ReviewReply, SolveReply
from qarcade.app.newcomer import OwnWorld
from qarcade.app.pool import LAB, READER, Pausing
from qarcade.app.routes.agents import Inside, look_inside

blueprint = Blueprint("gridworld", __name__)

SLIPPERY = "four-by-three"  # the one published world that the page offers


class NamedWorld(Model):
    name: str
    map: list[str]
    rewards: Rewards
    slip: float = Field(description="The chance that a move veers, to either side alike.")
    wind: list[int] = Field(description="How far each column blows upwards; empty for no wind.")


class Worlds(Model):
    worlds: list[NamedWorld]


class Place(Model):
    world: str = Field(max_length=255, examples=["cliff"])
    cell: tuple[int, int] = Field(description="Row and column, from 0.", examples=[[3, 0]])

    def rules(self) -> World:
        return named_world(self.world)


class GridworldQuestion(Place, AgentChoice):
    def look_up(self) -> tuple[Table, int]:
        state = self.rules().state(self.cell)
        return self.table("gridworld", self.world), state


class Walk(GridworldQuestion):
    seed: int | None = Field(
        None, ge=0, lt=2**32, description="Decides each slip. Left out, it is drawn at random."
    )


class Walked(SolveReply[Move]):
    cells: list[Cell] = Field(description="The cell that each move entered.")
    seed: int | None = Field(description="Repeats this walk, in a slippery world.")


class GridworldPlayed(Model):
    world: Annotated[str, Field(max_length=255)] | OwnWorld = Field(examples=["cliff"])
    cell: tuple[int, int] = Field(description="Row and column, from 0.", examples=[[3, 0]])
    moves: list[Move] = Field(max_length=lookup.MAX_REVIEW_MOVES)
    cells: list[Cell] | None = Field(
        None,
        max_length=lookup.MAX_REVIEW_MOVES,
        description="The cell that each move entered. A slippery world needs them.",
    )


class Wanted(Model):
    size: new_maps.Size = "medium"
    seed: int = Field(ge=0, lt=2**32, examples=[1])


class Unseen(Model):
    world: OwnWorld


def _known() -> dict[str, World]:
    return cast(dict[str, World], lookup.library().puzzles["gridworld"])


def named_world(name: str) -> World:
    known = _known()
    if name not in known:
        raise InvalidInput(f"There is no world {name!r}. Choose from: {', '.join(known)}.")
    return known[name]


def rules_of(given: str | OwnWorld) -> World:
    return given.rules() if isinstance(given, OwnWorld) else named_world(given)


def _title(name: str, rules: World) -> str:
    if name == SLIPPERY:
        return "Slippery"
    for listed in NAMES:
        if world(listed).map == rules.map:
            title = listed.replace("-", " ").capitalize()
            return title if listed == name else f"{title}, your rules"
    return "Your map"


def _described(name: str, rules: World) -> NamedWorld:
    return NamedWorld(
        name=name,
        map=list(rules.map),
        rewards=rules.rewards,
        slip=rules.slip,
        wind=list(rules.wind),
    )


@blueprint.get("/gridworld")
@cached_page
def page() -> str:
    roster = lookup.roster("gridworld")
    shipped = [each for each in roster if each["name"] in GAMES["gridworld"].agents]
    # A published world belongs to the lab, until the host brings an agent for it.
    brought = {name for each in roster if each not in shipped for name in each["tables"]}
    hidden = {*PUBLISHED} - {SLIPPERY} - brought
    shown = {name: rules for name, rules in _known().items() if name not in hidden}
    titles = numbered(_title(name, rules) for name, rules in shown.items())
    labels = [
        (name, "{} {}×{}".format(title, *rules.shape))
        for (name, rules), title in zip(shown.items(), titles, strict=True)
    ]
    return render_template(
        "gridworld.html",
        agents=roster,
        specialists=[each["name"] for each in shipped if each["tables"].keys() <= {*PUBLISHED}],
        sizes=new_maps.SHAPES,
        labels=labels,
        worlds=[_described(name, rules).model_dump() for name, rules in shown.items()],
    )


@get(blueprint, "/api/gridworld/worlds")
def worlds() -> Worlds:
    """Every world that an agent here has learned."""
    return Worlds(worlds=[_described(name, rules) for name, rules in _known().items()])


@post(blueprint, "/api/gridworld/new", READER)
def new(request: Wanted) -> OwnWorld:
    """A generated world. A later release may make another from the same seed, so keep the map."""
    return OwnWorld.of(new_maps.generate(request.size, request.seed))


@post(blueprint, "/api/gridworld/learn", LAB)
def learn(request: Unseen) -> Pausing[Inside]:
    """Train an agent on any world, and give its table. The server keeps nothing."""
    return look_inside((yield from newcomer.train(request.world.rules())))


@post(blueprint, "/api/gridworld/move")
def move(request: GridworldQuestion) -> MoveReply[Move]:
    """The agent's greedy move."""
    table, state = request.look_up()
    return MoveReply[Move](
        move=MOVES[lookup.greedy_action(table, state)],
        values=[MoveValue[Move](move=MOVES[a], value=v) for a, v in table.values(state).items()],
    )


@post(blueprint, "/api/gridworld/solve")
def solve(request: Walk) -> Walked:
    """The agent's greedy moves from this cell to a goal. With slip, that is one sampled walk."""
    (table, state), rules = request.look_up(), request.rules()
    seed = secrets.randbits(32) if request.seed is None else request.seed
    route = table.route(state, seed)
    reason = route.stuck and lookup.STUCK[route.stuck]
    if rules.symbols.flat[route.states[-1]] == HOLE:
        reason = "The agent fell into a hole."
    return Walked(
        moves=[MOVES[action] for action in route.actions],
        solved=not reason,
        reason=reason,
        cells=[rules.cell(entered) for entered in rules.entered[route.steps].tolist()],
        seed=seed if rules.slip else None,
    )


@post(blueprint, "/api/gridworld/review", READER, lookup.REVIEW_LIMIT)
def review(request: GridworldPlayed) -> ReviewReply[Move]:
    """Price each move: `cost` is the reward lost, and `outlook` the best final score left."""
    priced = reviews.of_gridworld(
        rules_of(request.world), request.cell, request.moves, request.cells
    )
    return ReviewReply[Move].of(priced)
