"""The real cube that best fits what was seen of each sticker.

A cost says how unlikely a sticker is to have a colour. Whole pieces are matched to places, each
piece once, by dynamic programming over the sets of pieces used so far. It carries along the total
twist and the parity of the swaps, so the three laws are kept exactly. Run from both ends, it also
gives the cheapest cube with any piece in any place, and so how sure each sticker is.

Colours here are any six labels. A scheme lists the label of each face when the cube is solved.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise, permutations

import numpy as np
from numpy.typing import NDArray

from qarcade.agents.cube.puzzle.geometry import Ints
from qarcade.agents.cube.puzzle.pieces import SCHEMES, Arrangement
from qarcade.agents.cube.puzzle.stickers import layout

Floats = NDArray[np.floating]

ORDERS = np.array(list(permutations(range(6))))  # of six colours
_MOST_SCHEMES = 3


@dataclass(frozen=True)
class Match:
    colours: Ints  # by sticker
    cost: float
    margins: Floats  # by sticker: how much more the best cube costs in which it differs
    scheme: Ints
    legal: bool


def best(
    costs: Floats, size: int, broken_law: float = np.inf, margin: float = 0, most: float = np.inf
) -> Match:
    """`costs` is by sticker and colour, and each law that the cube breaks adds `broken_law`.

    Margins are exact up to `margin`, where other schemes come that near. Those that must cost
    more than `most` aren't tried.
    """
    # A little noise breaks ties, so that every place chooses from the same best cube.
    costs = costs + np.random.default_rng(0).uniform(0, 1e-6, costs.shape)
    schemes, bounds = likely_schemes(costs, size)
    matches: list[Match] = []
    for scheme, bound in zip(schemes[:_MOST_SCHEMES], bounds, strict=False):
        if not matches or bound < min(most, *(match.cost + margin for match in matches)):
            matches.append(_match(costs, size, scheme, broken_law))
    first, *rivals = sorted(matches, key=lambda match: match.cost)
    for rival in rivals:
        differ = rival.colours != first.colours
        first.margins[differ] = np.minimum(first.margins[differ], rival.cost - first.cost)
    return first


def likely_schemes(costs: Floats, size: int) -> tuple[Ints, Floats]:
    """The best first, with a lower bound on each one's cost: pieces may be used twice."""
    schemes = SCHEMES
    bounds = np.zeros(len(SCHEMES))
    if size == 3:
        centres = costs[layout(3).fixed, ORDERS].sum(axis=1)
        likeliest = np.argsort(centres)[: len(SCHEMES)]
        schemes = ORDERS[likeliest]
        bounds = centres[likeliest]
    for at, shown in _piece_kinds(size):
        fits = _fits(costs, at, schemes[:, shown]).min(axis=-1)
        bounds += np.maximum(fits.min(axis=0).sum(axis=-1), fits.min(axis=2).sum(axis=0))
    order = np.argsort(bounds)
    return schemes[order], bounds[order]


@cache
def _piece_kinds(size: int) -> list[tuple[Ints, Ints]]:
    """For corners, then edges: each place's stickers, and the faces shown by piece and twist."""
    cube = layout(size)
    kinds = [np.array(places) for places in (cube.at[:8], cube.at[8:]) if places]
    return [
        (at, np.stack([np.roll(cube.solved[at], t, axis=1) for t in range(at.shape[1])], axis=1))
        for at in kinds
    ]


def _fits(costs: Floats, at: Ints, shown: Ints) -> Floats:
    """By place, and then as `shown` is: the cost of those colours in that place."""
    sides = [costs[stickers][:, shown[..., side]] for side, stickers in enumerate(at.T)]
    return np.asarray(np.sum(sides, axis=0))


