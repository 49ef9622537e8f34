"""Rounding for pages agrees with Python's own formatting."""

import numpy as np
import pytest

from qarcade.agents.rounding import significant


@pytest.mark.parametrize("figures", [4, 6])
@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_numbers_of_every_size_are_rounded_as_format_does(figures, kind):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=(500, 4)) * 10.0 ** rng.integers(-35, 35, (500, 4))).astype(kind)
    values[:2] = [[0, np.inf, -np.inf, 1_000], [0.1, 0.001, 99.99999, -1]]
    expected = [[float(f"{value:.{figures}g}") for value in row] for row in values.tolist()]
    assert significant(values, figures) == expected


def test_counts_stay_whole():
    assert significant(np.array([0, 7, 123_456, 1_234_567])) == [0, 7, 123_456, 1_234_570]
