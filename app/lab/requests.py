"""What the lab may be asked for: the scripts' own settings, within a public server's limits."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, cast

from pydantic import Field, create_model, model_validator

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games import GAMES
from qarcade.app.api import Model
from qarcade.training.settings import BUDGET, Settings, checked, settings_for

LIMITS = {"episodes": 10_000_000, "budget": BUDGET, "disks": 8}
MAX_SEEDS, MAX_SEEDS_IF_LARGE = 100, 20
SMALL_STATES = 400
UPLOAD_LIMIT = 3 * 2**20  # bytes of request: a file of 2 MB, in base 64
RUN_BUDGET = 10 * BUDGET  # steps, for all of a run's seeds together
RUN_SECONDS = 240  # well within the lane's limit, so that there is time to send what was learned
# A run can give way to another only between episodes. This is for the algorithms with settings of
# their own, each of which can make hundreds of updates for every step.
MAX_COSTLY_STEPS = 20_000


@dataclass(frozen=True)
class Order:
    """Settings on their way to a worker, without the arrays that checking them has built."""

    game: str
    given: dict[str, Any]

    def settings(self) -> Settings:
        return settings_for(self.game).model_validate(self.given)


class _InLab(Settings):
    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        costly = {"max_steps": MAX_COSTLY_STEPS} if self.update_rule.own else {}
        for field, limit in (LIMITS | costly).items():
            if (getattr(self, field, None) or 0) > limit:
                raise InvalidInput(
                    f"The lab's limit for “{field}” is {limit:,}"
                    f"{f' with {self.update_rule.title}' if field in costly else ''}. "
                    f"To go further, run qarcade train {self.game} on your own computer."
                )
        return self

    def order(self, **changes: int) -> Order:
        given = {
            name: value
            for name, value in self.given.items()
            if name not in ("seeds", "after", "skip")
        }
        return Order(self.game, given | changes)


class Training(_InLab):
    seeds: int = Field(1, ge=1, le=MAX_SEEDS, description="How many, counting up from the seed.")

    @model_validator(mode="after")
    def _can_have_these_seeds(self) -> Self:
        if self.seed + self.seeds > 2**32:
            raise InvalidInput(f"Seeds stop at {2**32 - 1:,}. Begin with a lower one.")
        if self.seeds > MAX_SEEDS_IF_LARGE and len(self.rules.game.legal) > SMALL_STATES:
            raise InvalidInput(
                f"With over {SMALL_STATES} positions, “seeds” is at most {MAX_SEEDS_IF_LARGE}."
            )
        return self

    @property
    def share(self) -> int:
        """The steps that each seed may take."""
        return min(self.budget, RUN_BUDGET // self.seeds)

    def orders(self) -> list[Order]:
        return [self.order(seed=self.seed + n, budget=self.share) for n in range(self.seeds)]


class Stepping(_InLab):
    after: int = Field(0, ge=0, description="The episodes to train for before the first update.")
    skip: int = Field(
        0, ge=-1, description="The next episode's updates to pass over; -1 for all but its last."
    )

    @model_validator(mode="after")
    def _has_an_episode_left(self) -> Self:
        if self.episodes is not None and self.after >= self.episodes:
            raise InvalidInput(f"This run's last episode is number {self.episodes:,}.")
        return self


class Upload(Model):
    """With the settings that make a game's rules."""

    game: ClassVar[str]

    name: str = Field("", max_length=1_000, description="The file's name, which plays no part.")
    base64: str = Field(description="A .npy, .npz or CSV file of up to 2 MB.")

    def order(self) -> Order:
        given = self.model_dump(exclude={"name", "base64"}, exclude_none=True)
        checked(for_game(Training, self.game), given)  # within the lab's limits
        return Order(self.game, given)


@cache
def upload_for(game: str) -> type[Upload]:
    settings = settings_for(game)
    names = [*settings.rule_settings(), "gamma"]
    fields: Any = {
        name: (settings.model_fields[name].annotation, settings.model_fields[name])
        for name in names
    }
    model: Any = create_model(f"{GAMES[game].rules.__name__}Upload", __base__=Upload, **fields)
    model.game = game
    return cast(type[Upload], model)


Request = TypeVar("Request", bound=_InLab)


@cache
def for_game(kind: type[Request], game: str) -> type[Request]:
    """`Training` or `Stepping`, with this game's settings."""
    settings = settings_for(game)
    name = settings.__name__.replace("Settings", kind.__name__)
    model: Any = create_model(name, __base__=(settings, kind))
    return cast(type[Request], model)
