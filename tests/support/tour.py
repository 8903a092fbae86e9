"""A visit that makes every call of the API, and leaves every kind of event and record in the store."""

import contextlib
import json

from tenka_core import deal
from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tests.support.clubs import club_tour
from tests.support.games import play_out, ring_map
from tests.support.people import mail_tour, player_tour
from tests.support.receivers import Device, MailServer, WebServer
from tests.support.served_relay import SITE_KEY, ServedRelay


@contextlib.asynccontextmanager
async def relay_with_every_channel(**settings):
    """Gives a relay, with the `mail` and `web` servers that its notices go to."""
    async with MailServer() as mail, WebServer() as web:
        channels = {"smtp_url": mail.url, "mail_from": "games@relay.test", "push_subject": "mailto:games@relay.test"}
        async with ServedRelay(**channels, allow_private_targets=True, **settings) as served:
            served.mail, served.web = mail, web
            yield served


async def tour(served):
    """Returns the rooms that it made, by a name for each."""
    client = served.client
    tables = {"idle": await client.make(seats=2)}
    await served.pass_time(11 * DAY)
    for name, visit in (("finished", _finished), ("sealed", _sealed), ("post", _by_post), ("site", _for_a_site)):
        tables[name] = await visit(served)
    await _arranged_and_deleted(served)
    await player_tour(served)
    await club_tour(served)
    await mail_tour(served)
    await _reserved_and_deleted(served)

    held = {"games": [{"room": table.code, "token": table.host} for table in tables.values()] + [{"room": "gone"}]}
    transfer = (await client.call("POST", "/api/transfers", held)).json()
    await client.call("POST", "/api/transfers/take", {"code": transfer["code"]})
    await client.call("POST", "/api/games", held)
    await client.call("POST", "/api/games/mail", {"address": "nobody@mail.test"})
    for path in ("/api/relay", "/api/rooms", "/healthz"):
        await client.call("GET", path, token=SITE_KEY)
    await served.settle()
    return tables


async def _arranged_and_deleted(served):
    table = await served.client.make(seats=2, majority=True)
    ann, ben = await table.join("Ann", table.host), await table.join("Ben")
    await table.ok("POST", "/order", {"seats": [1, 0]}, ann)
    await table.ok("POST", "/device", {"token": ann}, ben)
    await table.ok("DELETE", "/votes", token=ben)
    claim = (await table.ok("POST", "/claims", {"seat": 0, "token": "c" * 22}))["claim"]
    await table.ok("GET", f"/claims/{claim}")
    await table.ok("DELETE", token=SITE_KEY)


async def _reserved_and_deleted(served):
    table = await served.client.make(players=["Ann", "Ben"], start="ready", title="The final")
    await table.ok("POST", "/seats/0/ready", {"token": "r" * 22}, table.tokens[0])
    await table.ok("DELETE", token=SITE_KEY)


async def _finished(served):
    saved = json.loads(play_out(deal(["Ann", "天下🎲"], seed=7, rounds=10)).to_json())
    table = await served.client.make(game=saved)
    for path in ("/game.json", "/game.csv", "/game.txt?lang=ja", "/qr.svg"):
        (await table.call("GET", path)).raise_for_status()
    await table.call("GET", "/review")
    await served.client.call("POST", "/api/reviews", saved)
    await table.ok("POST", "/rematch", token=table.tokens[0])
    return table


async def _sealed(served):
    table = await served.client.make(seats=4, sealed=True, rules={"cards": "fixed"})
    ann = await table.join("Ann", table.host, value="a" * 64)
    await table.ok("POST", "/computers", {"level": "greedy"}, ann)
    await table.ok("DELETE", "/seats/1", token=ann)
    await table.ok("PUT", "/seats/1/value", {"value": "b" * 64}, await table.join("Ben"))
    await table.ok("POST", "/start", token=ann)
    while not (await table.view())["sealed"]["reveals"]:
        await table.move()
    return table


async def _by_post(served):
    table = await served.client.make(players=["Ann", "Ben", "Cho"], seed=2026, turnSeconds=86_400)
    _, ben, cho = table.tokens
    device = {"subscription": Device(f"{served.web.url}/push/cho").subscription}
    for seat, token in ((1, ben), (2, cho)):
        await table.ok("PUT", f"/seats/{seat}/notices/email", {"address": f"seat{seat}@mail.test"}, token)
        await served.client.http.post(served.mail.mails[-1].links[0])
        await table.ok("PUT", f"/seats/{seat}/notices/push", device, token)
    for channel in ("email", "push"):
        await table.ok("DELETE", f"/seats/1/notices/{channel}", token=ben)
    await table.ok("POST", "/chat", {"text": "天下🎲", "key": "first"}, ben)
    await table.ok("PATCH", "", {"paused": True, "turnSeconds": 172_800}, table.host)
    await table.ok("PUT", "/seats/1/stand-in", token=ben)
    await table.ok("DELETE", "/seats/1/stand-in", token=ben)
    await table.ok("PATCH", "", {"paused": False}, table.host)
    await table.ok("PUT", "/seats/0/vacation", {"days": 3}, table.tokens[0])
    served.mail.answer = "451 Try later"
    await served.relay.notifier.mail.send_games("seat2@mail.test", "en")
    served.mail.answer = "250 OK"
    await served.be_down_for(HOUR)
    await table.turn()
    await served.pass_time(10 * MINUTE)
    served.mail.answer = "550 No such mailbox"
    await served.client.call("PUT", f"/api/rooms/{table.code}/seats/1/notices/email", {"address": "x@mail.test"}, ben)
    served.mail.answer = "250 OK"
    await table.ok("GET", "/seats/2/notices", token=cho)
    return table


async def _for_a_site(served):
    players = [{"name": "Ann", "id": "user-1"}, "Ben", "Cho"]
    webhook = {"url": f"{served.web.url}/hook", "format": "discord"}
    wanted = {"players": players, "seed": 1, "placing": "hand", "map": ring_map(), "id": "match-1", "chat": False}
    table = await served.client.make(SITE_KEY, **wanted, page="https://site.test/{room}", webhook=webhook)
    await served.client.call("POST", "/api/rooms", wanted, SITE_KEY)
    await table.ok("PUT", "/seats/0/queue", {"territories": [await _a_territory_of(table, 0)]}, table.tokens[0])
    for method, token in (("DELETE", "d" * 22), ("POST", "p" * 22)):
        claim = (await table.ok("POST", "/claims", {"seat": 1, "token": token}))["claim"]
        await table.ok(method, f"/claims/{claim}", token=SITE_KEY)
    await table.ok("DELETE", "/seats/1/tokens", token=SITE_KEY)
    table.tokens[1] = (await table.ok("POST", "/seats/1/link", token=SITE_KEY))["token"]
    table.tokens[2] = (await table.ok("POST", "/seats/2/tokens", token=SITE_KEY))["token"]
    await table.ok("POST", "/host", {"seat": 0}, SITE_KEY)
    await table.ok("POST", "/seats/2/resign", token=table.tokens[2])
    await table.ok("DELETE", "/webhook", token=SITE_KEY)
    await table.ok("PUT", "/webhook", {"url": webhook["url"]}, SITE_KEY)
    await table.ok("POST", "/close", token=SITE_KEY)
    return table


async def _a_territory_of(table, seat):
    return (await table.view())["position"]["owners"].index(seat)
