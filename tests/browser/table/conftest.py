import pytest
from playwright.sync_api import expect

from tests.browser.conftest import ROOT

expect.set_options(timeout=20_000)

PHONE = (360, 740)


@pytest.fixture
def open_page(browser, static_site):
    """Opens page.html, which forbids inline styles. Any error on it fails the test."""
    contexts, errors = [], []

    def open_(size=PHONE, *, motion="reduce", before=None, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, reduced_motion=motion, **options)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.errors = errors
        if before:
            page.add_init_script(before)
        page.goto(f"{static_site}/tests/browser/table/page.html")
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="session")
def axe():
    """Returns what axe-core finds on a page, as rule ids with the elements at fault."""
    source = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")

    def run(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false }).then((r) => r.violations)")
        return [(rule["id"], [node["html"][:120] for node in rule["nodes"]]) for rule in found]

    return run
