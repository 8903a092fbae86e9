"""The socket transport of `tenka serve`: `websockets` parses from the connection, with no ASGI layer or task."""

import asyncio
import random
from functools import lru_cache
from typing import Any, cast

from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import CloseCode, Opcode
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from tenka_server.eventlog.encoding import Encoded, Frames
from tenka_server.web import limits
from tenka_server.web.relay import Relay
from tenka_server.web.sliced_reader import SlicedReader
from tenka_server.web.sockets.handshake import answer_handshake
from tenka_server.web.sockets.send_queue import SendQueue, text_header, with_header
from tenka_server.web.sockets.session import Session
from tenka_server.web.sockets.transport import CLOSE_SECONDS, TOO_SLOW

# Looking up an enum's member costs too much to do for each frame.
_TEXT, _BINARY, _CONTINUATION = Opcode.TEXT, Opcode.BINARY, Opcode.CONT
# A longer frame is written, and a longer read is parsed, in time slices.
_WRITTEN_AT_ONCE = 16 * 1024
_PARSED_AT_ONCE = 100


@lru_cache(1)  # A room sends the same frames to one socket after another.
def _with_headers(frames: Frames) -> bytes | None:
    """Returns text frames as they go on the wire, or None if one is too long to write at once."""
    data = b""
    for text in frames:
        if (length := len(text)) > _WRITTEN_AT_ONCE:
            return None
        data += text_header(length) + bytes(text)
    return data


