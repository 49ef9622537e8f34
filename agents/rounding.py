"""Numbers as they are sent to a page, where more figures would only be more bytes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def significant(values: NDArray[Any], figures: int = 6) -> Any:
    """As nested lists, each number rounded to so many significant figures."""
    exact = values.astype(np.float64)
    with np.errstate(all="ignore"):
        places = figures - 1 - np.floor(np.log10(np.abs(exact)))
        places[exact == 0] = 0
        scale = 10.0**places
        rounded = np.round(exact * scale) / scale
    # Only 1 to 10²² are exact powers of ten, and with any other the result would have stray digits.
    rare = ~((places >= 0) & (places <= 22))
    rounded[rare] = [float(f"{value:.{figures}g}") for value in exact[rare].tolist()]
    return rounded.tolist()
