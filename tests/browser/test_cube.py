import json
import random
import re
from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect

from .cubes import (
    SCRAMBLE,
    assert_accessible,
    colours,
    drag,
    follow_to_the_end,
    real_cube,
    turn_as_told,
)
from .helpers import double_tap, from_more, new_game, part, press

SOLVE = "**/api/cube/solve"
NAMES = {"W": "white", "Y": "yellow", "R": "red", "O": "orange", "G": "green", "B": "blue"}
WAKE_LOCK = """
window.awake = 0;
navigator.wakeLock.request = async () => (awake++, { release: () => awake-- });
"""


def visit(page, moves, size=3, level="5"):
    page.goto(f"/cube#v=1&cube={colours(moves, size)}&level={level}")


def drawn(page):
    """The stickers in sight, by number."""
    return dict(
        page.locator("[data-part=stage] [data-sticker]").evaluate_all(
            "all => all.map(({ dataset }) => [Number(dataset.sticker), dataset.colour])"
        )
    )


def shows(page, moves, size=3):
    """Whether the top, right and front are those of a real cube after these moves."""
    return drawn(page) == dict(enumerate(colours(moves, size)[: 3 * size * size]))


def centre(page, sticker):
    box = page.locator(f"[data-part=stage] [data-sticker='{sticker}']").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def paste_box(page):
    """Open the New game sheet at its paste box."""
    press(page, "New game")
    if part(page, "typed").get_attribute("open") is None:
        page.get_by_text("Type or paste a scramble or stickers").click()
    return part(page, "typed-text")


def switch_on(page, name):
    press(page, "More")
    page.get_by_role("switch", name=name).check()
    page.keyboard.press("Escape")


def answer(page, moves, **more):
    reply = {"moves": moves, "solved": True, "looked_at": 9, "done": True} | more
    page.route(SOLVE, lambda route: route.fulfill(body=json.dumps(reply) + "\n"))


def searches(page):
    asked = []
    page.on("request", lambda request: request.url.endswith("/solve") and asked.append(request))
    return asked


def test_paint_mend_and_follow_on_a_phone(phone):
    phone.add_init_script(WAKE_LOCK)
    phone.goto("/cube")
    press(phone, "Enter my cube")
    part(phone, "choose-paint").click()
    press(phone, "Solve it")
    expect(part(phone, "paint-status")).to_have_text("48 stickers to go.")

    # Hold a real cube as each step says, and copy what is in front.
    for step, hold in enumerate(["", "Y", "Y2", "Y'", "X'", "X"]):
        held = colours(f"{SCRAMBLE} {hold}")
        expect(part(phone, "how-to-hold")).to_contain_text(
            f"the {NAMES[held[22]]} centre towards you, with {NAMES[held[4]]} on top"
        )
        stickers = phone.locator(".net button:visible")
        expect(stickers).to_have_count(9)
        if step == 0:
            for index, colour in enumerate(held[18:27]):
                phone.tap(f".palette [data-colour={colour}]")
                stickers.nth(index).tap()
            press(phone, "Next face")
        elif step == 2:
            right, wrong = held[19], "O" if held[19] == "R" else "R"
            phone.keyboard.type(held[18] + wrong + held[20:27])
        else:
            phone.keyboard.type(held[18:27])

    phone.reload()
    expect(phone.get_by_role("button", name=f"{NAMES[wrong]}, 10 of 9 used")).to_be_visible()
    press(phone, "Solve it")
    expect(part(phone, "mends")).to_contain_text(f"top middle sticker {NAMES[right]}")
    suspect = phone.get_by_role("button", name="Check this one")
    expect(suspect).to_have_accessible_name(re.compile("back face, row 1, column 2"))
    expect(suspect).to_be_in_viewport()
    assert_accessible(phone)
    expect(part(phone, "palette")).to_be_in_viewport(ratio=1)
    phone.tap(".palette [data-colour=W]")
    suspect.tap()
    expect(part(phone, "paint-status")).to_contain_text("10 white")
    part(phone, "mends").get_by_role("button").tap()
    expect(part(phone, "paint-status")).to_contain_text("That is a real cube")
    expect(suspect).to_have_count(0)
    # The second tap lands wherever the game has put something.
    part(phone, "solve-painting").dblclick(delay=40)

    expect(part(phone, "hold")).to_have_text("Keep white on top and green in front.")
    expect(part(phone, "next-move")).to_be_in_viewport(ratio=1)
    expect(part(phone, "stage")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".stage .marks")).to_be_visible()
    assert phone.evaluate("awake") == 1
    assert_accessible(phone)

    cube, asked = real_cube(SCRAMBLE), searches(phone)
    turn_as_told(phone, cube)
    press(phone, "Next move")
    phone.reload()
    expect(part(phone, "guide")).to_be_visible()
    follow_to_the_end(phone, cube)
    assert (asked, phone.evaluate("awake")) == ([], 0)


