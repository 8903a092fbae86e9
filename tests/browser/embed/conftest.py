import pytest
from playwright.sync_api import expect

from tests.browser.embed.hosting import DESK, RECORD, Host, Visitor
from tests.browser.pages.devices import HOST, Site
from tests.support.relay_process import RelayProcess
from tests.support.served_relay import SITE_KEY

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """A relay that any site may embed."""
    env = {"TENKA_SITE_KEY": SITE_KEY, "TENKA_ALLOW_PRIVATE_TARGETS": "on"}
    with RelayProcess(tmp_path_factory.mktemp("embed"), host=HOST, env=env) as relay:
        yield Site(relay)


@pytest.fixture(scope="package")
def host():
    served = Host()
    yield served
    served.close()


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser. A script error or a breach of the page's policy fails the test."""
    visitors = []

    def open_page(url, before="", screen=DESK):
        context = browser.new_context(**screen, has_touch=True, reduced_motion="reduce", locale="en-GB")
        context.add_init_script(RECORD + before)
        visitors.append(Visitor(context.new_page()))
        visitors[-1].page.goto(url)
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
