"""What the two transports of a socket share: the direct one of `tenka serve`, and the ASGI one of a mounted relay."""

from typing import Protocol

from tenka_server.eventlog.encoding import Frames

PATH = "/api/rooms/{room}/socket"

# The close code for a peer that doesn't read fast enough.
TOO_SLOW = 1013
# How long a peer has to answer a close frame, before its connection is dropped.
CLOSE_SECONDS = 5.0


class SocketTransport(Protocol):
    """What carries a session's frames. No call waits, and all do nothing once it is closed."""

    def send(self, frames: Frames, /) -> None:
        """Sends text frames, given as UTF-8. It closes with 1013 rather than hold more than `BACKLOG_BYTES`."""

    def send_later(self, frames: Frames, /) -> None:
        """Does what `send` does in a time slice, so that sending to a crowd costs little at once."""

    def close(self, code: int) -> None:
        """Closes after the frames already sent."""
