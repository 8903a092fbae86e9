"""Sends each command to the node that holds its bucket. redis-py's Sentinel and Cluster clients say which that is."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from typing import Any

from redis.asyncio import Sentinel
from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import ClusterError, MaxConnectionsError

from tenka_server.store import watchdog
from tenka_server.store.interface import StoreUnavailable
from tenka_server.store.redis.address import Address, Node
from tenka_server.store.redis.batching import Argument, Batcher, Call
from tenka_server.store.redis.clients import ERRORS, UNKNOWN_HOST, cluster_client, describe, node_client
from tenka_server.store.redis.keys import BUCKETS, SLOTS

_REFRESH_SECONDS = 0.5
_RETRY_SECONDS = 0.025


class Router:
    """Keeps a `Batcher` for each node, and gives it `health_changed`. `nodes` has each bucket's node."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.nodes = [address.seeds[0]] * BUCKETS
        self.health_changed: Callable[[bool], None] = lambda healthy: None
        self._timeout = address.timeout or watchdog.TIMEOUT_SECONDS
        self._seeds = [node_client(address, n, address.mode, timeout=self._timeout, seed=True) for n in address.seeds]
        self._sentinel = Sentinel([])
        self._sentinel.sentinels = list(self._seeds)  # It reorders them.
        self._cluster = cluster_client(address, self._timeout) if address.mode == "cluster" else None
        self._batchers: dict[Node, Batcher] = {}
        self._retries: set[asyncio.Task[None]] = set()
        self._monitor: asyncio.Task[None] | None = None
        self._closed = False
        self._used = False

    async def open(self) -> None:
        """Finds the nodes. Raises `StoreUnavailable`."""
        # Asking the seeds directly gives a plainer cause than redis-py's search for the nodes does.
        answers = await asyncio.gather(*(seed.ping() for seed in self._seeds), return_exceptions=True)
        try:
            if isinstance(answers[0], BaseException) and True not in answers:
                raise answers[0]
            if self._cluster:
                await self._cluster.initialize()
            await self._refresh()
        except MasterNotFoundError:
            raise StoreUnavailable(f"The sentinels know no master named {self.address.service} that is up.") from None
        except ERRORS as error:
            raise StoreUnavailable(describe(error, self.address.seeds[0])) from error
        await asyncio.gather(*(seed.connection_pool.disconnect() for seed in self._seeds))
        self._monitor = asyncio.create_task(self._watch_nodes())

    def call(self, bucket: int, verb: str, *arguments: Argument) -> asyncio.Future[Any]:
        """Returns the future of a reply, or of `StoreUnavailable`. Cancelling it leaves the command to run."""
        # Encoded now, so that text which can't be is its own caller's error and not the whole batch's.
        call = Call(verb, *(value.encode() if isinstance(value, str) else value for value in arguments))
        call.futures.append(asyncio.get_running_loop().create_future())
        self.send(bucket, call)
        return call.futures[0]

    def eval(self, bucket: int, script: str, keys: Sequence[str], *arguments: Argument) -> asyncio.Future[Any]:
        """Does what `call` does, for a Lua script."""
        return self.call(bucket, "EVAL", script, len(keys), *keys, *arguments)

    def send(self, bucket: int, call: Call) -> None:
        self._used = True
        if self._closed:
            call.fail("The store is closed.")
        else:
            self.batcher(self.nodes[bucket]).send(call)

    def batcher(self, node: Node) -> Batcher:
        if node not in self._batchers:
            redis = node_client(self.address, node, "cluster" if self._cluster else "standalone")
            self._batchers[node] = Batcher(node, redis, self.address.timeout, self._redirected, self.health_changed)
        return self._batchers[node]

    async def close(self) -> None:
        """Finishes the calls in flight, and closes every connection."""
        self._closed = True
        if self._monitor:
            self._monitor.cancel()
            await asyncio.wait([self._monitor])
        while tasks := self._retries | {batcher.task for batcher in self._batchers.values() if batcher.task}:
            await asyncio.wait(tasks)
        closing = [batcher.close() for batcher in self._batchers.values()]
        closing += [client.aclose() for client in (*self._seeds, self._cluster) if client]
        await asyncio.gather(*closing, return_exceptions=True)

    async def _refresh(self) -> None:
        if self._cluster:
            manager = self._cluster.nodes_manager
            down = next((f"{n.host}:{n.port}" for n, batcher in self._batchers.items() if not batcher.healthy), None)
            await manager.initialize(list(self.address.seeds), down)
            self.nodes = [Node(node.host, int(node.port)) for node in map(manager.get_node_from_slot, SLOTS)]
        elif self.address.mode == "sentinel":
            self.nodes = [Node(*await self._sentinel.discover_master(self.address.service))] * BUCKETS

    async def _watch_nodes(self) -> None:
        """Notices a failover, or the return of a node that was down."""
        while not self._closed:
            await asyncio.sleep(_REFRESH_SECONDS)
            # A Cluster redirects a command that comes to the wrong node, so an idle relay need not keep asking it.
            if self._cluster and not self._used and all(batcher.healthy for batcher in self._batchers.values()):
                continue
            self._used = False
            with contextlib.suppress(*ERRORS):
                await self._refresh()
                for node, batcher in list(self._batchers.items()):
                    if not batcher.task and node not in self.nodes:
                        await self._batchers.pop(node).close()
                    elif not batcher.task and not batcher.healthy:
                        self.call(self.nodes.index(node), "PING").cancel()

    def _redirected(self, call: Call, node: Node, refusal: Exception) -> None:
        task = asyncio.create_task(self._retry(call, node, refusal))
        self._retries.add(task)
        task.add_done_callback(self._retries.discard)

    async def _retry(self, call: Call, node: Node, refusal: Exception) -> None:
        """Offers a Cluster the command that it declined to run, for as long as it only declines and time allows."""
        try:
            async with asyncio.timeout(self._timeout):
                if getattr(refusal, "host", None) == UNKNOWN_HOST:
                    await self._refresh()
                while self._cluster:
                    with contextlib.suppress(ClusterError, MaxConnectionsError):
                        return call.resolve(await self._cluster.execute_command(*call.take()))
                    await asyncio.sleep(_RETRY_SECONDS)
        except Exception as error:
            refusal = refusal if isinstance(error, TimeoutError) else error
            self.health_changed(False)
        call.fail(describe(refusal, node))
