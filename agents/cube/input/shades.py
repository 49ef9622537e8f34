"""What a camera makes of a cube's six colours.

In logarithms, a sticker's reading is the sum of its colour's shade, its picture's exposure and
white balance, and noise. Given a guess at every sticker's colour, that is a linear regression.
Each sticker is then judged by what the *others* predict, so a wrong guess can't confirm itself.
"""

from itertools import combinations

import numpy as np

from qarcade.agents.cube.input.matching import ORDERS, Floats
from qarcade.agents.cube.puzzle.geometry import Ints
from qarcade.agents.cube.puzzle.stickers import COLOURS

USUAL = np.array(  # in the order of COLOURS
    [(225, 225, 225), (185, 25, 35), (25, 150, 85), (215, 200, 45), (230, 105, 30), (20, 75, 175)]
)
# Brightness, red against green, and blue against both.
_AXES = np.array([(1, 1, 1), (1, -1, 0), (1, 1, -2)]) / np.sqrt([[3], [2], [6]])
# Standard deviations on those axes, before anything is seen.
_LIGHT = np.array([1.5, 0.3, 0.4])  # the light that all six pictures share
_PICTURE = np.array([0.4, 0.05, 0.07])
_SHADE = np.array([0.5, 0.35, 0.35])  # of one cube's colour from the usual one
_NOISE = np.array([0.2, 0.05, 0.06])
_PRIOR_STICKERS = 3  # an expected noise counts for as much as this many stickers
_T_DEGREES = 4  # the degrees of freedom of Student's t
_OUTLIER_COST = 7.0  # the cost of supposing that a finger, a logo or a gleam was read
_ROUNDS = 6


def logarithms(rgb: Floats) -> Floats:
    """The offset keeps a colour's weakest channel, which is mostly noise, from counting most."""
    return np.asarray(np.log(rgb + 0.15 * rgb.max(axis=1, keepdims=True) + 6) @ _AXES.T)


_EXPECTED = logarithms(USUAL.astype(float))


def face_distance(one: Floats, other: Floats) -> Floats:
    """Of two faces' readings: about 1 for two pictures of the same face."""
    change = one - other
    change[..., 0] -= change[..., 0].mean(axis=-1, keepdims=True)
    variances = 2 * (_NOISE**2 + _PICTURE**2 * (0, 1, 1))
    return np.asarray(np.sqrt((change**2 / variances).mean(axis=-1)).mean(axis=-1))


class Shades:
    """Fitted to a guess. Colours are numbered as in COLOURS, if the cube has the usual ones."""

    def __init__(self, readings: Floats, guess: Ints) -> None:
        self.guess = guess
        count = len(readings)
        six = np.eye(6)
        stickers = np.arange(count)
        # By sticker and colour, which terms add up: the shade, the picture and the room.
        terms = np.ones((count, 6, 13))
        terms[..., :6] = six
        terms[..., 6:12] = six.repeat(count // 6, axis=0)[:, None]
        own = terms[stickers, guess]
        offsets = (readings[:, None] - _EXPECTED).transpose(2, 0, 1)
        prior = np.eye(13) / np.array([*[_SHADE] * 6, *[_PICTURE] * 6, _LIGHT]).T[:, None] ** 2

        # From here on, the first index is the axis.
        noise = np.tile(_NOISE[:, None] ** 2, 6)
        trust = np.ones(count)
        for _ in range(3):  # stickers that fit badly count for less each time
            weights = trust / noise[:, guess]
            covariance = np.linalg.inv(prior + (own.T * weights[:, None]) @ own)
            fit = np.einsum("aij,aj->ai", covariance, (weights * offsets[:, stickers, guess]) @ own)
            errors = offsets - np.moveaxis(terms @ fit.T, 2, 0)
            # Take each sticker out of the fit, by Sherman and Morrison's formula.
            projected = terms @ covariance[:, None]
            leverage = (projected * own[:, None]).sum(axis=3)
            gain = leverage / (1 / weights - leverage[:, stickers, guess])[..., None]
            errors += gain * errors[:, stickers, guess, None]
            uncertainty = (projected * terms).sum(axis=3) + gain * leverage

            variances = noise[:, None] + uncertainty
            distances = (errors**2 / variances).sum(axis=0)
            trust = np.minimum(1, (_T_DEGREES + 3) / (_T_DEGREES + distances[stickers, guess]))
            squares = trust * (errors**2 * noise[:, None] / variances)[:, stickers, guess]
            pooled = (squares.sum(axis=1) + _PRIOR_STICKERS * _NOISE**2) / (count + _PRIOR_STICKERS)
            noise = (squares @ six[guess] + _PRIOR_STICKERS * pooled[:, None]) / (
                count / 6 + _PRIOR_STICKERS
            )

        costs = np.log(variances / _NOISE[:, None, None] ** 2).sum(axis=0) / 2
        costs += (_T_DEGREES + 3) / 2 * np.log1p(distances / _T_DEGREES)
        # By sticker and colour: minus the log of the reading's likelihood.
        self.costs: Floats = -np.logaddexp(-costs, -_OUTLIER_COST)
        self.cost = float(self.costs[stickers, guess].sum())
        self.shades: Floats = _EXPECTED + fit[:, :6].T

    @property
    def gap(self) -> float:
        """Between the two shades that are most alike, whatever their brightness."""
        return min(float(np.hypot(*(a - b)[1:])) for a, b in combinations(self.shades, 2))

    def names(self, scheme: Ints) -> str:
        """The letter of each colour. Where it is a close thing, the usual opposites decide."""
        misfits = (((self.shades[:, None] - _EXPECTED) / _SHADE) ** 2).sum(axis=2) / 2
        unusual = ((ORDERS[:, scheme[:3]] - ORDERS[:, scheme[3:]]) % 6 != 3).any(axis=1)
        best = (misfits[np.arange(6), ORDERS].sum(axis=1) + unusual).argmin()
        return "".join(COLOURS[colour] for colour in ORDERS[best])


def clustered(readings: Floats) -> Shades:
    """Six equal clusters of stickers, by colour alone: they needn't make real pieces."""
    faces = readings.reshape(6, -1, 3)
    fits = []
    # A picture's mean is partly its exposure and partly its stickers, so try it both ways.
    for exposure in (0, 0.7):
        evened = (faces - exposure * faces.mean(axis=1, keepdims=True) * (1, 0, 0)).reshape(-1, 3)
        ours, usual = ((x - x.mean(axis=0)) / (x.std(axis=0) + 0.01) for x in (evened, _EXPECTED))
        guess = balanced_colours(8 * (ours[:, None] - usual) ** 2 @ (0.3, 1, 1))
        for _ in range(_ROUNDS):
            fits.append(Shades(readings, guess))
            if ((guess := balanced_colours(fits[-1].costs)) == fits[-1].guess).all():
                break
    return min(fits, key=lambda fit: fit.cost)


def balanced_colours(costs: Floats) -> Ints:
    """Each sticker's colour, with about as many of each: Sinkhorn's balancing."""
    shares = np.exp(2 * (costs.min(axis=1, keepdims=True) - costs)) + 1e-30
    for _ in range(40):
        shares /= shares.sum(axis=0)
        shares /= shares.sum(axis=1, keepdims=True)
    return np.asarray(shares.argmax(axis=1))
