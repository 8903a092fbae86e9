"""The socket transport of a mounted relay: a Starlette route, which works under any ASGI server."""

import asyncio
import contextlib
from collections import deque

from starlette.websockets import WebSocket, WebSocketDisconnect

from tenka_server.eventlog.encoding import Encoded, Frames
from tenka_server.web import limits
from tenka_server.web.relay import Relay
from tenka_server.web.sockets.session import Session
from tenka_server.web.sockets.transport import CLOSE_SECONDS, TOO_SLOW
from tenka_server.workers import TimeSlices

_CLOSED_ABNORMALLY = 1006


class _AsgiTransport:
    """A `SocketTransport` over a Starlette `WebSocket`. It has a task only while there is something to write."""

    def __init__(self, socket: WebSocket, deadline: asyncio.Timeout, slices: TimeSlices) -> None:
        self._slices = slices
        self._socket = socket
        self._deadline = deadline
        self._frames: deque[bytes | Encoded] = deque()
        self._backlog = 0
        self._close_code: int | None = None
        self._writer: asyncio.Task[None] | None = None

    def send(self, frames: Frames, /) -> None:
        if self._close_code is not None:
            return
        if self._backlog > limits.BACKLOG_BYTES + (len(self._frames[0]) if self._frames else 0):
            self._frames.clear()
            self.close(TOO_SLOW)
            return
        self._frames.extend(frames)
        self._backlog += sum(map(len, frames))
        self._writer = self._writer or asyncio.create_task(self._write())

    send_later = send  # The writer always waits for a time slice.

    def close(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            self._writer = self._writer or asyncio.create_task(self._write())
            # A peer that reads nothing would never take the close frame.
            self._deadline.reschedule(asyncio.get_running_loop().time() + CLOSE_SECONDS)

    def abort(self) -> None:
        """Stops writing, once the connection has gone."""
        self._close_code = self._close_code or _CLOSED_ABNORMALLY
        if self._writer:
            self._writer.cancel()

    async def _write(self) -> None:
        # Servers differ in what they raise once the peer has gone. The reader finds that out too.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):
            while self._frames:
                await self._slices.turn(self._socket.path_params["room"])
                await self._write_first()
            if self._close_code is not None:
                await self._socket.close(self._close_code)
        self._writer = None

    async def _write_first(self) -> None:
        if self._frames:
            frame = self._frames.popleft()
            self._backlog -= len(frame)
            await self._socket.send_text(bytes(frame).decode())


async def serve_socket(relay: Relay, socket: WebSocket) -> None:
    await socket.accept()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(None) as deadline:
            transport = _AsgiTransport(socket, deadline, relay.hub.context.slices)
            session = Session(relay, socket.path_params["room"], socket, transport)
            try:
                while (message := await socket.receive())["type"] == "websocket.receive":
                    await relay.hub.context.slices.turn(socket.path_params["room"])
                    if (text := message.get("text")) is None:
                        session.receive_binary()
                    else:
                        session.receive(text)
            finally:
                transport.abort()
                session.end()
