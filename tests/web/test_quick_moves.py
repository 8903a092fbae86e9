"""A move that takes the short cut, when the store doesn't take it."""

import asyncio

import pytest

from tenka_server.rooms.play import Played
from tenka_server.rooms.progress import BY_PERSON
from tenka_server.store import StoreUnavailable
from tests.support.players import until

PLACE = ["p", 1, 1]


async def at_ease(served):
    """Returns a room in the middle of seat 1's turn, with nothing under way, and that seat's socket."""
    table = await served.client.make(players=["Ann", "Ben", "Cho"], seed=2026)
    socket = await table.hello(table.tokens[1])
    await socket.send([0, PLACE])
    await socket.next("moves")
    live = served.relay.room(table.code)
    await until(lambda: not live._jobs.busy)
    return table, socket, live


@pytest.mark.parametrize("was_the_same", [True, False])
async def test_one_that_lost_a_race_is_decided_again_before_the_next_frame(served_on_either, was_the_same):
    table, socket, live = await at_ease(served_on_either)
    elsewhere = ["p", live.state.game.owners.index(1, 2), 1]
    theirs, answer = (PLACE, [1, PLACE]) if was_the_same else (elsewhere, "stale")
    entries = [Played(served_on_either.clock(), 1, BY_PERSON, [theirs]).encode()]
    # A relay doesn't hear of its own store's appends, so its copy is now behind.
    assert await served_on_either.relay.store.append(live.name, live.head, entries, live.head.after(entries), live.due)
    await socket.send([1, PLACE])
    await socket.send([2, PLACE])
    await socket.next("moves", lambda frame: frame[0] == 2)
    heard = [frame if isinstance(frame, list) else frame["error"] for frame in socket.frames[-3:]]
    assert heard == [[1, theirs], answer, [2, PLACE]]
    assert (await table.view())["moves"] == [PLACE, theirs, PLACE]


@pytest.mark.parametrize("fail", [lambda write: write.set_exception(StoreUnavailable()), asyncio.Future.cancel])
async def test_one_that_was_not_stored_is_refused_and_can_be_sent_again(served, monkeypatch, fail):
    table, socket, live = await at_ease(served)
    write = asyncio.Future()
    with monkeypatch.context() as patch:
        patch.setattr(served.relay.store, "append", lambda *_: write)
        await socket.send([1, PLACE])
        await socket.drain()
    assert live._jobs.busy and live.state.move_count == 1
    fail(write)
    refusal = await socket.next("error")
    assert (refusal["error"], refusal["at"]) == ("unavailable", 1)
    await socket.send([1, PLACE])
    assert await socket.next("moves") == [1, PLACE]
    assert (await table.view())["moves"] == [PLACE, PLACE]
