"""A whole season on a relay that is killed at random moments, with the standings worked out again from its rooms."""

import asyncio
import itertools
import math
import mmap
import random
from collections import Counter
from functools import partial

import pytest

from tenka_server.eventlog.durations import MINUTE
from tenka_server.hub import heartbeat
from tenka_server.hub.clock import wall_clock
from tenka_server.web.relay import Relay
from tests.faults.deployments import OnRedis, OnSqlite

SITE_KEY = "a-site-key-for-the-season"
NAMES = [f"Member {number:02}" for number in range(1, 17)]
NEVER_COMES, WITHDRAWS = 7, 12
# Long enough that the minutes which pass while a relay is down make nobody late.
SETTINGS = {"rounds": 5, "turnSeconds": 7 * 86_400, "forfeitAfter": 1}
KILLS = 10


def shared_number(path):
    with open(path, "r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 8)).cast("q")


def go_by_the_tests_clock(path):
    """Runs in the relay. Time that the test skips is time in which a relay ran, and so is no outage."""
    skipped = shared_number(path)
    Relay.__init__.__defaults__ = (lambda: wall_clock() + skipped[0],)
    heartbeat._SILENCE = math.inf


class Season:
    def __init__(self, deployment, skipped):
        self.deployment, self.skipped = deployment, skipped
        self.keys, self.tokens, self.kills, self.club = {}, {}, 0, None
        self._chance, self._killing = random.Random(2026), None

    async def call(self, method, path, body=None, token=None):
        answer = await self.deployment.insist(self._chance.randrange(3), method, path, body, token, "/api")
        assert answer.is_success, answer.text
        return answer.json()

    async def as_organiser(self, method, path, body=None):
        return await self.call(method, f"/clubs/{self.club}{path}", body, self.keys[1])

    def may_kill(self, chance):
        """Kills a relay within the next moments, which is when it passes a result on and makes the next fixtures."""

        async def kill(relay, delay):
            await asyncio.sleep(delay)
            await relay.kill()
            await relay.start()

        if self.kills < KILLS and (not self._killing or self._killing.done()) and self._chance.random() < chance:
            self.kills += 1
            self._killing = asyncio.create_task(
                kill(self._chance.choice(self.deployment.relays), self._chance.uniform(0, 0.08))
            )

    async def found(self):
        for member, name in enumerate(NAMES, 1):
            self.keys[member] = (await self.call("POST", "/players", {"name": name}))["key"]
        made = await self.call("POST", "/clubs", {"name": "Tuesday Tenka"}, self.keys[1])
        self.club = made["club"]
        for key in self.keys.values():
            await self.call("POST", f"/clubs/{self.club}/members", {"invite": made["invite"]}, key)

    async def play_contest(self, kind, in_round=lambda _: asyncio.sleep(0)):
        self.may_kill(1)
        contest = await self.as_organiser(
            "POST", "/contests", {"kind": kind, "title": kind, "seats": 4, "settings": SETTINGS}
        )
        while (contest := await self.as_organiser("GET", f"/contests/{contest['id']}"))["status"] == "playing":
            await in_round(contest["round"])
            games = [game for one in contest["rounds"] for game in one["games"] if game["status"] == "playing"]
            waits = await asyncio.gather(*(self.play(game) for game in games if game["room"]))
            # Each game now waits for the one who never comes. Or an effect that was cut short waits for its next try.
            now = wall_clock() + self.skipped[0]
            self.skipped[0] += max(MINUTE, min(filter(None, waits), default=now) - now)
            await asyncio.sleep(0.3)
        if self._killing:
            await self._killing
        return contest

    async def play(self, game):
        """Plays a game until it ends, or returns the time until which it waits for someone who is not there."""
        room, members = f"/rooms/{game['room']}", [seat["member"] for seat in game["seats"]]
        view = await self.call("GET", room)
        for seat, member in enumerate(members):
            if member != NEVER_COMES and view["seats"][seat].get("reserved") and view["status"] == "lobby":
                view = await self.call("POST", f"{room}/seats/{seat}/ready", {}, await self.token(game["room"], member))
        while view["status"] == "playing":
            if view["deadline"] is None:  # A computer is playing for someone.
                await asyncio.sleep(0.1)
                view = await self.call("GET", room)
            elif (member := members[view["toPlay"]]) == NEVER_COMES:
                return view["deadline"]
            elif view["you"] != view["toPlay"]:
                view = await self.call("GET", room, None, await self.token(game["room"], member))
            else:
                token, moves = self.tokens[game["room"], member], [move for move in view["legal"] if move[0] != "x"]
                move = self._chance.choice(moves or view["legal"])
                frame = [
                    len(view["moves"]),
                    *([[*move[:2], view["position"]["reserve"]], ["e"], ["t"]] if moves else [move]),
                ]
                await self.call("POST", f"{room}/moves", frame, token)
                self.may_kill(0.4 if view["position"]["round"] == 5 and view["toPlay"] == 3 else 0.005)
                view = await self.call(
                    "GET", room, None, self.tokens.get((game["room"], members[(view["you"] + 1) % 4]))
                )
        return view["startsAt"]

    async def token(self, room, member):
        while (room, member) not in self.tokens:
            rows = (await self.call("GET", "/me", None, self.keys[member]))["games"]
            self.tokens |= {(row["room"], member): row["token"] for row in rows}
            self.skipped[0] += MINUTE * ((room, member) not in self.tokens)
        return self.tokens[room, member]


def worked_out(rooms):
    """Returns each name's games, wins and points, from nothing but these rooms' views."""
    totals = {name: [0, 0, 0] for name in NAMES}
    for room in rooms:
        places = [result["place"] for result in room["results"]]
        for seat, result in zip(room["seats"], room["results"], strict=True):
            points = 2 * sum(place > result["place"] for place in places) + places.count(result["place"]) - 1
            for column, amount in enumerate((1, result["won"], 0 if result["forfeited"] else points)):
                totals[seat["name"]][column] += amount
    return totals


async def run_season(deployment_class, folder):
    (clock := folder / "clock").write_bytes(bytes(8))
    env = {"TENKA_SITE_KEY": SITE_KEY, "TENKA_COMPUTER_DELAY_MS": "0"}
    async with deployment_class(folder, env, partial(go_by_the_tests_clock, clock)) as deployment:
        season = Season(deployment, shared_number(clock))

        async def withdraw_in(round_number):
            if round_number == 4:
                await season.as_organiser("POST", "/contests/1/withdrawals", {"member": WITHDRAWS})

        await season.found()
        league = await season.play_contest("league", withdraw_in)
        cup = await season.play_contest("cup")
        listed = (await season.call("GET", "/rooms", None, SITE_KEY))["rooms"]
        rooms = [await season.call("GET", f"/rooms/{room['room']}") for room in listed]
        assert season.kills >= 5 and deployment.complaints() == []
    return league, cup, rooms


@pytest.mark.parametrize("deployment", [OnSqlite, OnRedis])
async def test_a_season_runs_itself_though_one_member_never_comes_one_withdraws_and_relays_are_killed(
    deployment, tmp_path
):
    check(*await run_season(deployment, tmp_path))


def check(league, cup, rooms):
    assert len(rooms) == 25 and all(room["status"] == "over" and room["sealed"]["secret"] for room in rooms)
    of_league, of_cup = ([room for room in rooms if room["title"].startswith(kind)] for kind in ("league", "cup"))
    for contest, own in ((league, of_league), (cup, of_cup)):
        assert sorted(game["room"] for game in contest["games"]) == sorted(room["room"] for room in own)
        standings = {row["name"]: [row["played"], row["won"], row["points"]] for row in contest["standings"]}
        assert standings == worked_out(own)

    by_points = [(row["points"], row["won"]) for row in league["standings"]]
    assert by_points == sorted(by_points, reverse=True)
    tables = [[seat["name"] for seat in room["seats"]] for room in of_league]
    assert Counter(itertools.chain(*(itertools.combinations(sorted(names), 2) for names in tables))) == Counter(
        itertools.combinations(NAMES, 2)
    )
    seats = [
        (seat["name"], result)
        for room in of_league
        for seat, result in zip(room["seats"], room["results"], strict=True)
    ]
    assert Counter(name for name, result in seats if result["forfeited"]) == {NAMES[NEVER_COMES - 1]: 5}
    assert Counter(name for name, result in seats if result["resigned"]) == {NAMES[WITHDRAWS - 1]: 2}

    (final,) = (room for room in of_cup if room["title"].endswith("2/2"))
    finalists = {seat["name"] for seat in final["seats"]}
    for room in of_cup:
        winners = {room["seats"][seat]["name"] for seat in room["winners"]}
        assert cup["standings"][0]["name"] in winners if room is final else len(winners & finalists) == 1
