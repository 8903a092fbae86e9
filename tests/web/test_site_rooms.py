"""A site lists its rooms by status and by user."""

import asyncio

from tenka_server.eventlog.durations import DAY
from tenka_server.hub import index
from tenka_server.store import NO_LOG, StoreFull
from tenka_server.web.api.routes import site_rooms
from tests.support.served_relay import SITE_KEY
from tests.support.stores import FAR, add


async def seat_users(client, *users, **options):
    players = [{"name": f"Player {seat}", "id": user} for seat, user in enumerate(users)]
    made = await client.call("POST", "/api/rooms", {"players": players, **options}, token=SITE_KEY)
    return made.json()["room"]


async def listed(client, query=""):
    codes, after = [], ""
    while after is not None:
        page = (await client.call("GET", f"/api/rooms?{query}&after={after}", token=SITE_KEY)).json()
        codes, after = codes + [room["room"] for room in page["rooms"]], page["next"]
    return codes


async def test_rooms_are_listed_by_status_and_user_until_they_expire(served_on_either, monkeypatch):
    monkeypatch.setattr(site_rooms, "_PAGE", 2)
    served, client = served_on_either, served_on_either.client
    anns = sorted([await seat_users(client, "ann", other) for other in ("ben", "ben", "cho", "天下/ &")])
    lobby, ended = (await client.make(seats=2)).code, await seat_users(client, "ben", "ann", id="final")
    await client.call("POST", f"/api/rooms/{ended}/close", token=SITE_KEY)

    assert await listed(client) == sorted([*anns, lobby, ended])
    assert await listed(client, "user=ann") == sorted([*anns, ended])
    assert await listed(client, "user=ann&status=playing") == await listed(client, "status=playing") == anns
    assert await listed(client, "status=lobby") == [lobby]
    assert await listed(client, "status=abandoned&user=ben") == await listed(client, "id=final&user=ben") == [ended]
    assert len(await listed(client, "user=天下/%20%26")) == 1
    for nothing in ("user=Ann", "user=cho&status=abandoned", "status=over", "id=final&status=playing"):
        assert await listed(client, nothing) == []

    for _ in range(2):
        await served.pass_time(100 * DAY)
    assert await served.relay.store.find("room", None, "", 10) == anns
    assert await served.relay.store.find("room", "/ann", "", 10) == anns


async def test_a_wrong_filter_is_refused_with_the_reason(served):
    for query, why in (
        ("status=Playing", "lobby, playing, over or abandoned"),
        ("status=", "lobby, playing, over or abandoned"),
        ("status=over&status=lobby", "only once"),
        ("user=", "1 to 200 characters"),
        (f"user={'x' * 201}", "1 to 200 characters"),
    ):
        answer = await served.client.call("GET", f"/api/rooms?{query}", token=SITE_KEY)
        assert (answer.status_code, answer.json()["values"]["field"]) == (400, query.partition("=")[0])
        assert why in answer.json()["message"]


async def test_restored_rooms_are_filled_in_and_no_list_leaves_one_out_meanwhile(served_on_either, monkeypatch):
    served, client, store = served_on_either, served_on_either.client, served_on_either.relay.store
    code = await seat_users(client, "ann", "ben")
    await add(store, "22222222", (await store.read(code)).entries, NO_LOG, FAR)
    await add(store, "33333333", ["damaged"], NO_LOG, FAR)

    async def full(*_):
        raise StoreFull("It is full.")

    with monkeypatch.context() as patch:
        patch.setattr(index, "_LONGEST_WAIT_SECONDS", 0.05)
        for fault in (full, lambda *_: asyncio.sleep(0.2)):
            patch.setattr(store, "set_terms", fault)
            answer = await client.call("GET", "/api/rooms?user=ann", token=SITE_KEY)
            assert (answer.status_code, answer.json()["reason"]) == (503, "stillIndexing")
            assert await listed(client) == sorted(["22222222", "33333333", code])
    assert await listed(client, "user=ann") == sorted(["22222222", code])

    table = await client.make(players=["Ann", "Ben"])
    await table.move()
    assert table.code in await store.check_index("room")
    await served.be_down_for(0)
    assert await served.relay.store.check_index("room") == ["33333333"]
