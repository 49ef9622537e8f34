"""The other tests rely on this: a used profile passes for a new one, and errors are noticed."""

import pytest

from .helpers import BARE_PAGE
from .profiles import Profile, members_used

TRACES = "[localStorage.length, sessionStorage.length, history.length, window.mark ?? null]"


@pytest.fixture
def profile(browser, site):
    profile = Profile(browser, site)
    profile.page.goto(BARE_PAGE)
    yield profile
    profile.context.close()


def test_nothing_is_left_of_one_test_for_the_next(profile, monkeypatch):
    used = members_used(monkeypatch)
    for has_script in (False, True):
        page = profile.page
        if has_script:
            page.add_init_script("window.mark = 1")
        page.goto(f"{BARE_PAGE}?again")
        page.evaluate("localStorage.a = sessionStorage.b = 1, console.error('Oops')")
        assert "Oops" in profile.errors()[0]
        assert profile.is_reusable(used[page])
        profile.reset(used[page])
        assert (profile.page.evaluate(TRACES), profile.errors()) == ([0, 0, 1, None], [])

    profile.page.context.set_offline(True)
    assert not profile.is_reusable(used[profile.page])


def test_one_that_has_been_to_another_site_is_not_reused(profile, site):
    profile.page.goto(site.replace("127.0.0.1", "plain.test") + BARE_PAGE)
    assert not profile.is_reusable([])
