"""Drawn pictures of a magiccube go through the scanner, and the guide's words must solve it."""

import io
import json
import re
from functools import cache
from itertools import product

import pytest
from pictures import HEIGHT, WIDTH, Room
from PIL import ExifTags, Image
from playwright.sync_api import expect

from .cubes import SCRAMBLE, assert_accessible, colours, drag, follow_to_the_end, real_cube
from .helpers import new_game, part, press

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
    expect(part(page, "paint-view")).to_be_visible()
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


NO_CAMERA = "delete Navigator.prototype.mediaDevices"
STORAGE = {
    "full": "Storage.prototype.setItem = () => { throw new DOMException('Full') }",
    "blocked": """for (const area of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, area, { get() { throw new DOMException('Blocked') } })""",
}
COUNT_CANVASES = """
window.canvases = 0;
window.looks = 0;
const create = document.createElement.bind(document);
document.createElement = (tag) => ((canvases += tag === "canvas"), create(tag));
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...message) { looks++; post.apply(this, message) };
"""


@cache
def photos(size=3):
    return list(map(jpeg, map(Room(4).photo, faces(size))))


def open_scanner(page, size=3):
    page.add_init_script(NO_CAMERA)
    page.goto("/cube")
    press(page, "Enter my cube")
    choose_size(page, size)
    part(page, "choose-scan").click()
    expect(part(page, "scan-status")).to_contain_text("photo")


def choose_size(page, size):
    part(page, "paint-size").get_by_role("radio", name=f"{size}×{size}×{size}").check()


def expect_taken(page, how_many):
    expect(page.get_by_role("button", name=", taken")).to_have_count(how_many)


def painted(page):
    """The painter's faces, in the order that the scanner asks for them."""
    expect(part(page, "paint-status")).to_be_visible()
    return page.locator(".net .face").evaluate_all(
        "faces => faces.map((face) => [...face.children].map((s) => s.dataset.colour).join(''))"
    )


@pytest.mark.parametrize("fate", ["refused", "unsent"])
def test_no_way_of_leaving_the_scanner_loses_six_faces(phone, fate):
    open_scanner(phone, size=2)
    if fate == "unsent":
        phone.route("**/api/cube/scan", lambda route: route.abort(), times=1)
    give(phone, *photos(2)[:5], photos(2)[5 if fate == "unsent" else 0])
    expect(part(phone, "scan-status")).to_contain_text(re.compile("are kept|the same face"))

    def by_the_arrow():
        press(phone, "Back to the game")
        press(phone, "Enter my cube")

    def by_back():
        phone.go_back()
        press(phone, "Enter my cube")

    for leave in (phone.reload, by_the_arrow, by_back):
        leave()
        phone.get_by_role("button", name="Carry on scanning").click()
        expect_taken(phone, 6)
        expect(part(phone, "scan-status")).to_contain_text("All six are here")
    choose_size(phone, 3)
    expect_taken(phone, 0)
    choose_size(phone, 2)
    expect_taken(phone, 6)

    press(phone, "Start again")
    expect_taken(phone, 0)
    later = phone.context.new_page()
    phone.close()
    open_scanner(later, size=2)
    press(later, "Undo")
    expect_taken(later, 6)
    if fate == "refused":
        press(later, "Bottom, taken")
        give(later, photos(2)[5])
    else:
        press(later, "Read my cube")
    assert painted(later) == faces(2)

    # Once that cube is being solved, the next scan is of a new one.
    press(later, "Solve it")
    expect(part(later, "guide")).to_be_visible()
    new_game(later, "Enter my cube")
    later.get_by_role("button", name="Scan it").click()
    expect(part(later, "scan-status")).to_be_visible()
    expect_taken(later, 0)


def test_the_first_releases_scan_is_kept(page):
    stored = {"version": 1, "value": [[[200, 30, 30]] * 9] * 2 + [None] * 4}
    page.goto("/cube")
    page.evaluate("(text) => { sessionStorage['qarcade:cube:scan:3'] = text }", json.dumps(stored))
    open_scanner(page)
    expect_taken(page, 2)
    give(page, photos()[2])
    expect_taken(page, 3)
    page.reload()
    part(page, "choose-scan").click()
    expect_taken(page, 3)


@pytest.mark.parametrize("asleep", [False, True])
def test_two_tabs_add_to_one_scan(page, asleep):
    if asleep:
        page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    open_scanner(page)
    give(page, *photos()[:3])
    expect_taken(page, 3)
    other = page.context.new_page()
    open_scanner(other)
    give(other, *photos()[3:5])
    expect_taken(other, 5)
    other.close()
    if asleep:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    expect_taken(page, 5)
    give(page, photos()[5])
    assert painted(page) == faces(3)
    page.reload()
    press(page, "Retake")
    expect_taken(page, 6)


# The third photo hangs until `release()`, and then fails, so that a fourth would follow at once.
HOLD_THIRD_PHOTO = """
const decode = createImageBitmap;
window.opened = 0;
window.createImageBitmap = (file) => ++opened !== 3 ? decode(file) : new Promise((_, fail) => {
  window.release = () => (fail(), new Promise(requestAnimationFrame));
});
"""


