"""The site in a frame of another site, which the test serves."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from .helpers import new_game, part, press
from .lab import MEADOW, menu, runs, trained, visit

# As a browser that blocks third-party storage does, except that each attempt is counted.
BLOCK_STORAGE = """window.attempts = 0;
for (const area of window === top ? [] : ["localStorage", "sessionStorage"]) {
    const get = () => { attempts++; throw new DOMException("Blocked", "SecurityError"); };
    Object.defineProperty(window, area, { get });
}"""


@pytest.fixture
def course(tmp_path):
    """The origin of a course's own site, which serves the files in `tmp_path`."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://plain.test:{server.server_port}"
        server.shutdown()


def test_the_shared_code_shows_the_runs_in_another_site(open_page, course, site, tmp_path):
    teacher = open_page()
    visit(teacher, **MEADOW)
    trained(teacher, 1)
    press(teacher, "Copy link")
    press(teacher, "Embed it in a page")
    code = teacher.get_by_label("Code", exact=True).input_value()
    head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
    body = f'<div style="width: 320px; margin: 100px 0 900px">{code}</div>'
    (tmp_path / "index.html").write_text(head + body, encoding="utf-8")

    student = open_page()
    student.add_init_script(BLOCK_STORAGE)
    student.goto(course)
    frame = student.locator("iframe").element_handle().content_frame()
    trained(frame, 1)
    expect(part(frame, "verdict")).to_contain_text("it scores 90")
    expect(frame.get_by_role("banner")).to_have_count(0)
    expect(frame.locator(".plot")).to_be_in_viewport(ratio=1)
    assert frame.evaluate("document.documentElement.scrollWidth <= innerWidth")

    entries = student.evaluate("history.length")
    menu(frame, "World").select_option("Cliff")
    press(frame, "Train")
    expect(runs(frame)).to_contain_text(["scores −"])
    assert student.evaluate("[scrollY, history.length]") == [0, entries]
    assert frame.evaluate("attempts") == 0

    with student.expect_popup() as opened:
        part(frame, "full-page").click()
    assert opened.value.url.startswith(f"{site}/lab#")
    expect(menu(opened.value, "World")).to_have_value("cliff")


def test_a_shared_game_plays_in_another_site_and_stores_nothing(open_page, course, site, tmp_path):
    teacher = open_page()
    teacher.goto("/hanoi#v=1&start=000&goal=1&moves=01")
    press(teacher, "Share")
    press(teacher, "Embed it in a page")
    code = teacher.get_by_label("Code", exact=True).input_value()
    page = f'<link rel="icon" href="data:,"><div style="width: 320px">{code}</div>'
    (tmp_path / "index.html").write_text(page, encoding="utf-8")

    student = open_page()
    student.add_init_script(BLOCK_STORAGE)
    student.goto(course)
    frame = student.locator("iframe").element_handle().content_frame()
    expect(part(frame, "moves")).to_have_text("1")
    for name in ("stage", "solve", "more", "full-page"):
        expect(part(frame, name)).to_be_in_viewport(ratio=0.99)
    expect(frame.get_by_role("alert")).to_have_count(0)
    entries = student.evaluate("history.length")
    new_game(frame, "4 disks")
    press(frame, "Agent solve")
    press(frame, "Skip to the end")
    expect(part(frame, "result")).to_contain_text("15 moves")
    assert frame.evaluate("[attempts, history.length]") == [0, entries]
    assert frame.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_full_page_takes_up_a_framed_game_where_it_stands(page):
    page.goto("/embed/hanoi#v=1&start=000&goal=1")
    page.keyboard.type("1213")
    with page.expect_popup() as opened:
        part(page, "full-page").click()
    expect(part(opened.value, "moves")).to_have_text("2")


def test_a_host_names_who_may_frame_the_whole_site(open_page, course, serve, tmp_path):
    site = serve("--workers", "1", "--frame-ancestors", course).url
    framing = f'<link rel="icon" href="data:,"><iframe src="{site}/findings"></iframe>'
    (tmp_path / "index.html").write_text(framing, encoding="utf-8")
    page = open_page(expected="frame-ancestors")
    page.goto(course)
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Findings")
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.goto(course.replace("plain.test", "127.0.0.1"))
