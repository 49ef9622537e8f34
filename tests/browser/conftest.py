import os
import re
import shutil
from collections import defaultdict

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from .profiles import Profile, members_used

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

# The shell draws no window round a page, which saves a third of the browser's time.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
NO_BROWSER = (
    "They need Chromium. Run `apt install chromium-headless-shell` or `.venv/bin/playwright "
    "install --with-deps --only-shell chromium`, or set CHROMIUM to a browser's path."
)

# Chromium itself logs every refused or failed request, which some tests bring about on purpose.
FAILED_API_CALL = re.compile(r"Failed to load resource.* \S+/api/")

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def camera(tmp_path_factory):
    """The film that Chromium's fake camera plays in a loop."""
    film = tmp_path_factory.mktemp("camera") / "film.y4m"
    film.touch()
    return film


@pytest.fixture(scope="session")
def browser(camera):
    """The Chromium named by CHROMIUM, else one on PATH, else Playwright's own."""
    path = next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *NAMES])), None)
    flags = [
        "--disable-gpu",
        "--disable-quic",
        "--process-per-site",  # so that a profile's pages share one that is already warm
        # These save a quarter of the browser's time. Take the last one out to see screenshots.
        "--in-process-gpu",
        "--enable-features=NetworkServiceInProcess2",
        "--force-gpu-mem-available-mb=1",  # pages are laid out, but few of their pixels are filled
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",  # the shell ignores a granted camera
        f"--use-file-for-fake-video-capture={camera}",
        # The test's own server, under a name that the browser doesn't count as secure.
        "--host-resolver-rules=MAP plain.test 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=flags)
        except Error:
            if path:
                raise
            pytest.skip(NO_BROWSER)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def spare_profiles():
    """By site, and by whether they are a phone's."""
    return defaultdict(list)


@pytest.fixture
def open_page(browser, site, spare_profiles, monkeypatch):
    """Open a page in a profile with nothing stored. The test fails if any page reports an error.

    `expected` is a pattern for the errors that the test means to cause. With `first_visit`, or any
    option for Playwright's `new_context`, nothing is cached either.
    """
    opened, errors = [], []
    used = members_used(monkeypatch)

    def open_page(*, phone=False, expected=None, first_visit=False, **options):
        spares = None if first_visit or options else spare_profiles[site, phone]
        options = {"base_url": site, **(PHONE if phone else DESKTOP), **options}
        profile = spares.pop() if spares else Profile(browser, **options)
        opened.append((profile, spares, expected))
        used[profile.page].clear()
        return profile.page

    yield open_page
    for profile, spares, expected in opened:
        for text in profile.errors():
            if not (FAILED_API_CALL.match(text) or (expected and re.search(expected, text))):
                errors.append(text)
        if spares is not None and profile.is_reusable(used[profile.page]):
            profile.reset(used[profile.page])
            spares.append(profile)
        else:
            profile.context.close()
    assert not errors


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone(open_page):
    return open_page(phone=True)
