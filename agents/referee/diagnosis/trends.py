"""Whether a noisy table's residuals lean the way that another γ or ε would push them.

No one cell shows a small bug under noise, but a regression over all of them can.
"""

from collections.abc import Iterator

import numpy as np

from qarcade.agents.games.tabular import Mask, Values

LEAST_SCATTER = 0.02
RIDGE = 0.01  # since two of the causes may be the same, on a small map


def trends(
    residuals: Values,
    slopes: tuple[Values, Values],
    journeys: Values,
    visits: tuple[Values, Values],
    is_greedy: Mask,
) -> Iterator[float]:
    """Standard scores, with the cells weighted in a few ways. All is in units of a cell's noise.

    `slopes` are the targets', in γ and in ε. `journeys` run from the first values to the targets.
    """
    relative = [each / np.median(each) for each in visits]
    lags = [journeys * np.exp(-each) for each in relative]
    causes = np.column_stack([*slopes, *lags, journeys])
    leverage = slopes[0] / (4 * np.median(np.abs(slopes[0])) + 1e-9)
    for trust in 1.0 * is_greedy, np.ones_like(residuals), *(v / (v + 2) for v in relative):
        scatter = _scatter(residuals, trust + 1e-6)
        weights = (trust + 1e-6) / (1 + (residuals / scatter) ** 2 / 4) / (1 + leverage**2)
        scaled = causes / (np.sqrt(weights @ causes**2) + 1e-12)
        overlaps = scaled.T @ (scaled * weights[:, None])
        alone = scaled.T @ (weights * residuals) / scatter
        yield from alone
        for count in 2, len(alone):  # γ and ε given each other, and then given lag too
            inverse = np.linalg.inv(overlaps[:count, :count] + RIDGE * np.eye(count))
            yield from (inverse @ alone[:count] / np.sqrt(np.diag(inverse)))[:2]
        yield 3 * scatter


def _scatter(residuals: Values, weights: Values) -> float:
    """About their standard deviation, with the outliers clipped."""
    sizes = np.abs(residuals)
    scatter = np.average(sizes, weights=weights) + LEAST_SCATTER
    for _ in range(3):
        scatter = 1.3 * np.average(sizes.clip(max=2 * scatter), weights=weights) + LEAST_SCATTER
    return float(scatter)
