import asyncio
import contextlib

import pytest

from tests.support.relay_process import RelayProcess


@pytest.fixture(scope="session")
def relay(tmp_path_factory):
    with RelayProcess(tmp_path_factory.mktemp("sdk")) as relay:
        yield relay


class LossyLink:
    """A loopback proxy in front of the relay. `lose` says which side's next write vanishes: `client` or `relay`."""

    def __init__(self, port):
        self.port = port
        self.lose = None
        self.lost = asyncio.Event()
        self.writers = []

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()

    async def serve(self, from_client, client):
        from_relay, relay = await asyncio.open_connection("127.0.0.1", self.port)
        self.writers += (client, relay)
        with contextlib.suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(self._carry("client", from_client, relay), self._carry("relay", from_relay, client))

    async def _carry(self, side, reader, writer):
        while data := await reader.read(1 << 20):
            if self.lose == side:
                self.lose = None
                self.lost.set()
            else:
                writer.write(data)
        writer.close()


@pytest.fixture
async def lossy(relay):
    link = LossyLink(relay.port)
    server = await asyncio.start_server(link.serve, "127.0.0.1", 0)
    link.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    yield link
    server.close()
    link.cut()
    await asyncio.sleep(0)
