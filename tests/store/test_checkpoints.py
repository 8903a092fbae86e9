"""The text that every store keeps beside a log."""

from tenka_server.store import NO_LOG
from tenka_server.store.interface import FEW_BYTES, FEW_ENTRIES
from tests.support.stores import add, contents


async def test_a_checkpoint_is_read_with_the_rest_of_its_log_and_goes_with_it(store):
    for log in ("ROOM", "club:A"):
        await store.put_checkpoint(log, 0, "of no log")
        assert await store.read_latest(log, 100) == (0, "", (NO_LOG, []))
        head = await add(store, log, ["c"], await add(store, log, ["a", "b"]))
        await store.put_checkpoint(log, 4, "of a longer log")
        assert await store.read_latest(log, 100) == (0, "", (head, ["a", "b", "c"]))

        before = await contents(store)
        for length, rest in ((1, ["b", "c"]), (3, [])):
            await store.put_checkpoint(log, length, f"at {length} " * 20)
            assert await store.read_latest(log, 100) == (length, f"at {length} " * 20, (head, rest))
        assert (await store.read_latest(log, 50)).checkpoint is None
        assert await contents(store) == before

        await store.delete(log)
        head = await add(store, log, ["x", "y", "z"])
        assert await store.read_latest(log, 100) == (0, "", (head, ["x", "y", "z"]))


async def test_a_long_rest_is_left_to_be_read_apart(store):
    await add(store, "MANY", ["a"] * (FEW_ENTRIES + 1))
    await add(store, "LARGE", ["a", "a" * FEW_BYTES])
    assert [await store.read_latest(log, 100) for log in ("MANY", "LARGE")] == [(0, "", None)] * 2
    await store.put_checkpoint("MANY", 1, "text")
    assert (await store.read_latest("MANY", 100)).rest.entries == ["a"] * FEW_ENTRIES
