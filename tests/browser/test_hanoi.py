import re

from playwright.sync_api import expect

from qarcade.app.lookup import MAX_REVIEW_MOVES

from .helpers import from_more, new_game, part, press, swipe

SOLUTION = ["01", "02", "12", "01", "20", "21", "01"]


def peg(page, index):
    return page.locator(".pegs button").nth(int(index))


def type_moves(page, moves):
    page.keyboard.type("".join(str(int(peg) + 1) for move in moves for peg in move))


def open_inside(page):
    page.get_by_role("heading", name="Inside the agent").click()
    expect(part(page, "values")).to_contain_text("chosen")


def test_dragging_wins_sets_a_best_and_offers_the_next_size(page):
    page.goto("/hanoi")
    for source, target in SOLUTION:
        peg(page, source).drag_to(peg(page, target))
    expect(part(page, "result")).to_contain_text("A perfect tower!")
    expect(part(page, "best")).to_have_text("7")
    press(page, "Next: 4 disks")
    expect(part(page, "least")).to_have_text("15")
    expect(part(page, "best")).to_have_text("–")


def test_taps_win_on_a_phone_and_an_illegal_move_is_explained(phone):
    phone.goto("/hanoi")
    for index in "0101":
        peg(phone, index).tap()
    expect(part(phone, "message")).to_have_text("Disk 2 can't go on disk 1, which is smaller.")
    for index in "".join(SOLUTION[1:]):
        peg(phone, index).tap()
    expect(part(phone, "result")).to_contain_text("7 moves, the least possible")


def test_keys_win_with_no_network_and_moves_are_announced(page):
    page.goto("/hanoi")
    page.context.set_offline(True)
    peg(page, 0).press("Enter")
    peg(page, 1).press("Space")
    expect(part(page, "announcer")).to_have_text(
        "You moved disk 1 from the left peg to the middle."
    )
    type_moves(page, SOLUTION[1:])
    expect(part(page, "result")).to_contain_text("A perfect tower!")


def test_the_agent_finishes_from_the_players_position_and_one_undo_takes_it_back(page):
    page.goto("/hanoi")
    new_game(page, "6 disks")
    type_moves(page, ["02"])
    from_more(page, "Agent move")
    expect(part(page, "moves")).to_have_text("2")
    press(page, "Agent solve")
    press(page, "Skip to the end")
    expect(part(page, "result")).to_contain_text(
        "You and the agent built the towerThat took 63 moves"
    )
    expect(part(page, "result")).to_contain_text("You made 1 and the agent made 62.")
    expect(part(page, "best")).to_have_text("–")
    from_more(page, "Undo")
    expect(part(page, "moves")).to_have_text("2")
    from_more(page, "Redo")
    from_more(page, "Reset")
    press(page, "Undo")
    expect(peg(page, 1)).to_have_accessible_name("middle peg, the goal: disks 6, 5, 4, 3, 2, 1")


def test_playback_pauses_steps_and_hands_over(page):
    page.goto("/hanoi#v=1&start=012012&goal=2")
    press(page, "Agent solve")
    press(page, "Pause")
    made = int(part(page, "moves").inner_text())
    for name, change in [("Step forward", 1), ("Step forward", 2), ("Step back", 1)]:
        press(page, name)
        expect(part(page, "moves")).to_have_text(str(made + change))
    press(page, "Take over")
    expect(part(page, "playback")).to_be_hidden()
    press(page, "Agent solve")
    page.get_by_label("Speed").select_option("4")
    expect(part(page, "result")).to_contain_text("moves, the least possible")


def test_stepping_back_to_the_beginning_leaves_nothing_to_undo(page):
    page.goto("/hanoi")
    new_game(page, "9 disks")
    page.keyboard.type("12")
    expect(part(page, "moves")).to_have_text("1")
    page.reload()
    plan = {"moves": [[0, 2], [2, 0]] * 50, "solved": True}
    page.route("**/solve", lambda route: route.fulfill(json=plan))
    for name in ("Agent solve", "Pause"):
        press(page, name)
    for _ in range(int(part(page, "moves").inner_text()) - 1):
        part(page, "back").dispatch_event("click")
    press(page, "Undo")
    expect(part(page, "moves")).to_have_text("0")


