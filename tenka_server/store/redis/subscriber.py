"""Tells listeners what other processes do to the logs that they watch, through Redis's publish and subscribe."""

import asyncio
import contextlib
import itertools
import logging
import secrets
from collections.abc import Iterable
from functools import partial
from typing import Any

import orjson
from redis.asyncio import Connection

from tenka_server.store.interface import Head, Listener
from tenka_server.store.redis.address import Node
from tenka_server.store.redis.keys import Keys, bucket_of
from tenka_server.store.redis.router import Router
from tenka_server.store.watchdog import Watchdog

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.25
_TICKS_TO_A_PING = 4
_TICKS_TO_A_POLL = 6


def read_head(text: str) -> Head:
    """Returns the head written as "length:digest". Raises `ValueError`."""
    length, digest = text.split(":")
    return Head(int(length), digest)


class Subscriber:
    """Subscribes to the channel of each watched log, on one connection to each node.

    While a log has no confirmed subscription it is polled: its listener is told `invalidated` when the subscription is
    lost, every 1.5 seconds after that, and once more when a new one is confirmed.
    """

    def __init__(self, router: Router, keys: Keys) -> None:
        self._router = router
        self._keys = keys
        self._sharded = "S" if router.address.mode == "cluster" else ""
        self._connections: dict[Node, _Subscription] = {}
        self._listeners: dict[str, Listener] = {}
        self._subscribed: dict[str, _Subscription] = {}
        self._polled: set[str] = set()
        self._process = secrets.token_hex(6)
        self._generations = itertools.count()
        self._rename()
        router.health_changed = self._health_changed
        self._monitor = asyncio.create_task(self._repair())

    async def watch(self, log: str, listener: Listener) -> None:
        self._listeners[log] = listener
        if self._polled or self._monitor.done():  # Waiting for a connection in trouble would hold up a player.
            self._polled.add(log)
            self._subscribed.pop(log, None)
        else:
            await self._subscribe(log).wait()

    def unwatch(self, log: str) -> None:
        self._listeners.pop(log, None)
        self._polled.discard(log)
        if connection := self._subscribed.pop(log, None):
            connection.send(f"{self._sharded}UNSUBSCRIBE", log)

    async def close(self) -> None:
        self._listeners.clear()
        tasks = [self._monitor, *(connection.task for connection in self._connections.values())]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    def received(self, connection: "_Subscription", kind: str, channel: str, message: str) -> None:
        log = self._keys.log_of_channel(channel)
        if kind == "sunsubscribe":  # A Cluster node also sends this unasked, when a slot leaves it.
            self.lost(connection, [log])
        elif kind.endswith("message") and log in self._listeners:
            listener = self._listeners[log]
            tell = partial(listener.invalidated, log)
            with contextlib.suppress(ValueError, TypeError, IndexError, AttributeError):  # An unreadable message.
                sender, event, _, *details = orjson.loads(message)
                if event == "nudged":
                    tell = partial(listener.presence_changed, log)
                elif event == "appended" and not sender.startswith(self._process):
                    tell = partial(listener.appended, log, read_head(details[2]), details[3:])
            try:
                tell()
            except Exception:
                logger.exception("A log's listener failed.")

    def confirmed(self, connection: "_Subscription", logs: Iterable[str]) -> None:
        restored = {log for log in logs if log in self._polled and self._subscribed.get(log) is connection}
        self._polled -= restored
        self._invalidate(restored)

    def lost(self, connection: "_Subscription", logs: Iterable[str] | None = None) -> None:
        """Starts polling those of these logs, or of all, that were subscribed to on this connection."""
        lost = {log for log in (self._subscribed if logs is None else logs) if self._subscribed.get(log) is connection}
        for log in lost:
            del self._subscribed[log]
        self._invalidate(lost - self._polled)
        self._polled |= lost

    def _health_changed(self, healthy: bool) -> None:
        if healthy:
            self._invalidate(self._listeners)
        else:  # A write that was given up on may still land. Under the old name, its message is no longer skipped.
            self._rename()

    def _rename(self) -> None:
        """Chooses the `sender` that starts each message which this process publishes, so that it can skip its own."""
        self.sender = f"{self._process}.{next(self._generations)}"
        self.own_prefix = f'["{self.sender}"'

    def _subscribe(self, log: str) -> asyncio.Event:
        node = self._router.nodes[bucket_of(log)]
        if node not in self._connections or self._connections[node].closed:
            connection = self._router.batcher(node).new_connection()
            self._connections[node] = _Subscription(connection, self, self._keys, self._router.address.timeout)
        self._subscribed[log] = self._connections[node]
        return self._connections[node].send(f"{self._sharded}SUBSCRIBE", log)

    def _invalidate(self, logs: Iterable[str]) -> None:
        def tell(log: str) -> None:
            if listener := self._listeners.get(log):
                listener.invalidated(log)

        for log in logs:
            asyncio.get_running_loop().call_soon(tell, log)

    async def _repair(self) -> None:
        nodes = self._router.nodes
        for ticks in itertools.count(1):
            await asyncio.sleep(_TICK_SECONDS)
            before, nodes = nodes, self._router.nodes
            for node, connection in self._connections.items():
                if node not in nodes or not self._listeners:  # An unused connection would cost a PING a second.
                    connection.close()
                elif nodes != before:
                    self.lost(connection, [log for log in self._subscribed if nodes[bucket_of(log)] != node])
                elif ticks % _TICKS_TO_A_PING == 0:
                    connection.wake.set()
            if ticks % _TICKS_TO_A_POLL == 0:
                self._invalidate(self._polled)
            for log in self._polled - self._subscribed.keys():
                self._subscribe(log)


