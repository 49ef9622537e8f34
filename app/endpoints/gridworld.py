"""Gridworld: the worlds, the agent's moves, the review and Watch it learn."""

import secrets
from typing import Annotated, cast

from pydantic import Field

from qarcade.agents import new_maps
from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import map_text
from qarcade.agents.games.gridworld import HOLE, MOVES, Cell, Move, World
from qarcade.agents.referee import reviews
from qarcade.agents.tables import Table
from qarcade.app import custom_world, lookup
from qarcade.app.api import Endpoint, Model
from qarcade.app.custom_world import CustomWorld
from qarcade.app.endpoints.agents import Inside, look_inside
from qarcade.app.loaded_agents import Agents
from qarcade.app.lookup import AgentChoice, MoveReply, SolveReply
from qarcade.app.pool import LAB, QUICK, Pausing
from qarcade.app.watch_it_learn import Learning, learning


class NamedWorld(CustomWorld):
    name: str


class Worlds(Model):
    worlds: list[NamedWorld]


class GridworldMoveRequest(AgentChoice):
    world: str = Field(max_length=255, examples=["cliff"])
    cell: tuple[int, int] = Field(description="Row and column, from 0.", examples=[[3, 0]])

    def look_up(self, agents: Agents) -> tuple[Table, int]:
        state = rules_of(self.world, agents).state(self.cell)
        return self.table(agents, "gridworld", self.world), state


class GridworldSolveRequest(GridworldMoveRequest):
    seed: int | None = Field(
        None, ge=0, lt=2**32, description="Decides each slip. Left out, it is drawn at random."
    )


class GridworldSolve(SolveReply[Move]):
    cells: list[Cell] = Field(description="The cell that each move entered.")
    seed: int | None = Field(description="Repeats this walk, in a slippery world.")


class WorldChoice(Model):
    world: Annotated[str, Field(max_length=255)] | CustomWorld = Field(examples=["cliff"])


class GridworldReviewRequest(WorldChoice):
    cell: tuple[int, int] = Field(description="Row and column, from 0.", examples=[[3, 0]])
    moves: list[Move] = Field(max_length=lookup.MAX_REVIEW_MOVES)
    cells: list[Cell] | None = Field(
        None,
        max_length=lookup.MAX_REVIEW_MOVES,
        description="The cell that each move entered. A slippery world needs them.",
    )


class NewMapRequest(Model):
    size: new_maps.Size = "medium"
    seed: int = Field(ge=0, lt=2**32, examples=[1])


class LearnRequest(Model):
    world: CustomWorld


class MapRequest(Model):
    text: str = Field(description="A map, as typed or saved.", examples=["S...\n.CCG"])


class CleanMap(Model):
    map: list[str]
    title: str | None = Field(description="The first line, if it was skipped as a title.")
    notices: list[str] = Field(description="How the text was read, where that took a decision.")


def known_worlds(agents: Agents) -> dict[str, World]:
    return cast(dict[str, World], agents.tabular.puzzles["gridworld"])


def rules_of(world: str | CustomWorld, agents: Agents) -> World:
    if isinstance(world, CustomWorld):
        return world.rules()
    known = known_worlds(agents)
    if world not in known:
        raise InvalidInput(f"There is no world {world!r}. Choose from: {', '.join(known)}.")
    return known[world]


def worlds(agents: Agents) -> Worlds:
    """Every world that an agent here has learned."""
    known = known_worlds(agents).items()
    return Worlds(worlds=[NamedWorld.of(rules, name=name) for name, rules in known])


def new(request: NewMapRequest, _: Agents) -> CustomWorld:
    """A generated world. A later release may make another from the same seed, so keep the map."""
    return CustomWorld.of(new_maps.generate(request.size, request.seed))


def learn(request: LearnRequest, _: Agents) -> Pausing[Inside]:
    """Train an agent on any world, and give its table. The server keeps nothing."""
    return look_inside((yield from custom_world.train(request.world.rules())))


def move(request: GridworldMoveRequest, agents: Agents) -> MoveReply[Move]:
    """The agent's greedy move."""
    table, state = request.look_up(agents)
    return MoveReply[Move].of(table, state, table.rules.move)


def solve(request: GridworldSolveRequest, agents: Agents) -> GridworldSolve:
    """The agent's greedy moves from this cell to a goal. With slip, that is one sampled walk."""
    table, state = request.look_up(agents)
    rules = rules_of(request.world, agents)
    seed = secrets.randbits(32) if request.seed is None else request.seed
    route = table.route(state, seed)
    reason = route.stuck and lookup.STUCK[route.stuck]
    if rules.symbols.flat[route.states[-1]] == HOLE:
        reason = "The agent fell into a hole."
    return GridworldSolve(
        moves=[MOVES[action] for action in route.actions],
        solved=not reason,
        reason=reason,
        cells=[rules.cell(entered) for entered in rules.entered[route.steps].tolist()],
        seed=seed if rules.slip else None,
    )


def review(request: GridworldReviewRequest, agents: Agents) -> reviews.Review[Move]:
    """Price each move: `cost` is the reward lost, and `outlook` the best final score left."""
    rules = rules_of(request.world, agents)
    return reviews.of_gridworld(rules, request.cell, request.moves, request.cells)


def watch_it_learn(request: WorldChoice, agents: Agents) -> Pausing[Learning]:
    """A new agent's training in this world."""
    world = rules_of(request.world, agents)
    if world.discount is not None:
        raise InvalidInput("Steps earn points in this world, so it has no best try to watch.")
    return learning(custom_world.settings_for(world), world.game.start)


def read_map(request: MapRequest, _: Agents) -> CleanMap:
    """The rows of a map, or what is wrong with it and where.

    If the rows can be read but not played, as with no start, the refusal holds them too.
    """
    parsed = map_text.parse(request.text)
    read = CleanMap(map=list(parsed.rows), title=parsed.title, notices=list(parsed.notices))
    try:
        World(parsed.rows)
    except InvalidInput as fault:
        raise InvalidInput(str(fault), map=read.map, notices=read.notices) from None
    return read


ENDPOINTS = [
    Endpoint("/api/gridworld/worlds", worlds),
    Endpoint("/api/gridworld/new", new, QUICK),
    Endpoint("/api/gridworld/learn", learn, LAB),
    Endpoint("/api/gridworld/move", move),
    Endpoint("/api/gridworld/solve", solve),
    Endpoint("/api/gridworld/review", review, QUICK, lookup.REVIEW_LIMIT),
    Endpoint("/api/gridworld/education", watch_it_learn, LAB),
    Endpoint("/api/lab/map", read_map, QUICK),
]
