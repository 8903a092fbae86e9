import pytest
from playwright.sync_api import expect

from tests.browser.pages.devices import HOST, Phone, Site
from tests.support.relay_process import RelayProcess

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with RelayProcess(tmp_path_factory.mktemp("pages"), host=HOST) as relay:
        yield Site(relay)


@pytest.fixture
def phone(browser):
    """Opens an address on a new phone, with storage of its own. `before` is a script that runs ahead of each page's."""
    phones = []

    def open_phone(url, before=None, catches_up=False, **options):
        screen = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
        context = browser.new_context(**{**screen, "reduced_motion": "reduce", "locale": "en-GB", **options})
        if before:
            context.add_init_script(before)
        phones.append(Phone(context.new_page(), catches_up))
        phones[-1].page.goto(url)
        return phones[-1]

    yield open_phone
    for opened in phones:
        opened.context.close()
    assert [fault for opened in phones for fault in opened.faults] == []
