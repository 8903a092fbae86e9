"""The summaries of a player's seats, kept beside the player's log so that a list need not wake rooms that sleep.

They are only a cache, written by each list and by each room as it leaves memory. Each is stamped with all that it was
made from, the room's head above all, and is used only while the stamp still holds. Nothing ever has to invalidate one,
so no crash or race can leave a list out of date.
"""

import asyncio
import contextlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from tenka_server.hub.checkpoints import CODE_HASH
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.players.player import Player
from tenka_server.rooms import clocks, player_links, summary
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.room import Room
from tenka_server.store import Head, LogDamaged, StoreUnavailable, log_scope

_PREFIX = "summary:"
_HEADS_AT_ONCE = 64
# Reading a log from here gives its head and no entries.
_PAST_THE_END = 2**31 - 1


class OwnSeat(NamedTuple):
    """A seat's link to its player, the hashes of the tokens that their devices have for it, and its summary."""

    link: str
    tokens: Sequence[str]
    summary: dict[str, Any]


class Summaries:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._context = rooms.hub.context

    def of_room(self, player_id: str, room: Room) -> list[OwnSeat]:
        """Returns a player's seats in a room."""
        found, allowance = [], self._rooms.kind.policy.vacation_days
        for seat, link in player_links.seats_of(room, player_id):
            holder = room.seats[seat]
            data = summary.summary(room, Viewer(seat, holder.host), self._context.clock())
            if room.status == "playing":
                data["vacationDays"] = clocks.vacation_days_left(room, seat, allowance)
            found.append(OwnSeat(link.id, [token for token in link.devices if token in holder.tokens], data))
        return found

    async def recall(self, player: Player, codes: Sequence[str]) -> dict[str, list[OwnSeat]]:
        """Returns the player's seats in those of these rooms that have not changed. Other rooms' are erased."""
        store, scope, now = self._context.store, _scope(player.code), self._context.clock()
        stored = await store.fetch(scope)
        names = {_PREFIX + code for code in codes}
        with contextlib.suppress(StoreUnavailable):
            await asyncio.gather(*(store.erase(scope, n) for n in stored if n.startswith(_PREFIX) and n not in names))
        wanted = []
        for code in codes:
            stamp, _, text = stored.get(_PREFIX + code, "").partition(" ")
            if stamp == self._stamp(len(player.signed_out)):
                head, made, until, counted_to, seats = orjson.loads(text)
                if made <= now < (until or now + 1) and (counted_to is None or counted_to >= self._last_outage()):
                    wanted.append((code, Head(*head), [OwnSeat(*seat) for seat in seats]))
        found: dict[str, list[OwnSeat]] = {}
        for first in range(0, len(wanted), _HEADS_AT_ONCE):
            await self._context.slices.turn(scope)
            some = wanted[first : first + _HEADS_AT_ONCE]
            heads = await asyncio.gather(*(self._head_of(code) for code, _, _ in some))
            found |= {code: seats for (code, head, seats), latest in zip(some, heads, strict=True) if head == latest}
        return found

    async def keep(self, player_id: str, rooms: Mapping[Room, list[OwnSeat]], made: int) -> None:
        """Stores seats that `of_room` gave no earlier than the time `made`. A failure costs only time."""
        lives = {room: self._rooms.live(room.code) for room in rooms}
        puts = [self._put(player_id, r, live.head, rooms[r], made) for r, live in lives.items() if live.state is r]
        with contextlib.suppress(StoreUnavailable):
            await asyncio.gather(*puts)

    async def keep_for_all(self, room: Room, head: Head) -> None:
        """Stores the seats of each of a room's players."""
        made, ids = self._context.clock(), {link.player for link in room.player_links}
        await asyncio.gather(*(self._put(one, room, head, self.of_room(one, room), made) for one in ids))

    async def _put(self, player_id: str, room: Room, head: Head, seats: list[OwnSeat], made: int) -> None:
        if not seats:
            return
        sign_outs = min(len(link.signed_out) for _, link in player_links.seats_of(room, player_id))
        # Reading a room makes up for an outage, which moves a deadline before the head shows it.
        counted_to = None if clocks.running_deadline(room) is None else room.clock.downtime_counted_to
        facts = orjson.dumps([list(head), made, summary.changes_at(room, made), counted_to, list(map(list, seats))])
        await self._context.store.put(
            _scope(player_id), _PREFIX + room.code, f"{self._stamp(sign_outs)} {facts.decode()}"
        )

    def _stamp(self, sign_outs: int) -> str:
        """A room that has missed one of its player's sign-outs must be woken, to end that device's tokens."""
        return f"{CODE_HASH.hex()}-{self._rooms.kind.policy.vacation_days}-{sign_outs}"

    def _last_outage(self) -> int:
        outages = self._context.heartbeat.outages
        return outages[-1][1] if outages else 0

    async def _head_of(self, code: str) -> Head | None:
        with contextlib.suppress(LogDamaged):
            return (await self._context.store.read(code, _PAST_THE_END)).head
        return None


def _scope(player_id: str) -> str:
    return log_scope(f"player:{player_id}")
