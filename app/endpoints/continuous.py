"""The agent's move and its weights, for each continuous game."""

from dataclasses import asdict
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import GAMES
from qarcade.agents.weight_files import ContinuousAgents, Player, kind_of
from qarcade.app.api import Endpoint, Model
from qarcade.app.loaded_agents import Agents
from qarcade.app.lookup import MoveReply
from qarcade.app.pool import QUICK

Number = Annotated[float, Field(ge=-1e6, le=1e6)]


class NamedAgent(Model):
    agent: str | None = Field(None, max_length=255, description="The strongest by default.")


class ObservationRequest(NamedAgent):
    observation: list[Number] = Field(max_length=100, description="As Gymnasium gives it.")


class AgentWeights(Model):
    """All that it takes to play as the agent does. docs/control.md gives the arithmetic."""

    rules: dict[str, Any] = Field(description="Those that it learned under.")
    low: list[float] = Field(description="The value of each of a state's numbers that becomes -1.")
    high: list[float] = Field(description="And the one that becomes 1.")
    kind: Literal["network", "tiles"]
    outputs: Literal["values", "preferences"]
    shapes: list[list[int]] = Field(description="Of each of `arrays`.")
    arrays: list[list[float]] = Field(description="Flat, with the last index running fastest.")

    @classmethod
    def of(cls, player: Player) -> Self:
        low, high = player.rules.bounds
        arrays = player.weights.actions.arrays
        return cls(
            rules=asdict(player.rules),
            low=low.tolist(),
            high=high.tolist(),
            kind=kind_of(player.weights),
            outputs=player.weights.outputs,
            shapes=[list(array.shape) for array in arrays],
            arrays=[array.ravel().tolist() for array in arrays],
        )


def prepare(agents: Agents) -> None:
    agents.of(ContinuousAgents)  # so that a damaged file stops the server from starting


def move(game: str, request: ObservationRequest, agents: Agents) -> MoveReply[int]:
    """The agent's greedy action. An agent that learned a policy gives its chances as `values`."""
    player = agents.of(ContinuousAgents).find(game, request.agent)
    names = [quantity.name.lower() for quantity in player.rules.quantities]
    if len(request.observation) != len(names):
        raise InvalidInput(
            f"“observation” should be {len(names)} numbers ({', '.join(names)}), "
            f"not {len(request.observation)}."
        )
    (action,), (row,) = player.choose(request.observation)
    return MoveReply[int].among(enumerate(row.tolist()), action)


def weights(game: str, agents: Agents) -> AgentWeights:
    """The default agent's weights."""
    return named_weights(game, NamedAgent(agent=None), agents)


def named_weights(game: str, request: NamedAgent, agents: Agents) -> AgentWeights:
    """Any agent's weights."""
    return AgentWeights.of(agents.of(ContinuousAgents).find(game, request.agent))


ENDPOINTS = [
    endpoint
    for game, listing in GAMES.items()
    if not listing.has_arrays
    for endpoint in (
        Endpoint(f"/api/{game}/move", partial(move, game)),
        Endpoint(f"/api/{game}/weights", partial(weights, game)),
        Endpoint(f"/api/{game}/agent", partial(named_weights, game), QUICK),
    )
]
