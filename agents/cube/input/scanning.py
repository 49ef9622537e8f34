"""From a camera's reading of each sticker to the most likely real cube, or to why there is none.

It alternates between learning the six colours' shades and matching whole pieces to the stickers.
Every cost is minus a log probability, so a misread sticker, a face shown out of order and a twisted
corner can be compared.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

import numpy as np
from pydantic import Field

from qarcade.agents.cube.input import diagnosis, matching, mends, placing, shades
from qarcade.agents.cube.input.diagnosis import ImpossibleCube
from qarcade.agents.cube.input.matching import ORDERS, Floats, Match
from qarcade.agents.cube.input.painted import Painted
from qarcade.agents.cube.input.shades import Shades
from qarcade.agents.cube.puzzle.geometry import FACE_NAMES, NORMALS, Ints
from qarcade.agents.cube.puzzle.stickers import COLOURS, layout
from qarcade.agents.words import listed

# The penalty for assuming each of these. A twisted corner is likelier than a face out of place.
_BROKEN_LAW = 4.0
_MISPLACED = 6.0
_EACH_FACE = 1.5
_STRANGE_SCHEME = 8.0

_SURE_MARGIN = 6.0  # a sticker is unsure if a cube that differs there is within this cost
_OVERRULED = 2.0  # a sticker looks more like another colour, by this much
_STRANGE = 6.0  # it looks like no colour of this cube
# By size, how much misreading is believed: as a cost, and as a number of overruled stickers.
_MOST_EXCESS = {2: 18.0, 3: 30.0}
_MOST_OVERRULED = {2: 1, 3: 3}
_MOST_MEAN_COST = 3.2  # for each sticker; above it, the pictures show no cube
_SAME_FACE = 1.3  # two pictures that are closer than this may show one face
_SAME_SHADE = 0.2  # two shades that are closer than this may be one colour

# By size, which placings of the faces are tried. Hundreds of a 2×2×2's lack only one piece.
_MISSING_PIECES = {2: 0, 3: 6}
_PLACINGS = {2: 6, 3: 2}
_ROUNDS = 3


@dataclass(frozen=True)
class Scan:
    colours: Annotated[str, Field(description="Facelets as W, Y, R, O, G and B.")]
    unsure: Annotated[list[int], Field(description="The stickers to check, from 0.")]
    otherwise: Annotated[str, Field(description="Each sticker's next likeliest colour.")]
    as_sent: Annotated[str, Field(description="The colour of each reading, in the order sent.")]
    notices: Annotated[list[str], Field(description="How the cube was read, in sentences.")]


@dataclass(frozen=True)
class _Fit:
    order: Ints  # by facelet: which reading goes there
    match: Match
    shades: Shades
    penalty: float

    @property
    def total(self) -> float:
        return self.shades.cost + self.penalty

    @property
    def sticker_costs(self) -> Floats:
        return self.shades.costs[np.arange(len(self.order)), self.shades.guess]

    @property
    def overruled(self) -> Ints:
        return np.flatnonzero(self.sticker_costs > self.shades.costs.min(axis=1) + _OVERRULED)

    @property
    def suspects(self) -> Ints:
        return np.union1d(self.overruled, np.flatnonzero(self.sticker_costs > _STRANGE))

    @property
    def suspects_by_face(self) -> Ints:
        return np.bincount(self.suspects * 6 // len(self.order), minlength=6)

    @property
    def handedness(self) -> int:
        return _handedness(self.shades.names(self.match.scheme), self.match.scheme)

    def letters(self, colours: Ints) -> str:
        return "".join(np.array(list(self.shades.names(self.match.scheme)))[colours])


def read(rgb: Sequence[Sequence[float]]) -> Scan:
    """`rgb` has 54 or 24 readings from 0 to 255, a picture of a face at a time.

    Raises ImpossibleCube if they make no real cube, or more than one.
    """
    size = 3 if len(rgb) == 54 else 2
    readings = shades.logarithms(np.array(rgb, float))
    clusters = shades.clustered(readings)
    as_taken = "".join(np.array(list(clusters.names(np.arange(6))))[clusters.guess])
    same_faces = _same_faces(readings, clusters, size)
    vague = np.sort(clusters.costs)[:, 1] < clusters.costs.min(axis=1) + _OVERRULED
    if len(same_faces) > 2 or clusters.cost > _MOST_MEAN_COST * len(readings) or vague.mean() > 0.5:
        fault = "Take the pictures again, closer and in even light. They don't show a cube."
        fault += _ask_about_size(size)
        raise _refusal(as_taken, ImpossibleCube(fault), range(6))

    shown = _fit(readings, clusters, np.arange(len(readings)), size)
    # Faces can really be alike, so they are only suspected when something else is amiss.
    if same_faces and (shown.penalty or len(shown.suspects) or shown.shades.gap < _SAME_SHADE):
        names = listed([FACE_NAMES[face] for face in same_faces[0]])
        fault = f"Take one again: the {names} pictures seem to show the same face."
        raise _refusal(as_taken, ImpossibleCube(fault), same_faces[0])

    fits = [shown]
    if shown.shades.cost > clusters.cost + _MISPLACED:
        for order in _other_placings(clusters, size):
            bound = matching.likely_schemes(clusters.costs[order], size)[1][0]
            if bound < min(clusters.cost + _MOST_EXCESS[size], *(fit.total for fit in fits)):
                fits.append(_fit(readings, clusters, order, size))
    best, *others = sorted(fits, key=lambda fit: fit.total)

    # Wrong pictures of a 2×2×2 often fit by chance, if they may be reordered and a corner twisted.
    by_chance = size == 2 and best is not shown and not best.match.legal
    if by_chance or not _is_credible(best, clusters, size):
        raise _retake(best, as_taken, size)
    if best is not shown and any(_is_rival(fit, best, size) for fit in others):
        painted = Painted(best.letters(best.shades.guess), size)
        offers = sorted(mends.rearranged(painted), key=lambda mend: mend.mistakes)
        fault = "The faces came out of order, and fit together in more than one way."
        error = ImpossibleCube(fault, mends=offers[: mends.MOST_OFFERED])
        raise _refusal("".join(painted.symbols), error)
    return _report(best, others, best is not shown, size)


def _fit(readings: Floats, start: Shades, order: Ints, size: int) -> _Fit:
    fitted = start
    cost_limit = start.cost + _MOST_EXCESS[size]
    for _ in range(_ROUNDS):
        match = matching.best(fitted.costs[order], size, _BROKEN_LAW, _SURE_MARGIN, cost_limit)
        guess = match.colours[np.argsort(order)]
        if (guess == fitted.guess).all():
            break
        fitted = Shades(readings, guess)
        if fitted.cost > cost_limit or (match.margins < _SURE_MARGIN).mean() > 0.75:
            break
    penalty = _BROKEN_LAW * (not match.legal)
    if moved := int(placing.faces_changed(start.guess, order)):
        # Among so many placings, one may fit by chance. Its colours are then in a strange scheme.
        strange = not _handedness(fitted.names(match.scheme), match.scheme)
        penalty += _MISPLACED + _EACH_FACE * moved + _STRANGE_SCHEME * strange
    return _Fit(order, match, fitted, penalty)


def _other_placings(clusters: Shades, size: int) -> Iterator[Ints]:
    guess = clusters.guess.copy()
    if size == 3:  # the centres must all differ
        centres = layout(3).fixed
        guess[centres] = ORDERS[clusters.costs[centres, ORDERS].sum(axis=1).argmin()]
    for order in placing.placings(guess, size, _MISSING_PIECES[size], _PLACINGS[size]):
        if placing.faces_changed(guess, order):
            yield order


def _same_faces(readings: Floats, clusters: Shades, size: int) -> list[tuple[int, int]]:
    """Pairs of pictures that are alike at some turn, the most alike first."""
    faces = placing.turned_faces(size)
    one, other = faces[:, None, :1], faces[None]
    apart = shades.face_distance(readings[one], readings[other])
    if clusters.gap > _SAME_SHADE:  # the colours can be trusted to tell them apart
        regrets = clusters.costs - clusters.costs.min(axis=1, keepdims=True)
        apart[(regrets[one] + regrets[other]).min(axis=-1).max(axis=-1) > _OVERRULED] = np.inf
    pairs = sorted(combinations(range(6), 2), key=lambda pair: apart[pair].min())
    return [pair for pair in pairs if apart[pair].min() < _SAME_FACE]


def _is_credible(fit: _Fit, clusters: Shades, size: int) -> bool:
    """Whether a camera could have misread as much as this fit supposes."""
    return bool(
        fit.shades.cost < clusters.cost + _MOST_EXCESS[size]
        and len(fit.overruled) <= _MOST_OVERRULED[size]
        and fit.suspects_by_face.max() <= size * size / 2
        and (fit.match.margins < _SURE_MARGIN).mean() < 0.5
    )


def _retake(fit: _Fit, as_taken: str, size: int) -> ImpossibleCube:
    faces = np.flatnonzero(2 * fit.suspects_by_face > fit.suspects_by_face.max()).tolist()
    if 1 <= len(faces) <= 2:
        names = listed([FACE_NAMES[face] for face in faces])
        fault = f"Take the {names} again. What was read there doesn't fit the other faces."
        return _refusal(as_taken, ImpossibleCube(fault, fit.suspects), faces)
    fault = "Check each picture, and take any that is wrong again. Together they make no real cube."
    return _refusal(as_taken, ImpossibleCube(fault + _ask_about_size(size)), range(6))


def _refusal(
    colours: str, error: ImpossibleCube, retake: Iterable[int] = (), as_sent: str = ""
) -> ImpossibleCube:
    """Add what was read, as `Scan` has it, and the faces to take again, if any would help."""
    error.details |= {"colours": colours, "as_sent": as_sent or colours, "retake": list(retake)}
    return error


def _ask_about_size(size: int) -> str:
    other = 5 - size
    return f" If your cube is a {other}×{other}×{other}, choose that size."


def _is_rival(fit: _Fit, best: _Fit, size: int) -> bool:
    """Whether it is another real cube that fits about as well, however many faces it moves."""
    held = fit.match.colours[placing.orientations(size)]
    return (
        fit.match.legal
        and fit.shades.cost < best.shades.cost + _SURE_MARGIN
        and abs(fit.handedness) >= abs(best.handedness)
        and not (held == best.match.colours).all(axis=1).any()
    )


def _report(fit: _Fit, others: list[_Fit], rearranged: bool, size: int) -> Scan:
    costs = fit.shades.costs.copy()
    costs[np.arange(len(costs)), fit.shades.guess] = np.inf
    unsure = np.zeros(len(costs), bool)
    unsure[fit.suspects] = unsure[fit.order[fit.match.margins < _SURE_MARGIN]] = True
    for other in others:
        if other.total < fit.total + _SURE_MARGIN:
            unsure |= other.shades.guess != fit.shades.guess

    order = fit.order
    notices = []
    if rearranged:
        # The faces were put together by their stickers' looks, so those must be beyond doubt.
        unsure |= costs.min(axis=1) < fit.sticker_costs + _OVERRULED
        notices.append("Some faces came in another order or way up, and have been put right.")
        if not fit.handedness:
            notices.append("That gives an unusual colour scheme, so check every face.")
    if fit.handedness < 0:
        if rearranged:  # as a selfie camera's photos are
            order = order.reshape(6, size, size)[[0, 4, 2, 3, 1, 5], :, ::-1].ravel()
            notices = ["The pictures were mirror images, and have been put right."]
        else:
            notices.append(
                "These colours go round the other way from most cubes'. "
                "If your camera mirrors its photos, turn that off and scan again."
            )
    colours = fit.letters(fit.shades.guess[order])
    as_sent = fit.letters(fit.shades.guess)
    try:
        diagnosis.examine(Painted(colours, size))
    except ImpossibleCube as error:
        raise _refusal(colours, error, as_sent=as_sent) from None
    otherwise = fit.letters(costs.argmin(axis=1)[order])
    return Scan(colours, np.flatnonzero(unsure[order]).tolist(), otherwise, as_sent, notices)


def _handedness(names: str, scheme: Ints) -> int:
    """1 for the usual scheme, -1 for its reflection, and 0 if other colours are opposite."""
    axes = NORMALS[[COLOURS.index(names[colour]) for colour in scheme]]
    usual_opposites = (axes[:3] == -axes[3:]).all()
    return round(float(usual_opposites * np.linalg.det(axes[:3] @ NORMALS[:3])))
