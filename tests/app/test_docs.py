"""The manual's links lead somewhere, in a clone and on the site alike."""

import re
from pathlib import Path

import pytest

from qarcade.app.pages.docs import MARKDOWN, THIS_SITE

ROOT = Path(__file__).parents[2]
FILES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def links_in(file):
    for block in MARKDOWN.parse(file.read_text(encoding="utf-8")):
        for token in block.children or []:
            if address := token.attrs.get("href") or token.attrs.get("src"):
                yield address


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_every_link_has_its_file_and_its_heading(file, client):
    for address in links_in(file):
        if local := THIS_SITE.fullmatch(address):
            assert client.get(local[1].partition("#")[0]).status_code == 200, address
        elif not re.match("https?://", address):
            path, _, heading = address.partition("#")
            target = file.parent / path if path else file
            assert target.exists(), address
            if heading:
                assert f'id="{heading}"' in client.get(f"/docs/{target.stem}").text, address
