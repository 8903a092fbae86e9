import asyncio
import json

from tenka_core import verify
from tenka_server.eventlog.durations import DAY, HOUR
from tests.support.served_relay import SITE_KEY
from tests.support.tour import relay_with_every_channel

OWN = "o" * 22


async def test_a_reserved_sealed_game_holds_each_value_and_shuts_out_the_old_link(served_on_either):
    served = served_on_either
    wanted = {"players": ["Ann", "Ben", {"computer": "classic"}], "start": "ready", "sealed": True, "id": "m1"}
    wanted |= {"title": " Spring\ncup\u202e ", "startsAt": served.relay.clock() + HOUR, "spectators": False}
    table = await served.client.make(SITE_KEY, **wanted)
    ann, ben, _ = table.tokens
    view = await table.view(ann)
    assert (view["status"], view["title"], view["startsAt"]) == ("lobby", "Spring cup", wanted["startsAt"])
    assert [seat.get("reserved") for seat in view["seats"]] == [True, True, None]
    assert await table.refusal("GET") == (401, "bad_token")
    assert await table.refusal("POST", "/seats/0/ready", {}, ben) == (403, "forbidden")

    watcher = await table.hello(ann)
    body = {"token": OWN, "value": "a" * 64}
    repeats = await asyncio.gather(*(table.ok("POST", "/seats/0/ready", body, ann) for _ in range(3)))
    repeats += [await table.ok("POST", "/seats/0/ready", body, token) for token in (ann, OWN)]
    assert [view["you"] for view in repeats] == [0] * 5
    assert await watcher.close_code() == 4401
    assert await table.refusal("POST", "/seats/0/ready", {"token": "x" * 22}, ann) == (401, "bad_token")
    view = await table.ok("POST", "/seats/1/ready", {"value": "b" * 64}, ben)
    assert (view["status"], view["sealed"]["values"]) == ("playing", ["a" * 64, "b" * 64, None])

    await served.pass_time(DAY)
    again = await served.client.call("POST", "/api/rooms", wanted, SITE_KEY)
    assert (again.status_code, again.json()["tokens"]) == (200, [None, ben, None])
    await table.ok("POST", "/close", token=SITE_KEY)
    verify((await table.call("GET", "/game.json", token=OWN)).text)


async def test_a_site_seats_its_users_keeps_others_out_and_hears_who_comes_and_goes(tmp_path):
    async with relay_with_every_channel(data=tmp_path) as served:
        hook = {"url": served.web.url}
        table = await served.client.make(SITE_KEY, seats=2, start="full", locked=True, title="Open", webhook=hook)
        assert await table.refusal("POST", "/seats", {"name": "Eve"}) == (403, "forbidden")
        assert await table.refusal("POST", "/seats", {"name": "Eve", "id": "u1"}, table.host) == (403, "forbidden")
        (ann,) = set(await asyncio.gather(*(table.join("Ann", SITE_KEY, id="u1") for _ in range(3))))
        await table.ok("DELETE", "/seats/0", token=ann)
        ben = await table.join("Ben", SITE_KEY, id="u2")
        assert await table.join("Ann", SITE_KEY, id="u1") != ann
        assert await table.refusal("POST", "/seats", {"name": "Cho", "id": "u3"}, SITE_KEY) == (409, "already_started")
        assert await table.join("Ben", SITE_KEY, id="u2") == ben
        await table.ok("DELETE", "/seats/0/tokens", token=SITE_KEY)
        assert (await table.view(await table.join("Ben", SITE_KEY, id="u2")))["you"] == 0
        assert await table.refusal("GET", token=ben) == (401, "bad_token")
        await served.settle()
        calls = [json.loads(post.body) for post in served.web.posts]
    assert {call["data"]["title"] for call in calls} == {"Open"}
    assert [(call["type"], call["data"].get("player", {}).get("id")) for call in calls[:5]] == [
        ("game.joined", "u1"),
        ("game.left", "u1"),
        ("game.joined", "u2"),
        ("game.joined", "u1"),
        ("game.started", None),
    ]


async def test_a_sealed_table_seated_by_id_starts_at_once_unless_asked_to_wait_and_is_listed_with_its_users(served):
    for asked, status in (({}, "playing"), ({"waitForValues": True}, "lobby")):
        table = await served.client.make(SITE_KEY, seats=2, start="full", sealed=True, **asked)
        tokens = [await table.join(name, SITE_KEY, id=f"{status} {name}") for name in ("Ann", "Ben")]
        listed = await served.client.call("GET", f"/api/rooms?status={status}", token=SITE_KEY)
        (row,) = listed.json()["rooms"]
        assert (row["capacity"], row["users"]) == (2, [f"{status} Ann", f"{status} Ben"])
    own = await served.client.call("POST", "/api/games", {"games": [{"room": table.code, "token": tokens[0]}]})
    assert "users" not in own.json()["games"][0] and own.json()["games"][0]["capacity"] == 2
    await table.ok("PUT", "/seats/0/value", {"value": "a" * 64}, tokens[0])
    assert (await table.ok("PUT", "/seats/1/value", {"value": "b" * 64}, tokens[1]))["status"] == "playing"


async def test_a_mix_that_makes_no_sense_is_refused_with_the_reason(served):
    two, now = ["Ann", "Ben"], served.relay.clock()
    for reason, body in (
        ("fieldNeeds", {"seats": 2, "start": "ready"}),
        ("fieldNeeds", {"players": two, "start": "full"}),
        ("fieldNeeds", {"players": two, "locked": True}),
        ("fieldNeeds", {"seats": 2, "start": "full", "waitForValues": True}),
        ("fieldNeeds", {"seats": 2, "sealed": True, "waitForValues": True}),
        ("badField", {"seats": 2, "start": "soon"}),
        ("badField", {"seats": 2, "title": "天" * 61}),
        ("badField", {"players": [{"name": name, "id": "u1"} for name in two], "start": "ready"}),
        ("badField", {"players": ["Ann", {"computer": "classic", "host": True}]}),
        ("fieldNeeds", {"players": two, "startsAt": now + HOUR}),
        ("badStartsAt", {"players": two, "start": "ready", "startsAt": now // 1000 + 3600}),
        ("badStartsAt", {"seats": 2, "start": "full", "startsAt": now + 91 * DAY}),
    ):
        answer = await served.client.call("POST", "/api/rooms", body, SITE_KEY)
        assert (answer.status_code, answer.json()["reason"]) == (400, reason), body
    table = await served.client.make(players=two, title=" \u200b")
    assert "title" not in await table.view()
    assert await table.refusal("POST", "/seats/0/ready", {}, table.tokens[0]) == (409, "conflict")
