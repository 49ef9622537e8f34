"""The smallest changes that would make a painted cube a real one."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

import numpy as np
from pydantic import Field
from pydantic.dataclasses import dataclass

from qarcade.agents.cube.input import matching, placing
from qarcade.agents.cube.input.painted import Painted
from qarcade.agents.cube.puzzle.geometry import FACE_NAMES, Ints
from qarcade.agents.cube.puzzle.pieces import Arrangement
from qarcade.agents.words import listed

MOST_OFFERED = 3
_MOST_REPAINTED = {2: 2, 3: 3}  # beyond this, many cubes are about as near
_MOST_PLACINGS = 60
_TURNS = {1: "a quarter turn clockwise", 2: "half way round", 3: "a quarter turn anticlockwise"}
_ROWS = {2: ("top", "bottom"), 3: ("top", "middle", "bottom")}
_COLUMNS = {2: ("left", "right"), 3: ("left", "middle", "right")}


@dataclass(frozen=True)
class Mend:
    action: str  # in the imperative
    facelets: str  # the stickers afterwards
    stickers: list[int]  # those to look at
    mistakes: Annotated[int, Field(exclude=True)]  # how many it assumes, which no reply needs
    by_hand: bool = False  # whether the cube itself must change, and not only its painting


def likeliest(painted: Painted) -> list[Mend]:
    """The mends that assume the fewest mistakes. If every piece is real, one is by hand."""
    if len(painted.colours) < 6:
        return []
    if arrangement := painted.arrangement:
        turned = [mend for mend in rearranged(painted) if mend.mistakes == 1]
        return [*turned[: MOST_OFFERED - 1], by_hand(painted, arrangement)]
    mends = [*rearranged(painted), *_repainted(painted)]
    fewest = min((mend.mistakes for mend in mends), default=0)
    return [mend for mend in mends if mend.mistakes == fewest][:MOST_OFFERED]


def rearranged(painted: Painted) -> Iterator[Mend]:
    """Each real cube that the same faces make, in another order or another way up."""
    if set(painted.counts.values()) != {painted.per_face}:
        return
    for way in placing.placings(painted.labels, painted.size, 0, _MOST_PLACINGS):
        symbols = [painted.symbols[sticker] for sticker in way]
        if Painted(symbols, painted.size).legal:
            yield moving_faces(painted, symbols)


def moving_faces(painted: Painted, symbols: list[str]) -> Mend:
    """The mend that turns and moves whole faces, to give these stickers."""
    before = np.array(painted.symbols)[placing.turned_faces(painted.size)]
    fits = (before == np.reshape(symbols, (6, 1, -1))).all(axis=2)
    changed = np.flatnonzero(~fits[:, 0]).tolist()
    moved = [FACE_NAMES[face] for face in changed if not fits[face].any()]
    steps = [f"{'swap' if len(moved) == 2 else 'reorder'} the {listed(moved)} faces"] * bool(moved)
    for turns, how_far in _TURNS.items():
        if names := [FACE_NAMES[face] for face in changed if fits[face].argmax() == turns]:
            steps.append(f"turn the {listed(names)} face{'s' * (len(names) > 1)} {how_far}")
    stickers = placing.turned_faces(painted.size)[changed, 0].ravel().tolist()
    return Mend(_sentence(steps), "".join(symbols), stickers, len(changed) - bool(moved))


def _repainted(painted: Painted) -> Iterator[Mend]:
    """The nearest real cubes, counting the stickers that differ."""
    costs = (painted.labels[:, None] != np.arange(6)).astype(float)
    for _ in range(MOST_OFFERED):
        match = matching.best(costs, painted.size, margin=0.5)
        wrong = np.flatnonzero(match.colours != painted.labels).tolist()
        if len(wrong) > _MOST_REPAINTED[painted.size] or (costs[wrong].max(axis=1) > 1).all():
            return
        symbols = [painted.colours[colour] for colour in match.colours]
        steps = [f"{_sticker_name(painted, at)} {painted.colour_name(symbols[at])}" for at in wrong]
        yield Mend(f"Make {listed(steps)}", "".join(symbols), wrong, len(wrong))
        if match.margins.min() > 0.5:
            return
        costs[wrong, match.colours[wrong]] += 0.1  # so that a cube just as near comes next


def _sticker_name(painted: Painted, sticker: int) -> str:
    face, row, column = np.unravel_index(sticker, (6, painted.size, painted.size))
    spot = f"{_ROWS[painted.size][row]} {_COLUMNS[painted.size][column]}"
    return f"the {FACE_NAMES[face]} face's {spot.replace('middle middle', 'centre')} sticker"


def by_hand(painted: Painted, arrangement: Arrangement) -> Mend:
    """Twisting any corner mends a twist, and so on. This picks pieces that look out of place."""
    at = painted.layout.at
    symbols = np.array(painted.symbols)
    corners, edges = range(8), range(8, len(at))
    usual: list[str] = [Counter(face).most_common(1)[0][0] for face in symbols.reshape(6, -1)]
    steps, touched = [], []

    def mend(options: list[tuple[tuple[int, ...], Ints]]) -> tuple[int, ...]:
        """Make the best change: each is some places, and where their stickers come from."""

        def gain(option: tuple[tuple[int, ...], Ints]) -> int:
            here = painted.stickers_of(option[0])
            wanted = np.repeat(usual, painted.per_face)[here]
            return int((symbols[option[1]] == wanted).sum() - (symbols[here] == wanted).sum())

        places, sources = max(options, key=gain)
        symbols[painted.stickers_of(places)] = symbols[sources]
        touched.extend(painted.stickers_of(places))
        return places

    def outcome(place: int) -> str:
        colour = str(symbols[at[place][0]])
        face = at[place][0] // painted.per_face
        return f"{painted.colour_name(colour)} on the {FACE_NAMES[face]}"

    if arrangement.odd_swap:
        pairs = [*combinations(edges, 2), *combinations(corners, 2)]
        a, b = mend(
            [
                ((a, b), np.concatenate([np.roll(at[b], twist), np.roll(at[a], -twist)]))
                for a, b in pairs
                for twist in range(len(at[a]))
            ]
        )
        steps.append(
            f"swap {painted.place_name(a)} and {painted.place_name(b)}, so that the first has"
            f" {outcome(a)} and the second {outcome(b)}"
        )
    if twist := arrangement.corner_twist:
        (place,) = mend([((place,), np.roll(at[place], -twist)) for place in corners])
        way = "anticlockwise" if twist == 1 else "clockwise"
        steps.append(f"twist {painted.place_name(place)} {way}, so that it has {outcome(place)}")
    if arrangement.edge_flip:
        (place,) = mend([((place,), at[place][::-1]) for place in edges])
        steps.append(f"flip {painted.place_name(place)}, so that it has {outcome(place)}")
    action = _sentence(["; then ".join(steps)])
    return Mend(action, "".join(symbols), touched, len(steps), by_hand=True)


def _sentence(steps: list[str]) -> str:
    text = ", and ".join(steps)
    return text[:1].upper() + text[1:]
