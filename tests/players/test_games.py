"""A player's list, vacation and record, over HTTP."""

from tenka_core import deal
from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tenka_server.rooms import opening, player_links
from tenka_server.store import NO_LOG
from tests.support.people import Person
from tests.support.players import Table


async def game(served, **settings):
    """Ben, in seat 1, is to play."""
    return await served.client.make(players=["Ann", "Ben", "Cho"], seed=2026, turnSeconds=86_400, **settings)


async def rematch_of(table, winner=0):
    await table.ok("POST", "/ruling", {"winners": [winner]}, table.host)
    return Table(table.client, {**table.made, **await table.ok("POST", "/rematch", token=table.host)})


async def length(served, name):
    return (await served.relay.store.read(name)).head.length


async def test_a_seat_is_mine_on_every_device_through_a_rematch_and_its_result_outlives_the_room(served_on_either):
    served = served_on_either
    phone, table = await Person.make(served.client, "Ben"), await game(served, title="Autumn")
    laptop = await phone.another_device()
    assert await phone.bring(table, 1) == await phone.bring(table, 1)
    row = (await laptop.games())[table.code]
    assert (row["you"], row["needs"], row["title"]) == (1, "move", "Autumn")
    assert row["token"] not in (table.tokens[1], (await phone.games())[table.code]["token"])

    await served.settle()
    logs = (table.code, f"player:{phone.id}")
    before = [await length(served, name) for name in logs]
    table.tokens[1] = row["token"]
    await table.turn()
    assert (await laptop.games())[table.code]["needs"] is None
    await served.settle()
    assert [await length(served, name) for name in logs] == [before[0] + 1, before[1]]

    assert await phone.refusal("DELETE", f"/games/{table.code}") == (409, "stillPlaying")
    await table.ok("POST", "/seats/1/resign", token=row["token"])
    await phone.ok("DELETE", f"/games/{table.code.lower()}")
    assert await laptop.games() == {}
    again = await rematch_of(table)
    assert {code: one["token"] for code, one in (await laptop.games()).items()} == {again.code: row["token"]}

    await again.ok("POST", "/ruling", {"winners": [1]}, table.host)
    for room in (again, table):
        await room.ok("DELETE", token=table.host)
    assert await phone.games() == {}
    record = (await phone.ok("GET", "/record"))["games"]
    assert [(one["room"], one["place"], one["won"], one["resigned"]) for one in record] == [
        (again.code, 1, True, False),
        (table.code, 3, False, True),
    ]


async def test_held_seats_come_in_together_with_their_rematches_and_another_players_are_refused(served):
    ann, ben = await Person.make(served.client), await Person.make(served.client, "Ben")
    old, taken = await game(served), await game(served)
    newest = await rematch_of(second := await rematch_of(old))
    await ben.bring(taken)
    assert await ann.refusal("POST", "/games", {"room": taken.code, "token": taken.tokens[0]}) == (409, "seatOfAnother")
    held = [(old.code, old.tokens[0]), (taken.code, taken.tokens[0]), (old.code, old.host), (old.code, ben.key)]
    held = [{"room": room, "token": token} for room, token in (*held, ("player:" + ben.id, "x"))]
    rows = (await ann.ok("POST", "/games/all", {"games": held}))["games"]
    assert [row.get("error") for row in rows] == [None, "conflict", "forbidden", "bad_token", "no_such_room"]
    assert (await ann.games()).keys() == {old.code, second.code, newest.code}

    await ann.ok("DELETE", f"/games/{taken.code}?release=true")
    assert list(await ben.games()) == [taken.code]
    await ben.ok("DELETE", f"/games/{taken.code}?release=true")
    await ann.bring(taken)
    assert (await ben.ok("GET"))["games"] == (await ben.ok("GET"))["lost"] == []


async def test_a_game_brought_in_late_is_recorded_as_of_its_end_until_it_is_taken_out_as_a_mistake(served):
    ann, table = await Person.make(served.client), await game(served)
    await table.ok("POST", "/ruling", {"winners": [1]}, table.host)
    ended_by = served.clock()
    await served.pass_time(3 * DAY)
    await table.ok("POST", "/chat", {"text": "Well played"}, table.tokens[2])
    for seat in (0, 1):
        await ann.bring(table, seat)
    assert [one["ended"] <= ended_by for one in (await ann.ok("GET", "/record"))["games"]] == [True, True]
    await ann.ok("DELETE", f"/games/{table.code}?release=true")
    await ann.bring(table)
    assert [(one["you"], one["won"]) for one in (await ann.ok("GET", "/record"))["games"]] == [(0, False)]


async def test_a_seat_whose_link_is_replaced_leaves_its_player_who_is_told_until_they_have_it_back(served):
    ann, table = await Person.make(served.client), await game(served, title="Autumn")
    fetched = (await ann.bring(table))["token"]
    table.tokens[0] = (await table.ok("POST", "/seats/0/link", token=table.host))["token"]
    me = await ann.ok("GET")
    assert (me["games"], [(lost["room"], lost["title"]) for lost in me["lost"]]) == ([], [(table.code, "Autumn")])
    await ann.bring(table)
    assert (await ann.ok("GET"))["lost"] == []
    assert await table.refusal("GET", token=fetched) == (401, "bad_token")


