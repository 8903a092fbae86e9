import json
from pathlib import Path

from tenka_server.store import log_scope
from tests.support.people import Person


async def test_a_read_mark_is_shared_by_devices_moves_only_forward_and_goes_with_its_game(served):
    ann, ben = await Person.make(served.client), await Person.make(served.client, "Ben")
    first, second = [await served.client.make(players=["Ann", "Ben"]) for _ in range(2)]
    for person, table, seat in ((ann, first, 0), (ann, second, 0), (ben, first, 1)):
        await person.bring(table, seat)
    for time in (20, 10):
        await ann.ok("PUT", f"/games/{first.code}/read", {"time": time})
    assert (await (await ann.another_device()).games())[first.code]["readAt"] == 20
    assert "readAt" not in (await ben.games())[first.code]
    assert (await ann.ok("GET", "/export"))["chatReadUntil"] == {first.code: 20}

    await ann.ok("DELETE", f"/games/{first.code}?release=true")
    for code in (second.code, "NOTMINE2", "no code at all"):
        await ann.ok("PUT", f"/games/{code}/read", {"time": 2**52})
    records = await served.relay.store.fetch(log_scope(f"player:{ann.id}"))
    assert [name for name in records if name.startswith("read:")] == [f"read:{second.code}"]
    assert int(records[f"read:{second.code}"]) <= served.relay.clock()


async def test_stored_read_marks_still_open(served):
    ann = await Person.make(served.client)
    stored = json.loads((Path(__file__).parents[1] / "store/formats/read-marks-1.json").read_text("utf-8"))
    for name, value in stored.items():
        await served.relay.store.put(log_scope(f"player:{ann.id}"), name, value)
    assert (await ann.ok("GET", "/export"))["chatReadUntil"] == {"K7MQ2XHD": 1_798_000_000_000}
