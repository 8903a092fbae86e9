"""When a relay saves a checkpoint, and what it does with one that is wrong."""

import time

import pytest

from tenka_server.eventlog.kind import LogKind
from tenka_server.hub import checkpoints, hub, reading, saving
from tenka_server.store import NO_LOG
from tests.hub.test_any_kind import Opened, Received, add_purses
from tests.support.players import until
from tests.support.stores import add


@pytest.fixture
def replayed(monkeypatch):
    """The entries that have been replayed."""
    entries, replay = [], LogKind.replay
    monkeypatch.setattr(LogKind, "replay", lambda *args: (entries.extend(args[2]), replay(*args))[1])
    return entries


async def played(table, moves):
    for _ in range(moves):
        await table.move()
    return await seen(table)


async def seen(table):
    return {name: value for name, value in (await table.view(table.tokens[0])).items() if name != "now"}


async def saved(served, log):
    return await served.relay.store.read_latest(log, LogKind.longest_checkpoint)


async def test_a_room_wakes_from_its_checkpoint_and_from_its_log_if_that_is_wrong(
    served_on_either, replayed, monkeypatch
):
    served = served_on_either
    table, other = [await served.client.make(players=["Ann", "Ben"], sealed=True) for _ in range(2)]
    early, _ = await played(table, 16), await played(other, 16)
    early_log = (await served.relay.store.read(table.code)).entries
    await served.be_down_for(0)
    store, stale, others = served.relay.store, await saved(served, table.code), await saved(served, other.code)

    async def replays_on_waking(view):
        served.relay.hub.logs.clear()
        replayed.clear()
        assert await seen(table) == view
        return len(replayed)

    assert await replays_on_waking(early) == 0
    late, whole = await played(table, 3), len(early_log) + 3
    assert await replays_on_waking(late) == 3
    with monkeypatch.context() as patch:
        patch.setattr(reading, "_SHORT_CHECKPOINT", 10)
        patch.setattr(checkpoints, "_THREAD_BYTES", 10)
        assert await replays_on_waking(late) == 3
        patch.setattr(checkpoints, "CODE_HASH", b"another version")
        assert await replays_on_waking(late) == whole

    text = stale.checkpoint
    for length, wrong in (
        (stale.start, text[:-9]),
        (stale.start, text[:200] + text[200:].swapcase()),
        (stale.start, "天下\0"),
        (stale.start + 1, text),
        (stale.start, others.checkpoint),
    ):
        await store.put_checkpoint(table.code, length, wrong)
        assert await replays_on_waking(late) == whole

    # The log goes back and takes another branch, so that the checkpoint is whole but of a past that never was.
    await store.delete(table.code)
    await add(store, table.code, early_log[:-1], NO_LOG)
    served.relay.hub.logs.clear()
    branched = await played(table, 2)
    await store.put_checkpoint(table.code, stale.start, text)
    assert await replays_on_waking(branched) == len(early_log) + 1


async def test_any_kind_of_log_is_saved_in_a_pause_after_many_entries_and_on_leaving_memory(served, monkeypatch):
    purses, store = add_purses(served), served.relay.store
    purse = purses.live("purse:a")
    await purse.create([Opened(served.clock(), 1, 0)])

    async def saved_after(entries, seconds_later=0):
        await purse.submit(lambda to, now: [Received(now, f"{to.entries} {n}") for n in range(entries)])
        purses.saver.in_use(purse, time.monotonic() + seconds_later)
        await purses.saver.finish()
        return (await saved(served, "purse:a")).start

    assert await saved_after(20, seconds_later=6) == await saved_after(20) == 0
    assert await saved_after(1, seconds_later=6) == await saved_after(255) == 42
    assert await saved_after(1) == 298
    with monkeypatch.context() as patch:
        patch.setattr(purses.saver, "store_limit", (await store.usage()).size / saving._MOST_OF_THE_SPACE - 1)
        assert await saved_after(256) == 298

    await saved_after(1)
    monkeypatch.setattr(hub, "_LINGER_SECONDS", 0)

    async def is_saved():
        return (await saved(served, "purse:a")).start == 555

    await until(is_saved)
    assert purses.live("purse:a") is not purse
    assert (await purses.live("purse:a").read()).receipts == purse.state.receipts
    assert purses.live("purse:a").checkpoint[0] == 555