async def test_a_seat_with_no_token_is_accepted_with_a_new_one_which_ends_with_the_device(served):
    phone, now = await Person.make(served.client), served.clock()
    laptop = await phone.another_device()
    seats = [{"name": name, "reserved": True} for name in ("Ann", "Ben")]
    first = opening.opened(
        now, deal(["A", "B"], seed=1).table, sealed=False, host_tokens=[], seats=seats, start="ready"
    )
    await served.relay.rooms.live("22222222").create([first, player_links.linked(now, 0, phone.id)])
    await served.settle()
    table = Table(served.client, {"room": "22222222", "hostToken": None, "tokens": []})
    await table.ok("POST", "/seats/0/ready", {"token": "n" * 22}, (await phone.games())[table.code]["token"])
    await laptop.ok("DELETE", "/devices/1")
    assert await table.refusal("GET", token="n" * 22) == (401, "bad_token")
    assert (await table.view((await laptop.games())[table.code]["token"]))["you"] == 0


async def test_one_vacation_covers_every_game_within_its_allowance_and_those_that_begin_during_it(served):
    ben, worn = await Person.make(served.client, "Ben"), await game(served)
    await worn.ok("PUT", "/seats/1/vacation", {"days": 18}, worn.tokens[1])
    await served.pass_time(18 * DAY)
    fresh, lobby = await game(served), await served.client.make(seats=2, turnSeconds=86_400)
    for name in ("Ann", "Ben"):
        await lobby.join(name)
    for table in (fresh, worn, lobby):
        await ben.bring(table, 1)

    await ben.ok("PUT", "/vacation", {"days": 17})
    await served.pass_time(MINUTE)
    until = (await ben.ok("PUT", "/vacation", {"days": 7}))["vacationUntil"]
    rows = await ben.games()
    assert (rows[fresh.code]["vacationUntil"], rows[fresh.code]["vacationDays"]) == (until, 14)
    assert (round((until - rows[worn.code]["vacationUntil"]) / DAY), rows[worn.code]["vacationDays"]) == (4, 0)

    await served.pass_time(2 * DAY + HOUR)
    await lobby.ok("POST", "/start", token=lobby.host)
    await served.settle()
    row = (await ben.games())[lobby.code]
    assert (row["vacationUntil"], row["vacationDays"]) == (until, 16)
    assert (await ben.ok("PUT", "/vacation", {"days": 0}))["vacationUntil"] is None
    rows = await ben.games()
    assert [rows[table.code]["vacationDays"] for table in (fresh, worn, lobby)] == [18, 0, 21]
    assert (rows[fresh.code]["needs"], rows[fresh.code]["standing"]["standIn"]) == ("move", None)
    assert not any("vacationUntil" in row for row in rows.values())


async def test_a_seat_can_be_brought_in_again_after_a_restore_has_lost_its_player_or_its_report(served):
    ann, ben, table = await Person.make(served.client), await Person.make(served.client, "Ben"), await game(served)
    store, name = served.relay.store, f"player:{ben.id}"
    head, entries = await store.read(name)
    await ann.bring(table)
    await ben.bring(table, 1)
    await served.settle()
    for player in (ann, ben):
        await store.delete(f"player:{player.id}")
    await store.append(name, NO_LOG, entries, head, served.clock() + DAY)
    assert await ben.games() == {}
    for seat in (1, 0):
        await ben.bring(table, seat)
    assert sorted(row["you"] for row in (await ben.ok("GET"))["games"]) == [0, 1]


async def test_a_list_wakes_no_room_that_is_unchanged_and_is_still_true_after_a_vacation_or_an_outage(served_on_either):
    served = served_on_either
    ben, timed = await Person.make(served.client, "Ben"), await game(served)
    untimed = await served.client.make(players=["Ann", "Ben", "Cho"], seed=2026)
    await untimed.ok("PUT", "/seats/1/vacation", {"days": 1}, untimed.tokens[1])
    await timed.ok("PATCH", "", {"turnSeconds": 7 * 86_400}, timed.host)
    for table in (timed, untimed):
        await ben.bring(table, 1)
    await served.settle()
    before = await ben.games()
    served.relay.hub.logs.clear()
    assert await ben.games() == before
    assert list(served.relay.hub.logs) == [f"player:{ben.id}"]

    # A room that has changed leaves its new rows behind as it goes to sleep.
    await timed.turn()
    hub = served.relay.hub
    hub.saver.asleep(hub.logs.pop(timed.code))
    await hub.saver.finish()
    before = await ben.games()
    assert (before[timed.code]["toPlay"], list(hub.logs)) == (2, [f"player:{ben.id}"])

    await served.pass_time(DAY)
    assert (before[untimed.code]["needs"], (await ben.games())[untimed.code]["needs"]) == (None, "move")
    await served.be_down_for(HOUR)
    assert (await ben.games())[timed.code]["deadline"] >= before[timed.code]["deadline"] + HOUR
    await timed.ok("DELETE", token=timed.host)
    for _ in range(2):
        assert list(await ben.games()) == [untimed.code]
    assert list(await served.relay.store.fetch(f"log:player:{ben.id}")) == [f"summary:{untimed.code}"]
