"""Finding logs by their terms, in every store."""

import asyncio

from tenka_server.store import NO_LOG
from tests.support.stores import FAR, add


async def add_indexed(store, log, terms, seen=NO_LOG, upkeep=False):
    head = seen.after(["entry"])
    assert await store.append_indexed(log, seen, ["entry"], head, FAR, terms, upkeep) is True
    return head


async def test_terms_change_with_an_append_that_is_stored_and_go_with_the_log(store):
    async def having(*terms):
        return [await store.find("room", term, "", 10) for term in terms]

    first = await add_indexed(store, "A", ["red", "天下 x"])
    await add_indexed(store, "B", ["red"])
    await add_indexed(store, "club:A", ["red"])
    assert await having(None, "red", "天下 x", "天下", "") == [["A", "B"], ["A", "B"], ["A"], [], []]
    assert [await store.find("club", term, "", 10) for term in (None, "red")] == [["club:A"]] * 2

    second = await add_indexed(store, "A", ["blue", "red"], first, upkeep=True)
    assert await store.append_indexed("A", first, ["late"], first.after(["late"]), FAR, ["green"], False) is False
    assert not await store.set_terms("A", first, ["green"])
    assert not await store.set_terms("ABSENT", first, ["green"])
    assert await having("red", "blue", "天下 x", "green") == [["A", "B"], ["A"], [], []]
    assert await store.read("A") == (second, ["entry", "entry"])

    assert await store.set_terms("A", second, [])
    await store.delete("B")
    assert await having(None, "red", "blue") == [["A"], [], []]
    assert await store.check_index("room") == []


async def test_pages_are_in_order_and_leave_nothing_out(store):
    names = [f"R{number:04}" for number in range(700)]
    await asyncio.gather(*(add_indexed(store, name, ["all", f"of {n % 7}"]) for n, name in enumerate(names)))
    assert await store.find("room", "all", "", 1000) == names
    for term, having in ((None, names), ("all", names), ("of 3", names[3::7])):
        for after in ("", "R0333", "R0333 and more", "\0", "天"):
            assert await store.find("room", term, after, 60) == [name for name in having if name > after][:60]


async def test_a_check_finds_the_logs_that_were_written_without_terms(store):
    await add_indexed(store, "KEPT", ["red"])
    grown = await add(store, "GROWN", ["more"], await add_indexed(store, "GROWN", ["red"]))
    await add(store, "RESTORED", ["entry"])
    await add(store, "club:RESTORED", ["entry"])
    assert sorted(await store.check_index("room")) == ["GROWN", "RESTORED"]
    assert await store.find("room", None, "", 10) == ["GROWN", "KEPT", "RESTORED"]
    await store.set_terms("GROWN", grown, ["red"])
    assert await store.check_index("room") == ["RESTORED"]
    assert await store.check_index("club") == ["club:RESTORED"]
