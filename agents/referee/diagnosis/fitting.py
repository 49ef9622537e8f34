"""How well an equation explains a table that is noisy, and only partly learned.

A value is one of three things. It has *settled* on its target, but for the noise that a step size
leaves. Or it is *on its way* there from its first value. Or it is a *stray*, which the equation
can't account for. An equation's fit is the likelihood of the table under the best such mixture.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from qarcade.agents.games.tabular import Game, Mask, Values
from qarcade.agents.referee.diagnosis.equations import Backups, Cells, Equation, Targets
from qarcade.agents.referee.distance import random_policy

LARGEST = 1e30  # a value below minus this marks a move that the table leaves out
USUAL_GAMMA = 0.99
PRECISION = 1e-4  # of a value. To be closer than this to its target is no further evidence.
MAX_CELLS = 400
# A settled value's noise, as a share of one sample's. A step size α leaves about √(α / 2).
NOISES = np.array([0, 0.02, 0.05, 0.1, 0.16, 0.25, 0.4, 0.6, 0.9])
DRIFT = 0.7  # the share of the next state's noise that shows in a residual
EXPLORING = 0.4  # the share of random moves in training, with those of its early, poorer policies
EPISODE = 60  # steps
# The shares of values that have settled, are on their way, and are strays.
MIXTURES = np.array(
    [
        [(1 - stray) * settled, (1 - stray) * (1 - settled), stray]
        for settled in (0.02, 0.2, 0.4, 0.6, 0.8, 0.98)
        for stray in (0.005, 0.1, 0.5)
    ]
)


@dataclass(frozen=True)
class Fit:
    """The arrays run over the cells that were fitted."""

    equation: Equation
    log_likelihoods: Values
    residuals: Values
    widths: Values  # of a settled value's residual
    noise: float
    settled: Values  # the chance that it has
    stray: Values  # the chance that it is one

    @property
    def score(self) -> float:
        return float(self.log_likelihoods.sum())


class Evidence:
    """One table, with what can be told of it before any equation is tried."""

    def __init__(self, game: Game, q: Values, gamma: float | None) -> None:
        self.game = game
        self.q = np.where(q > -LARGEST, q.clip(max=LARGEST), np.nan)
        self.backups = Backups(game, self.q)
        self.knows_gamma = gamma is not None
        self.right = Equation(USUAL_GAMMA if gamma is None else gamma)
        self.first_values = self._first_values()
        low, high = self.first_values
        self.untouched: Mask = self.game.moves & (
            np.isnan(self.q) | (self.q == low) & (low == high)
        )
        self.cells = self._distinct_cells()
        self.values = self.q[self.cells]
        self.policy = self.game.greedy(self.q)
        self.state_values = np.nan_to_num(self.q[np.arange(len(q)), self.policy])
        self.is_greedy = self.policy[self.cells[0]] == self.cells[1]

    def targets(self, equation: Equation) -> Targets:
        """Each update closes α of the gap to the target, so the gap shrinks exponentially."""
        targets = self.backups.targets(equation, self.cells)
        if equation.practice == np.inf:
            return targets
        left = np.exp(-equation.practice * self.visits[equation.starts_anywhere])
        mean = targets.mean + left * (np.mean(self.first_values) - targets.mean)
        return Targets(mean, targets.spread * np.sqrt(1 - left**2))

    @cached_property
    def visits(self) -> tuple[Values, Values]:
        """How often an episode makes each move: from the game's starts, and from anywhere."""
        game = self.game
        chances = EXPLORING * random_policy(game)
        chances[np.arange(len(chances)), self.policy] += (1 - EXPLORING) * game.playable
        flows = chances[..., None] * game.chance

        def from_starts(here: Values) -> Values:
            total = np.zeros(len(here))
            for _ in range(EPISODE):
                total += here
                arriving = (here[:, None, None] * flows).ravel()
                here = np.bincount(game.next_state.ravel(), arriving, len(here)).astype(float)
            visits: Values = (total[:, None] * chances)[self.cells].clip(1e-9)
            return visits

        starts = game.start_chance
        starts = 1.0 * (np.arange(len(chances)) == game.start) if starts is None else starts
        return from_starts(starts), from_starts(game.playable / game.playable.sum())

    def fit(self, equation: Equation) -> Fit:
        targets, spreads = self.targets(equation)
        residuals = self.values - targets
        floor = self.precision
        drift = self._drift(equation) if equation.samples_next_move else self.usual_drift
        widths = np.hypot(NOISES[:, None] * np.hypot(spreads, drift), floor)
        base = 1 + (residuals / widths) ** 2 / 4
        settled = 0.375 / (widths * base**2 * np.sqrt(base))  # Student's t, ν = 4

        low = np.minimum(self._lowest_target, targets) - floor
        high = np.maximum(self.first_values[1], targets) + floor
        gap = np.abs(residuals) + widths
        at_any_scale = 1 / gap / np.log1p((high - low) / widths)
        on_its_way = (at_any_scale + 1 / (high - low)) / 2
        on_its_way *= (low <= self.values) & (self.values <= high)
        stray = 1 / gap / (2 * np.log1p(self.size / floor))

        densities = np.stack([settled, on_its_way, stray], axis=2)  # by noise, cell and kind
        # Single precision is far quicker, and enough to choose a mixture.
        logs = np.log((self.size * densities).astype(np.float32) @ MIXTURES.T.astype(np.float32))
        # The moves that a learner favours are tried far more often, so they get their own mixture.
        groups = np.array([~self.is_greedy, self.is_greedy], np.float32)
        totals = groups @ logs  # by noise, group and mixture
        noise = totals.max(axis=2).sum(axis=1).argmax()
        mixtures = MIXTURES[totals[noise].argmax(axis=1)][self.is_greedy.astype(int)]
        parts = densities[noise] * mixtures
        likelihoods = parts.sum(axis=1)
        return Fit(
            equation,
            np.log(likelihoods),
            residuals,
            widths[noise],
            float(NOISES[noise]),
            settled=parts[:, 0] / likelihoods,
            stray=parts[:, 2] / likelihoods,
        )

    def _first_values(self) -> tuple[float, float]:
        """Their range, from the rows that no learner updates, such as those of terminal states."""
        in_play = self.q[self.game.moves]
        spare = in_play if (in_play == in_play[0]).all() else self.q[~self.game.playable]
        spare = spare[~np.isnan(spare)]
        return (float(spare.min()), float(spare.max())) if len(spare) else (0, 0)

    def _distinct_cells(self) -> Cells:
        """Cells with one value and one target say the same thing, so only two of them count."""
        states, columns = np.nonzero(self.game.moves & ~self.untouched)
        targets = self.backups.targets(self.right, (states, columns)).mean
        mantissas, exponents = np.frexp(np.c_[self.q[states, columns], targets])
        keys = np.c_[mantissas.round(4), exponents]
        _, firsts = np.unique(keys, axis=0, return_index=True)
        _, lasts = np.unique(keys[::-1], axis=0, return_index=True)
        kept = np.union1d(firsts, len(keys) - 1 - lasts)
        kept = np.random.default_rng(0).permutation(kept)
        # There may be only one move that ends an episode, and no other shows what follows it.
        ends = self.backups.ends[states[kept], columns[kept]].any(axis=1)
        kept = np.r_[kept[ends][: MAX_CELLS // 2], kept[~ends]][:MAX_CELLS]
        return states[kept], columns[kept]

    @cached_property
    def _lowest_target(self) -> Values:
        """A value may have been drawn down, before any news of a goal reached the next state."""
        worst = self.backups.targets(replace(self.right, takes_minimum=True), self.cells).mean
        reward = self.game.expected(self.game.reward)[self.cells]
        lowest: Values = np.minimum(worst, self.first_values[0] + reward.clip(max=0))
        return lowest

    @cached_property
    def usual_drift(self) -> Values:
        return self._drift(self.right)

    def _drift(self, equation: Equation) -> Values:
        """A target is made of other values, which have noise of their own."""
        after = self.game.next_state[self.cells]
        states, places = np.unique(after, return_inverse=True)
        spreads = self.backups.targets(equation, (states, self.policy[states])).spread[places]
        variances = self.game.chance[self.cells] * spreads**2 * self.game.playable[after]
        drift: Values = DRIFT * np.sqrt(variances.sum(axis=1))
        return drift

    @cached_property
    def size(self) -> float:
        return float(max(np.abs(self.values).max(), np.abs(self.game.reward).max()))

    @cached_property
    def precision(self) -> Values:
        """The error that a value has from being saved, perhaps with only a few decimals."""
        decimals = [d for d in range(9) if np.array_equal(self.values.round(d), self.values)]
        rounding = 10.0 ** -decimals[0] / 2 if decimals and decimals[0] else 0
        floor: Values = PRECISION * np.abs(self.values) + rounding + 1e-9 * self.size
        return floor
