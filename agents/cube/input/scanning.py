"""From a camera's reading of each sticker to the most likely real cube, or to why there is none.

The shades of the six colours and the matching of whole pieces improve each other in turn. Every
cost is in nats, so that a slip of the camera, of the hand and of the cube can be weighed together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from qarcade.agents.cube.input import diagnosis, matching, mends, placing, shades
from qarcade.agents.cube.input.diagnosis import ImpossibleCube
from qarcade.agents.cube.input.matching import ORDERS, Floats, Match
from qarcade.agents.cube.input.painted import Painted
from qarcade.agents.cube.input.shades import Shades
from qarcade.agents.cube.puzzle.geometry import FACE_NAMES, NORMALS, Ints
from qarcade.agents.cube.puzzle.stickers import COLOURS, layout
from qarcade.agents.words import listed

# What it costs to suppose each of these. A twisted corner is likelier than a face out of place.
_BROKEN_LAW = 4.0
_MISPLACED = 6.0
_EACH_FACE = 1.5
_STRANGE_SCHEME = 8.0

_DOUBT = 6.0  # a sticker is unsure if a cube that differs there costs less than this much more
_OVERRULED = 2.0  # a sticker looks more like another colour, by this much
_STRANGE = 6.0  # it looks like no colour of this cube
# By size, how much misreading is believed: as a cost, and as a number of overruled stickers.
_MOST_EXCESS = {2: 18.0, 3: 30.0}
_MOST_OVERRULED = {2: 1, 3: 3}
_MOST_MEAN_COST = 3.2
_SAME_FACE = 1.3
_SAME_SHADE = 0.2

# By size, which placings of the faces are tried. Hundreds of a 2×2×2's lack only one piece.
_MISSING_PIECES = {2: 0, 3: 6}
_PLACINGS = {2: 6, 3: 2}
_ROUNDS = 3


@dataclass(frozen=True)
class Scan:
    colours: str  # facelets, as W, Y, R, O, G and B
    unsure: list[int]
    otherwise: str  # each sticker's next likeliest colour
    as_sent: str  # the colour of each reading, before any face was put in its place
    notices: list[str]


@dataclass(frozen=True)
class Misfit:
    """No real cube, or more than one. `faces` are the pictures to take again, if any would help."""

    colours: str
    error: ImpossibleCube
    faces: Sequence[int] = ()
    as_sent: str = ""  # as in `Scan`, where faces may have been moved


@dataclass(frozen=True)
class _Fit:
    way: Ints  # by facelet: which reading goes there
    match: Match
    shades: Shades
    fine: float

    @property
    def total(self) -> float:
        return self.shades.cost + self.fine

    @property
    def own(self) -> Floats:
        return self.shades.costs[np.arange(len(self.way)), self.shades.guess]

    @property
    def overruled(self) -> Ints:
        return np.flatnonzero(self.own > self.shades.costs.min(axis=1) + _OVERRULED)

    @property
    def odd(self) -> Ints:
        return np.union1d(self.overruled, np.flatnonzero(self.own > _STRANGE))

    @property
    def odd_by_face(self) -> Ints:
        return np.bincount(self.odd * 6 // len(self.way), minlength=6)

    @property
    def handedness(self) -> int:
        return _handedness(self.shades.names(self.match.scheme), self.match.scheme)

    def spelled(self, colours: Ints) -> str:
        return "".join(np.array(list(self.shades.names(self.match.scheme)))[colours])


def read(rgb: Sequence[Sequence[float]]) -> Scan | Misfit:
    """`rgb` has 54 or 24 readings from 0 to 255, a picture of a face at a time."""
    size = 3 if len(rgb) == 54 else 2
    seen = shades.logarithms(np.array(rgb, float))
    free = shades.sorted_out(seen)
    as_taken = "".join(np.array(list(free.names(np.arange(6))))[free.guess])
    twins = _twins(seen, free, size)
    vague = np.sort(free.costs)[:, 1] < free.costs.min(axis=1) + _OVERRULED
    if len(twins) > 2 or free.cost > _MOST_MEAN_COST * len(seen) or vague.mean() > 0.5:
        fault = "Take the pictures again, closer and in even light. They don't show a cube."
        fault += _ask_about_size(size)
        return Misfit(as_taken, ImpossibleCube(fault), range(6))

    shown = _fit(seen, free, np.arange(len(seen)), size)
    # Faces can really be alike, so they are only suspected when something else is amiss.
    if twins and (shown.fine or len(shown.odd) or shown.shades.gap < _SAME_SHADE):
        names = listed([FACE_NAMES[face] for face in twins[0]])
        fault = f"Take one again: the {names} pictures seem to show the same face."
        return Misfit(as_taken, ImpossibleCube(fault), twins[0])

    fits = [shown]
    if shown.shades.cost > free.cost + _MISPLACED:
        for way in _other_ways(free, size):
            bound = matching.likely_schemes(free.costs[way], size)[1][0]
            if bound < min(free.cost + _MOST_EXCESS[size], *(fit.total for fit in fits)):
                fits.append(_fit(seen, free, way, size))
    best, *others = sorted(fits, key=lambda fit: fit.total)

    # A 2×2×2's faces can be put together, but for a twist, by chance.
    by_chance = size == 2 and best is not shown and not best.match.legal
    if by_chance or not _is_credible(best, free, size):
        return _retake(best, as_taken, size)
    if best is not shown and any(_rivals(fit, best, size) for fit in others):
        painted = Painted(best.spelled(best.shades.guess), size)
        offers = sorted(mends.rearranged(painted), key=lambda mend: mend.slips)
        fault = "The faces came out of order, and fit together in more than one way."
        error = ImpossibleCube(fault, mends=offers[: mends.MOST_OFFERED])
        return Misfit("".join(painted.symbols), error)
    return _account(best, others, best is not shown, size)


def _fit(seen: Floats, start: Shades, way: Ints, size: int) -> _Fit:
    fitted, hopeless = start, start.cost + _MOST_EXCESS[size]
    for _ in range(_ROUNDS):
        match = matching.best(fitted.costs[way], size, _BROKEN_LAW, _DOUBT, hopeless)
        guess = match.colours[np.argsort(way)]
        if (guess == fitted.guess).all():
            break
        fitted = Shades(seen, guess)
        if fitted.cost > hopeless or (match.margins < _DOUBT).mean() > 0.75:
            break
    fine = _BROKEN_LAW * (not match.legal)
    if moved := int(placing.disturbance(start.guess, way)):
        # Among so many placings, one may fit by chance. Its colours are then in a strange scheme.
        strange = not _handedness(fitted.names(match.scheme), match.scheme)
        fine += _MISPLACED + _EACH_FACE * moved + _STRANGE_SCHEME * strange
    return _Fit(way, match, fitted, fine)


def _other_ways(free: Shades, size: int) -> Iterator[Ints]:
    guess = free.guess.copy()
    if size == 3:  # the centres must all differ
        centres = layout(3).fixed
        guess[centres] = ORDERS[free.costs[centres, ORDERS].sum(axis=1).argmin()]
    for way in placing.placings(guess, size, _MISSING_PIECES[size], _PLACINGS[size]):
        if placing.disturbance(guess, way):
            yield way


def _twins(seen: Floats, free: Shades, size: int) -> list[tuple[int, int]]:
    """Pairs of pictures that are alike at some turn, the most alike first."""
    faces = placing.turned_faces(size)
    one, other = faces[:, None, :1], faces[None]
    apart = shades.unlikeness(seen[one], seen[other])
    if free.gap > _SAME_SHADE:  # the colours can be trusted to tell them apart
        regrets = free.costs - free.costs.min(axis=1, keepdims=True)
        apart[(regrets[one] + regrets[other]).min(axis=-1).max(axis=-1) > _OVERRULED] = np.inf
    pairs = sorted(combinations(range(6), 2), key=lambda pair: apart[pair].min())
    return [pair for pair in pairs if apart[pair].min() < _SAME_FACE]


def _is_credible(fit: _Fit, free: Shades, size: int) -> bool:
    """Whether a camera could have misread as much as this fit supposes."""
    return bool(
        fit.shades.cost < free.cost + _MOST_EXCESS[size]
        and len(fit.overruled) <= _MOST_OVERRULED[size]
        and fit.odd_by_face.max() <= size * size / 2
        and (fit.match.margins < _DOUBT).mean() < 0.5
    )


def _retake(fit: _Fit, as_taken: str, size: int) -> Misfit:
    faces = np.flatnonzero(2 * fit.odd_by_face > fit.odd_by_face.max()).tolist()
    if 1 <= len(faces) <= 2:
        names = listed([FACE_NAMES[face] for face in faces])
        fault = f"Take the {names} again. What was read there doesn't fit the other faces."
        return Misfit(as_taken, ImpossibleCube(fault, fit.odd), faces)
    fault = "Check each picture, and take any that is wrong again. Together they make no real cube."
    return Misfit(as_taken, ImpossibleCube(fault + _ask_about_size(size)), range(6))


def _ask_about_size(size: int) -> str:
    other = 5 - size
    return f" If your cube is a {other}×{other}×{other}, choose that size."


def _rivals(fit: _Fit, best: _Fit, size: int) -> bool:
    """Whether it is another real cube that fits about as well, however many faces it moves."""
    held = fit.match.colours[placing.holds(size)]
    return (
        fit.match.legal
        and fit.shades.cost < best.shades.cost + _DOUBT
        and abs(fit.handedness) >= abs(best.handedness)
        and not (held == best.match.colours).all(axis=1).any()
    )


def _account(fit: _Fit, others: list[_Fit], rearranged: bool, size: int) -> Scan | Misfit:
    costs = fit.shades.costs.copy()
    costs[np.arange(len(costs)), fit.shades.guess] = np.inf
    unsure = np.zeros(len(costs), bool)
    unsure[fit.odd] = unsure[fit.way[fit.match.margins < _DOUBT]] = True
    for other in others:
        if other.total < fit.total + _DOUBT:
            unsure |= other.shades.guess != fit.shades.guess

    way, notices = fit.way, []
    if rearranged:
        # The faces were put together by their stickers' looks, so those must be beyond doubt.
        unsure |= costs.min(axis=1) < fit.own + _OVERRULED
        notices.append("Some faces came in another order or way up, and have been put right.")
        if not fit.handedness:
            notices.append("That gives an unusual colour scheme, so check every face.")
    if fit.handedness < 0:
        if rearranged:  # as a selfie camera's photos are
            way = way.reshape(6, size, size)[[0, 4, 2, 3, 1, 5], :, ::-1].ravel()
            notices = ["The pictures were mirror images, and have been put right."]
        else:
            notices.append(
                "These colours go round the other way from most cubes'. "
                "If your camera mirrors its photos, turn that off and scan again."
            )
    colours = fit.spelled(fit.shades.guess[way])
    as_sent = fit.spelled(fit.shades.guess)
    try:
        diagnosis.examine(colours, size)
    except ImpossibleCube as error:
        return Misfit(colours, error, as_sent=as_sent)
    otherwise = fit.spelled(costs.argmin(axis=1)[way])
    return Scan(colours, np.flatnonzero(unsure[way]).tolist(), otherwise, as_sent, notices)


def _handedness(names: str, scheme: Ints) -> int:
    """1 for the usual scheme, -1 for its reflection, and 0 if other colours are opposite."""
    axes = NORMALS[[COLOURS.index(names[colour]) for colour in scheme]]
    usual_opposites = (axes[:3] == -axes[3:]).all()
    return round(float(usual_opposites * np.linalg.det(axes[:3] @ NORMALS[:3])))
