"""Gridworld.

State: the walker's cell, counted row by row. Actions: up, right, down, left.
Outcomes: the walker goes as it chose or, with half of `slip` each, to its left or to its right.
Then the wind of the column that it left blows it upwards. Walls and rocks stop both.
Reward: the step reward, or instead that of the cliff, hole or goal in which it lands.
A cliff sends it back to the start, and the episode goes on. A goal or a hole ends the episode.
"""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.rules import Rules, shared
from qarcade.agents.games.tabular import Game, Mask
from qarcade.agents.words import count

Cell = tuple[int, int]
Move = Literal["up", "right", "down", "left"]

MOVES: tuple[Move, ...] = ("up", "right", "down", "left")
COMPASS = ("north", "east", "south", "west")
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))
OPEN, ROCK, CLIFF, START, LARGE, SMALL, HOLE = SYMBOLS = (".", "#", "C", "S", "G", "+", "H")
MAX_SIDE = 100
MAX_REWARD = 1_000_000
MAX_WIND = 9


@dataclass(frozen=True)
class Rewards:
    step: float = -1
    cliff: float = -100
    small: float = 200
    large: float = 500
    hole: float = -100

    def __post_init__(self) -> None:
        if not all(abs(reward) <= MAX_REWARD for reward in vars(self).values()):
            raise InvalidInput(f"Rewards lie between -{MAX_REWARD:,} and {MAX_REWARD:,}.")
        if self.cliff > 0:
            raise InvalidInput("A fall from a cliff can't earn more than 0.")


