"""Every setting of a cube training run. Importing this needs no JAX."""

import shlex
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class CubeSettings:
    method: str  # "adi" or "walks"
    size: int
    examples: int
    hidden: tuple[int, ...]  # units in each hidden layer
    longest: int  # moves in a walk
    learning_rate: float
    batch: int
    round_batches: int
    seed: int = 0
    # What the network is told about the cube, beyond where each piece is.
    pairs: bool = True
    symmetries: bool = True
    start: str | None = None  # a trained file whose weights it starts from

    @property
    def round_examples(self) -> int:
        return self.batch * self.round_batches

    @property
    def rounds(self) -> int:
        return -(-self.examples // self.round_examples)

    @property
    def kind(self) -> tuple[object, ...]:
        """What a run must share with the file that it starts from."""
        return self.method, self.size, tuple(self.hidden), self.pairs, self.symmetries

    def record(self) -> dict[str, Any]:
        return {**asdict(self), "hidden": list(self.hidden)}

    def command(self) -> str:
        return (
            f"qarcade train cube --agent {self.method} --size {self.size}"
            f" --examples {self.examples} --hidden {','.join(map(str, self.hidden))}"
            f" --seed {self.seed}"
            f"{'' if self.pairs else ' --no-pairs'}{'' if self.symmetries else ' --no-symmetries'}"
            f"{f' --from {shlex.quote(self.start)}' if self.start else ''}"
        )


# By method and size. The shipped agents were trained with these.
DEFAULTS = {
    ("walks", 3): CubeSettings("walks", 3, 170_000_000, (480, 384, 384, 288), 22, 3e-3, 1024, 256),
    ("walks", 2): CubeSettings("walks", 2, 8_000_000, (240, 192, 192), 14, 5e-3, 512, 128),
    ("adi", 3): CubeSettings("adi", 3, 80_000_000, (504, 384, 384, 384), 20, 3e-3, 1024, 64),
    ("adi", 2): CubeSettings("adi", 2, 4_000_000, (240, 192, 192), 14, 3e-3, 512, 32),
}
