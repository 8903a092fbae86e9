"""`tenka serve --workers N`, started as an operator would."""

import asyncio
import contextlib
import secrets

import psutil
import pytest

from tests.support.players import Client, until
from tests.support.relay_process import RelayProcess


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


class Workers:
    def __init__(self, relay, redis):
        self.relay, self._redis = relay, redis
        self._supervisor = psutil.Process(relay.process.pid)
        self.ever_seen = set()

    def connected_to(self, port):
        """Returns the supervisor's descendants that have a connection to a port."""
        found = []
        for process in self._supervisor.children(recursive=True):
            self.ever_seen.add(process)
            with contextlib.suppress(psutil.Error):
                found += [process][: any(link.raddr and link.raddr.port == port for link in process.net_connections())]
        return found

    async def one_socket_on_each(self, table):
        """Returns sockets by their worker. A worker that has one is paused, so that another takes the next."""
        await until(lambda: len(self.connected_to(self._redis.port)) == 2, 90)
        sockets = {}
        try:
            for token in table.tokens:
                socket = await table.hello(token)
                (worker,) = self.connected_to(socket.connection.local_address[1])
                sockets[worker] = socket
                worker.suspend()
        finally:
            for worker in sockets:
                worker.resume()
        return sockets


@pytest.fixture
def workers(tmp_path, shared_redis):
    env = {"TENKA_REDIS_PREFIX": secrets.token_hex(4)}
    with RelayProcess(tmp_path, shared_redis.url, env, args=("--workers", "2")) as relay:
        workers = Workers(relay, shared_redis)
        yield workers
    for process in workers.ever_seen:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


async def test_workers_share_a_port_replace_a_killed_one_and_all_drain_on_sigterm(workers):
    async with Client(workers.relay.url) as client, Client(workers.relay.url) as later:
        table = await client.make(players=["Ann", "Ben"])
        sockets = await workers.one_socket_on_each(table)
        frame = await table.move()
        assert [await socket.next("moves") for socket in sockets.values()] == [frame, frame]

        victim, survivor = sockets
        victim.kill()
        await until(lambda: has_ended(victim))
        table = table.through(later)
        frame = await table.move()
        assert await sockets[survivor].next("moves") == frame
        sockets = await workers.one_socket_on_each(table)
        assert len(sockets) == 2 and survivor in sockets and victim not in sockets

        workers.relay.process.terminate()
        assert [await socket.close_code() for socket in sockets.values()] == [1012, 1012]
    assert await asyncio.to_thread(workers.relay.process.wait, 60) == 0
    await until(lambda: all(map(has_ended, workers.ever_seen)))


async def test_a_killed_supervisor_leaves_no_orphans(workers):
    async with Client(workers.relay.url) as client:
        sockets = await workers.one_socket_on_each(await client.make(players=["Ann", "Ben"]))
        workers.relay.kill()
        assert [await socket.close_code() for socket in sockets.values()] == [1012, 1012]
        await until(lambda: all(map(has_ended, workers.ever_seen)))
