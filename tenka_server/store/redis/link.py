"""One pipelined connection to one Redis node."""

import asyncio
import os
import socket
import ssl
from collections import deque
from collections.abc import Callable
from typing import Any, cast

import hiredis

from tenka_server.store.interface import StoreUnavailable
from tenka_server.store.patience import Watchdog
from tenka_server.store.redis.address import Access, Node

Command = tuple[str | int, ...]

_pack: Callable[[Command], bytes] = hiredis.pack_command  # type: ignore[assignment]
_INCOMPLETE = object()
_FLOOD = 16_384


class Call:
    """A command and the future of its reply. `refused` takes over if that is an error."""

    __slots__ = ("bucket", "command", "convert", "future", "overdue", "refused")

    def __init__(
        self,
        future: asyncio.Future[Any],
        command: Command,
        convert: Callable[[Any], Any] | None = None,
        bucket: int = 0,
        refused: "Callable[[Link, Call, str], None] | None" = None,
    ) -> None:
        self.future = future
        self.command = command
        self.convert = convert
        self.bucket = bucket
        self.refused = refused
        self.overdue: asyncio.TimerHandle | None = None

    def fail(self, reason: str) -> None:
        if not self.future.done():
            self.future.set_exception(StoreUnavailable(reason))


class Link(asyncio.Protocol):
    """Sends commands in groups: those that arrive while one group is unanswered make up the next.

    Replies pair with calls by order alone. That holds because a cancelled call keeps its place, and because a link
    that is late or broken fails all its calls and is never used again. Calls may be made while it is still connecting.

    With `heard`, it is a subscriber's link: only PING is answered, and all else that arrives goes to `heard`.
    """

    def __init__(
        self,
        node: Node,
        access: Access,
        *,
        primary: bool = True,
        changed: "Callable[[Link], None]" = lambda link: None,
        heard: "Callable[[Link, list[Any]], None] | None" = None,
    ) -> None:
        self.node = node
        self.ready = False
        self.failure: str | None = None
        self.server: dict[str, Any] = {}
        self.watchdog = Watchdog(lambda: self.close(f"Redis at {node} did not answer in time."))
        self._primary = primary
        self._changed = changed
        self._heard = heard
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader(encoding="utf-8", errors="replace", notEnoughData=_INCOMPLETE)
        self._transport: asyncio.Transport | None = None
        self._sent: deque[Call] = deque()
        self._queued: list[Call] = []
        self._packed: list[bytes] = []
        self._queued_at = 0
        self._busy = True
        self.watchdog.since = 0
        self._opening = self._loop.create_task(self._open(access))

    @property
    def idle(self) -> bool:
        return not (self._sent or self._queued)

    def send(self, call: Call) -> None:
        if self.failure:
            call.fail(self.failure)
            return
        self._packed.append(_pack(call.command))
        if not self._queued:
            self._queued_at = self.watchdog.now
        self._queued.append(call)
        if not self._busy:
            self._busy = True
            self._loop.call_soon(self._flush)

    def ask(self, *command: str | int) -> asyncio.Future[Any]:
        """Returns the future of a reply, which raises `StoreUnavailable` for an error."""
        future = self._loop.create_future()
        self.send(Call(future, command))
        return future

    def tell(self, *command: str | int) -> None:
        """Sends a command whose reply doesn't matter."""
        future = self._loop.create_future()
        future.cancel()
        self.send(Call(future, command))

    def post(self, *command: str | int) -> None:
        """Queues a subscriber's command, which has no reply of its own, to go with the next call."""
        self._packed.append(_pack(command))

    def close(self, reason: str = "The store is closed.") -> None:
        """Fails every unanswered call."""
        if self.failure:
            return
        self.failure = reason
        self.watchdog.stop()
        self._opening.cancel()
        if self._transport:
            self._transport.abort()
        for call in (*self._sent, *self._queued):
            call.fail(reason)
        self._sent.clear()
        self._queued.clear()
        self._packed.clear()
        self._changed(self)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        hint = "" if self.ready else " (check whether it needs TLS, by rediss://, or a client certificate)"
        self.close(f"Redis at {self.node} closed the connection{hint}.")

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        if len(data) >= _FLOOD and self.watchdog.since is not None and not self._heard:
            # Replies are coming as fast as this process takes them, so the wait is not Redis's doing.
            self.watchdog.since = self._queued_at = self.watchdog.now
        gets, sent, heard = self._reader.gets, self._sent, self._heard if self.ready else None
        answered = False
        try:
            while not self.failure and (reply := gets()) is not _INCOMPLETE:
                if type(reply) is hiredis.ReplyError:
                    if heard or not sent:
                        self.close(f"Redis at {self.node} refused: {str(reply).rstrip('.')}.")
                        return
                    self._refuse(sent.popleft(), str(reply))
                elif heard and reply != "PONG" and reply[0] != "pong":
                    heard(self, reply)
                    continue
                elif not (call := sent.popleft()).future.done():
                    call.future.set_result(call.convert(reply) if call.convert else reply)
                answered = True
        except (hiredis.ProtocolError, IndexError):
            self.close(f"The server at {self.node} does not speak as Redis does.")
        if answered and not sent and self.ready:
            self.watchdog.since = None
            self._loop.call_soon(self._flush)

    def _refuse(self, call: Call, error: str) -> None:
        if call.refused:
            call.refused(self, call, error)
        elif error.startswith("NOAUTH"):
            call.fail(f"Redis at {self.node} needs a password, and the URL gives none for it.")
        elif error.startswith("WRONGPASS"):
            call.fail(f"Redis at {self.node} refused the user name or password.")
        else:
            # An unknown command's error repeats its arguments, which may be a password.
            call.fail(f"Redis at {self.node} refused: {error.partition(', with args')[0].rstrip('.')}.")

    def _flush(self) -> None:
        if not self._queued or not self._transport:
            self._busy = False
            return
        self.watchdog.since = self._queued_at
        self._sent.extend(self._queued)
        self._queued.clear()
        packed, self._packed = self._packed, []
        if not self._transport.is_closing():
            self._transport.write(b"".join(packed))

    async def _open(self, access: Access) -> None:
        try:
            await self._loop.create_connection(lambda: self, *self.node, ssl=access.tls)
            if access.password:
                await self._greet("AUTH", *filter(None, [access.username]), access.password)
            hello = await self._greet("HELLO", 2)
            self.server = dict(zip(hello[::2], hello[1::2], strict=True))
            if self._primary and self.server.get("role") == "replica":
                raise StoreUnavailable(f"Redis at {self.node} is a read-only replica.")
            if access.database:
                await self._greet("SELECT", access.database)
        except StoreUnavailable as error:
            self.close(str(error))
        except (OSError, ValueError) as error:
            self.close(f"Can't reach Redis at {self.node}: {_cause(error)}.")
        else:
            self.ready = True
            self.watchdog.since = None
            self._changed(self)
            self._flush()

    def _greet(self, *command: str | int) -> asyncio.Future[Any]:
        call = Call(self._loop.create_future(), command)
        if self._transport and not self._transport.is_closing():
            self._transport.write(_pack(command))
        self._sent.append(call)
        return call.future


def _cause(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message.rstrip('.')}); see the option ssl_ca_certs"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({error.reason})"
    if isinstance(error, socket.gaierror | ValueError):
        return "no host has that name"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno).lower()
    return "the connection failed"
