"""Players who live through the faults, and the check that afterwards their lists and their rooms agree."""

import asyncio
import contextlib
import itertools
import random
from dataclasses import dataclass, field

from tenka_server.eventlog.durations import HOUR
from tenka_server.rooms import player_links
from tenka_server.rooms.codes import hash_token
from tests.faults import seasons
from tests.faults.history import Violation
from tests.support.served_relay import ServedRelay


class _Refused(Exception):
    """A restore has undone an earlier step, or a repeat has found its own first try done."""


@dataclass
class Life:
    """What one person was told. `tokens` has what each of their keys fetched or minted."""

    era: int
    tokens: dict = field(default_factory=dict)
    # The rooms in which they were told that they had a seat, and have done nothing to lose it.
    rooms: set = field(default_factory=set)
    asked_for_erasure: bool = False


class People:
    """One person after another brings in a seat, gets a rematch, loses a device, and may lose a seat or be erased."""

    def __init__(self, workload, seed):
        self.lives = []
        self._workload = workload
        self._chance = random.Random(f"{seed} people")

    async def live(self):
        for number in itertools.count():
            self.lives.append(Life(self._workload.history.era))
            with contextlib.suppress(_Refused):
                await self._one_life(self.lives[-1], number)

    async def _call(self, method, path, body=None, token=None):
        await asyncio.sleep(self._chance.uniform(0, 0.2))
        if not self._workload.moving:
            await asyncio.Future()
        answer = await self._workload.deployment.insist(self._chance.randrange(3), method, path, body, token, "/api")
        assert answer.status_code < 500, answer.text
        if answer.is_error:
            raise _Refused
        return answer.json() if answer.content else None

    async def _one_life(self, life, number):
        call = self._call
        phone = (await call("POST", "/players", {"name": "Ann"}))["key"]
        made = await call("POST", "/rooms", {"players": ["Ann", "Ben"], "turnSeconds": 86_400})
        room, host = f"/rooms/{made['room']}", made["hostToken"]
        row = await call("POST", "/me/games", {"room": made["room"], "token": made["tokens"][0]}, phone)
        life.rooms.add(made["room"])
        life.tokens[phone] = [row["token"]]
        life.tokens[phone].append((await call("POST", f"{room}/seats/0/tokens", None, row["token"]))["token"])
        code = (await call("POST", "/me/sign-ins", None, phone))["code"]
        laptop = (await call("POST", "/sign-ins/take", {"code": code, "secret": "s" * 22}))["key"]
        life.tokens[laptop] = []
        await call("PUT", "/me/vacation", {"days": 2}, laptop)
        await call("POST", f"{room}/ruling", {"winners": [0]}, host)
        rematch, signed_out = await asyncio.gather(
            call("POST", f"{room}/rematch", None, host),
            call("DELETE", "/me/devices/1", None, laptop),
            return_exceptions=True,
        )
        for outcome in (rematch, signed_out):
            if isinstance(outcome, BaseException):
                raise outcome
        if number % 3 == 0:
            life.rooms.add(rematch["room"])
        elif number % 3 == 1:
            await call("POST", f"/rooms/{rematch['room']}/seats/0/link", None, host)
        else:
            life.asked_for_erasure = True
            await call("DELETE", "/me", None, laptop)


async def judge(deployment, lives, era):
    """Kills the relays, lets a new one do what is due in the next hours, and returns every disagreement."""
    await asyncio.gather(*(relay.kill() for relay in deployment.relays))
    store = {"redis": deployment.redis.url} if deployment.redis else {"data": deployment.folder / "data"}
    async with ServedRelay(**store) as served:
        for _ in range(2):  # An effect whose relay died is tried again after a wait.
            await served.pass_time(3 * HOUR)
        found = [Violation("player", code, detail) async for code, detail in disagreements(served, lives, era)]
        return found + [Violation("club", code, detail) async for code, detail in seasons.disagreements(served)]


async def disagreements(served, lives, era):
    """Yields a room's code and a sentence for each way in which the stored players and rooms disagree."""
    hub, store = served.relay.hub, served.relay.store
    rooms = {room.code: room for room in await hub.look([code async for code, _ in store.rooms()])}
    players = {one.code: one for one in await hub.look([name async for name, _ in store.logs("player")])}
    in_rooms = {
        (link.player, code, link.id, room.status if room.status in ("lobby", "playing") else "ended")
        for code, room in rooms.items()
        for link in room.player_links
    }
    in_lists = {
        (player.code, *key, game.stage)
        for player in players.values()
        for key, game in player.games.items()
        if game.is_held
    }
    for player_id, code, _, stage in in_rooms ^ in_lists:
        yield code, f"only the room or only player {player_id} has the seat as {stage}"
    for player_id, code, link, stage in in_rooms & in_lists:
        player = players[player_id]
        seat = next(seat for seat, one in player_links.seats_of(rooms[code], player_id) if one.id == link)
        if stage == "ended" and rooms[code].started and (code, seat) not in player.results:
            yield code, f"player {player_id} has no result"
        if stage == "playing" and rooms[code].seats[seat].vacation_until != player.vacation.until:
            yield code, f"the seat is not on the vacation of player {player_id}"

    room_of_token = {token: code for code, room in rooms.items() for token in room.seating.seat_of_token}
    for life in (life for life in lives if not life.asked_for_erasure):
        for key, tokens in life.tokens.items():
            answer = await served.client.call("GET", "/api/me", token=key)
            if answer.status_code == 401:
                for token in set(map(hash_token, tokens)) & room_of_token.keys():
                    yield room_of_token[token], "a token has outlived its device"
            elif life.era == era:
                for code in life.rooms - {row["room"] for row in answer.json()["games"]}:
                    yield code, "a seat that was acknowledged is not in its player's list"
