"""The project's Markdown, taken apart."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {
    file.relative_to(ROOT).as_posix(): file.read_text("utf-8")
    for pattern in ("*.md", "docs/*.md", "client/*.md", "examples/*.md")
    for file in sorted(ROOT.glob(pattern))
}

_FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [code for kind, code in _FENCE.findall(PAGES[page]) if kind == language]


def languages(page):
    return {kind for kind, _ in _FENCE.findall(PAGES[page])}


def prose(page):
    return _FENCE.sub("", PAGES[page])


def code(page):
    """Returns the page's blocks and spans of code, one to a line or more."""
    return "\n".join([*(block for _, block in _FENCE.findall(PAGES[page])), *re.findall(r"`([^`]+)`", prose(page))])


def anchors(page):
    """Returns the fragment that GitHub gives each heading."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
