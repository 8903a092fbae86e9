"""One API request as its handler sees it: who calls, and the room that it is about."""

import contextlib
import re
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, TypeVarTuple

from starlette.requests import Request

from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.players.keys import player_id_in
from tenka_server.hub.rooms.live_room import LiveRoom
from tenka_server.players import devices
from tenka_server.players.player import Player, PlayerCommand, PlayerEvent
from tenka_server.rooms import access, budget, majority
from tenka_server.rooms.access import Right, Viewer
from tenka_server.rooms.codes import hash_token
from tenka_server.rooms.parts import Motion
from tenka_server.rooms.room import Room, RoomCommand, RoomEvent
from tenka_server.settings import room_budget_of
from tenka_server.store import StoreUnavailable
from tenka_server.web.rate_limits import SharedLimit
from tenka_server.web.relay import Relay
from tenka_server.workers import Priority

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")
# How many changes one player may make for each player that an address may make.
_CHANGES_TO_A_PLAYER = 3


class ApiCall:
    """What a handler is given: the request, its caller, and the relay.

    On a room's path, `room` and `viewer` are as the store had them when the request came, or after the last `submit`.
    An operation for players has `player` in the same way, with the caller's `key` and the number of its `device`.
    """

    room: Room
    viewer: Viewer
    player: Player
    key: str
    device: int

    def __init__(self, relay: Relay, request: Request, right: Right) -> None:
        self.relay = relay
        self.request = request
        self.raw = b""
        self.links = relay.links(request)
        self.caller = relay.caller(request_token(request))
        self.address = relay.rates.address(request)
        self._right = right

    @property
    def live(self) -> LiveRoom:
        return self.relay.room(self.request.path_params["room"])

    @property
    def seat(self) -> int:
        """The seat in the path, or else the caller's own."""
        seat = self.number("seat") if "seat" in self.request.path_params else self.viewer.seat
        assert seat is not None
        return seat

    def number(self, name: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", text := self.request.path_params[name]):
            raise Refusal("not_found", "noSuchPath")
        return int(text)

    def allow(self, room: Room) -> None:
        seat = self.number("seat") if "seat" in self.request.path_params else None
        self.room, self.viewer = room, access.require(room, self.caller, self._right, seat)

    async def submit(self, command: RoomCommand) -> Room:
        """Runs a command. The caller's right and the budgets are checked again each time that the room decides."""

        def decide(room: Room, now: int) -> list[RoomEvent]:
            self.allow(room)
            events = command(room, now)
            if events and events[-1].is_charged and not self.caller.site:
                self._check_budgets(room, events)
            return events

        outcome = await self.live.submit(decide)
        if outcome.events and outcome.events[-1].is_charged:
            self.relay.budgets.count(self.payer, sum(map(budget.cost, outcome.events)))
        self.room = outcome.state
        return self.room

    async def identify_player(self) -> None:
        """Finds the player and the device of the caller's key, or refuses the caller."""
        if (key := request_token(self.request)) is None:
            raise Refusal("bad_token", "keyNeeded")
        try:
            player_id = player_id_in(key)
            if player_id is None or (player := await self.relay.players.find(player_id)) is None:
                raise Refusal("bad_token", "unknownKey")
            self.player, self.key, self.device = player, key, devices.identify(player, hash_token(key))
        except Refusal as refusal:
            if refusal.error == "bad_token":
                await self.relay.rates.count_miss(self.address)
            raise
        if devices.note_use(player, self.relay.clock(), self.device):
            with contextlib.suppress(StoreUnavailable):  # A full store must still let a player look, and sign out.
                await self.submit_to_player(lambda player, now: devices.note_use(player, now, self.device), free=True)

    async def submit_to_player(self, command: PlayerCommand, *, free: bool = False) -> Player:
        """Runs a command on the caller's player. Their key is checked again each time that the player decides.

        A log is replayed whole, so the changes to one player have a rate limit, unless they are `free` or upkeep.
        """

        def decide(player: Player, now: int) -> list[PlayerEvent]:
            devices.identify(player, hash_token(self.key))
            return command(player, now)

        if not free and (events := [e for e in decide(self.player, self.relay.clock()) if not e.is_upkeep]):
            await self.spend_on_player(sum(map(budget.cost, events)))
        outcome = await self.relay.players.submit_if_known(self.player.code, decide)
        if outcome is None or (outcome.state.erased and not outcome.events):
            raise Refusal("bad_token", "unknownKey")
        self.player = outcome.state
        return self.player

    async def spend_on_player(self, size: int) -> None:
        """Counts a change to the caller's player, of this many bytes, against the limit on those."""
        await self.relay.rates.spend("players", self.player.code, share=_CHANGES_TO_A_PLAYER)
        await self.spend_bytes(size)

    async def decide_or_vote(self, command: RoomCommand, motion: Motion) -> Room:
        """Runs a host's command. From a seat that may vote, it is a vote for `motion` instead."""

        def decide(room: Room, now: int) -> list[RoomEvent]:
            if self.viewer.host or self.viewer.seat is None:
                return command(room, now)
            return majority.vote(room, now, self.viewer.seat, motion)

        return await self.submit(decide)

    def require_right_to_create(self) -> None:
        """Refuses a caller without the site key, on a relay that hosts only its site's games."""
        if self.relay.settings.require_site_key and not self.caller.site:
            raise Refusal("bad_token", "siteKeyNeeded")

    async def spend(self, kind: SharedLimit) -> None:
        """Counts this call against its address's limit. The site key has none."""
        if not self.caller.site:
            await self.relay.rates.spend(kind, self.address)

    async def spend_bytes(self, size: int) -> None:
        """Counts a room or a record that is about to be stored against the budgets of the address and the store."""
        await self.relay.budgets.spend(self.payer, size)

    async def in_worker(self, function: Callable[[*_Arguments], _Result], *args: *_Arguments) -> _Result:
        """Returns `function(*args)` from a worker process, whose time is shared fairly among addresses."""
        owner = None if self.caller.site else self.address
        return await self.relay.hub.context.workers.run(function, *args, priority=Priority.REQUEST, owner=owner)

    async def take_turn(self) -> None:
        """Lets the event loop serve others first, if it has been busy."""
        await self.relay.hub.context.slices.turn(self.request.scope["path"])

    def hold_memory(self, sizes: Mapping[Hashable, int]) -> Callable[[], None]:
        """Counts these bytes against the address until the returned function is called. The site key has no limit."""
        return self.relay.memory.hold(self.address, {} if self.caller.site else sizes)

    def _check_budgets(self, room: Room, events: list[RoomEvent]) -> None:
        limit = room_budget_of(self.relay.settings)
        budget.check(room, events, limit)
        if not budget.is_modest(room, events, limit):
            self.relay.budgets.check(self.address)

    @property
    def payer(self) -> str | None:
        return None if self.caller.site else self.address

    async def view(self) -> dict[str, Any]:
        """Returns the caller's room view. One who has just given up their own token gets a spectator's."""
        try:
            self.viewer = access.identify(self.room, self.caller)
        except Refusal:
            self.viewer = access.SPECTATOR
        return await self.live.view_over_http(self.room, self.viewer, self.links)


def request_token(request: Request) -> str | None:
    """Returns the caller's token, if any: a bearer, or in a header of its own where a proxy takes `Authorization`."""
    if (own := request.headers.get("tenka-token")) is not None:
        return own.strip()
    if (header := request.headers.get("authorization")) is None:
        return None
    scheme, _, token = header.partition(" ")
    # A proxy's own Basic login passes through here, and is no token.
    return token.strip() if scheme.lower() == "bearer" else None
