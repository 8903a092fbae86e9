"""Sends the commands that are waiting for a node together, as one pipeline."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import hiredis
from redis.asyncio import Connection, Redis
from redis.exceptions import AskError, ClusterDownError, ResponseError, TryAgainError

from tenka_server.store.interface import LogDamaged, StoreFull, StoreUnavailable
from tenka_server.store.redis.address import Node
from tenka_server.store.redis.clients import describe
from tenka_server.store.watchdog import Watchdog

Argument = str | bytes | int

_MAX_BATCH = 100
_MAX_APPENDS = 500
# A connection that has been idle this long is checked before use, since a write to a closed one is never resent.
_IDLE_SECONDS = 0.05


class Call:
    """A command, and the futures that wait for its reply. Cancelling one of them leaves the command to run."""

    def __init__(self, *command: Argument) -> None:
        self.command = command
        self.futures: list[asyncio.Future[Any]] = []

    def take(self) -> tuple[Argument, ...]:
        """Returns the command, when it is about to be sent."""
        return self.command

    def resolve(self, reply: Any) -> None:
        if not self.futures[0].done():
            self.futures[0].set_result(reply)

    def fail(self, reason: str, error: type[StoreUnavailable] = StoreUnavailable) -> None:
        for future in self.futures:
            if not future.done():
                future.set_exception(error(reason))


class AppendGroup(Call):
    """One call of the append script. More appends may join it while it is `open`."""

    def __init__(self, script: str) -> None:
        super().__init__("EVAL", script)
        self.open = True
        self._logs: list[str] = []
        self._keys: list[str] = []
        self._arguments: list[Argument] = []

    def add(self, future: asyncio.Future[bool], log: str, keys: tuple[str, ...], *arguments: Argument) -> None:
        self.futures.append(future)
        self._logs.append(log)
        self._keys += keys
        self._arguments += arguments
        self.open = len(self._logs) < _MAX_APPENDS

    def take(self) -> tuple[Argument, ...]:
        self.open = False
        return (*self.command, len(self._keys), *self._keys, *self._arguments)

    def resolve(self, reply: list[int]) -> None:
        for future, log, result in zip(self.futures, self._logs, reply, strict=True):
            if future.done():
                continue
            if result < 0:
                future.set_exception(LogDamaged(log))
            else:
                future.set_result(result == 1)

    def fail(self, reason: str, error: type[StoreUnavailable] = StoreUnavailable) -> None:
        self.open = False
        super().fail(reason, error)


class Batcher:
    """Has one pipeline in flight to a node at a time. The calls that arrive meanwhile make up the next.

    The pipelines run in the batcher's own task, so a caller that is cancelled never interrupts one. `redirected` takes
    over a call that a Cluster node declined to run. `health_changed` is called with False whenever calls are given up
    with their outcome unknown, and with True when the node next answers.
    """

    def __init__(
        self,
        node: Node,
        redis: Redis,
        timeout: float | None,
        redirected: Callable[[Call, Node, Exception], None],
        health_changed: Callable[[bool], None],
    ) -> None:
        self._redis = redis
        self.healthy = True
        self.task: asyncio.Task[None] | None = None
        self._node = node
        self._redirected = redirected
        self._health_changed = health_changed
        self._calls: list[Call] = []
        self._connection = self.new_connection()
        self._answered_at = 0.0
        self._watchdog = Watchdog(lambda: self._fail_all(describe(TimeoutError(), node)), timeout)

    def send(self, call: Call) -> None:
        self._calls.append(call)
        self.task = self.task or asyncio.create_task(self._drain())

    def new_connection(self) -> Connection:
        """Returns a connection to the node that is not yet open."""
        return self._redis.connection_pool.make_connection()  # type: ignore[no-untyped-call, no-any-return]

    async def close(self) -> None:
        """Closes the connection. It must have no `task`."""
        self._watchdog.close()
        await self._connection.disconnect(nowait=True)

    async def _drain(self) -> None:
        connection = self._connection
        try:
            while self._calls:
                await self._run(self._calls[:_MAX_BATCH])
                await asyncio.sleep(0)  # The callers just answered run first, so what they ask next joins the batch.
        except Exception as error:
            self.task = None
            self._fail_all(describe(error, self._node))
        else:
            self.task = None
        finally:
            if connection is not self._connection:
                await connection.disconnect(nowait=True)

    async def _run(self, batch: list[Call]) -> None:
        # redis-py's `Pipeline` does the same through its pool, which adds much to the cost of a lone append.
        connection, commands = self._connection, [call.take() for call in batch]
        self._watchdog.start()
        if not connection.is_connected or time.monotonic() > self._answered_at + _IDLE_SECONDS:
            await self._redis.connection_pool.ensure_connection(connection)
        # `Connection.pack_commands` ends in the same call, after encoding each argument in Python.
        split: list[Any] = [(*str(name).split(), *arguments) for name, *arguments in commands]
        await connection.send_packed_command([hiredis.pack_command(command) for command in split])
        replies = []
        for command in commands:
            try:
                replies.append(await self._redis.parse_response(connection, str(command[0])))
            except ResponseError as error:
                if "READONLY " in describe(error, self._node):  # It is now a replica, which a new connection refuses.
                    raise
                replies.append(error)
            self._watchdog.start()  # The limit is on silence, and a batch of long logs may take longer.
        self._watchdog.reset()
        self._answered_at = time.monotonic()
        del self._calls[: len(batch)]
        for call, reply in zip(batch, replies, strict=True):
            if not isinstance(reply, ResponseError):
                call.resolve(reply)
            elif isinstance(reply, AskError | TryAgainError | ClusterDownError):  # MOVED is a kind of AskError.
                self._redirected(call, self._node, reply)
            else:
                reason = describe(reply, self._node)
                call.fail(reason, StoreFull if "OOM command not allowed" in reason else StoreUnavailable)
        if not self.healthy:
            self.healthy = True
            self._health_changed(True)

    def _fail_all(self, reason: str) -> None:
        if self.task:
            self.task.cancel()
        self._connection = self.new_connection()  # So that a late reply can't answer a later call.
        calls, self._calls, self.task, self.healthy = self._calls, [], None, False
        self._watchdog.reset()
        self._health_changed(False)
        for call in calls:
            call.fail(reason)