class DirectSocket(asyncio.Protocol):
    """A `SocketTransport`. uvicorn hands it a connection that asked to upgrade, and then that request, whole."""

    __slots__ = (
        *("_closing", "_connections", "_fragments", "_fragments_opcode", "_heard_since_ping", "_max_buffered"),
        *("_ping_seconds", "_protocol", "_queue", "_reader", "_relay", "_room", "_session", "_timer", "_transport"),
    )

    def __init__(self, relay: Relay, config: Config, server_state: ServerState, **_: object) -> None:
        self._relay = relay
        self._connections: set[Any] = server_state.connections
        self._ping_seconds = config.ws_ping_interval or 20.0
        # The handshake has a protocol of its own, which would otherwise hold the request's headers to the end.
        self._protocol = ServerProtocol(state=State.OPEN, max_size=limits.FRAME_BYTES)
        self._session: Session | None = None
        self._closing = False
        self._heard_since_ping = True
        self._fragments = bytearray()
        self._fragments_opcode = _TEXT
        self._max_buffered: int | None = None  # Set while the peer is behind with its reading.
        self._room = ""
        # These exist only while output or input waits, since most sockets are idle.
        self._queue: SendQueue | None = None
        self._reader: SlicedReader | None = None

    def send(self, frames: Frames, /) -> None:
        if self._queue is not None or (data := _with_headers(frames)) is None:
            return self.send_later(frames)
        if self._closing or self._max_buffered:
            return self._write(data)
        try:
            return self._transport.write(data)
        except RuntimeError:  # uvloop has closed the connection, and is about to say so.
            return None

    def send_later(self, frames: Frames, /) -> None:
        if (data := _with_headers(frames)) is not None:
            self._enqueue(data)
        else:
            for text in frames:
                self._enqueue(with_header(text))

    def close(self, code: int) -> None:
        if not self._closing:
            if self._protocol.state is State.OPEN:
                self._protocol.send_close(code)
            self._send_control_frames()

    def shutdown(self) -> None:
        """Called by uvicorn when the relay stops."""
        self.close(CloseCode.SERVICE_RESTART)
        self._write_chunk()
        self._transport.close()

    def retire(self, within: float) -> None:
        """Called by uvicorn to warn of a shutdown. A socket has no way to pass that on."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        # The jitter spreads the pings of a crowd that came back together after a restart.
        self._timer = asyncio.get_running_loop().call_later(self._ping_seconds * random.uniform(0.5, 1), self._ping)

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        self._connections.discard(self)
        self._timer.cancel()
        self._queue = self._reader = None
        self._protocol.parser.close()  # Breaks a reference cycle, which the relay's collector would find only late.
        self._end_session()

    def pause_writing(self) -> None:
        self._max_buffered = self._transport.get_write_buffer_size() + limits.BACKLOG_BYTES

    def resume_writing(self) -> None:
        self._max_buffered = None
        if self._queue is not None:
            self._write_later()

    def data_received(self, data: bytes) -> None:
        self._heard_since_ping = True
        if self._session is None:
            if not self._closing:
                self._open(data)
        elif len(data) <= _PARSED_AT_ONCE and self._reader is None:
            self._parse(data)
        else:
            slices = self._relay.hub.context.slices
            self._reader = self._reader or SlicedReader(slices, self._transport, self._parse, self._on_parsed)
            self._reader.add(data)

    def _on_parsed(self, resume: bool) -> None:
        self._reader = None
        if resume:
            self._transport.resume_reading()

    def _parse(self, data: bytes) -> None:
        if (session := self._session) is None:
            return
        protocol = self._protocol
        protocol.receive_data(data)
        frame: Any
        for frame in protocol.events_received():
            if self._closing:
                break
            opcode, payload = frame.opcode, frame.data
            if opcode is _CONTINUATION:
                self._fragments += payload
                if frame.fin:
                    message, self._fragments = self._fragments, bytearray()
                    self._deliver(session, self._fragments_opcode, message)
            elif opcode is _TEXT or opcode is _BINARY:
                if frame.fin:
                    self._deliver(session, opcode, payload)
                else:
                    self._fragments_opcode = opcode
                    self._fragments += payload
        if protocol.writes:
            self._send_control_frames()

    def _open(self, request: bytes) -> None:
        response, connection = answer_handshake(request, self._transport, self._relay.prefix)
        self._transport.write(response)
        if connection is None:
            self._closing = True
            self._transport.close()
        else:
            self._room = connection.path_params["room"]
            self._session = Session(self._relay, self._room, connection, self)

    def _deliver(self, session: Session, opcode: Opcode, message: bytes | bytearray) -> None:
        if opcode is _BINARY:
            session.receive_binary()
            return
        try:
            text = message.decode()
        except UnicodeDecodeError:
            self._protocol.fail(CloseCode.INVALID_DATA, "text that is not UTF-8")
            self._send_control_frames()
        else:
            session.receive(text)

    def _write(self, data: bytes) -> None:
        if self._closing or self._transport.is_closing():
            return
        if self._queue is not None:
            self._enqueue(data)
        elif self._max_buffered is not None and self._transport.get_write_buffer_size() > self._max_buffered:
            self.close(TOO_SLOW)
        else:
            self._transport.write(data)

    def _enqueue(self, data: bytes | Encoded) -> None:
        """Leaves data for a time slice to write, or closes the socket if too much waits already."""
        if self._closing:
            return
        if (queue := self._queue) is None:
            self._queue = SendQueue(data)
            self._write_later()
        elif queue.backlog <= (limits.QUEUED_BYTES if self._max_buffered is None else limits.BACKLOG_BYTES):
            queue.add(data)
        else:
            queue.drop_backlog()
            self.close(TOO_SLOW)

    def _write_later(self) -> None:
        self._relay.hub.context.slices.call(self._room, self._write_in_slice)

    def _write_in_slice(self) -> None:
        """Writes a chunk of the queue. While the peer is behind, it waits for `resume_writing` instead."""
        if self._max_buffered is None:
            self._write_chunk()
            if self._queue is not None and self._max_buffered is None:
                self._write_later()

    def _write_chunk(self) -> None:
        if self._queue is None or self._transport.is_closing():
            self._queue = None
            return
        self._transport.write(self._queue.take())
        if not self._queue:
            self._queue = None

    def _send_control_frames(self) -> None:
        """Writes the pings, pongs and close frame that the protocol has queued, and hangs up if it asks to."""
        queued = self._protocol.data_to_send()
        if self._protocol.state is State.OPEN:
            self._write(b"".join(queued))
            return
        if self._transport.is_closing():
            self._closing = True
            return
        if not self._closing:
            self._closing = True
            if self._queue is None:
                self._transport.write(b"".join(queued))
            else:
                self._queue.add(b"".join(queued))
            # A peer that reads nothing would never answer the close frame.
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._transport.abort)
        if SEND_EOF in queued:
            self._hang_up()

    def _hang_up(self) -> None:
        self._write_chunk()
        self._queue = None
        if self._protocol.close_rcvd:
            self._transport.close()
            return
        # The peer broke the protocol, and may still be sending. Its input is read and dropped, because closing with
        # any unread would reset the connection and lose the close code.
        self._end_session()
        if not self._transport.is_closing():
            self._transport.write_eof()

    def _ping(self) -> None:
        if not self._heard_since_ping:
            self._transport.abort()
            return
        self._heard_since_ping = False
        self._timer = asyncio.get_running_loop().call_later(self._ping_seconds, self._ping)
        self._protocol.send_ping(b"")
        self._send_control_frames()

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session:
            session.end()
