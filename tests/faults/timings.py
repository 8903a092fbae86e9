"""How long players wait when things break, one fault at a time."""

import asyncio
import contextlib
import random
import time
from collections import defaultdict

from tests.faults.deployments import OnRedis
from tests.faults.workload import Workload
from tests.support.players import Client, until


async def measure(folder, repeats):
    """Returns the seconds that each thing took, every time, by its name."""
    seconds = defaultdict(list)
    async with OnRedis(folder) as deployment:
        async with Client(deployment.relays[0].url) as near, Client(deployment.relays[1].url) as far:
            await _vanished_player(near, far, seconds)
            for repeat in range(repeats):
                table = await near.make(players=["Ann", "Ben"], seed=repeat)
                await _silent_subscriber(deployment, table, await table.through(far).hello(), seconds)
                await _frozen_store(deployment, table, seconds)
        async with Workload(deployment, 0, tables=6) as workload:
            for _ in range(repeats):
                await _rolling_restart(workload, seconds)
            _, violations = await workload.judge()
            assert not violations, violations
    return seconds


@contextlib.contextmanager
def _timed(times):
    began = time.monotonic()
    yield
    times.append(time.monotonic() - began)


async def _vanished_player(near, far, seconds):
    """A phone that leaves the network sends no close, so only the relay's own pings can find that out."""
    table = await near.make(players=["Ann", "Ben"])
    phone = await table.hello(table.tokens[0])
    await table.through(far).view_when(lambda view: view["present"] == [0])
    phone.connection.transport.pause_reading()
    phone.connection.keepalive_task.cancel()

    async def absent():
        await asyncio.sleep(0.25)
        return not (await table.through(far).view())["present"]

    with _timed(seconds["half-open socket: until its seat is shown absent"]):
        await until(absent, 180)
    phone.connection.transport.abort()


async def _silent_subscriber(deployment, table, watcher, seconds):
    await table.move()
    await watcher.next("moves")
    await asyncio.sleep(random.random())  # The silence may begin anywhere between two pings.
    assert await until(deployment.wirings[1].silence_subscribers)
    with _timed(seconds["silent subscriber: until its clients have a move"]):
        await table.move()
        await watcher.next("moves")


async def _frozen_store(deployment, table, seconds):
    token = table.tokens[(await table.view())["toPlay"]]
    view = await table.view(token)
    request = ("POST", "/moves", [len(view["moves"]), view["legal"][0]], token)

    async def stored():
        return (await table.call(*request)).is_success

    with deployment.redis.frozen(), _timed(seconds["frozen store: until a move is refused"]):
        assert await table.refusal(*request) == (503, "unavailable")
    with _timed(seconds["store back: until a move is acknowledged"]):
        await until(stored)


async def _rolling_restart(workload, seconds):
    await workload.progress(30)
    workload.seconds_offline.clear()
    workload.seconds_to_echo.clear()
    for relay in workload.deployment.relays:
        await relay.stop()
        await relay.start()
    await workload.progress(60)
    seconds["rolling restart: a device without a socket"] += workload.seconds_offline
    seconds["rolling restart: its slowest acknowledgement"].append(max(workload.seconds_to_echo))
