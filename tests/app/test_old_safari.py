"""The pages must run on iPadOS 16.0. No browser that old is at hand, so read the source instead.

Each version is the first of Safari on iOS to have the feature, by MDN's browser-compat-data.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOO_NEW = {
    "light-dark() needs 17.5": ("static/css/*.css", r"light-dark\("),
    "color-mix() needs 16.2": ("static/css/*.css", r"color-mix\("),
    "a range in a media query needs 16.4": ("static/css/*.css", r"@media[^{]*[<>]"),
    "the lh unit needs 16.4": ("static/css/*.css", r"\dr?lh\b"),
    "user-select needs -webkit- before it": (
        "static/css/*.css",
        r"^(?!.*-webkit-user-select).*\n +user-select",
    ),
    "a lookbehind needs 16.4": ("static/js/**/*.js", r"\(\?<[=!]"),
    "a class's static block needs 16.4": ("static/js/**/*.js", r"\bstatic \{"),
    "CompressionStream needs 16.4": ("static/js/**/*.js", r"(Dec|C)ompressionStream"),
    "OffscreenCanvas needs 16.4": ("static/js/**/*.js", r"new OffscreenCanvas"),
    "an import map needs 16.4": ("templates/**/*.html", r"importmap"),
    "checkVisibility() needs 17.4": ("static/js/**/*.js", r"\.checkVisibility\("),
    "AbortSignal.any() needs 17.4": ("static/js/**/*.js", r"AbortSignal\.any\("),
    "popover needs 17": ("templates/**/*.html", r"<[^>]* popover"),
}


@pytest.mark.parametrize("reason", TOO_NEW)
def test_nothing_is_too_new(reason):
    files, pattern = TOO_NEW[reason]
    texts = {path.name: path.read_text(encoding="utf-8") for path in ROOT.glob(files)}
    assert texts
    assert [name for name, text in texts.items() if re.search(pattern, text, re.MULTILINE)] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("static/css/*.css")), ids=lambda path: path.name)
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
