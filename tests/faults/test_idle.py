"""A relay with no socket and nothing due seldom calls Redis, and misses nothing for it."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from tenka_server.eventlog.durations import DAY, SECOND
from tenka_server.hub import heartbeat, index, presence, scheduler
from tests.support.players import Client, until
from tests.support.redis_servers import RedisServer
from tests.support.relay_process import RelayProcess
from tests.support.released import released_command
from tests.support.served_relay import SITE_KEY, Clock, ServedRelay
from tests.web.test_site_rooms import listed, seat_users

BY_POST = {"players": ["Ann", "Ben"], "turnSeconds": 86_400}


@pytest.fixture
def redis(tmp_path, no_tracebacks):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def skip_seconds(monkeypatch):
    """Moves a relay's clocks on, the monotonic one too, and runs its background work once for each second."""
    skipped = [0]
    for module in (presence, scheduler):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + skipped[0]))

    async def skip(served, seconds):
        for _ in range(seconds):
            skipped[0] += 1
            served.clock.skipped += SECOND
            await served.relay.hub._tick()
            await served.relay.hub._poll()

    return skip


def commands_run(redis):
    """Redis's own count, which includes the commands inside scripts."""
    return redis.client.info("stats")["total_commands_processed"]


async def test_an_idle_relay_runs_under_one_command_a_second_and_records_no_outage(redis, skip_seconds):
    async with ServedRelay(redis=redis.url) as served:
        hub, table = served.relay.hub, await served.client.make(**BY_POST)
        watcher = await table.hello()
        await until(lambda: not hub.idle)
        await watcher.close()
        await until(lambda: hub.idle and not subscribers(redis))
        before = commands_run(redis)
        await skip_seconds(served, 1000)
        assert 100 < commands_run(redis) - before < 1000
        assert hub.idle and (await served.relay.store.fetch(heartbeat.SCOPE)).keys() == {heartbeat.LAST_BEAT}

        await served.pass_time((await table.view())["deadline"] - served.clock() - 50 * SECOND)
        await until(lambda: not hub.idle)


def subscribers(redis):
    return [client for client in redis.client.client_list() if client["cmd"] == "ping"]


@pytest.mark.parametrize("ending", ["kill", "stop"])
async def test_an_idle_relay_finds_the_work_of_one_that_came_and_went_unseen(redis, tmp_path, monkeypatch, ending):
    monkeypatch.setattr(presence, "_IDLE_RENEWAL_SECONDS", 1000)
    async with ServedRelay(redis=redis.url) as served:
        await until(lambda: served.relay.hub.idle)
        other = await asyncio.to_thread(RelayProcess(tmp_path, redis.url, {"TENKA_COMPUTER_DELAY_MS": "3000"}).start)
        try:
            async with Client(other.url) as client:
                table = await client.make(players=[{"computer": "classic"}] * 2)
        finally:
            await asyncio.to_thread(getattr(other, ending))
        left = (await served.relay.store.read(table.code)).head
        assert served.relay.hub.idle
        monkeypatch.setattr(presence, "_IDLE_RENEWAL_SECONDS", 0)

        async def played_on():
            return (await served.relay.store.read(table.code)).head != left

        await until(played_on)


async def test_a_released_relay_that_starts_between_two_slow_beats_sees_no_outage(redis, tmp_path, monkeypatch):
    # The idle relay is set back, so that to the other its latest beat is older than the longest allowed silence.
    clock = Clock()
    clock.skipped = -6 * SECOND
    monkeypatch.setattr(presence, "_IDLE_RENEWAL_SECONDS", 1000)
    async with ServedRelay(clock, redis=redis.url) as served:

        async def beat_ahead():
            return int((await served.relay.store.fetch(heartbeat.SCOPE))["last"]) > served.clock() + 15 * SECOND

        await until(beat_ahead)
        released = await asyncio.to_thread(RelayProcess(tmp_path, redis.url, command=released_command()).start)
        await asyncio.to_thread(released.stop)
        assert (await served.relay.store.fetch(heartbeat.SCOPE)).keys() == {heartbeat.LAST_BEAT}


async def test_the_index_is_trusted_until_a_released_relay_comes_and_goes_unseen(redis, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "_BEAT_SECONDS", 0)
    async with ServedRelay(redis=redis.url) as served:
        code = await seat_users(served.client, "ann", "ben")
        assert await listed(served.client, "user=ann") == await listed(served.client) == [code]
        redis.client.config_resetstat()
        assert await listed(served.client, "status=playing") == [code]
        assert "cmdstat_zscan" not in redis.client.info("commandstats")

        released = RelayProcess(tmp_path, redis.url, {"TENKA_SITE_KEY": SITE_KEY}, command=released_command())
        await asyncio.to_thread(released.start)
        try:
            async with Client(released.url) as client:
                await client.call("POST", f"/api/rooms/{code}/close", token=SITE_KEY)
        finally:
            await asyncio.to_thread(released.stop)
        assert await listed(served.client, "status=abandoned") == [code]


async def test_an_outage_after_an_idle_relay_stops_counts_from_the_stop(redis):
    async with ServedRelay(redis=redis.url) as served:
        table = await served.client.make(**BY_POST)
        deadline = (await table.view())["deadline"]
        await until(lambda: served.relay.hub.idle)
        await served.be_down_for(DAY)
        assert (await table.view())["deadline"] >= deadline + DAY
