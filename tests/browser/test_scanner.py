"""Drawn pictures of a magiccube go through the scanner, and the guide's words must solve it."""

import io
import re
from itertools import product

import pytest
from pictures import HEIGHT, WIDTH, Room
from PIL import ExifTags, Image
from playwright.sync_api import expect

from .cubes import SCRAMBLE, assert_accessible, colours, drag, follow_to_the_end, real_cube
from .helpers import part, press

HOLDS = ["", "Y", "Y2", "Y'", "X'", "X"]  # as the scanner asks for them
TRACKS = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.tracks = [];
navigator.mediaDevices.getUserMedia = async (wanted) => {
  const stream = await open(wanted);
  tracks.push(...stream.getTracks());
  return stream;
};
"""
CAMERA_IS_OFF = "tracks.length > 0 && tracks.every((track) => track.readyState === 'ended')"


def faces(size):
    return [colours(f"{SCRAMBLE} {hold}", size)[2 * size**2 : 3 * size**2] for hold in HOLDS]


def jpeg(picture, **options):
    file = io.BytesIO()
    picture.save(file, "JPEG", **options)
    return file.getvalue()


def hold_up(camera, picture):
    """A film of one frame, written over the last, which Chromium reads again on each loop."""
    luma, *chroma = picture.convert("YCbCr").split()
    planes = [luma.point(lambda v: 16 + v * 219 / 255), *(c.reduce(2) for c in chroma)]
    with camera.open("r+b") as file:
        file.write(b"YUV4MPEG2 W%d H%d F10:1 Ip A1:1 C420jpeg\nFRAME\n" % (WIDTH, HEIGHT))
        file.write(b"".join(plane.tobytes() for plane in planes))


def held_as_told(page, size):
    expect(part(page, "guide")).to_be_visible()
    told = re.search(r"(\w)\w+ on top and (\w)", part(page, "hold").inner_text().lower()).groups()
    top, front = (4, 22) if size == 3 else (3, 9)
    for tip, spin in product(["", "X", "X2", "X'", "Z", "Z'"], HOLDS[:4]):
        held = colours(moves := f"{SCRAMBLE} {tip} {spin}", size).lower()
        if (held[top], held[front]) == told:
            return real_cube(moves, size)
    pytest.fail(f"The cube can't be held with {told}.")


def give(page, *photos):
    files = [{"name": "face.jpg", "mimeType": "image/jpeg", "buffer": photo} for photo in photos]
    part(page, "photo-files").set_input_files(files)


@pytest.mark.parametrize("size", [2, 3])
def test_six_faces_shown_to_the_camera_are_solved(open_page, camera, size):
    room = Room(size, ["hands", "warm lamp"], framed=True)
    first, *rest = map(room.photo, faces(size))
    hold_up(camera, first)
    page = open_page(phone=size == 3, permissions=["camera"])
    page.add_init_script(TRACKS)
    page.goto("/cube")
    press(page, "Enter my cube")
    page.get_by_role("radio", name=f"{size}×{size}×{size}").check()
    sent = []
    page.on("request", lambda request: request.post_data and sent.append(request.post_data_json))
    part(page, "choose-scan").click()
    expect(page.locator(".mirrored video")).to_be_visible()

    for taken, picture in zip(["front", "right", "back", "left", "top"], rest, strict=True):
        page.get_by_text(f"Got the {taken}. Now show").wait_for()
        hold_up(camera, picture)
    expect(part(page, "easel")).to_be_visible()
    assert page.evaluate(CAMERA_IS_OFF)
    assert [(list(body), len(body["rgb"])) for body in sent] == [(["rgb"], 6 * size * size)]
    if size == 2:
        press(page, "Retake")
        expect(part(page, "scan-status")).to_have_text("Choose the face to take again.")
        press(page, "Start again")
        expect(page.get_by_role("button", name="Bottom", exact=True)).to_be_visible()
        page.go_back()
        expect(part(page, "stage")).to_be_visible()
        assert page.evaluate(CAMERA_IS_OFF)
        page.go_forward()
        part(page, "choose-paint").click()
    press(page, "Solve it")
    follow_to_the_end(page, held_as_told(page, size))


def test_six_photos_are_solved_over_plain_http(open_page, site):
    page = open_page(phone=True, expected="Cross-Origin-Opener-Policy")
    page.goto(site.replace("127.0.0.1", "plain.test") + "/cube")
    press(page, "Enter my cube")
    page.evaluate("performance.clearResourceTimings()")
    part(page, "choose-scan").click()
    status = part(page, "scan-status")
    expect(status).to_contain_text("needs HTTPS")
    give(page, b"no picture")
    expect(status).to_contain_text("can't open “face.jpg”")

    room = Room(1, ["stickerless", "logo"])
    front, right, *rest = map(room.photo, faces(3))
    # Twelve megapixels, stored on their side as a phone does it.
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    give(page, jpeg(front.transpose(Image.ROTATE_90).resize((3000, 4000), 0), exif=exif))
    expect(status).to_contain_text("Got the front")
    weight = "performance.getEntriesByType('resource').reduce((sum, e) => sum + e.transferSize, 0)"
    assert 5_000 < page.evaluate(weight) < 40_000

    give(page, jpeg(room.empty()))
    expect(status).to_contain_text("No 3×3×3 face is clear in the right photo")
    assert_accessible(page)

    give(page, jpeg(right))
    expect(status).to_contain_text("Got the right")
    page.reload()
    part(page, "choose-scan").click()
    give(page, jpeg(room.photo(faces(3)[0])), *map(jpeg, rest[1:]))
    expect(status).to_contain_text("front and back pictures seem to show the same face")
    give(page, jpeg(rest[0]))
    expect(part(page, "paint-status")).to_have_text("If this matches your cube, press Solve it.")

    press(page, "Retake")
    press(page, "Back, taken")
    box = page.locator(".viewfinder .outline").bounding_box()
    corner = page.get_by_role("button", name="top left corner")
    before = corner.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    drag(page, (x, y), (x, y + 15))
    assert corner.bounding_box()["y"] == pytest.approx(before["y"] + 15, abs=1)
    drag(page, (x, y + 15), (x, y))
    press(page, "Read my cube")
    press(page, "Solve it")
    follow_to_the_end(page, held_as_told(page, 3))
