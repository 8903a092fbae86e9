import email
import email.policy
import queue
import re

import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect

from tests.browser.pages.devices import HOST, Phone, Site
from tests.support.ports import free_port
from tests.support.relay_process import RelayProcess

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with RelayProcess(tmp_path_factory.mktemp("pages"), host=HOST) as relay:
        yield Site(relay)


class Inbox(queue.Queue):
    async def handle_DATA(self, server, session, envelope):
        self.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def next_link(self):
        return re.search(r"http://\S+", self.get(timeout=20).get_body(("plain",)).get_content())[0]


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    """A relay with mail and push on, and the inbox that its mail reaches."""
    inbox = Inbox()
    smtp = Controller(inbox, hostname="127.0.0.1", port=free_port())
    smtp.start()
    env = {
        "TENKA_SMTP_URL": f"smtp://127.0.0.1:{smtp.port}",
        "TENKA_MAIL_FROM": "tenka@party.test",
        "TENKA_PUSH_SUBJECT": "mailto:tenka@example.org",
        "TENKA_ALLOW_PRIVATE_TARGETS": "on",
    }
    with RelayProcess(tmp_path_factory.mktemp("post"), host=HOST, env=env) as relay:
        yield Site(relay), inbox
    smtp.stop()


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
