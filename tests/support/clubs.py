"""A club as its members see it, over HTTP."""

from tests.support.people import Person
from tests.support.players import Table, until

QUICK = {"rounds": 5}


class ClubOf:
    """`people[0]` founded it, and a person's id in the club is their place in `people`, from 1."""

    def __init__(self, client, made, people):
        self.client, self.made, self.people = client, made, people
        self.code, self.invite = made["club"], made["invite"]

    @classmethod
    async def found(cls, client, *names, **body):
        founder = await Person.make(client, names[0])
        answer = await client.call("POST", "/api/clubs", {"name": "Tuesday Tenka", **body}, founder.key)
        assert answer.status_code == 201, answer.text
        club = cls(client, answer.json(), [founder])
        for name in names[1:]:
            await club.join(name)
        return club

    def through(self, client):
        return ClubOf(client, self.made, [person.through(client) for person in self.people])

    async def join(self, name):
        self.people.append(await Person.make(self.client, name))
        return await self.ok("POST", "/members", {"invite": self.invite}, by=len(self.people))

    async def call(self, method, path="", body=None, by=1, **more):
        """`by` is a member's id, a key, or None."""
        key = self.people[by - 1].key if isinstance(by, int) else by
        return await self.client.call(method, f"/api/clubs/{self.code}{path}", body, key, **more)

    async def ok(self, method, path="", body=None, by=1, **more):
        answer = await self.call(method, path, body, by, **more)
        assert answer.is_success, answer.text
        return answer.json() if "json" in answer.headers.get("content-type", "") else answer.content

    async def refusal(self, method, path="", body=None, by=1, **more):
        answer = await self.call(method, path, body, by, **more)
        assert answer.is_error, answer.text
        return answer.status_code, answer.json()["reason"]

    async def start(self, kind="league", seats=2, settings=QUICK, **body):
        body = {"kind": kind, "title": f"Spring {kind}", "seats": seats, "settings": settings, **body}
        return await self.ok("POST", "/contests", body)

    async def when(self, path, condition):
        async def check():
            answer = await self.ok("GET", path)
            return condition(answer) and answer

        return await until(check)

    async def table(self, number, accept=True):
        """Returns a game's room with each seat's token, from its player's own list."""
        game = await self.when(f"/games/{number}", lambda game: game["room"])
        rows = [(await self.people[seat["member"] - 1].games()).get(game["room"]) for seat in game["seats"]]
        table = Table(
            self.client, {"room": game["room"], "hostToken": None, "tokens": [r and r["token"] for r in rows]}
        )
        table.members = [seat["member"] for seat in game["seats"]]
        for seat, token in enumerate(table.tokens):
            if accept and token:
                await table.ok("POST", f"/seats/{seat}/ready", {}, token)
        return table

    async def play(self, number, *losers):
        """Has these members resign a game in turn, or all but the lowest id. Returns the game once it is over."""
        table = await self.table(number)
        for member in losers or sorted(table.members)[:0:-1]:
            seat = table.members.index(member)
            await table.ok("POST", f"/seats/{seat}/resign", token=table.tokens[seat])
        return await self.when(f"/games/{number}", lambda game: game["status"] == "over")


async def club_tour(served):
    """Makes every call about clubs."""
    club = await ClubOf.found(served.client, "Ann", "Ben", "天下🎲", "Dee")
    await club.ok("POST", "/invite/preview", {"invite": club.invite}, by=None)
    await club.ok("POST", "/list", content="Name,Email\nEve,eve@example.org\n")
    await club.ok("PATCH", "", {"public": True})
    for member in (1, 2):
        await club.ok("PATCH", f"/members/{member}", {"here": True})
    await club.ok("POST", "/nights", {})
    await club.ok("POST", "/tables", {"seats": 3})
    for method, path, by in (("PUT", "/tables/1/seat", 2), ("DELETE", "/tables/1/seat", 2), ("DELETE", "/tables/1", 1)):
        await club.ok(method, path, by=by)
    for kind in ("league", "cup"):
        await club.ok("POST", "/contests/preview", {"kind": kind, "seats": 2})
    await club.start("cup", entrants=[1, 2, 3])
    await club.ok("POST", "/contests/1/replacements", {"member": 3, "replacement": 4})
    await club.ok("POST", "/contests/1/extension", {"seconds": 60, "note": "Holidays"})
    await club.ok("POST", "/games/2/extension", {"seconds": 60})
    await club.ok("POST", "/games/2/ruling", {"winners": [4]})
    await club.ok("POST", "/contests/1/withdrawals", {"member": 2})
    await club.ok("POST", "/contests/1/cancellation", {})
    await club.ok("POST", "/invite")
    await club.ok("DELETE", "/members/2")
    for path in ("", "/invite.svg", "/members/4", "/results", "/acts", "/ratings.csv", "/games/2", "/contests/1"):
        await club.ok("GET", path)
    for path in ("rounds/1", "standings.csv"):
        await club.ok("GET", f"/contests/1/{path}")
    await club.ok("DELETE")
