"""The pages must run on iPadOS 16.0. No browser that old is at hand, so read the source instead.

Each version is the first of Safari on iOS to have the feature, by MDN's browser-compat-data.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CSS, JS, HTML = "static/css/**/*.css", "static/js/**/*.js", "templates/**/*.html"
# The files to read, the pattern to look for, and a sample that it has to find.
TOO_NEW = {
    "light-dark() needs 17.5": (CSS, r"light-dark\(", "color: light-dark(red, blue)"),
    "color-mix() needs 16.2": (CSS, r"color-mix\(", "color: color-mix(in srgb, red, blue)"),
    "a range in a media query needs 16.4": (CSS, r"@media[^{]*[<>]", "@media (width < 9em) {"),
    "the lh unit needs 16.4": (CSS, r"\dr?lh\b", "height: 2lh;"),
    "user-select needs -webkit- before it": (
        CSS,
        r"^(?!.*-webkit-user-select).*\n +user-select",
        "p {\n  user-select: none;",
    ),
    "a lookbehind needs 16.4": (JS, r"\(\?<[=!]", "/(?<=a)b/"),
    "a class's static block needs 16.4": (JS, r"\bstatic \{", "class A { static {} }"),
    "CompressionStream needs 16.4": (JS, r"(Dec|C)ompressionStream", "new DecompressionStream()"),
    "OffscreenCanvas needs 16.4": (JS, r"new OffscreenCanvas", "new OffscreenCanvas(1, 1)"),
    "an import map needs 16.4": (HTML, r"importmap", '<script type="importmap">'),
    "checkVisibility() needs 17.4": (JS, r"\.checkVisibility\(", "box.checkVisibility()"),
    "AbortSignal.any() needs 17.4": (JS, r"AbortSignal\.any\(", "AbortSignal.any([])"),
    "popover needs 17": (HTML, r"<[^>]* popover", "<div popover>"),
}


@pytest.mark.parametrize("reason", TOO_NEW)
def test_nothing_is_too_new(reason):
    files, pattern, sample = TOO_NEW[reason]
    finds = re.compile(pattern, re.MULTILINE).search
    paths = list(ROOT.glob(files))
    assert paths
    assert finds(sample)
    assert [path for path in paths if finds(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob(CSS)), ids=lambda path: path.name)
def test_nothing_is_nested_in_a_rule(path):
    """Nesting needs 16.5. Before that, the inner rule is dropped."""
    text = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    around, nested = [], []
    for words, sign in re.findall(r"\s*([^{};]*)([{};])", text):
        if sign == "{":
            if not all(outer.startswith("@") for outer in around):
                nested.append(words)
            around.append(words)
        elif sign == "}":
            around.pop()
    assert nested == []