@pytest.mark.parametrize(("change", "left"), [("Start again", 0), ("Undo", 1), ("size", 0)])
def test_a_change_of_mind_stops_the_photos_that_are_still_loading(page, change, left):
    page.add_init_script(HOLD_THIRD_PHOTO)
    open_scanner(page)
    give(page, *photos(2))
    expect_taken(page, 2)
    if change == "size":
        choose_size(page, 2)
        assert painted(page) == faces(2)
        choose_size(page, 3)
        press(page, "Scan")
    else:
        press(page, change)
    opened = page.evaluate("opened")
    page.evaluate("release()")
    assert page.evaluate("opened") == opened
    expect_taken(page, left)


def test_a_retake_that_does_not_fit_is_named_and_paint_speaks_of_no_pictures(phone):
    open_scanner(phone)
    give(phone, *photos())
    assert painted(phone) == faces(3)
    part(phone, "face-tabs").get_by_role("button").nth(1).click()
    press(phone, "Retake")
    expect(part(phone, "scan-status")).to_contain_text("Got the right")
    give(phone, jpeg(Room(4).photo("BBBOWRGRB")))
    expect(part(phone, "scan-status")).to_contain_text("Take the right again, or press Undo")
    with phone.expect_response("**/api/cube/read"):
        press(phone, "Paint")
    expect(part(phone, "paint-status")).to_have_attribute("data-tone", "hint")
    expect(part(phone, "paint-status")).not_to_contain_text(re.compile("picture|again|2×2×2"))


@pytest.mark.parametrize("storage", STORAGE)
def test_the_scanner_works_without_storage(page, storage):
    page.add_init_script(STORAGE[storage])
    open_scanner(page, size=2)
    give(page, *photos(2)[:3])
    expect_taken(page, 3)
    press(page, "Back to the game")
    press(page, "Enter my cube")
    part(page, "choose-scan").click()
    expect_taken(page, 3)
    give(page, *photos(2)[3:])
    assert painted(page) == faces(2)


def test_paint_carries_on_from_five_faces_and_keeps_what_is_painted(page):
    open_scanner(page)
    give(page, *photos()[:5])
    expect_taken(page, 5)
    press(page, "Paint")
    assert painted(page) == [*faces(3)[:5], "-" * 9]
    page.keyboard.type(faces(3)[5])
    press(page, "Scan")
    press(page, "Paint")
    assert painted(page) == faces(3)


def test_the_guess_at_an_unfinished_scan_allows_for_a_warm_lamp(page):
    page.goto("/cube")
    guess = """async (colours) => {
      const from = document.querySelector("script[src$='cube/page.js']").src;
      return (await import(new URL("scan/letters.js", from))).guessLetters([{ colours }, null], 2);
    }"""
    white_yellow_orange_blue = [(235, 235, 230), (240, 205, 20), (240, 95, 20), (10, 65, 165)]
    lit = [[r, 0.8 * g, 0.55 * b] for r, g, b in white_yellow_orange_blue]
    assert page.evaluate(guess, lit) == ["WYOB", "----"]


@pytest.mark.parametrize("size", [2, 3])
def test_retake_replaces_the_face_on_show_after_faces_were_put_in_order(phone, size):
    open_scanner(phone, size)
    give(phone, *(photos(size)[i] for i in (0, 2, 4, 1, 5, 3)))
    expect(part(phone, "paint-status")).to_contain_text("have been put right")
    for step in (1, 4):
        phone.reload()
        before = painted(phone)
        on_show = sorted(before[step])
        [again] = [i for i, face in enumerate(faces(size)) if sorted(face) == on_show]
        part(phone, "face-tabs").get_by_role("button").nth(step).click()
        press(phone, "Retake")
        expect(part(phone, "scan-status")).to_contain_text("photo")
        give(phone, photos(size)[again])
        assert list(map(sorted, painted(phone))) == list(map(sorted, before))


@pytest.mark.parametrize(("chosen", "real"), [(2, 3), (3, 2)])
def test_photos_of_the_other_size_say_so_and_are_read_at_that_size(phone, chosen, real):
    open_scanner(phone, chosen)
    give(phone, *photos(real))
    expect(part(phone, "scan-status")).to_contain_text(f"Choose {real}×{real}×{real} above")
    expect_taken(phone, 6)
    choose_size(phone, real)
    assert painted(phone) == faces(real)


def test_the_live_camera_names_the_size_and_reuses_its_canvases(open_page, camera):
    hold_up(camera, Room(4, framed=True).photo(faces(2)[0]))
    page = open_page(permissions=["camera"])
    page.add_init_script(COUNT_CANVASES)
    page.goto("/cube")
    press(page, "Enter my cube")
    part(page, "choose-scan").click()
    while page.evaluate("looks") < 10:
        page.wait_for_timeout(100)
    assert page.evaluate("canvases") <= 3
    expect(part(page, "scan-status")).to_contain_text("Choose 2×2×2 above")
    expect_taken(page, 0)


def test_a_phone_offers_both_its_camera_and_its_stored_photos(phone):
    open_scanner(phone)
    for taken, (name, capture) in enumerate(
        [("Photo of the front", "environment"), ("Choose", None)]
    ):
        with phone.expect_file_chooser() as opened:
            phone.get_by_role("button", name=name).click()
        assert opened.value.element.get_attribute("capture") == capture
        opened.value.set_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photos()[taken]}
        )
        expect_taken(phone, taken + 1)
