"""A client that keeps to the protocol's rules for resending, and writes all that happens to it in the history."""

import asyncio
import contextlib
import random
import time

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from tenka_core import TenkaError, follow
from tenka_core.computers import classic
from tests.faults.history import Belief, Frame, Violation

_RESEND_SECONDS = 0.7
_QUIET_SECONDS = 1.0
_ANSWER_SECONDS = 2.0
_GONE = (4401, 4404)


class _StartOver(Exception):
    """The socket is of no more use."""


class Device:
    """Plays one seat, or with no seat watches. `moves` and `game` come from its socket alone."""

    def __init__(self, workload, room, seat, token, seed):
        self.name = f"device {len(room.devices)} (seat {seat})"
        self.seat = seat
        self.moves, self.game, self.socket, self.pending = [], None, None, None
        self.gone = self.leaves_after_sending = False
        self._workload, self._history, self._room = workload, workload.history, room
        self._token, self._random = token, random.Random(seed)
        self._socket_era = self._belief_era = self._history.era
        self._reveals, self._sealed = {}, False
        self._act_at = self._lost_at = None

    async def run(self):
        """Stays connected, through any relay, until the room has gone. A restore can bring back a finished game."""
        while not self.gone:
            try:
                await self._converse(await self._connect())
            except ConnectionClosed as closed:
                self.gone = bool(closed.rcvd) and closed.rcvd.code in _GONE
            except _StartOver:
                pass
            socket, self.socket = self.socket, None
            if socket:
                self._workload.abandon(socket)
                self._lost_at = self._lost_at or time.monotonic()
            await asyncio.sleep(self._random.uniform(0.2, 0.4))

    async def _connect(self):
        relays = self._workload.deployment.relays
        for relay in self._random.sample(relays, len(relays)):
            with contextlib.suppress(OSError, WebSocketException):
                address = f"ws://127.0.0.1:{relay.port}/api/rooms/{self._room.code}/socket"
                self.socket = await connect(address, proxy=None, max_size=None, ping_interval=None, compression=None)
                return self.socket
        raise _StartOver

    async def _converse(self, socket):
        self._socket_era, self._act_at = self._history.era, None
        await self._say({"type": "hello", "token": self._token} if self._token else {"type": "hello"})
        clock = asyncio.get_running_loop().time
        check_at, pinged = clock() + _QUIET_SECONDS, False
        while True:
            try:
                async with asyncio.timeout_at(min(check_at, self._act_at or check_at)):
                    frame = orjson.loads(await socket.recv())
            except TimeoutError:
                if self._act_at and self._act_at <= check_at:
                    await self._act()
                elif pinged:
                    raise _StartOver from None
                else:
                    check_at, pinged = clock() + _ANSWER_SECONDS, True
                    await self._say({"type": "ping"})
            else:
                check_at, pinged = clock() + _QUIET_SECONDS, False
                self._hear(frame)

    def _hear(self, frame):
        kind = "moves" if isinstance(frame, list) else frame["type"]
        try:
            if kind == "room":
                self._take_view(frame)
            elif kind == "moves":
                self._take_moves(frame[0], frame[1:])
        except TenkaError as error:
            self._object("unplayable", f"was sent a game that the rules refuse: {error}")
        if kind == "reveal":
            self._reveals |= frame["reveals"]
        elif kind == "error":
            if self.pending and frame["error"] != "unavailable" and frame.get("at") == self.pending.at:
                self._history.refuse(self._room, self.pending, self._socket_era)
                self.pending = None
                self._plan()
        elif kind in ("room", "moves"):
            self._belief_era = self._socket_era
            self._look_for_echo()
            if kind == "room" or not self.pending:
                self._plan()

    def _take_view(self, view):
        if view["moves"][: len(self.moves)] != self.moves:
            self._room.rewound.append(Belief(self.name, self.moves, self._history.since(self._belief_era)))
        if self.game is None or view["moves"] != self.moves:
            self.game = follow(view["table"], view["moves"], view.get("sealed"))
        self.moves, self._reveals, self._sealed = view["moves"], {}, "sealed" in view
        if self._lost_at:
            self._workload.seconds_offline.append(time.monotonic() - self._lost_at)
            self._lost_at = None

    def _take_moves(self, at, moves):
        held = self.moves[at : at + len(moves)]
        if at > len(self.moves) or held != moves[: len(held)]:
            self._object("out of step", f"held {len(self.moves)} moves, and was sent {[at, *moves]}")
        for move in moves[len(held) :]:
            self.game = self.game.play(move, self._reveals.get(str(len(self.moves))))
            self.moves.append(move)

    def _look_for_echo(self):
        if frame := self.pending:
            if self.moves[frame.at : frame.at + len(frame.moves)] == frame.moves:
                self._history.acknowledge(self._room, frame, self._socket_era)
                self._workload.seconds_to_echo.append(time.monotonic() - self._sent_at)
                self.pending = None
            elif self.moves != self._built_on:
                self.pending = None

    def _plan(self):
        self._act_at = None
        if self.pending or (self.game.to_play == self.seat and not self.game.over):
            self._act_at = asyncio.get_running_loop().time() + (0 if self.pending else self._random.uniform(0, 0.06))

    async def _act(self):
        self._act_at = asyncio.get_running_loop().time() + _RESEND_SECONDS
        by_http = self._random.random() < (0.5 if self.pending else 0.05)
        if not self.pending:
            if not self._workload.moving:
                return
            self.pending = Frame(self.seat, len(self.moves), self._choose())
            self._built_on, self._sent_at = list(self.moves), time.monotonic()
            self._room.sent.append(self.pending)
        if by_http:
            relay = self._random.choice(self._workload.deployment.relays)
            self._workload.spawn(self._post(relay, self.pending, self._socket_era))
            return
        await self._say([self.pending.at, *self.pending.moves])
        if self.leaves_after_sending:
            self.leaves_after_sending = False
            self.socket.transport.abort()

    def _choose(self):
        """Returns up to three moves, or in a sealed game one, since its dice can't be foreseen."""
        game, moves = self.game, []
        for _ in range(self._random.randint(1, 3)):
            moves.append(list(classic(game.view(self.seat), self._random.random).compact()))
            if self._sealed or (game := game.play(moves[-1])).over or game.to_play != self.seat:
                break
        return moves

    async def _post(self, relay, frame, era):
        path, body = f"/{self._room.code}/moves", [frame.at, *frame.moves]
        if answer := await self._workload.deployment.ask(relay, "POST", path, body, self._token):
            (self._history.acknowledge if answer.is_success else self._history.refuse)(self._room, frame, era)

    async def _say(self, frame):
        await self.socket.send(orjson.dumps(frame), text=True)

    def _object(self, kind, detail):
        self._history.seen_live.append(Violation(kind, self._room.code, f"{self.name} {detail}"))
        raise _StartOver