def _match(costs: Floats, size: int, scheme: Ints, broken_law: float) -> Match:
    kinds = [(at, scheme[shown]) for at, shown in _piece_kinds(size)]
    fits = [_fits(costs, at, shown) for at, shown in kinds]
    # Tables are by total twist and parity. Before any piece, both are 0.
    penalties = [np.where(np.arange(fit.shape[2]), broken_law, 0)[:, None] for fit in fits]
    starts = [
        np.where(np.arange(2 * len(penalty)), np.inf, 0).reshape(-1, 2) for penalty in penalties
    ]
    ahead = [_sweep(fit, start, forward=True) for fit, start in zip(fits, starts, strict=True)]
    totals = [
        (a[-1][..., 0] + penalty).min(axis=0) for a, penalty in zip(ahead, penalties, strict=True)
    ]
    # By one kind's parity, the cost of the other kind, which should have the same.
    others = [np.minimum(t, t[::-1] + broken_law) for t in totals[::-1]] if size == 3 else [0]

    # By sticker and colour: the cheapest whole cube that has it so.
    cheapest = np.full(costs.shape, np.inf)
    pieces: list[int] = []
    twists: list[int] = []
    for (at, shown), fit, before, penalty, other in zip(
        kinds, fits, ahead, penalties, others, strict=True
    ):
        after = _sweep(fit[::-1], penalty + other + np.zeros(2), forward=False)
        through = fit + np.array(
            [_cost_of_other_places(k, before[k], after[-2 - k]) for k in range(len(at))]
        )
        np.minimum.at(cheapest, (at[:, None, None], shown), through[..., None])
        piece, twist = np.divmod(through.reshape(len(at), -1).argmin(axis=1), at.shape[1])
        pieces += (piece + len(pieces)).tolist()
        twists += twist.tolist()
    cost = float(cheapest.min())
    if size == 3:
        cheapest[layout(3).fixed, scheme] = cost
    margins = np.sort(cheapest, axis=1)[:, 1] - cost
    colours = cheapest.argmin(axis=1)
    if size == 3:
        cost += costs[layout(3).fixed, scheme].sum()
    return Match(colours, cost, margins, scheme, Arrangement(size, pieces, twists).legal)


@dataclass(frozen=True)
class _Layer:
    """Each way to add a piece to a set of one size: by its rank in the new set, and by that set."""

    piece: Ints
    places: dict[bool, Ints]  # sweeping forward or not: the old parity and set, by the new parity
    by_piece: Ints  # the same ways, sorted by piece


@cache
def _layers(pieces: int) -> list[_Layer]:
    masks = np.arange(2**pieces)
    sets = [masks[np.bitwise_count(masks) == count] for count in range(pieces + 1)]
    layers = []
    for old, new in pairwise(sets):
        piece = np.nonzero(new[:, None] >> np.arange(pieces) & 1)[1].reshape(len(new), -1).T
        source = np.searchsorted(old, new - (1 << piece))
        rank = np.arange(len(piece))[:, None]
        # The swaps are counted as the pieces with lower numbers in later places.
        places = {
            forward: (np.arange(2)[:, None, None] + swaps) % 2 * len(old) + source
            for forward, swaps in ((True, piece - rank), (False, rank))
        }
        layers.append(_Layer(piece, places, np.argsort(piece.ravel()).reshape(pieces, -1)))
    return layers


def _arriving(table: Floats, layer: _Layer, forward: bool) -> Floats:
    """The table at the start of each way, under the parity that it has at the end."""
    return np.asarray(table.reshape(len(table), -1).take(layer.places[forward], 1))


def _sweep(fits: Floats, start: Floats, forward: bool) -> list[Floats]:
    """After each place: the least cost, by total twist, parity and set of pieces used."""
    tables = [start[..., None]]
    for fit, layer in zip(fits, _layers(len(fits)), strict=True):
        arriving = _arriving(tables[-1], layer, forward)
        ways = [(arriving + cost[layer.piece]).min(axis=2) for cost in fit.T]
        tables.append(
            np.min([np.roll(way, twist, axis=0) for twist, way in enumerate(ways)], axis=0)
        )
    return tables


def _cost_of_other_places(place: int, before: Floats, after: Floats) -> Floats:
    """By the piece and twist in one place: the least cost of all the other places."""
    sides = len(before)
    layer = _layers(8 if sides == 3 else 12)[place]
    arriving = _arriving(before, layer, forward=True)
    # The sets that remain are the used ones' complements, which come in the opposite order.
    remaining = [
        after[-(np.arange(sides) + twist) % sides, :, None, ::-1] for twist in range(sides)
    ]
    ways = [(arriving + rest).min(axis=(0, 1)).ravel() for rest in remaining]
    return np.stack([way[layer.by_piece].min(axis=1) for way in ways], axis=1)