@dataclass(frozen=True)
class World(Rules):
    action_names = MOVES, tuple("urdl"), tuple("↑→↓←"), COMPASS, tuple("nesw")

    map: tuple[str, ...]
    rewards: Rewards = Rewards()
    slip: float = 0
    wind: tuple[int, ...] = ()  # by column, or empty for none
    discount: float | None = None  # the γ to grade under, where a step earns more than 0

    def __post_init__(self) -> None:
        """Messages count rows and columns from 1, as an editor does."""
        if not self.map or not self.map[0]:
            raise InvalidInput("The map is empty.")
        height, width = self.shape
        if max(height, width) > MAX_SIDE:
            raise InvalidInput(
                f"The map is {height}×{width}, and the limit is {MAX_SIDE}×{MAX_SIDE}."
            )
        for row, line in enumerate(self.map, 1):
            for column, symbol in enumerate(line, 1):
                if symbol not in SYMBOLS:
                    raise InvalidInput(
                        f"Row {row}, column {column}: {symbol!r} is no map symbol. "
                        f"Use {' '.join(SYMBOLS)}"
                    )
            if len(line) != width:
                raise InvalidInput(f"Row {row} has {len(line)} columns, but row 1 has {width}.")
        starts = [f"row {r}, column {c}" for r, c in np.argwhere(self.symbols == START) + 1]
        if not starts:
            raise InvalidInput("The map has no start. Mark one cell S.")
        if len(starts) > 1:
            raise InvalidInput(f"The map has two starts: {starts[0]} and {starts[1]}.")
        if self.rewards.step > 0 and not (self.discount is not None and 0 <= self.discount < 1):
            raise InvalidInput(
                "A step can earn more than 0 only if the discount γ is below 1. Otherwise walking "
                "for ever would beat any goal."
            )
        if not 0 <= self.slip <= 1:
            raise InvalidInput("Slip is a chance, from 0 to 1.")
        if self.wind and len(self.wind) != width:
            raise InvalidInput(
                f"The wind is given for {count(len(self.wind), 'column')}, but the map has {width}."
            )
        if not all(0 <= strength <= MAX_WIND for strength in self.wind):
            raise InvalidInput(f"A column's wind is 0 to {MAX_WIND}.")
        goals = self._cells(SMALL, LARGE)
        if not goals.any():
            raise InvalidInput("The map has no goal. Mark a cell G or +.")
        if not self.game.leading_to(goals, self.game.moves)[self.game.start]:
            if self.wind:
                replace(self, wind=())  # raises the plain error, if the wind isn't the cause
                raise InvalidInput("The wind blows the walker past every goal. Make it weaker.")
            raise InvalidInput(f"No goal can be reached from the start at {starts[0]}.")
        if self.wind and not self.game.safe_moves[self.game.start].any():
            raise InvalidInput(
                "On every way from the start, a slip can leave the walker where the wind holds it "
                "for ever."
            )

    @property
    def key(self) -> str:
        rewards = [float(reward) for reward in vars(self.rewards).values()]
        rules = self.map, rewards, float(self.slip), self.wind, self.discount
        return f"map-{zlib.crc32(repr(rules).encode()):08x}"

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.map), len(self.map[0])

    @property
    def other_orders(self) -> dict[tuple[int, ...], str]:
        is_lake = self._cells(HOLE).any() and not self._cells(ROCK, CLIFF, SMALL).any()
        return {(3, 2, 1, 0): "FrozenLake's order"} if is_lake and not any(self.wind) else {}

    @property
    def variants(self) -> set[Rules]:
        """FrozenLake is played both with `is_slippery` and without."""
        slips = (0, 2 / 3) if self.other_orders else ()
        return {self, *(shared(replace(self, slip=slip)) for slip in slips)}

    @cached_property
    def symbols(self) -> NDArray[np.str_]:
        return np.array([list(line) for line in self.map])

    def _cells(self, *symbols: str) -> Mask:
        return np.isin(self.symbols.ravel(), symbols)

    @cached_property
    def entered(self) -> NDArray[np.intp]:
        """By state, action and outcome: the cell in which the walker lands, before any fall."""
        height, width = self.shape
        here = np.arange(height * width)[:, None]
        down, across = np.array(OFFSETS).T
        row = np.clip(here // width + down, 0, height - 1)
        column = np.clip(here % width + across, 0, width - 1)
        beside = np.where(self._cells(ROCK)[row * width + column], here, row * width + column)
        landed = beside
        for gust in range(max(self.wind, default=0)):
            blown = np.array(self.wind)[here % width] > gust
            landed = np.where(blown, beside[landed, MOVES.index("up")], landed)
        landed = np.where(self._cells(OPEN, START)[:, None], landed, here)
        veers = (0, -1, 1) if self.slip else (0,)
        return np.stack([np.roll(landed, -veer, axis=1) for veer in veers], axis=2)

    @cached_property
    def falls(self) -> Mask:
        return self._cells(CLIFF, HOLE)[self.entered] & self.game.legal[..., None]

    @cached_property
    def game(self) -> Game:
        symbol, rewards = self.symbols.ravel(), self.rewards
        start, standing = int(np.argmax(symbol == START)), self._cells(OPEN, START)[:, None, None]
        earned = np.select(
            [symbol == kind for kind in (CLIFF, SMALL, LARGE, HOLE)],
            [rewards.cliff, rewards.small, rewards.large, rewards.hole],
            rewards.step,
        )
        thrown_back = standing & self._cells(CLIFF)[self.entered]
        chances = [1 - self.slip, self.slip / 2, self.slip / 2] if self.slip else [1]
        return Game(
            next_state=np.where(thrown_back, start, self.entered).astype(np.int32),
            reward=np.where(standing, earned[self.entered], 0).astype(np.float64),
            chance=np.full(self.entered.shape, chances, np.float64),
            legal=standing[:, 0].repeat(len(MOVES), axis=1),
            terminal=self._cells(SMALL, LARGE, HOLE),
            start=start,
            objective="score",
            discount=self.discount,
        )

    def picture(self, state: int) -> list[str]:
        rows, (row, column) = list(self.map), self.cell(state)
        rows[row] = f"{rows[row][:column]}@{rows[row][column + 1 :]}"
        return rows

    def move(self, action: int) -> Move:
        return MOVES[action]

    def state(self, cell: Cell) -> int:
        (row, column), (height, width) = cell, self.shape
        if not (0 <= row < height and 0 <= column < width):
            raise InvalidInput(
                f"Cell [{row}, {column}] is off the map: rows run from 0 to {height - 1}, "
                f"and columns from 0 to {width - 1}."
            )
        if kind := {ROCK: "rock", CLIFF: "cliff"}.get(self.map[row][column]):
            raise InvalidInput(f"Cell [{row}, {column}] is a {kind}: nobody can stand there.")
        return row * width + column

    def cell(self, state: int) -> Cell:
        return divmod(state, self.shape[1])
