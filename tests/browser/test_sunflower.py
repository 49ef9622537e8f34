import json
import re
from itertools import islice

from playwright.sync_api import expect

from .helpers import BARE_PAGE, CLIPBOARD, from_more, new_game, part, press, shared

PERFECT = "/sunflower#v=1&petals=21&most=3&first=agent&agent=default"


def play(page, choose, pluck, end_turn):
    """Play to the end, taking `choose(petals)` each turn."""
    centre = part(page, "centre")
    while True:
        expect(centre).to_have_text(re.compile("your turn|left|likes"))
        if "your turn" not in centre.inner_text():
            return
        petals = int(centre.inner_text().split()[0])
        take = min(petals, choose(petals))
        for taken in range(1, take + 1):
            pluck()
            # So that the next tap is never aimed at this petal.
            expect(centre.locator("b")).to_have_text(str(petals - taken))
        if take < petals:
            end_turn()


def best(petals):
    return (petals - 1) % 4 or 1


def a_petal(page):
    return page.locator(".playable .petal:not(.fallen) .wedge").first


def by_keys(page):
    return lambda: page.keyboard.press("p"), lambda: page.keyboard.press("e")


def test_a_newcomer_beats_the_first_opponent_by_touch_and_is_offered_the_next(phone):
    phone.goto("/sunflower")
    expect(part(phone, "agent-name")).to_have_text("Seedling")
    play(phone, best, a_petal(phone).tap, part(phone, "centre").tap)
    expect(part(phone, "result")).to_contain_text("You win!")
    phone.reload()
    expect(part(phone, "score-you")).to_have_text("1")
    expect(part(phone, "best")).to_have_text("1")
    part(phone, "result").get_by_role("button").first.tap()
    expect(part(phone, "agent-name")).to_have_text("Bud")


def test_lose_by_mouse_learn_why_and_then_win_by_keyboard(page):
    page.goto(PERFECT)
    play(
        page,
        lambda petals: 3 if best(petals) != 3 else 2,
        a_petal(page).click,
        part(page, "centre").click,
    )
    expect(part(page, "result")).to_contain_text("Full bloom wins")
    press(page, "Review")
    expect(part(page, "review-summary")).to_contain_text("You made 1 mistake")
    expect(part(page, "review-summary")).to_contain_text("The agent made no mistakes")
    expect(part(page, "mistakes")).to_contain_text("whoever faces 17 loses")
    expect(page.locator(".replay .marked")).not_to_have_count(0)
    expect(part(page, "centre")).to_have_count(1)
    press(page, "Try again from here")
    play(page, best, *by_keys(page))
    expect(part(page, "result")).to_contain_text("You win!")
    expect(page.locator(".scoreboard dd")).to_have_text(["0", "1", "0", "–"])


def test_a_turn_takes_one_to_three_and_undo_takes_back_the_agents_reply(page):
    page.goto("/sunflower")
    new_game(page, "Seedling", "You")
    part(page, "centre").click()
    expect(part(page, "message")).to_have_text("Pluck at least one petal first.")
    page.keyboard.type("pppp")
    expect(part(page, "message")).to_contain_text("3 petals at most")
    part(page, "centre").click()
    expect(part(page, "message")).to_contain_text("I took")
    press(page, "Undo")
    expect(part(page, "centre")).to_have_text("18 press to end")
    expect(part(page, "take-2")).to_be_disabled()


def test_one_tap_plays_a_whole_turn_and_one_undo_takes_it_back(phone):
    phone.goto("/sunflower#v=1&petals=21&most=3&first=you&agent=default")
    part(phone, "take-2").tap()
    expect(part(phone, "centre")).to_have_text("17 your turn")
    press(phone, "Undo")
    expect(part(phone, "centre")).to_have_text("21 your turn")


def test_the_agent_carries_on_after_a_failure(page):
    fates = iter([lambda route: route.fulfill(status=502), lambda route: route.continue_()])
    page.route("**/api/sunflower/move", lambda route: next(fates)(route))
    page.goto("/sunflower")
    expect(part(page, "message")).to_contain_text("error 502")
    press(page, "Try again")
    expect(part(page, "centre")).to_contain_text("your turn")


def test_review_shows_the_opponents_blunder_and_a_hint_finds_the_win(page):
    page.goto("/sunflower#v=1&petals=21&most=3&first=you&agent=easy&moves=0+end+_1+_end")
    from_more(page, "Hint")
    expect(part(page, "message")).to_contain_text("sees a win here")
    from_more(page, "Hint")
    expect(part(page, "message")).to_contain_text("take 2 this turn, leaving 17")
    expect(page.locator(".playable .marked")).to_have_count(2)
    from_more(page, "Review")
    expect(part(page, "mistakes").get_by_role("listitem")).to_have_text(
        [re.compile("Turn 2, the agent. Taking 1 of 20 threw away")]
    )


def test_the_heat_map_shows_the_losing_counts_and_a_snapshot_can_be_played(page):
    page.goto(PERFECT)
    page.get_by_text("Spoiler").click()
    losing = page.locator(".heat-map tr", has_text="losing").locator("th")
    expect(losing).to_have_text(["1", "5", "9", "13", "17", "21"])
    part(page, "moment-slider").fill("0")
    part(page, "show-mistakes").check()
    expect(page.locator(".heat-map .missed")).to_have_count(10)
    with page.expect_request("**/api/sunflower/move") as asked:
        press(page, "Put this version on the board")
    assert asked.value.post_data_json == {"petals": 21, "agent": "default", "snapshot": 0}


