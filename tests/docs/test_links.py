import posixpath
import re

import pytest

from tests.docs.manual import PAGES, ROOT, anchors, prose


def links(page):
    targets = re.findall(r'\]\(([^)\s]+)\)|<img src="([^"]+)"', re.sub(r"`[^`]+`", "", prose(page)))
    return [target for target in map("".join, targets) if not target.startswith("https://")]


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_its_heading(page):
    def holds(link):
        path, _, anchor = link.partition("#")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
        return (ROOT / target).exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not holds(link)] == []


def test_the_readme_leads_to_every_page_of_the_manual():
    linked = {link.partition("#")[0] for link in links("README.md")}
    assert {page for page in PAGES if page.startswith("docs/")} - linked == set()
