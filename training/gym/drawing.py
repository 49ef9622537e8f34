"""A position as rows of characters, which are its text and, a square each, its picture."""

import numpy as np
from numpy.typing import NDArray

WIDTH = 480  # pixels, about
INK = "3b2f2f"  # for any other character
DISKS = ["e5484d", "f76b15", "ffc53d", "99d52a", "30a46c"]
DISKS += ["12a594", "0090ff", "3e63dd", "8e4ec6", "d6409f"]
COLOURS = {
    **{".": "cfe8b5", "S": "a9d18e", "#": "6b6660", "C": "3b2f2f", "H": "1d3557"},
    **{"G": "ffc53d", "+": "e0a96d", "@": "e5484d"},
    **{" ": "fdf8ee", "|": "b08968", "=": "7f5539", "*": "ffc53d", "-": "e8e1d3"},
    **{str(disk): colour for disk, colour in enumerate(DISKS)},
}


def text(cells: list[str]) -> str:
    return "".join(f"{row.rstrip()}\n" for row in cells)


def pixels(cells: list[str]) -> NDArray[np.uint8]:
    """Its sides are even, as video codecs need."""
    rows = [row.ljust(max(map(len, cells))) for row in cells]
    codes = [[list(bytes.fromhex(COLOURS.get(cell, INK))) for cell in row] for row in rows]
    colours = np.array(codes, np.uint8)
    side = 2 * max(2, WIDTH // 2 // max(colours.shape[:2]))
    return colours.repeat(side, axis=0).repeat(side, axis=1)
