"""A player as one of their devices sees them, over HTTP."""

from tenka_server.eventlog.durations import MINUTE
from tests.support.receivers import Device


class Person:
    """`key` is this device's. Paths are under /api/me."""

    def __init__(self, client, made):
        self.client, self.key, self.id = client, made["key"], made["id"]

    @classmethod
    async def make(cls, client, name="Ann", **body):
        answer = await client.call("POST", "/api/players", {"name": name, **body})
        assert answer.status_code == 201, answer.text
        return cls(client, answer.json())

    def through(self, client):
        return Person(client, {"key": self.key, "id": self.id})

    async def call(self, method, path="", body=None):
        return await self.client.call(method, f"/api/me{path}", body, self.key)

    async def ok(self, method, path="", body=None):
        answer = await self.call(method, path, body)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    async def refusal(self, method, path="", body=None):
        answer = await self.call(method, path, body)
        return answer.status_code, answer.json()["reason"]

    async def bring(self, table, seat=0, **more):
        """Makes a seat this player's, and returns its row."""
        return await self.ok("POST", "/games", {"room": table.code, "token": table.tokens[seat], **more})

    async def games(self):
        """Returns the rows of the list, by room."""
        return {row["room"]: row for row in (await self.ok("GET"))["games"]}

    async def another_device(self, label=""):
        code = (await self.ok("POST", "/sign-ins"))["code"]
        answer = await self.client.call("POST", "/api/sign-ins/take", {"code": code, "label": label})
        assert answer.status_code == 201, answer.text
        return Person(self.client, answer.json())

    async def confirm(self, smtp, address):
        """Gives the player an address, with the code from the mail that this sends."""
        await self.ok("PUT", "/notices/email", {"address": address})
        return await self.ok("POST", "/notices/email/confirm", {"code": smtp.mails.pop().links[0].partition("=")[2]})

    async def invite(self, table, **whom):
        return await self.ok("POST", "/invitations", {"room": table.code, "token": table.host, **whom})


async def mail_tour(served):
    """Makes every call about a player's notices and invitations, and leaves nothing stored."""
    client, ann = served.client, await Person.make(served.client)
    await ann.confirm(served.mail, "ann@mail.test")
    await ann.ok("PUT", "/notices/push", {"subscription": Device(served.web.url).subscription})
    await ann.ok("PATCH", "/notices", {"quiet": {"start": "22:00", "end": "07:00"}, "timeZone": "Asia/Tokyo"})
    for method, path in (("GET", "/notices"), ("GET", "/contacts"), ("DELETE", "/notices/push/1")):
        await ann.ok(method, path)
    table = await client.make(seats=2)
    await ann.invite(table, address="ann@mail.test", name="Ann")
    await table.view(table.host)
    club = (await client.call("POST", "/api/clubs", {"name": "Ours"}, ann.key)).json()["club"]
    await client.call("POST", f"/api/clubs/{club}/invitations", {"people": [{"address": "ann@mail.test"}]}, ann.key)
    await served.pass_time(MINUTE)
    await client.call("DELETE", f"/api/clubs/{club}", token=ann.key)
    await table.ok("DELETE", token=table.host)
    await ann.ok("DELETE", "/notices/email")
    await ann.ok("DELETE")


async def player_tour(served):
    """Makes every call about a player's games and devices."""
    client = served.client
    ann = await Person.make(client, label="Phone")
    tables = [await client.make(players=["Ann", "Ben"], turnSeconds=86_400) for _ in range(2)]
    await ann.bring(tables[0], thisDevice=True)
    held = [{"room": table.code, "token": tables[1].tokens[0]} for table in tables]
    await ann.ok("POST", "/games/all", {"games": held})
    await client.call("POST", "/api/sign-ins/preview", {"code": (await ann.ok("POST", "/sign-ins"))["code"]})
    laptop = await ann.another_device()
    await laptop.ok("PATCH", "", {"name": "天下🎲", "lang": "ja"})
    await laptop.ok("PATCH", "/devices/2", {"label": "Laptop"})
    await laptop.ok("PUT", "/vacation", {"days": 2})
    await laptop.ok("PUT", f"/games/{tables[0].code}/read", {"time": 1})
    await laptop.ok("DELETE", "/devices/1")
    await tables[0].ok("POST", "/ruling", {"winners": [0]}, tables[0].host)
    await tables[1].ok("POST", "/seats/0/link", token=tables[1].host)
    await laptop.ok("DELETE", f"/games/{tables[0].code}")
    for path in ("", "/devices", "/record", "/export"):
        await laptop.ok("GET", path)
    await laptop.ok("DELETE")
    for table in tables:
        await table.ok("DELETE", token=table.host)
