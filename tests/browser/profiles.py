"""Browser profiles that tests use in turn: a page opens in a used tab for about half the work."""

from collections import defaultdict

from playwright.sync_api import Page

from .helpers import BARE_PAGE

DEFAULTS = {
    "reduced_motion": "reduce",
    "permissions": ["clipboard-write"],  # which only the full browser gives unasked
}

# The members of a `Page` whose effects outlast its document, by how their names begin.
CHANGES_THE_PROFILE = "context", "clock"
CHANGES_THE_TAB = "add_", "close", "emulate_", "expose_", "on", "route", "set_"


class Profile:
    """Only its caches carry over from one test to the next."""

    def __init__(self, browser, base_url, **options):
        self.context = browser.new_context(base_url=base_url, **DEFAULTS | options)
        self.context.on("console", self._on_console)
        self.context.on("weberror", self._on_error)
        self._errors = []
        self._site = base_url
        self._has_strayed = False  # to another site, whose storage wouldn't be cleared
        self._open_tab()

    def errors(self):
        self.context.cookies()  # any question will do: its answer comes after them all
        return self._errors.copy()

    def is_reusable(self, used):
        return not self._has_strayed and not _any_of(used, CHANGES_THE_PROFILE)

    def reset(self, used):
        """Undo what a test did with these members of its page."""
        if _any_of(used, CHANGES_THE_TAB):
            self._open_tab()
        self.page.goto(BARE_PAGE)
        for page in self.context.pages:
            if page != self.page:
                page.close()
        self.page.mouse.move(-1, -1)
        self._devtools.send("Page.resetNavigationHistory")
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self._errors.clear()

    def _open_tab(self):
        self.page = self.context.new_page()
        self.page.on("framenavigated", self._on_navigation)
        self._devtools = self.context.new_cdp_session(self.page)

    def _on_navigation(self, frame):
        self._has_strayed |= not frame.url.startswith(f"{self._site}/")

    def _on_console(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} {message.location['url']}")

    def _on_error(self, event):
        self._errors.append(event.error.stack or event.error.message)


def _any_of(names, beginnings):
    return any(name.startswith(beginnings) for name in names)


def members_used(monkeypatch):
    """By page, the names of those that are used from now on."""
    used = defaultdict(set)

    def note(page, name):
        used[page].add(name)
        return object.__getattribute__(page, name)

    monkeypatch.setattr(Page, "__getattribute__", note)
    return used