def test_after_a_wrong_turn_the_expected_cube_is_corrected_and_solved(page):
    page.goto("/cube")
    press(page, "Enter my cube")
    part(page, "choose-paint").click()
    page.get_by_role("radio", name="2×2×2").check()
    part(page, "painter").focus()
    page.keyboard.type("rgb")
    press(page, "Back to the game")

    visit(page, "R U F' R2", size=2, level="own")
    press(page, "Agent solve")
    expect(part(page, "hold")).to_contain_text("corner has")
    cube = real_cube("R U F' R2", 2)
    turn_as_told(page, cube)
    press(page, "Next move")
    press(page, "I'm lost")
    stickers = page.locator(".net button")

    def in_painting_order():
        all_six = cube.get_kociemba_facelet_colors()
        return [colour for face in (2, 1, 5, 4, 0, 3) for colour in all_six[4 * face :][:4]]

    expect(stickers).to_have_text(in_painting_order())
    press(page, "Undo")
    expect(stickers).to_have_text([*"RGB", *[""] * 21])
    press(page, "Back to the game")

    press(page, "I'm lost")
    expect(part(page, "painter")).to_be_focused()
    cube.rotate("D")
    page.keyboard.type("".join(in_painting_order()))
    press(page, "Solve it")
    expect(part(page, "guide")).to_be_visible()
    follow_to_the_end(page, cube)


def test_centres_can_be_recoloured_and_no_painting_is_lost(page):
    page.goto("/cube")
    press(page, "Enter my cube")
    part(page, "choose-paint").click()
    held = colours("R Z Y")
    page.keyboard.type("".join(held[9 * face :][:9] for face in (2, 1, 5, 4, 0, 3)))
    press(page, "Clear")
    expect(page.locator(".net [data-colour='-']")).to_have_count(48)
    page.keyboard.press("Control+z")
    press(page, "Solve it")
    expect(part(page, "hold")).to_have_text("Keep orange on top and white in front.")
    follow_to_the_end(page, real_cube("R Z Y"))

    press(page, "Enter another")
    part(page, "choose-paint").click()
    expect(page.locator(".net [data-colour='-']")).to_have_count(48)
    page.keyboard.type("rr")
    other = page.context.new_page()
    other.goto("/cube")
    new_game(other, "Enter my cube")
    part(other, "choose-paint").click()
    other.keyboard.type("bbb")
    page.reload()
    expect(page.locator(".net [data-colour='-']")).to_have_count(46)
    page.go_back()
    expect(part(page, "stage")).to_be_visible()


