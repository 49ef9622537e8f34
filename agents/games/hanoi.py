"""Tower of Hanoi.

State: the peg of each disk, as the digits of a base-3 number, disk 0 (the smallest) last.
Actions: six (from peg, to peg) pairs. A top disk may go onto an empty peg or a larger disk.
Reward: +100 for the finished tower on the middle peg, which ends the game.

The pegs are alike, so a game with another goal is this one with two pegs' names swapped.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations

import numpy as np

from qarcade.agents.errors import InvalidInput
from qarcade.agents.games.rules import Rules, shared
from qarcade.agents.games.tabular import Game

Pegs = Sequence[Sequence[int]]
Move = tuple[int, int]

MOVES: tuple[Move, ...] = tuple(permutations(range(3), 2))
PEG_NAMES = ("left", "middle", "right")
MIDDLE = 1
SIZES = range(3, 11)
FINISH_REWARD = 100.0


@dataclass(frozen=True)
class Hanoi(Rules):
    disks: int

    def __post_init__(self) -> None:
        if self.disks not in SIZES:
            raise InvalidInput(f"A tower has {SIZES[0]} to {SIZES[-1]} disks, not {self.disks}.")

    @property
    def key(self) -> str:
        return str(self.disks)

    @property
    def goal(self) -> int:
        return self.state([[], range(self.disks - 1, -1, -1), []])

    @cached_property
    def game(self) -> Game:
        states = np.arange(3**self.disks)
        # The top disk of each peg; an empty peg counts as a disk larger than all.
        top = np.full((len(states), 3), self.disks)
        for disk in reversed(range(self.disks)):
            top[states, states // 3**disk % 3] = disk
        source, target = np.array(MOVES).T
        legal = top[:, source] < top[:, target]
        next_state = states[:, None] + legal * (target - source) * 3 ** top[:, source]
        return Game.without_chance(
            next_state=next_state,
            reward=FINISH_REWARD * (legal & (next_state == self.goal)),
            legal=legal,
            terminal=states == self.goal,
            start=0,
            objective="shortest",
        )

    def picture(self, state: int) -> list[str]:
        width = 2 * self.disks + 3
        piles = [
            [str(disk) * (2 * disk + 3) for disk in pile] + ["|"] * (self.disks + 1 - len(pile))
            for pile in self.pegs(state)
        ]
        levels = ["".join(part.center(width) for part in row) for row in zip(*piles, strict=True)]
        return [*reversed(levels), "=" * 3 * width]

    def move(self, action: int) -> Move:
        return MOVES[action]

    def state(self, pegs: Pegs, goal: int = MIDDLE) -> int:
        return sum(rename(peg, goal) * 3**disk for peg, pile in enumerate(pegs) for disk in pile)

    def pegs(self, state: int, goal: int = MIDDLE) -> list[list[int]]:
        pegs: list[list[int]] = [[], [], []]
        for disk in reversed(range(self.disks)):
            pegs[rename(state // 3**disk % 3, goal)].append(disk)
        return pegs


def rename(peg: int, goal: int) -> int:
    """Swap the names of the goal peg and the middle one. Doing so twice changes nothing."""
    if peg == goal:
        return MIDDLE
    return goal if peg == MIDDLE else peg


def move_of(action: int, goal: int = MIDDLE) -> Move:
    source, target = MOVES[action]
    return rename(source, goal), rename(target, goal)


def action_of(move: Move, goal: int = MIDDLE) -> int:
    return MOVES.index((rename(move[0], goal), rename(move[1], goal)))


def check(pegs: Pegs) -> Hanoi:
    """The rules for this many disks, or the reason why `pegs` is no position."""
    if len(pegs) != 3:
        raise InvalidInput(f"There are three pegs, not {len(pegs)}.")
    disks = [disk for pile in pegs for disk in pile]
    rules = Hanoi(len(disks))
    for disk in disks:
        if disks.count(disk) > 1:
            raise InvalidInput(f"Disk {disk} appears more than once.")
    for disk in range(len(disks)):
        if disk not in disks:
            raise InvalidInput(f"Disk {disk} is missing: disks count up from 0, the smallest.")
    for name, pile in zip(PEG_NAMES, pegs, strict=True):
        for below, above in pairwise(pile):
            if above > below:
                raise InvalidInput(
                    f"On the {name} peg, disk {above} lies on the smaller disk {below}. "
                    "List each peg from bottom to top."
                )
    return shared(rules)


def objection(pegs: Pegs, move: Move) -> str | None:
    """Why the move is illegal, if it is."""
    source, target = move
    if source == target:
        return "a disk has to move to another peg"
    if not pegs[source]:
        return f"the {PEG_NAMES[source]} peg is empty"
    if pegs[target] and pegs[target][-1] < pegs[source][-1]:
        return "a disk can't go on a smaller one"
    return None
