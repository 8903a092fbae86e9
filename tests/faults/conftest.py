import contextlib

import pytest

from tests.faults.deployments import OnRedis
from tests.support.players import Client
from tests.support.served_relay import SITE_KEY


@pytest.fixture
async def deploy(tmp_path):
    """Starts three relay processes on one Redis, with a client for each in `clients`."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(**env):
            deployment = await stack.enter_async_context(OnRedis(tmp_path, {"TENKA_SITE_KEY": SITE_KEY, **env}))
            deployment.clients = [await stack.enter_async_context(Client(relay.url)) for relay in deployment.relays]
            return deployment

        yield start
        for log in tmp_path.glob("relay-*.log"):
            assert "Traceback" not in log.read_text(encoding="utf-8"), log.read_text(encoding="utf-8")


@pytest.fixture
async def three(deploy):
    return await deploy()
