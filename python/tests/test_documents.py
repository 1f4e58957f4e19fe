"""Runs each page that imports the package. A comment after `print` is what it must print."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
    if "\nfrom tahur import " in page.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_prints_what_it_says(page, capsys):
    names = {"__name__": "__main__"}
    for block in BLOCK.findall(page.read_text(encoding="utf-8")):
        exec(block, names)
        printed = capsys.readouterr().out.splitlines()
        assert printed == re.findall(r"^ *print\(.*\)  # (.*)$", block, re.MULTILINE)
