"""What holds for every page: access, fit on a phone, weight and a path prefix."""

import pytest
from axe_playwright_python.sync_playwright import Axe

GAMES = ["/hanoi", "/sunflower", "/four", "/gridworld", "/cube", "/cart-pole", "/mountain-car"]
PAGES = ["/", "/story", *GAMES, "/lab", "/findings", "/backup", "/docs", "/docs/lesson", "/nowhere"]
PAGES += ["/course", "/bandit"]
NOT_FOUND = r"404.*/nowhere"

# The findings' charts have over a thousand rows of numbers, which would take axe minutes.
PANELS = "main details:not(.finding .chart *)"
OPEN_PANELS = f"document.querySelectorAll('{PANELS}').forEach(d => {{ d.open = true; }})"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
BYTES_TRANSFERRED = "performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"


def visit(page, path):
    page.goto(path)
    page.evaluate(OPEN_PANELS)
    page.wait_for_load_state("networkidle", timeout=120_000)  # the server may have to compile


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize(("scheme", "phone"), [("light", True), ("dark", False)])
def test_axe_finds_nothing_and_nothing_overflows(open_page, path, scheme, phone):
    page = open_page(phone=phone, expected=NOT_FOUND)
    page.emulate_media(color_scheme=scheme)
    visit(page, path)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate(OVERFLOW) == 0


@pytest.mark.parametrize("path", ["/", "/story", "/course", *GAMES])
def test_a_first_visit_costs_under_150_kb(open_page, path):
    page = open_page(first_visit=True)
    page.goto(path, wait_until="networkidle")
    cost = page.evaluate(BYTES_TRANSFERRED)
    print(f"{path}: {cost / 1000:.0f} KB")
    assert 5_000 < cost < 150_000


def test_nothing_leaves_the_path_prefix(serve, open_page):
    root = serve("--prefix", "/arcade", "--workers", "1").url + "/arcade"
    page = open_page(expected=NOT_FOUND)
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    for path in PAGES:
        visit(page, root + path)
        links = page.evaluate(
            "[...document.links].filter(a => a.host == location.host).map(String)"
        )
        addresses += links
    assert any("/api/" in address for address in addresses)
    assert [a for a in addresses if a.startswith("http") and not a.startswith(f"{root}/")] == []
