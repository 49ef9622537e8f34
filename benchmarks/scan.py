"""How often the scanner reads the right cube: `python benchmarks/scan.py [--real FOLDER]`.

Photos go through the page's own scripts in Chromium (on the PATH), and their colours to a real
server. FOLDER holds `scans.jsonl` (`name`, `rgb`, `facelets`) and any `NAME-FACE.jpg`.
"""

import argparse
import base64
import io
import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from pictures import TROUBLES, Room
from PIL import Image
from playwright.sync_api import Page, sync_playwright
from serving import Site, running

from qarcade.agents.cube.input import placing
from qarcade.agents.cube.puzzle.geometry import FACES
from qarcade.agents.cube.puzzle.pieces import random_cube
from qarcade.agents.cube.puzzle.stickers import COLOURS, layout

ROOMS = {"plain": (), **{trouble: (trouble,) for trouble in TROUBLES}, "all five": TROUBLES}
OUTCOMES = ["right", "right, with marks", "refused", "wrong, with marks", "wrong"]

LOOK = """async ([photos, size]) => {
    const page = document.querySelector("script[src$='cube/page.js']").src;
    const { capturePhoto } = await import(new URL("scan/capture.js", page));
    const faces = [];
    for (const photo of photos) {
        const bytes = Uint8Array.from(atob(photo), (c) => c.charCodeAt(0));
        faces.push((await capturePhoto(new File([bytes], "face.jpg"), size)).colours);
    }
    return faces;
}"""


class Scanner:
    def __init__(self, page: Page, site: Site) -> None:
        self.page = page
        self.site = site
        self.tallies: dict[str, Counter[str]] = defaultdict(Counter)
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def look(self, photos: Iterable[bytes], size: int) -> Any:
        """By face and sticker, with the frame left where it was found."""
        texts = [base64.b64encode(photo).decode() for photo in photos]
        return np.array(self.page.evaluate(LOOK, [texts, size]))

    def post(self, path: str, body: dict[str, Any]) -> Any:
        reply = self.site.post(path, body)
        self.seconds[path].append(reply.seconds)
        return reply.lines[0]

    def judge(self, row: str, rgb: Any, facelets: str | None) -> str:
        """Without `facelets`, only a refusal is right."""
        reply = self.post("cube/scan", {"rgb": np.reshape(rgb, (-1, 3)).tolist()})
        self.post("sunflower/move", {"petals": 20})
        outcome = "refused"
        if "unsure" in reply:
            right = facelets and is_same(reply["colours"], facelets)
            outcome = ("right" if right else "wrong") + ", with marks" * bool(reply["unsure"])
        self.tallies[row][outcome] += 1
        return outcome


def is_same(colours: str, facelets: str) -> bool:
    """However it is held, and whatever its colours are called."""
    held = np.array(list(colours))[placing.orientations(2 + (len(colours) == 54))]
    return any(len(set(zip(row, facelets, strict=True))) == 6 for row in held)


def jpeg(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=80)
    return file.getvalue()


def drawn(scanner: Scanner, size: int, name: str, seed: int) -> None:
    room = Room(seed, ROOMS[name])
    facelets = random_cube(size, seed).facelets
    colours = facelets.translate(str.maketrans(FACES, COLOURS))
    faces = scanner.look(map(jpeg, room.photos(colours)), size)
    scanner.judge(f"{size}: {name}", faces, facelets)
    if name != "hands":
        return

    # What people get wrong, and a cube that is wrong itself.
    rng = room.rng
    rgb = faces.reshape(-1, 3)
    each = size * size
    way = placing.turned_faces(size)[rng.permutation(6), rng.integers(4, size=6)]
    scanner.judge(f"{size}: any order and way up", rgb[way], facelets)
    scanner.judge(f"{size}: mirrored", faces.reshape(6, size, size, 3)[:, :, ::-1], facelets)
    again, empty = scanner.look(map(jpeg, [room.photo(colours[:each]), room.empty()]), size)
    scanner.judge(f"{size}: the same face twice", [*faces[:5], again], None)
    scanner.judge(f"{size}: one picture of no cube", [*faces[:5], empty], None)
    corner = layout(size).at[rng.integers(8)]
    rgb[corner] = rgb[np.roll(corner, 1)]
    scanner.judge(f"{size}: a twisted corner", rgb, None)


def real(scanner: Scanner, folder: Path) -> None:
    for scan in map(json.loads, (folder / "scans.jsonl").read_text().splitlines()):
        name = scan["name"]
        facelets = scan["facelets"]
        if not facelets:
            continue
        sources = {"readings": scan["rgb"]}
        if (folder / f"{name}-U.jpg").exists():
            photos = ((folder / f"{name}-{face}.jpg").read_bytes() for face in FACES)
            sources["photos"] = scanner.look(photos, 2 + (len(facelets) == 54))
        for source, rgb in sources.items():
            outcome = scanner.judge(f"real {source}", rgb, facelets)
            if not outcome.startswith("right"):
                print(f"{name}, from its {source}: {outcome}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cubes", type=int, default=20, help="of each size, in each kind of room")
    parser.add_argument("--real", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    with running() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=f"http://127.0.0.1:{site.port}")
        page.goto("/cube")
        site.settle()
        scanner = Scanner(page, site)
        if options.real:
            real(scanner, options.real)
        for size in (3, 2):
            for number, name in enumerate(ROOMS):
                for cube in range(options.cubes):
                    drawn(scanner, size, name, seed=100_000 * size + 1_000 * number + cube)

    print(f"{'':28}", *OUTCOMES, sep=" | ")
    for row, tally in scanner.tallies.items():
        print(f"{row:28}", *(f"{tally[name]:{len(name)}}" for name in OUTCOMES), sep=" | ")
    scans, moves = (1000 * np.array(scanner.seconds[p]) for p in ("cube/scan", "sunflower/move"))
    print(
        f"A scan's reply: median {np.median(scans):.0f} ms, "
        f"{np.median(scans) / np.median(moves):.0f}× a move's; "
        f"95% within {np.percentile(scans, 95):.0f} ms; slowest {scans.max():.0f} ms"
    )


if __name__ == "__main__":
    main()
