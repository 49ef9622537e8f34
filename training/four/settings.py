"""Every setting of a Four in a Row training run."""

from typing import NamedTuple


class FourSettings(NamedTuple):  # a tuple, so that compiled loops can read it
    games: int = 8_000_000
    width: int = 256  # weights for each feature
    seed: int = 0
    batch: int = 50  # games between steps of gradient descent
    learning_rate: float = 1.5e-3
    weight_decay: float = 0.01
    gamma: float = 0.99
    lam: float = 0.6
    epsilon: float = 0.08
    opening: int = 13  # the most random moves that a game opens with
    one_sided: float = 0.1  # the chance of keeping an opening that the network thinks is decided

    def command(self) -> str:
        return f"qarcade train four --games {self.games} --width {self.width} --seed {self.seed}"