def test_drags_turn_layers_and_the_background_looks_round(page):
    visit(page, "F")
    # Up the front's right column, left along its top row, down its middle, and right over the top.
    for start, end in [(26, 20), (20, 18), (19, 25), (6, 8)]:
        drag(page, centre(page, start), centre(page, end))
    assert shows(page, "F R U M F")
    x, y = centre(page, 22)
    drag(page, (x, y), (x + 20, y))
    assert shows(page, "F R U M F")
    left, right = np.array([centre(page, 24), centre(page, 26)])
    drag(page, left, left + 3.5 * (right - left))
    assert shows(page, "F R U M F D2")
    expect(part(page, "moves")).to_have_text("7")

    drag(page, (100, 400), (530, 400))
    assert {sticker // 9 for sticker in drawn(page)} == {0, 4, 5}
    drag(page, centre(page, 38), centre(page, 44))
    press(page, "Front view")
    assert shows(page, "F R U M F D2 F'")


def test_touch_turns_by_a_swipe_or_two_taps_and_never_scrolls(open_page):
    phone = open_page(phone=True, reduced_motion="no-preference")
    visit(phone, "U' R'", size=2, level="2")
    expect(phone.locator(".cube[aria-busy=true]")).to_have_count(0)
    touch = phone.context.new_cdp_session(phone)
    x, y = centre(phone, 11)
    for kind, rise in [("Start", 0), ("Move", 30), ("Move", 90), ("End", None)]:
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(part(phone, "moves")).to_have_text("1")
    expect(phone.locator(".cube[aria-busy=true]")).to_have_count(0)
    assert shows(phone, "U'", 2)
    assert phone.evaluate("scrollY") == 0
    for sticker in (4, 9):
        phone.touchscreen.tap(*centre(phone, sticker))
    expect(part(phone, "result")).to_contain_text("A new personal best!")


def test_keys_win_with_no_network_and_each_win_offers_more(page):
    page.goto("/cube", wait_until="networkidle")
    expect(part(page, "level")).to_have_text("1")
    page.context.set_offline(True)
    for key in [prefix + face for face in "URFDLB" for prefix in ("", "Shift+")]:
        page.keyboard.press(key)
        if part(page, "result").inner_text():
            break
        page.keyboard.press("Control+z")
    expect(part(page, "announcer")).to_contain_text("You turned the")
    expect(part(page, "best")).to_have_text("1")
    expect(part(page, "result").get_by_role("img", name="3 stars of 3")).to_be_visible()
    press(page, "Next: 2 turns")
    expect(page.locator(".scoreboard dd")).to_have_text(["0", "2", "–"])

    new_game(page, "A solved cube")
    page.keyboard.type("mxse")
    switch_on(page, "Buttons for moves")
    page.get_by_role("button", name="B': turn the back layer").click()
    assert shows(page, "M X S E B'")
    switch_on(page, "Letters on the colours")
    expect(page.locator(".stage .letter")).to_have_text(list(drawn(page).values()))
    part(page, "stage").focus()
    page.keyboard.press("ArrowUp")
    assert {sticker // 9 for sticker in drawn(page)} == {1, 2, 3}
    new_game(page, "A solved cube", "2×2×2")
    page.keyboard.press("m")
    expect(part(page, "message")).to_have_text("The 2×2×2 has no middle layer.")


def test_a_typed_scramble_is_pointed_at_then_solved_and_copied(page):
    page.goto("/cube")
    field = paste_box(page)
    field.fill("R // 🙂\nU <b>")
    press(page, "Use this cube")
    expect(part(page, "typed-message")).to_contain_text("“<” at line 2, character 3")
    assert field.evaluate("f => f.value.slice(f.selectionStart, f.selectionEnd)") == "<"
    field.fill("(R R) U’")
    field.press("Enter")
    expect(part(page, "level")).to_have_text("Your own")
    assert shows(page, "R2 U'")
    press(page, "Agent solve")
    press(page, "Copy")
    expect(page.get_by_role("textbox", name="Solution")).to_have_value("U R2")
    expect(part(page, "provenance")).to_contain_text("the network wasn't needed")

    # A stray turn stops the guide, and Undo brings it back. So does a turn that it asked for.
    part(page, "stage").focus()
    page.keyboard.press("f")
    expect(part(page, "message")).to_contain_text("or press Undo")
    press(page, "Undo")
    expect(part(page, "notation")).to_have_text("U")
    page.keyboard.press("u")
    expect(part(page, "notation")).to_have_text("R2")


def test_the_paste_box_says_how_it_read_and_offers_the_choices(phone):
    visit(phone, "R", size=2)
    field, said = paste_box(phone), part(phone, "typed-message")
    field.fill(colours("Z2 R U").translate(str.maketrans("GWORBY", "🟩⬜🟧🟥🟦🟨")))
    press(phone, "Use this cube")
    expect(part(phone, "message")).to_contain_text("Read 54 stickers")
    assert shows(phone, "Z2 R U")

    paste_box(phone).fill("1. 12.48 F D @2026-03-01\n2. 9.10 r u2 @2026-03-01")
    press(phone, "Use this cube")
    expect(said).to_contain_text("holds 2 scrambles")
    assert shows(phone, "Z2 R U")
    press(phone, "2. r u2")
    expect(said).to_contain_text("as wide turns")
    assert shows(phone, "Rw Uw2")
    expect(phone.get_by_role("button", name="I meant face turns")).to_be_in_viewport()
    press(phone, "I meant face turns")
    expect(said).to_have_text("Read a scramble of 2 moves: R U2")
    assert shows(phone, "R U2")

    paste_box(phone).fill("Scramble #1: F@0 U'@210")
    press(phone, "Use this cube")
    expect(part(phone, "message")).to_contain_text("2 moves: F U' Skipped “Scramble #1:”")
    assert shows(phone, "F U'")


def test_thinking_can_be_cancelled_and_a_busy_server_is_asked_again(page):
    visit(page, "R U")
    page.route(SOLVE, lambda route: None, times=1)
    with page.expect_request(SOLVE):
        press(page, "Agent solve")
    expect(part(page, "message")).to_have_text("Thinking…")
    with page.expect_event("requestfailed"):
        press(page, "Cancel")
    assert shows(page, "R U")

    page.route(SOLVE, lambda route: route.abort(), times=1)
    press(page, "Agent solve")
    expect(part(page, "message")).to_contain_text("can't be reached")
    page.route(SOLVE, lambda r: r.fulfill(status=503, headers={"Retry-After": "1"}), times=1)
    press(page, "Try again")
    expect(part(page, "message")).to_contain_text("The server is busy")
    expect(part(page, "result")).to_contain_text("The agent solved it")
    from_more(page, "Undo")
    assert shows(page, "R U")


def test_a_queued_cube_shows_its_place_and_a_hurried_solution_says_so(page):
    visit(page, "R U")
    solution = {"moves": ["U'", "R'"], "solved": True, "looked_at": 9, "hurried": True}
    lines = [{"waiting": 7}, solution | {"done": True}]
    page.route(SOLVE, lambda r: r.fulfill(body="".join(f"{json.dumps(x)}\n" for x in lines)))
    said = []
    page.expose_function("said", lambda text: said.append(text))
    part(page, "message").evaluate("""box => new MutationObserver((changes) =>
        changes.forEach((change) => change.addedNodes.forEach((node) => said(node.textContent)))
    ).observe(box, {childList: true, subtree: true})""")
    with page.expect_request(SOLVE) as asked:
        press(page, "Agent solve")
    expect(part(page, "result")).to_contain_text(
        "9 positions in the search, and a table gave the last turns. Others were waiting"
    )
    assert asked.value.headers["accept"] == "application/x-ndjson"
    assert "Waiting its turn, behind 7 others." in said


def test_deepcube_is_asked_when_chosen_and_says_when_it_gives_up(page):
    visit(page, SCRAMBLE)
    from_more(page, "Scholar")
    expect(part(page, "agent-name")).to_have_text("Scholar")
    reply = {"moves": [], "solved": False, "reason": "The agent gave up.", "done": True}
    page.route(SOLVE, lambda route: route.fulfill(body=json.dumps(reply) + "\n"))
    asked = searches(page)
    press(page, "Agent solve")
    expect(part(page, "message")).to_contain_text("gave up. Try Twisty.")
    assert asked[0].post_data_json["agent"] == "adi"


def test_following_hints_takes_one_search_and_earns_no_best(page):
    visit(page, "B' R2", level="3")
    asked = searches(page)
    press(page, "Hint")
    expect(part(page, "message")).to_contain_text("would turn the right layer")
    expect(page.locator(".stage .marks")).to_have_count(0)
    for key, hint in [("Shift+R", "R2: "), ("Shift+R", "R': "), ("b", "B: ")]:
        if hint != "R2: ":
            press(page, "Hint")
            expect(part(page, "message")).to_contain_text("would turn")
        press(page, "Hint")
        expect(part(page, "message")).to_contain_text(hint)
        expect(page.locator(".stage .marks")).to_be_visible()
        page.keyboard.press(key)
    expect(part(page, "result")).to_contain_text("You had help")
    assert len(asked) == 1

    from_more(page, "Reset")
    page.keyboard.type("rrb")
    expect(part(page, "result")).to_contain_text("You had help")
    expect(part(page, "best")).to_have_text("–")


def test_review_draws_the_better_move_and_retries(page):
    visit(page, "R")
    page.keyboard.press("u")
    expect(part(page, "moves")).to_have_text("1")
    expect(part(page, "review")).to_be_hidden()
    visit(page, "R U F", size=2)
    expect(part(page, "size").locator(":checked")).to_have_value("2")
    expect(part(page, "review")).to_be_hidden()
    for key in ["Shift+F", "r"]:
        page.keyboard.press(key)
    from_more(page, "Review")
    expect(part(page, "review-summary")).to_have_text("You made 1 mistake in 2 moves.")
    expect(part(page, "mistakes")).to_contain_text("top face a quarter anticlockwise")
    expect(page.locator(".replay .marks")).to_be_visible()
    press(page, "Try again from here")
    assert shows(page, "R U", 2)


def test_inside_loads_when_opened_and_follows_the_board(open_page):
    page, loaded = open_page(first_visit=True), []
    page.on("request", lambda request: loaded.append(request.url))
    visit(page, "R U F")
    assert not [url for url in loaded if re.search("inside|depth|uPlot|paint|/api/", url)]
    page.get_by_role("heading", name="Inside the agent").click()
    expect(part(page, "estimate")).to_contain_text("takes 3 quarter turns")
    expect(page.locator(".chances .chosen")).to_contain_text("F'")
    expect(page.locator(".heat-map .taken")).to_have_count(3)
    expect(part(page, "distances").locator("canvas")).to_be_visible()
    switch_on(page, "Buttons for moves")
    page.get_by_role("button", name="F': turn").click()
    expect(page.locator(".chances .chosen")).to_contain_text("U'")
    assert sum(url.endswith("/solve") for url in loaded) == 1

    page.get_by_role("heading", name="How good is it?").click()
    depths = part(page, "depths")
    depths.get_by_text("Show as a table").click()
    shares = json.loads(depths.get_attribute("data-results"))["adi_search"]
    cells = depths.get_by_role("row", name="Its tree search").locator("td:last-child")
    expect(cells).to_have_count(len(shares))
    shown = [float(text) / 100 for text in cells.all_inner_texts()]
    assert shown == pytest.approx(shares, abs=1e-3)


def test_mashing_with_slow_and_failing_replies_keeps_a_legal_game(open_page):
    page, rng = open_page(reduced_motion="no-preference"), random.Random(3)
    fates = [lambda route: route.continue_()] * 3 + [lambda route: route.abort(), lambda _: None]
    page.route("**/api/**", lambda route: rng.choice(fates)(route))
    visit(page, "R U F D", size=2, level="own")
    page.evaluate(
        """async (draws) => {
          const avoided = "[data-part=share], [data-part=copy-solution], [type=radio][value='3']";
          for (const draw of draws) {
            const top = document.querySelector("dialog[open]") ?? document.querySelector("main");
            const all = top.querySelectorAll("button, [type=radio]");
            const live = [...all].filter((it) => it.checkVisibility() && !it.matches(avoided));
            const named = live.filter((it) => it.dataset.part);
            const solve = named.filter((it) => it.dataset.part.startsWith("solve"));
            const some = [solve.length ? solve : named, named, named, named, live][draw % 5];
            some[draw % 9973 % some.length].click();
            await new Promise((resolve) => setTimeout(resolve, draw % 3 ? 0 : 50));
          }
        }""",
        [rng.randrange(10**6) for _ in range(100)],
    )
    page.unroute("**/api/**")
    page.keyboard.press("Escape")
    if part(page, "painter").is_visible():
        press(page, "Back to the game")
    page.get_by_role("button", name="R: turn", include_hidden=True).dispatch_event("click")
    shown = page.locator("[data-part=stage] .cube").get_attribute("aria-label")
    page.reload()
    expect(page.locator("[data-part=stage] .cube")).to_have_attribute("aria-label", shown)
    press(page, "Agent solve")
    # A short solution may play itself out before Skip can be pressed.
    expect(page.locator("[data-part=skip]:visible, .result-card").first).to_be_visible()
    part(page, "skip").dispatch_event("click")
    expect(part(page, "result")).to_contain_text("solved")


@pytest.mark.parametrize("agent", ["Twisty", "Rewind"])
def test_the_guide_keeps_its_agent_and_its_place(page, agent):
    answer(page, ["U'", "R2", "F", "D'"])
    visit(page, "D F' R2 U", level="own")
    from_more(page, agent)
    for name in ("Agent solve", "Next move", "Next move"):
        press(page, name)
    asked = searches(page)

    def a_stray_turn():
        page.keyboard.press("b")
        press(page, "Undo")

    def taking_over():
        press(page, "Take over")
        press(page, "Agent solve")

    for accident in (partial(from_more, page, agent), taking_over, a_stray_turn, page.reload):
        accident()
        expect(part(page, "message")).to_have_text("Move 2 of 4")
        expect(part(page, "notation")).to_have_text("F")
    expect(part(page, "agent-name")).to_have_text(agent)
    press(page, "Back")
    assert (asked, shows(page, "D F' R2")) == ([], True)


def start_guide(page):
    """Follow a solution of six moves, for a cube of the visitor's own."""
    answer(page, ["U'", "R2", "F", "D'", "L", "B"])
    visit(page, "B' L' D F' R2 U", level="own")
    press(page, "Agent solve")
    expect(part(page, "message")).to_have_text("Move 0 of 6")


@pytest.mark.parametrize("by_touch", [True, False])
def test_a_double_tap_in_the_guide_makes_one_move(open_page, by_touch):
    page = open_page(phone=by_touch)
    start_guide(page)
    steps = [("next-move", 1)] * 3 + [("undo", -1), ("redo", 1), ("previous-move", -1)]
    played = 0
    for name, change in steps:
        if name == "redo":
            press(page, "More")
        if by_touch:
            double_tap(part(page, name).first)
        else:
            part(page, name).first.dblclick()
        played += change
        expect(part(page, "message")).to_have_text(f"Move {played} of 6")


def test_two_taps_in_their_own_time_make_two_moves(phone):
    start_guide(phone)
    double_tap(part(phone, "next-move"), milliseconds_apart=600)
    expect(part(phone, "message")).to_have_text("Move 2 of 6")


def test_undo_in_the_guide_takes_back_one_press_and_a_reload_keeps_the_place(page):
    start_guide(page)
    place = part(page, "message")
    for name in ["Next move"] * 4 + ["Skip to the end"]:
        press(page, name)
    from_more(page, "Undo")
    expect(place).to_have_text("Move 4 of 6")
    for played in (3, 2, 1, 0):
        press(page, "Undo")
        expect(place).to_have_text(f"Move {played} of 6")
        page.reload()
        expect(place).to_have_text(f"Move {played} of 6")


def test_an_entered_cube_outlasts_one_undo_too_many_and_a_reload(page):
    page.goto("/cube")
    paste_box(page).fill("R U F")
    press(page, "Use this cube")
    expect(part(page, "level")).to_have_text("Your own")
    press(page, "Undo")
    page.reload()
    expect(part(page, "level")).to_have_text("1")
    press(page, "Undo")
    assert shows(page, "R U F")


def test_someone_whose_cube_ends_scrambled_can_say_so(phone):
    start_guide(phone)
    press(phone, "Skip to the end")
    phone.reload()
    press(part(phone, "result"), "I'm lost")
    expect(part(phone, "paint-status")).to_contain_text("This is how your cube should look now")
    expect(part(phone, "scan-again")).to_be_visible()


def test_the_cubes_styles_match_nothing_in_the_navigation_or_the_shell(page):
    page.goto("/cube")
    matches = page.evaluate(
        """async () => {
          const from = document.querySelector("link[href$='/cube.css']").href;
          const selectors = ({ selectorText, cssRules = [] }) =>
            selectorText ?? [...cssRules].flatMap(selectors);
          const read = async (address) => (await fetch(address)).text();
          const hanoi = new DOMParser().parseFromString(await read("hanoi"), "text/html");
          const found = {};
          for (const name of ["cube", "cube-painter", "cube-scanner"]) {
            const sheet = new CSSStyleSheet();
            sheet.replaceSync(await read(new URL(`${name}.css`, from)));
            for (const selector of selectors(sheet)) {
              found[selector] = [document.querySelector(".masthead"), hanoi.body]
                .some((within) => within.querySelector(selector));
            }
          }
          return found;
        }"""
    )
    assert len(matches) > 100
    assert [selector for selector, found in matches.items() if found] == []


def test_typed_marks_amend_a_turn_and_the_card_says_who_made_which(page):
    visit(page, "F U2 R")
    page.keyboard.type("r'u2")
    assert shows(page, "F")
    press(page, "Agent solve")
    expect(part(page, "result")).to_contain_text(
        "4 quarter turns. You made 3 and the agent made 1."
    )


def test_one_tap_shows_a_full_scramble_and_inside_drops_the_last_cubes_charts(page):
    visit(page, "R U")
    page.get_by_role("heading", name="Inside the agent").click()
    expect(part(page, "estimate")).to_contain_text("takes 2 quarter turns")
    page.route("**/api/cube/*", lambda route: None)
    with page.expect_request(SOLVE):
        from_more(page, "Watch it solve a full scramble")
    expect(part(page, "level")).to_have_text("Random")
    expect(part(page, "distances")).to_be_hidden()


def test_a_change_of_size_in_the_guide_says_how_to_get_back(page):
    page.goto("/cube")
    paste_box(page).fill("2x2: R U2 F'")
    page.keyboard.press("Enter")
    press(page, "I meant a 2×2×2")
    expect(part(page, "size").locator(":checked")).to_have_value("2")
    expect(part(page, "new-game-sheet")).to_be_hidden()
    press(page, "Agent solve")
    press(page, "Next move")
    for size in ("3×3×3", "2×2×2"):
        new_game(page, "5 turns", size)
    for _ in range(2):
        expect(part(page, "message")).to_contain_text("Undo leads back to your own")
        press(page, "Undo")
    expect(part(page, "place")).to_have_text("2 to go")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (375, 553), (740, 360)])
