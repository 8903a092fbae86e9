import pytest
from playwright.sync_api import expect

expect.set_options(timeout=20_000)

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1100, "height": 640}}


def _opened(browser, static_site, device):
    context = browser.new_context(**device)
    page = context.new_page()
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda line: "Content Security" in line.text and page.faults.append(line.text))
    page.goto(f"{static_site}/tests/browser/board/page.html")
    yield page
    context.close()


def _fresh(page):
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("mount('world')")
    yield page
    faults, page.faults = page.faults, []
    assert faults == []


@pytest.fixture(scope="module")
def phone_page(browser, static_site):
    yield from _opened(browser, static_site, PHONE)


@pytest.fixture(scope="module")
def desk_page(browser, static_site):
    yield from _opened(browser, static_site, DESK)


@pytest.fixture
def phone(phone_page):
    """A new board of the world on a touch screen, with motion off."""
    yield from _fresh(phone_page)


@pytest.fixture
def desk(desk_page):
    """A new board of the world under a mouse, with motion off."""
    yield from _fresh(desk_page)