def test_a_failed_request_offers_a_retry_and_a_late_reply_is_dropped(page):
    page.goto("/hanoi")
    page.route("**/api/hanoi/move", lambda route: route.abort(), times=1)
    from_more(page, "Agent move")
    expect(part(page, "message")).to_contain_text("can't be reached")
    press(page, "Try again")
    expect(part(page, "moves")).to_have_text("1")

    held = []
    page.route("**/api/hanoi/solve", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/hanoi/solve"):
        press(page, "Agent solve")
    expect(part(page, "message")).to_have_text("Thinking…")
    new_game(page, "4 disks")
    held[0].fulfill(json={"moves": [[0, 2]], "solved": True})
    from_more(page, "Agent move")
    expect(peg(page, 0)).to_have_accessible_name("left peg: disks 4, 3, 2")
    expect(part(page, "playback")).to_be_hidden()


def test_a_request_that_hangs_offers_a_retry(page):
    page.clock.install()
    page.goto("/hanoi")
    page.route("**/api/hanoi/move", lambda route: None, times=1)
    with page.expect_request("**/api/hanoi/move"):
        press(page, "Hint")
    page.clock.fast_forward(10_000)
    press(page, "Try again")
    expect(part(page, "message")).to_contain_text("would move disk 1")


def test_a_hint_comes_in_two_steps_and_rules_out_a_best_even_after_a_reload(page):
    page.goto("/hanoi")
    press(page, "Hint")
    expect(part(page, "message")).to_contain_text("would move disk 1")
    press(page, "Hint")
    expect(part(page, "message")).to_have_text("Move disk 1 from the left peg to the middle.")
    page.reload()
    type_moves(page, SOLUTION)
    expect(part(page, "result")).to_contain_text("You had help")
    expect(part(page, "best")).to_have_text("–")


def test_review_prices_a_mistake_and_goes_back_to_it(page):
    page.goto("/hanoi")
    type_moves(page, ["01", "02", "10"])
    from_more(page, "Review")
    expect(part(page, "review-summary")).to_have_text("You made 1 mistake in 3 moves.")
    expect(part(page, "mistakes")).to_contain_text("Move 3, you. This added 1 move")
    expect(page.locator(".replay .marks path")).to_have_count(2)
    press(page, "Try again from here")
    expect(part(page, "moves")).to_have_text("2")


def test_the_graph_and_matrices_load_when_opened_and_point_at_each_other(open_page):
    page, fetched = open_page(first_visit=True), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/hanoi", wait_until="networkidle")
    assert not [url for url in fetched if re.search("inside|chart|uPlot|/api/", url)]
    expect(part(page, "agent-list").locator("b")).to_have_text(["All-rounder"])
    page.goto("/hanoi#v=1&start=000&goal=1&agent=r-matrix")
    open_inside(page)
    expect(page.locator("[data-part=values] .chosen td")).to_have_text(["26.21", "26.21"])
    page.get_by_text("The R and Q matrices").click()
    expect(page.locator(".matrix").first.locator("td:not(:empty)")).to_have_count(79)
    page.locator(".matrix button", has_text="LLM").first.focus()
    expect(part(page, "pointed")).to_have_text("LLM")
    page.locator(".graph g circle").nth(26).click(force=True)
    expect(peg(page, 2)).to_have_accessible_name("right peg: disks 3, 2, 1")
    page.mouse.move(0, 0)
    expect(page.locator(".matrix .chosen th")).to_have_text(["RRR", "RRR"])
    page.locator(".graph g circle").nth(2).hover(force=True)
    expect(page.locator(".matrix .chosen th")).to_have_text(["LLR", "LLR"])


def test_the_classic_agent_shows_its_view_its_mistakes_and_its_past(page):
    page.goto("/hanoi")
    page.get_by_role("heading", name="How it learned").click()
    press(page, "Watch Classic recipe")
    from_more(page, "Reset")
    assert part(page, "integers").inner_text().split() == [*"543210", *["-1"] * 12]
    open_inside(page)
    part(page, "show-mistakes").check()
    wrong = int(re.search(r"\d+", part(page, "mistake-count").inner_text())[0])
    assert page.locator(".graph .wrong").get_attribute("d").count("M") == wrong > 100
    page.get_by_label("Curriculum", exact=True).check()
    expect(part(page, "stage-label")).to_contain_text("stage 6")

    part(page, "moment-slider").fill("0")
    expect(part(page, "moment")).to_contain_text("After 0 episodes")
    press(page, "Put this version on the board")
    expect(part(page, "agent-name")).to_have_text("Classic recipe, after 0 episodes")
    press(page, "Agent solve")
    expect(part(page, "message")).to_contain_text("circle for ever")

    new_game(page, "9 disks")
    expect(part(page, "agent-name")).to_have_text("All-rounder")
    open_inside(page)
    expect(part(page, "mistake-count")).to_contain_text("all 19,682 positions")
    expect(page.locator(".graph g circle")).to_have_count(729)


def test_the_broken_agents_move_is_shown_and_refused_and_its_bug_can_be_guessed(page):
    page.goto("/hanoi")
    type_moves(page, ["01"])
    from_more(page, "Broken on purpose")
    press(page, "Try it on the board")
    expect(part(page, "message")).to_contain_text("The agent's move was refused")
    expect(page.locator(".marks .refused")).to_be_visible()
    page.get_by_label(re.compile("discount")).check()
    expect(page.locator(".diff")).to_be_hidden()
    page.get_by_label(re.compile("whether or not the rules")).check()
    expect(page.locator(".diff")).to_be_visible()
    while part(page, "agent-name").inner_text() != "All-rounder":
        part(page, "undo").first.click(timeout=5000)
    expect(part(page, "moves")).to_have_text("1")


def test_the_chosen_agent_outlasts_a_reload_and_keeps_its_promise_for_any_goal(page):
    page.goto("/hanoi#v=1&start=111111&goal=0&agent=classic")
    page.reload()
    expect(part(page, "agent-name")).to_have_text("Classic recipe")
    press(page, "Agent solve")
    press(page, "Skip to the end")
    expect(part(page, "result")).to_contain_text("The agent took 63 moves")


def test_try_it_yourself_deals_the_same_shuffle_and_share_outlasts_the_agents_moves(page):
    page.goto("/hanoi#v=1&start=01201&goal=2")
    start = peg(page, 0).get_attribute("aria-label")
    press(page, "Agent solve")
    press(page, "Share")
    press(page, "Skip to the end")
    expect(page.get_by_role("textbox", name="Link")).to_be_visible()
    press(page, "Try it yourself")
    assert (peg(page, 0).get_attribute("aria-label"), page.url[-7:]) == (start, "&goal=2")


def test_a_game_too_long_to_review_is_told_the_real_limit(page):
    page.goto(f"/hanoi#v=1&start=000&goal=1&moves={'01+10+' * (MAX_REVIEW_MOVES // 2)}01")
    from_more(page, "Review")
    expect(part(page, "review-summary")).to_have_text(
        f"The referee reviews games of up to {MAX_REVIEW_MOVES:,} moves,"
        f" and this one has {MAX_REVIEW_MOVES + 1:,}."
    )


def test_holding_enter_on_review_or_opening_it_again_asks_once(page):
    asked = []
    page.on("request", lambda request: request.url.endswith("/review") and asked.append(request))
    page.goto("/hanoi#v=1&start=000&goal=1&moves=01+10")
    part(page, "review").locator("summary").first.focus()
    for _ in range(10):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(part(page, "review-summary")).to_contain_text("1 mistake")
    page.keyboard.press("Enter")
    expect(part(page, "review-summary")).to_be_empty()
    page.keyboard.press("Enter")
    expect(part(page, "review-summary")).to_contain_text("1 mistake")
    assert len(asked) == 1


def test_on_a_phone_on_its_side_the_board_fits_and_scrolls_only_when_asked(open_page):
    phone = open_page(phone=True, viewport={"width": 844, "height": 390})
    phone.goto("/hanoi")
    expect(part(phone, "stage")).to_be_in_viewport(ratio=0.99)
    expect(part(phone, "review")).to_be_hidden()
    for index in "01":
        peg(phone, index).tap()
    expect(part(phone, "review")).to_be_visible()
    assert phone.evaluate("scrollY") == 0

    box = peg(phone, 2).bounding_box()
    swipe(phone, box["x"] + 30, box["y"] + 150, 0, -120)
    phone.wait_for_function("() => scrollY > 0")
    expect(part(phone, "moves")).to_have_text("1")