def test_the_guide_fits_a_small_phone_and_next_move_stays_put(open_page, width, height):
    phone = open_page(phone=True, viewport={"width": width, "height": height})
    start_guide(phone)
    places = set()
    for _ in range(6):
        for name in ("stage", "instruction", "hold", "next-move", "lost"):
            expect(part(phone, name)).to_be_in_viewport(ratio=0.99)
        assert part(phone, "stage").bounding_box()["height"] >= 220
        places.add(part(phone, "next-move").bounding_box()["y"])
        press(phone, "Next move")
    assert len(places) == 1


def test_a_long_scrambles_par_is_the_agents_solution(page):
    answer(page, ["U'", "R'"])
    visit(page, "R U", level="random")
    asked = searches(page)
    page.keyboard.type("uuur'")
    result = part(page, "result")
    expect(result.get_by_role("img", name="1 star of 3")).to_be_visible()
    expect(result).to_contain_text("See how the agent does it in 2.")
    expect(part(page, "level-box")).to_have_text("Par2")
    from_more(page, "Reset")
    page.keyboard.type("u'r'")
    expect(result.get_by_role("img", name="3 stars of 3")).to_be_visible()
    expect(result).not_to_contain_text("least possible")
    assert len(asked) == 1
    press(page, "New game")
    expect(page.get_by_role("button", name="Random 3 stars of 3")).to_be_visible()