def test_a_broken_agent_can_be_played(page):
    page.goto("/sunflower")
    page.get_by_role("heading", name="Broken on purpose").click()
    page.get_by_role("button", name="Try it on the board").last.click()
    expect(part(page, "agent-name")).to_have_text("Broken agent 2")
    expect(part(page, "centre")).to_contain_text("your turn")


def nearly_won(page, agent="default"):
    """Open a stored game of the visitor's own, in which they face two petals."""
    petals, moves = iter(range(21)), []
    for turn, take in enumerate([1, 3, 1, 3, 1, 3, 1, 3, 3]):
        mark = "" if turn % 2 else "_"
        moves += [f"{mark}{move}" for move in [*islice(petals, take), "end"]]
    game = f"v=1&petals=21&most=3&first=agent&agent={agent}&moves={'+'.join(moves)}"
    stored = json.dumps({"version": 1, "value": {"game": game, "helped": False, "at": 1e13}})
    page.goto(BARE_PAGE)
    page.evaluate("sessionStorage.clear()")
    page.evaluate("game => localStorage.setItem('qarcade:game:sunflower', game)", stored)
    page.goto("/sunflower")
    expect(part(page, "centre")).to_have_text("2 your turn")


def test_every_win_counts_once_and_leaving_a_game_is_no_loss(page):
    scores = page.locator(".scoreboard dd")  # yours, the agent's, the streak and the best
    for wins in "12":  # the very same game, against the strongest opponent
        nearly_won(page)
        page.keyboard.type("1")
        expect(part(page, "result")).to_contain_text("You win!")
        expect(scores).to_have_text([wins, "0", wins, wins])
    page.keyboard.press("Control+z")
    page.keyboard.type("2")
    expect(part(page, "result")).to_contain_text("Full bloom wins")

    press(page, "Rematch")
    expect(part(page, "centre")).to_contain_text("your turn")
    page.keyboard.type("1")
    from_more(page, "Inside the agent")
    part(page, "moment-slider").fill("0")
    press(page, "Put this version on the board")
    expect(part(page, "agent-name")).to_have_text("Full bloom, after 0 games")
    part(page, "new-game").click()
    full_bloom = page.get_by_role("button", name="Full bloom I've played")
    expect(full_bloom.get_by_role("img")).to_have_accessible_name("2 stars of 3")
    full_bloom.click()
    expect(scores).to_have_text(["2", "0", "2", "2"])


def test_a_part_played_link_does_not_score_and_the_review_blames_the_start(page):
    turns = [f"{n}+end+_{n + 1}+_{n + 2}+_{n + 3}+_end" for n in range(0, 20, 4)]
    page.goto(f"/sunflower#v=1&petals=21&most=3&first=you&agent=default&moves={'+'.join(turns)}")
    page.keyboard.press("p")
    expect(part(page, "result")).to_contain_text("Full bloom wins")
    expect(part(page, "score-agent")).to_have_text("0")
    press(page, "Review")
    expect(part(page, "review-summary")).to_contain_text("whoever starts must lose to perfect play")


def test_the_pupil_learns_from_a_game_keeps_it_and_can_be_wiped(phone):
    page = phone
    page.goto("/sunflower")
    new_game(page, "Your pupil")
    expect(part(page, "centre")).to_have_text("21 your turn")
    page.context.set_offline(True)
    page.evaluate("Math.random = () => 0.99")  # so that a blank pupil takes all that it can
    play(page, lambda petals: 3 if petals > 3 else 2, *by_keys(page))
    expect(part(page, "result")).to_contain_text("You win!")
    expect(part(page, "centre")).to_have_text("▲ likes to leave 1, 6, 12, 18")
    avoided = page.locator(".playable text:has(+ :text('▼'))")
    expect(avoided).to_have_text(["3", "9", "15"])
    press(page, "Coach it")
    press(page, "Let it practise")
    page.context.set_offline(False)
    page.reload()
    from_more(page, "Your pupil")
    record = part(page, "pupil-record")
    expect(record).to_have_text("It has learned from 1 game with you, and 100 by itself.")
    press(page, "Wipe its memory")
    expect(record).to_contain_text("0 games with you")
    press(page, "Undo the wipe")
    expect(record).to_contain_text("100 by itself")


def test_a_challenge_carries_the_pupil_and_leaves_the_friends_own_alone(page, open_page):
    page.add_init_script(CLIPBOARD)
    page.goto(BARE_PAGE)
    q = [[float(take == best(petals)) for take in (1, 2, 3)] for petals in range(22)]
    memory = json.dumps({"version": 1, "value": {"q": q, "played": 9, "practised": 0}})
    page.evaluate("memory => localStorage.setItem('qarcade:sunflower:pupil', memory)", memory)
    page.goto("/sunflower#v=1&petals=21&most=3&first=you&agent=your-pupil")
    for left in (17, 13, 9, 5, 1):
        page.keyboard.type("3")
        expect(part(page, "centre")).to_have_text(f"{left} your turn")
    page.keyboard.type("1")

    friend = open_page()
    friend.goto(shared(page).split()[-1])
    for left in (17, 13, 9, 5, 1):
        friend.keyboard.type("1")
        expect(part(friend, "centre")).to_have_text(f"{left} your turn")
    friend.keyboard.type("1")
    expect(part(friend, "afterword")).to_contain_text("So did you.")
    assert friend.evaluate("localStorage['qarcade:sunflower:pupil']") is None
