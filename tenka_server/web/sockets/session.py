"""One socket's exchange of frames with a room, over either transport."""

# Otherwise the annotations of each nested function would be worked out again at every call.
from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import orjson
from starlette.requests import HTTPConnection

from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.live_log import Outcome
from tenka_server.hub.rooms.live_room import LiveRoom
from tenka_server.rooms import access, frames, play
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.web import limits
from tenka_server.web.parsing import parse_json, parse_model
from tenka_server.web.rate_limits import MISSES, QUICK_WINDOW_SECONDS
from tenka_server.web.relay import Relay
from tenka_server.web.sockets.frame_models import Hello, Looking, Ping
from tenka_server.web.sockets.transport import SocketTransport
from tenka_server.web.storage_budgets import MOVE_BYTES

_CLOSE_CODES = {"no_such_room": 4404, "bad_token": 4401, "forbidden": 4403, "rate_limited": 4429}
_TRY_LATER = 1013
_NO_HELLO = 4408
# A frame in flight counts once more for each so many bytes.
_BYTES_TO_A_FRAME = 256


class Session:
    """The transport calls `receive` for each frame, and `end` when the socket has gone."""

    __slots__ = (
        *("_address", "_code", "_ended", "_frames", "_frames_until", "_hello_timer", "_in_flight", "_live"),
        *("_plain_bytes", "_relay", "_release", "_transport", "caller", "links", "looking", "viewer"),
        *("send", "send_later"),
    )

    def __init__(self, relay: Relay, code: str, handshake: HTTPConnection, transport: SocketTransport) -> None:
        self.caller = access.Caller()
        self.viewer = access.SPECTATOR
        self.links = relay.links(handshake)
        self.looking = True
        self.send, self.send_later = transport.send, transport.send_later
        self._relay = relay
        self._code = code
        self._transport = transport
        self._address = relay.rates.address(handshake)
        self._live: LiveRoom | None = None
        self._in_flight = self._frames = 0
        self._frames_until = 0.0
        # A move in a shorter frame than this takes the quick way, and counts against the budget later, in bulk.
        self._plain_bytes = MOVE_BYTES
        self._ended = False
        self._release: Callable[[], None] | None = None
        self._hello_timer: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            relay.settings.limit_hello_seconds, self.close, _NO_HELLO
        )
        try:
            relay.rates.open_socket(self._address)
            relay.origins.check(handshake)
        except Refusal as refusal:
            self.turn_away(refusal)

    def receive(self, text: str | bytes) -> None:
        if self._ended:
            return
        frame = None
        try:
            if len(text) > limits.FRAME_BYTES:
                raise Refusal("too_large", "tooLarge", bytes=limits.FRAME_BYTES)
            frame = parse_json(text)
            self._count_frame()
            if type(frame) is not list:
                self._receive_control(frame)
            elif (live := self._live) is None:
                raise Refusal("bad_token", "helloFirst")
            elif len(frame) != 2 or len(text) >= self._plain_bytes:
                self._play_many(live, text)
            elif not live.try_quick_move(self.caller, frame, self._answer):
                self._play(live, frame)
        except Refusal as refusal:
            self._refuse(refusal, frame)

    def receive_binary(self) -> None:
        self._refuse(Refusal("bad_request", "notText"))

    def end(self) -> None:
        if self._ended:
            return
        self._ended = True
        self._relay.rates.close_socket(self._address)
        self._charge_frames()
        self._stop_waiting_for_hello()
        if self._release:
            self._release()
        if live := self._live:
            self._live = None
            live.remove(self)

    def close(self, code: int) -> None:
        self._transport.close(code)
        self.end()

    def turn_away(self, refusal: Refusal) -> None:
        self._refuse(refusal)
        self.close(_CLOSE_CODES.get(refusal.error, _TRY_LATER))

    def _count_frame(self) -> None:
        settings = self._relay.settings
        if self._in_flight >= limits.FRAMES_IN_FLIGHT:
            raise Refusal("rate_limited", "rateLimited", seconds=1)
        if settings.rate_limits:
            if (now := time.monotonic()) > self._frames_until:
                self._charge_frames()
                self._frames, self._frames_until = 0, now + QUICK_WINDOW_SECONDS
            self._frames += 1
            if self._frames > settings.limit_frames:
                raise Refusal("rate_limited", "rateLimited", seconds=math.ceil(self._frames_until - now))

    def _charge_frames(self) -> None:
        """Counts the frames of the last few seconds against the address's budget. Past that, each is paced."""
        budgets = self._relay.budgets
        budgets.count(self._address, self._frames * MOVE_BYTES)
        self._plain_bytes = 0 if budgets.is_spent(self._address) else MOVE_BYTES

    def _play(self, live: LiveRoom, frame: list[Any]) -> None:
        def on_done(outcome: Outcome[Room] | Refusal) -> None:
            self._in_flight -= 1
            self._answer(frame, outcome)

        self._in_flight += 1
        live.submit_then(partial(play.play_as, self.caller, frame), on_done)

    def _play_many(self, live: LiveRoom, text: str | bytes) -> None:
        """Plays a longer frame. It waits as text, since parsed it may take twenty times the memory."""
        self._relay.budgets.count_moves(self._address, (live.name, self.viewer.seat), len(text))
        caller, count = self.caller, 1 + len(text) // _BYTES_TO_A_FRAME

        def decide(room: Room, now: int) -> list[RoomEvent]:
            return play.play_as(caller, parse_json(text), room, now)

        def on_done(outcome: Outcome[Room] | Refusal) -> None:
            self._in_flight -= count
            if isinstance(outcome, Refusal) or not outcome.events:
                self._answer(parse_json(text), outcome)

        self._in_flight += count
        live.submit_in_slice(decide, on_done)

    def _answer(self, frame: list[Any], outcome: Outcome[Room] | Refusal) -> None:
        """Answers a moves frame, unless it was stored and so has reached every socket."""
        if isinstance(outcome, Refusal):
            self._refuse(outcome, frame)
        elif not outcome.events:
            self.send((orjson.dumps(frames.reply(frame)),))

    def _receive_control(self, frame: Any) -> None:
        match frame.get("type") if isinstance(frame, dict) else None:
            case "ping":
                parse_model(Ping, frame)
                self.send((orjson.dumps(frames.PONG),))
            case "hello":
                self._receive_hello(parse_model(Hello, frame))
            case "looking":
                self.looking = parse_model(Looking, frame).looking
                if self._live:
                    self._live.presence_changed(self._live.name)
            case _:
                raise Refusal("bad_request", "unknownFrame")

    def _receive_hello(self, hello: Hello) -> None:
        def on_done(refusal: Refusal | None) -> None:
            self._in_flight -= 1
            if refusal:
                self._fail_hello(refusal)

        self._stop_waiting_for_hello()
        if self._live:
            self._relay.rates.count_call(self._address)  # A room view costs far more than other frames.
        self.caller = self._relay.caller(hello.token)
        try:
            self._live = self._relay.room(self._code)
        except Refusal as refusal:
            self._fail_hello(refusal)
        else:
            self._in_flight += 1
            self._live.admit(self, self._may_enter, on_done)

    def _may_enter(self, room: Room) -> bool:
        if self._live is None:
            return False
        if access.identify(room, self.caller) == access.SPECTATOR:
            settings = self._relay.settings
            self._relay.rates.refuse_if_guessing(self._address)
            watching = len(self._live.audience.members) - len(room.seats)
            if settings.rate_limits and watching >= settings.limit_spectators:
                raise Refusal("rate_limited", "tooManySockets", seconds=QUICK_WINDOW_SECONDS)
        if self._live.weight and self._relay.settings.rate_limits and not (self._release or self.caller.site):
            self._release = self._relay.memory.hold(self._address, {room.code: self._live.weight})
        return True

    def _fail_hello(self, refusal: Refusal) -> None:
        def on_done(counted: asyncio.Task[None]) -> None:
            too_many = None if counted.cancelled() else counted.exception()
            self.turn_away(too_many if isinstance(too_many, Refusal) else refusal)

        if refusal.error in MISSES:
            asyncio.create_task(self._relay.rates.count_miss(self._address)).add_done_callback(on_done)
        else:
            self.turn_away(refusal)

    def _refuse(self, refusal: Refusal, frame: Any = None) -> None:
        self._relay.metrics.refusals[refusal.error] += 1
        self.send((orjson.dumps(frames.reply(frame, refusal)),))

    def _stop_waiting_for_hello(self) -> None:
        if self._hello_timer:
            self._hello_timer.cancel()
            self._hello_timer = None
