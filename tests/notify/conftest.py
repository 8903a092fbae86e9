import pytest

from tests.support.receivers import MailServer, WebServer
from tests.support.served_relay import ServedRelay


@pytest.fixture
async def smtp():
    async with MailServer() as server:
        yield server


@pytest.fixture
async def web():
    async with WebServer() as server:
        yield server


@pytest.fixture
async def posting(either_store, smtp, no_tracebacks):
    """A relay with every channel on, which may call loopback."""
    channels = {"smtp_url": smtp.url, "mail_from": "天下 <games@relay.test>", "push_subject": "mailto:games@relay.test"}
    async with ServedRelay(**either_store, **channels, allow_private_targets=True) as relay:
        yield relay