def test_released_levels_open_with_their_bests(page):
    page.goto("/cube")
    page.evaluate("""for (const [level, value] of [["2:4", 6], ["3:30", 41]]) {
      localStorage[`qarcade:best:cube:${level}`] = JSON.stringify({ version: 1, value });
    }""")
    for level, scores in [("30", ["0", "30", "41"]), ("solved", ["0", "None"])]:
        visit(page, "R U", level=level)
        expect(page.locator(".scoreboard dd:visible")).to_have_text(scores)
    new_game(page, "4 turns 2 stars of 3", "2×2×2")
    expect(page.locator(".scoreboard dd")).to_have_text(["0", "4", "6"])


def test_turning_the_whole_cube_and_then_giving_up_earns_nothing(page):
    page.goto("/cube#daily=")
    expect(part(page, "level-box")).to_have_text("Par4")
    expect(part(page, "hint")).to_be_disabled()
    page.keyboard.type("xyxyxy")
    press(page, "Give up and watch")
    expect(part(page, "result")).to_contain_text("The agent solved it")
    expect(part(page, "result")).to_contain_text("Cube No medal")
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "days:" in key] == []
    expect(part(page, "best")).to_have_text("–")


def test_the_home_pages_link_opens_the_painter_and_back_leads_to_the_game(page):
    page.goto("/cube?enter")
    expect(part(page, "choose-scan")).to_be_visible()
    press(page, "Back to the game")
    expect(part(page, "enter")).to_be_focused()


def test_a_painter_that_cannot_be_loaded_offers_another_try(open_page):
    page = open_page(expected="cube-painter.css")
    page.goto("/cube")
    page.route("**/cube-painter.css", lambda route: route.abort(), times=1)
    press(page, "Enter my cube")
    with page.expect_event("load"):
        press(page, "Try again")
    press(page, "Enter my cube")
    press(page, "Back to the game")
    page.wait_for_function("() => !history.state?.entering")
    page.reload()
    page.go_forward()
    expect(part(page, "choose-paint")).to_be_visible()
