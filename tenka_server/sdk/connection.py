"""A room's WebSocket: it reconnects when it is lost, and resends moves until the relay has stored them."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from tenka_core import Game
from tenka_server.sdk.errors import Refused, Unreachable, parse_refusal
from tenka_server.sdk.http import backoff_delays
from tenka_server.sdk.links import RoomAddress, without_login
from tenka_server.sdk.replica import OutOfSync, Replica

_log = logging.getLogger(__name__)

RESEND_SECONDS = 3.0
_PING_SECONDS = 10
_FIRST_CONNECTION_TRIES = 5
_MAX_FRAME_BYTES = 32 * 1024 * 1024
_CLOSE_TOO_LARGE = 1009
_FATAL_CLOSE_CODES = {4401: "bad_token", 4403: "forbidden", 4404: "no_such_room"}
_TEMPORARY_ERRORS = ("unavailable", "rate_limited")


class _PendingMoves:
    """Moves that were sent to follow those in `before`. The relay acknowledges them by broadcasting them."""

    def __init__(self, before: list[Any], moves: list[Any]) -> None:
        self.before, self.moves = list(before), moves
        #: None once the frame is stored, or else why it never will be.
        self.outcome: asyncio.Future[Refused | None] = asyncio.get_running_loop().create_future()


class Connection:
    """A socket that feeds a replica. After each view or moves frame, it calls `on_change` with any new games."""

    def __init__(self, address: RoomAddress, replica: Replica, on_change: Callable[[list[Game]], None]) -> None:
        self._address, self._replica, self._on_change = address, replica, on_change
        self._socket: ClientConnection | None = None
        self._pending: _PendingMoves | None = None
        self._last_refusal: Refused | None = None

    async def run(self) -> None:
        """Reads frames and reconnects until it is cancelled. Raises a RelayError that no reconnection would fix."""
        delays, failures = backoff_delays(), 0
        while True:
            try:
                async with connect(
                    self._address.socket,
                    compression=None,
                    ping_interval=_PING_SECONDS,
                    ping_timeout=_PING_SECONDS,
                    close_timeout=1,
                    max_size=_MAX_FRAME_BYTES,
                ) as socket:
                    token = {"token": self._address.token} if self._address.token else {}
                    await socket.send(json.dumps({"type": "hello", **token}))
                    while True:
                        if self._handle_frame(json.loads(await socket.recv())):
                            self._socket, delays = socket, backoff_delays()
                            await self._transmit()
            except (OSError, WebSocketException, OutOfSync) as error:
                code = error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else None
                if code in _FATAL_CLOSE_CODES:
                    raise self._last_refusal or Refused(
                        _FATAL_CLOSE_CODES[code], "The relay closed the room."
                    ) from None
                if code == _CLOSE_TOO_LARGE:
                    self._resolve_pending(Refused("too_large", "That is more moves than the relay takes at once."))
                failures += 1
                if not self._replica.view and failures == _FIRST_CONNECTION_TRIES:
                    where = without_login(self._address.socket)
                    raise Unreachable(f"No socket opened at {where} ({error}).") from error
                _log.info("Lost room %s (%r), and will try again.", self._address.code, error)
            finally:
                self._socket = None
            await asyncio.sleep(next(delays))

    async def send(self, moves: list[Any]) -> None:
        """Returns once the moves are stored after those that the replica holds. Raises Refused."""
        pending = self._pending = _PendingMoves(self._replica.moves, moves)
        try:
            while not pending.outcome.done():
                await self._transmit()
                await asyncio.wait([pending.outcome], timeout=RESEND_SECONDS)
        finally:
            self._pending = None
        if refusal := pending.outcome.result():
            raise refusal

    def fail_pending(self, why: BaseException) -> None:
        """Makes a `send` that is still waiting raise `why`."""
        if self._pending and not self._pending.outcome.done():
            self._pending.outcome.set_exception(why)

    async def _transmit(self) -> None:
        if self._socket and self._pending and not self._pending.outcome.done():
            with suppress(ConnectionClosed):
                await self._socket.send(json.dumps([len(self._pending.before), *self._pending.moves]))

    def _handle_frame(self, frame: Any) -> bool:
        """Applies a frame from the relay, and returns whether it was a room view."""
        replica = self._replica
        kind = "moves" if isinstance(frame, list) else frame.get("type")
        self._last_refusal = None
        if kind == "moves":
            games = replica.apply_moves(frame)
        elif kind == "room":
            known = replica.game and replica.moves
            replica.apply_view(frame)
            games = [replica.game] if replica.game and replica.moves != known else []
        else:
            if kind == "reveal":
                replica.apply_reveals(frame["reveals"])
            elif kind == "error":
                self._handle_refusal(frame)
            return False
        self._check_acknowledged()
        self._on_change(games)
        return bool(kind == "room")

    def _handle_refusal(self, frame: dict[str, Any]) -> None:
        self._last_refusal = parse_refusal(frame)
        if self._pending and frame["error"] not in _TEMPORARY_ERRORS:
            at = len(self._pending.before)
            if frame.get("at", at) == at:
                self._resolve_pending(self._last_refusal)

    def _check_acknowledged(self) -> None:
        if pending := self._pending:
            held, wanted = self._replica.moves, pending.before + pending.moves
            if held[: len(wanted)] == wanted:
                self._resolve_pending(None)
            elif held != pending.before:
                self._resolve_pending(Refused("stale", "The game went on without these moves."))

    def _resolve_pending(self, outcome: Refused | None) -> None:
        if self._pending and not self._pending.outcome.done():
            self._pending.outcome.set_result(outcome)
