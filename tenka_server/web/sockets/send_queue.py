"""What waits to be written to one socket."""

import struct
from collections import deque
from collections.abc import Iterator

from tenka_server.eventlog.encoding import Encoded
from tenka_server.web import limits

_FINAL_TEXT = 0x81


class SendQueue:
    """Frames in order, given out in chunks. It holds no copy of them, so a crowd's queues share one view's bytes.

    Each has its header already. Small ones are `bytes`, and one that may need several chunks is `Encoded`.
    """

    __slots__ = ("_bytes", "_chunks", "_frames")

    def __init__(self, first: bytes | Encoded) -> None:
        self._frames = deque((first,))
        self._bytes = len(first)
        self._chunks: Iterator[bytes] | None = None  # The rest of a large frame that has been begun.

    def __bool__(self) -> bool:
        return bool(self._frames or self._chunks)

    @property
    def backlog(self) -> int:
        """The bytes that wait behind the first frame."""
        return self._bytes - (len(self._frames[0]) if self._frames and not self._chunks else 0)

    def add(self, frame: bytes | Encoded) -> None:
        self._frames.append(frame)
        self._bytes += len(frame)

    def drop_backlog(self) -> None:
        """Drops the frames that have not been begun."""
        self._frames.clear()
        self._bytes = 0

    def take(self) -> bytes:
        """Returns the next chunk to write, which holds part of a large frame or several small ones."""
        parts, size = [], 0
        while (self._frames or self._chunks) and size < limits.CHUNK_BYTES:
            if self._chunks:
                if not (part := next(self._chunks, b"")):
                    self._chunks = None
            else:
                frame = self._frames.popleft()
                self._bytes -= len(frame)
                if not isinstance(frame, bytes):
                    self._chunks = frame.chunks(limits.CHUNK_BYTES)
                    continue
                part = frame
            parts.append(part)
            size += len(part)
        return b"".join(parts)


def with_header(text: bytes | Encoded) -> Encoded:
    """Returns a text frame as it goes on the wire, without copying the text."""
    return Encoded((text_header(len(text)), *((text,) if isinstance(text, bytes) else text.pieces)))


def text_header(length: int) -> bytes:
    """Returns the header of a server's text frame (RFC 6455, section 5.2). `websockets` would copy the text too."""
    if length < 126:
        return struct.pack("!BB", _FINAL_TEXT, length)
    if length < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT, 126, length)
    return struct.pack("!BBQ", _FINAL_TEXT, 127, length)
