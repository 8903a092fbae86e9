"""Clubs that run contests through the faults, and the check that each fixture and each result happened once."""

import asyncio
import contextlib
import itertools
import random
from collections import Counter

import orjson

from tenka_server.clubs import standings
from tenka_server.clubs.club import SeatReport
from tenka_server.rooms import results


class _Refused(Exception):
    """A restore has undone an earlier step."""


class Seasons:
    """One club after another plays a league or a cup. Its games end by resigning, by a ruling or by a withdrawal."""

    def __init__(self, workload, seed):
        self._workload = workload
        self._chance = random.Random(f"{seed} clubs")

    async def live(self):
        for number in itertools.count():
            with contextlib.suppress(_Refused):
                await self._one_season(number)

    async def _call(self, method, path, body=None, token=None, may_fail=False):
        await asyncio.sleep(self._chance.uniform(0, 0.1))
        if not self._workload.moving:
            await asyncio.Future()
        answer = await self._workload.deployment.insist(self._chance.randrange(3), method, path, body, token, "/api")
        assert answer.status_code < 500, answer.text
        if answer.is_error and not may_fail:
            raise _Refused
        return answer.json()

    async def _one_season(self, number):
        call, chance = self._call, self._chance
        keys = [(await call("POST", "/players", {"name": name}))["key"] for name in ("Ann", "Ben", "Cho", "Dee")]
        made = await call("POST", "/clubs", {"name": "Ours"}, keys[0])
        club = f"/clubs/{made['club']}"
        for key in keys[1:]:
            await call("POST", f"{club}/members", {"invite": made["invite"]}, key)
        shape = ({"kind": "league"}, {"kind": "cup"}, {"kind": "league", "together": True})[number % 3]
        body = {**shape, "title": "Spring", "seats": 2, "settings": {"rounds": 5, "start": None}}
        await call("POST", f"{club}/contests", body, keys[0])
        # A fixture whose relay died waits a minute for its next try, which is longer than a trial lasts.
        for _ in range(12):
            contest = await call("GET", f"{club}/contests/1", None, keys[0])
            playing = [game for one in contest["rounds"] for game in one["games"] if game["status"] == "playing"]
            if contest["status"] == "over":
                return
            for game in playing:
                member, how = chance.choice(game["seats"])["member"], chance.random()
                if how < 0.1:
                    await call("POST", f"{club}/contests/1/withdrawals", {"member": member}, keys[0], True)
                elif how < 0.3:
                    await call("POST", f"{club}/games/{game['id']}/ruling", {"winners": [member]}, keys[0])
                else:
                    for row in (await call("GET", "/me", None, keys[member - 1]))["games"]:
                        if row["room"] == game["room"]:
                            await call(
                                "POST", f"/rooms/{row['room']}/seats/{row['you']}/resign", None, row["token"], True
                            )


def _winners(game):
    return [seat for seat, row in enumerate(game.report) if SeatReport(*row).won]


async def disagreements(served):
    """Yields a code and a sentence for each way in which the stored clubs and their rooms disagree."""
    hub, store = served.relay.hub, served.relay.store
    rooms = [room for room in await hub.look([code async for code, _ in store.rooms()]) if room.fixture]
    for name in [name async for name, _ in store.logs("club")]:
        entries = list(map(orjson.loads, (await store.read(name)).entries))
        reports = Counter(entry["room"] for entry in entries if entry["e"] == "reported")
        if twice := [code for code, count in reports.items() if count > 1]:
            yield twice[0], "its result was taken more than once"
            continue
        (club,) = await hub.look([name])
        played = Counter()
        for game in (club.game(number + 1) for number in range(len(club.games))):
            own = [room for room in rooms if (room.fixture.club, room.fixture.game) == (club.code, game.id)]
            # A relay may have been making a room as a restore undid its game. That room is older than the game.
            own = [room for room in own if room.code == game.room or room.lobby.joined_at >= game.began > 0]
            needs_room = game.version > 0 and not (game.withdrawn and game.ended is not None and game.room is None)
            if [room.code for room in own] != [game.room] * needs_room:
                yield club.code, f"game {game.id} has the rooms {[room.code for room in own]}, and names {game.room}"
            elif own and reports[game.room] != (own[0].status in ("over", "abandoned")):
                yield game.room, f"it is {own[0].status}, and its result was taken {reports[game.room]} times"
            elif own and not game.ruling and _winners(game) != results.winners(own[0]):
                yield game.room, "the club has other winners than the room"
            played.update(game.members if game.ended is not None else ())
        for contest in club.contests:
            if not (contest.is_over or contest.unfinished):
                yield club.code, "a round has ended, and the next has not begun"
        counted = sum(
            (Counter({row.member: row.score.played for row in standings.of(one)}) for one in club.contests), Counter()
        )
        if counted != played:
            yield club.code, f"the standings count {dict(counted)} games, and the members played {dict(played)}"