class _Subscription:
    """The subscriber's connection to one node. It ends at its first failure, or when a PING goes unanswered.

    redis-py's `PubSub` is not used, as it would wait for ever on a silent connection, and reconnect without saying
    that messages were missed.
    """

    def __init__(self, connection: Connection, owner: Subscriber, keys: Keys, timeout: float | None) -> None:
        self.closed = False
        self.wake = asyncio.Event()
        self._connection = connection
        self._owner = owner
        self._keys = keys
        self._commands: list[tuple[str, str]] = []
        self._queued, self._sent, self._pong = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self.task = asyncio.create_task(self._run())
        self.task.add_done_callback(self._ended)
        self._watchdog = Watchdog(self.task.cancel, timeout)

    def send(self, verb: str, log: str) -> asyncio.Event:
        """Returns an event that is set once the node has run the command on the log's channel, or never will."""
        self._commands.append((verb, log))
        self.wake.set()
        return self._queued

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.task.cancel()

    async def _run(self) -> None:
        try:
            self._watchdog.start()
            await self._connection.connect()  # type: ignore[no-untyped-call]
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._read())
                while await self.wake.wait():
                    await self._send_queued()
        except Exception as error:
            logger.debug("A subscription to Redis ended: %r", error)
        finally:
            await self._connection.disconnect(nowait=True)

    async def _send_queued(self) -> None:
        """Sends the waiting commands and a PING, whose answer confirms them all."""
        commands, self._commands, self._sent, self._queued = self._commands, [], self._queued, asyncio.Event()
        self.wake.clear()
        self._pong.clear()
        self._watchdog.start()
        words = [*((verb, self._keys.channel_of(log)) for verb, log in commands), ("PING",)]
        await self._connection.send_packed_command(self._connection.pack_commands(words))
        await self._pong.wait()
        self._watchdog.reset()
        self._owner.confirmed(self, (log for verb, log in commands if "UNSUB" not in verb))
        self._sent.set()

    async def _read(self) -> None:
        while True:
            reply = await self._connection.read_response()
            # Every append comes back here. Awaiting each in turn would add a twentieth to the cost of a move, so the
            # replies that have already arrived are taken straight from the connection's hiredis reader.
            arrived = self._connection._parser._reader  # type: ignore[attr-defined]
            while type(reply) is list or reply == "PONG":
                if type(message := reply[-1]) is not str or not message.startswith(self._owner.own_prefix):
                    self._take(reply)
                reply = arrived.gets()
            if isinstance(reply, Exception):
                raise reply

    def _take(self, reply: Any) -> None:
        if reply == "PONG" or reply[0] == "pong":
            self._pong.set()
        else:
            self._owner.received(self, *reply)

    def _ended(self, _: object) -> None:
        self.closed = True
        self._watchdog.close()
        self._owner.lost(self)
        self._sent.set()
        self._queued.set()
