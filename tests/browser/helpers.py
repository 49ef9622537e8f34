import time

BARE_PAGE = "/healthz"  # on the site, so it reaches the site's storage, but with nothing to load


def part(root, name):
    return root.locator(f'[data-part="{name}"]')


def places(pieces):
    """Where each is drawn. A board whose size has changed draws them afresh in the next frame."""
    for _ in range(2):
        pieces.page.evaluate("new Promise(requestAnimationFrame)")
    return pieces.evaluate_all("pieces => pieces.map((piece) => piece.style.transform)")


def press(root, name):
    root.get_by_role("button", name=name, exact=True).click()


def from_more(page, name):
    """Choose a button, a panel or a helper in the More sheet."""
    part(page, "more").click()
    part(page, "more-sheet").get_by_role("button", name=name).first.click()


def new_game(page, level, *options):
    """Start a level from the New game sheet, having checked the options with these labels."""
    part(page, "new-game").click()
    sheet = part(page, "new-game-sheet")
    for option in options:
        sheet.get_by_label(option, exact=True).check()
    sheet.get_by_role("button", name=level).first.click()


CLIPBOARD = (
    "if (navigator.clipboard) navigator.clipboard.writeText = async (t) => (window.copied = t)"
)


def shared(page):
    """What Share copies, in a browser that was given `CLIPBOARD` as an init script."""
    return page.evaluate("document.querySelector('[data-part=share]').click(), window.copied")


def double_tap(control, milliseconds_apart=150):
    """Two touches on one spot. They carry their own times, so a slow machine can't part them."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session = control.page.context.new_cdp_session(control.page)
    time.sleep(0.6)  # so that these are no part of an earlier double tap
    start = time.time()
    for seconds in (0, milliseconds_apart / 1000):
        for kind, points in [("touchStart", [spot]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points, "timestamp": start + seconds}
            session.send("Input.dispatchTouchEvent", touch)


def swipe(page, x, y, across, down):
    session = page.context.new_cdp_session(page)
    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x + across, "y": y + down}]),
        ("touchEnd", []),
    ]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
