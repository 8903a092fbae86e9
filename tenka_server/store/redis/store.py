"""The store's interface, on Redis."""

import asyncio
import functools
import heapq
import math
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from typing import Any, Self

import orjson

from tenka_server.store.interface import (
    NO_LOG,
    ROOM,
    Head,
    Latest,
    Listener,
    LogDamaged,
    LogSlice,
    Store,
    StoreRefused,
    StoreUnavailable,
    Usage,
    kind_of,
    log_scope,
    term_keys,
)
from tenka_server.store.redis import index, scripts
from tenka_server.store.redis.address import read_address
from tenka_server.store.redis.batching import AppendGroup, Argument
from tenka_server.store.redis.keys import BUCKETS, FORMAT, Keys, bucket_of, scope_bucket
from tenka_server.store.redis.router import Router
from tenka_server.store.redis.subscriber import Subscriber, read_head
from tenka_server.store.redis.warnings import node_warnings

# A relay from before checkpoints deletes a log and leaves its checkpoint, so none is kept for ever.
_CHECKPOINT_SECONDS = 30 * 86400


class RedisStore(Store):
    """A `Store` that relays share. `interface.py` says what each method does."""

    shared = True

    def __init__(self, router: Router, keys: Keys) -> None:
        self._router = router
        self._call = router.call
        self._eval = router.eval
        self._keys = keys
        self._keys_for_append = functools.lru_cache(4096)(keys.for_append)
        self._due_sets = functools.lru_cache(8)(self._list_due_sets)
        self._loop = asyncio.get_running_loop()
        self._subscriber = Subscriber(router, keys)
        cluster = router.address.mode == "cluster"
        self._publish = "SPUBLISH" if cluster else "PUBLISH"
        self._append_script = scripts.APPEND.replace("PUBLISH", self._publish)
        # A shard is the buckets that one script may touch: all of them, or in a Cluster only one.
        self._shard_size = 1 if cluster else BUCKETS
        self._groups: dict[int, AppendGroup] = {}

    @classmethod
    async def open(cls, url: str, prefix: str) -> Self:
        """Returns the store at a URL. Raises `StoreRefused`."""
        address = read_address(url)
        keys = Keys(prefix, address.settings["db"])
        store = cls(Router(address), keys)
        try:
            await store._router.open()
            await asyncio.gather(*(store._call(bucket, "PING") for bucket in store._a_bucket_of_each_node()))
            await store._check_format()
            # An append publishes after it has written, which is too late to learn that this user may not.
            await store._call(0, store._publish, keys.channel[0], "")
        except BaseException as error:
            await store.close()
            if isinstance(error, StoreUnavailable):
                raise StoreRefused(str(error)) from error
            raise
        return store

    def append(self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int) -> asyncio.Future[bool]:
        bucket, touched, channel = self._keys_for_append(log)
        sender = self._subscriber.sender
        message = (sender, "appended", log, f"{seen[0]}:{seen[1]}", str(due), f"{head[0]}:{head[1]}", *entries)
        group = waiting = self._groups.get(bucket // self._shard_size)
        if group is None or not group.open:
            group = AppendGroup(self._append_script)
        future: asyncio.Future[bool] = self._loop.create_future()
        group.add(future, log, touched, channel, orjson.dumps(message))
        if group is not waiting:
            self._groups[bucket // self._shard_size] = group
            self._router.send(bucket, group)
        return future

    def append_upkeep(self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int) -> asyncio.Future[bool]:
        return self._append_alone(scripts.UPKEEP + scripts.APPEND, log, seen, entries, head, due)

    def append_indexed(
        self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int, terms: Collection[str], upkeep: bool
    ) -> asyncio.Future[bool]:
        script, keys = (
            scripts.UPKEEP * upkeep + scripts.APPEND_INDEXED,
            self._keys.of_index(bucket_of(log), kind_of(log)),
        )
        return self._append_alone(script, log, seen, entries, head, due, keys, (log, _indexed(log, head, terms)))

    async def set_terms(self, log: str, head: Head, terms: Collection[str]) -> bool:
        bucket = bucket_of(log)
        keys = (self._keys.log[bucket] + log, *self._keys.of_index(bucket, kind_of(log)))
        return bool(await self._eval(bucket, scripts.SET_TERMS, keys, log, _indexed(log, head, terms)))

    async def find(self, kind: str, term: str | None, after: str, most: int) -> list[str]:
        return await index.find(self._router, self._keys, self._shard_size, kind, term, after, most)

    async def check_index(self, kind: str) -> list[str]:
        return await index.check(self._router, self._keys, kind)

    async def read_latest(self, log: str, longest: int) -> Latest:
        start, text, *rest = await self._on_checkpoint(scripts.READ_LATEST, log, longest)
        is_whole = rest and len(rest[1]) == max(0, (head := read_head(rest[0])).length - start)
        return Latest(start, text, LogSlice(head, rest[1]) if is_whole else None)

    async def put_checkpoint(self, log: str, length: int, text: str) -> None:
        await self._on_checkpoint(scripts.PUT_CHECKPOINT, log, length, text, _CHECKPOINT_SECONDS)

    async def read(self, log: str, start: int = 0) -> LogSlice:
        head, entries = await self._read_page(log, start)
        while start + len(entries) < head.length:
            later, page = await self._read_page(log, start + len(entries))
            if later != head and (later.length <= head.length or not await self._has_grown_from(log, head)):
                return await self.read(log, start)  # It was deleted meanwhile, or replaced.
            entries += page[: head.length - start - len(entries)]
        return LogSlice(head, entries)

    async def delete(self, log: str, seen: Head | None = None) -> bool:
        bucket, scope, kind = bucket_of(log), log_scope(log), kind_of(log)
        keys = [*self._keys.of_scope(scope), self._keys.due_of(bucket, kind), self._keys.checkpoint[bucket] + log]
        keys += self._keys.of_index(bucket, kind)
        head = "" if seen is None else f"{seen.length}:{seen.digest}"
        script = scripts.DELETE.replace("PUBLISH", self._publish)
        return bool(await self._eval(bucket, script, keys, log, scope, head, *self._message("deleted", log)))

    async def claim_due(self, now: int, until: int, most: int, kinds: Sequence[str] = (ROOM,)) -> list[str]:
        # Each due set's share is its part of the longest overdue, so that none can starve.
        shards = self._due_sets(*kinds)
        peeks = await _lists(self._eval(sets[0][0], scripts.PEEK, [k for _, k in sets], now, most) for sets in shards)
        times = (
            (float(time), due_set)
            for sets, replies in zip(shards, peeks, strict=True)
            for due_set, reply in zip(sets, replies, strict=False)
            for time in reply[1::2]
        )
        shares = Counter(due_set for _, due_set in heapq.nsmallest(most, times))
        claims = await _lists(self._eval(b, scripts.CLAIM, [key], now, until, n) for (b, key), n in shares.items())
        return [log for logs in claims for log in logs]

    async def next_due(self, kinds: Sequence[str] = (ROOM,)) -> int | None:
        shards = self._due_sets(*kinds)
        peeks = (self._eval(sets[0][0], scripts.PEEK, [k for _, k in sets], "inf", 1) for sets in shards)
        firsts = (reply for replies in await asyncio.gather(*peeks) for reply in replies if reply)
        return min((int(float(due)) for _, due in firsts), default=None)

    async def postpone(self, log: str, due: int) -> None:
        bucket = bucket_of(log)
        await self._eval(bucket, scripts.POSTPONE, [self._keys.due_of(bucket, kind_of(log))], due, log)

    async def due_time(self, log: str) -> int | None:
        bucket = bucket_of(log)
        due = await self._call(bucket, "ZSCORE", self._keys.due_of(bucket, kind_of(log)), log)
        return None if due is None else int(due)

    async def logs(self, kind: str | None = None) -> AsyncIterator[tuple[str, int]]:
        for bucket in range(BUCKETS):
            for each in [kind] if kind else [ROOM, *await self._call(bucket, "SMEMBERS", self._keys.kinds[bucket])]:
                for log, due in dict(await self._scan("ZSCAN", bucket, self._keys.due_of(bucket, each))).items():
                    yield log, int(due)

    async def watch(self, log: str, listener: Listener) -> None:
        await self._subscriber.watch(log, listener)

    async def unwatch(self, log: str) -> None:
        self._subscriber.unwatch(log)

    async def publish_presence(self, log: str) -> None:
        await self._call(bucket_of(log), self._publish, *self._message("nudged", log))

    async def fetch(self, scope: str) -> dict[str, str]:
        found = await self._on_scope(scripts.FETCH, scope)
        return dict(zip(found[::2], found[1::2], strict=True))

    async def put(self, scope: str, name: str, value: str, *, seconds: float | None = None) -> None:
        if seconds is None:
            await self._on_scope(scripts.PUT_LASTING, scope, name, value, "HSET")
        else:
            await self._on_scope(scripts.PUT_EXPIRING, scope, name, value, _milliseconds(seconds))

    async def put_new(self, scope: str, name: str, value: str) -> str:
        return str(await self._on_scope(scripts.PUT_LASTING, scope, name, value, "HSETNX"))

    async def erase(self, scope: str, name: str) -> bool:
        return bool(await self._on_scope(scripts.ERASE, scope, name))

    async def count(self, key: str, seconds: float, amount: int = 1) -> tuple[int, float]:
        bucket = bucket_of(key)
        counter = self._keys.counter[bucket] + key
        total, left = await self._eval(bucket, scripts.COUNT, [counter], _milliseconds(seconds), amount)
        return total, left / 1000

    async def lasting(self) -> AsyncIterator[tuple[str, str, str]]:
        for bucket in range(BUCKETS):
            scopes = list(set(await self._scan("SSCAN", bucket, self._keys.scopes[bucket])))
            calls = [self._call(bucket, "HGETALL", self._keys.lasting[bucket] + scope) for scope in scopes]
            for scope, values in zip(scopes, await asyncio.gather(*calls), strict=True):
                for name, value in values.items():
                    yield scope, name, value

    async def time(self) -> int:
        # In a Cluster, every relay must ask the same node. The heartbeat's is one that they all need anyway.
        seconds, microseconds = await self._call(scope_bucket("heartbeat"), "TIME")
        return int(seconds) * 1000 + int(microseconds) // 1000

    async def ping(self) -> None:
        probe = self._keys.probe
        await asyncio.gather(*(self._call(b, "SET", probe[b], 1, "PX", 1000) for b in self._a_bucket_of_each_node()))

    async def usage(self) -> Usage:
        # A node may forbid INFO. One that is down fails the write that follows.
        asked = (self._call(bucket, "INFO", "memory") for bucket in self._a_bucket_of_each_node())
        nodes = [info for info in await asyncio.gather(*asked, return_exceptions=True) if isinstance(info, dict)]
        # Redis leaves the buffers of its replicas and its append-only file out of `maxmemory`.
        sizes = [info.get("used_memory", 0) - info.get("mem_not_counted_for_evict", 0) for info in nodes]
        shares = [size / info["maxmemory"] for size, info in zip(sizes, nodes, strict=True) if info.get("maxmemory")]
        return Usage(sum(sizes), max(shares, default=0.0))

    async def warnings(self) -> list[str]:
        found = await asyncio.gather(*(node_warnings(self._router, b) for b in self._a_bucket_of_each_node()))
        return [warning for warnings in found for warning in warnings]

    async def close(self) -> None:
        await self._subscriber.close()
        await self._router.close()

    def _append_alone(
        self,
        script: str,
        log: str,
        seen: Head,
        entries: Sequence[str],
        head: Head,
        due: int,
        more_keys: tuple[str, ...] = (),
        more_arguments: tuple[str, ...] = (),
    ) -> asyncio.Future[bool]:
        """Sends an append that needs a script of its own, as a group of one."""
        bucket, touched, channel = self._keys_for_append(log)
        sender = self._subscriber.sender
        message = (sender, "appended", log, f"{seen[0]}:{seen[1]}", str(due), f"{head[0]}:{head[1]}", *entries)
        group = AppendGroup(script.replace("PUBLISH", self._publish))
        group.add(self._loop.create_future(), log, touched + more_keys, channel, orjson.dumps(message), *more_arguments)
        self._router.send(bucket, group)
        return group.futures[0]

    def _list_due_sets(self, *kinds: str) -> list[list[tuple[int, str]]]:
        """Returns, for each shard, the bucket and key of its sets of due times."""
        return [
            [(b, self._keys.due_of(b, kind)) for b in range(first, first + self._shard_size) for kind in kinds]
            for first in range(0, BUCKETS if kinds else 0, self._shard_size)
        ]

    async def _read_page(self, log: str, start: int) -> LogSlice:
        bucket = bucket_of(log)
        text, entries = await self._eval(bucket, scripts.READ, [self._keys.log[bucket] + log], start + 1)
        try:
            head = NO_LOG if text is None else read_head(text)
        except ValueError:
            raise LogDamaged(log) from None
        wanted = max(0, head.length - start)
        if len(entries) > wanted or (wanted and not entries):
            raise LogDamaged(log)
        return LogSlice(head, entries)

    async def _has_grown_from(self, log: str, head: Head) -> bool:
        later = await self.read(log, head.length)
        return head.after(later.entries) == later.head

    def _a_bucket_of_each_node(self) -> Iterable[int]:
        return {node: bucket for bucket, node in enumerate(self._router.nodes)}.values()

    def _message(self, event: str, log: str) -> tuple[str, bytes]:
        """Returns the channel and the message that tell other relays of an event other than an append."""
        return self._keys.channel_of(log), orjson.dumps((self._subscriber.sender, event, log))

    def _on_checkpoint(self, script: str, log: str, *arguments: Argument) -> asyncio.Future[Any]:
        bucket = bucket_of(log)
        return self._eval(
            bucket, script, [self._keys.log[bucket] + log, self._keys.checkpoint[bucket] + log], *arguments
        )

    def _on_scope(self, script: str, scope: str, *arguments: Argument) -> asyncio.Future[Any]:
        return self._eval(scope_bucket(scope), script, self._keys.of_scope(scope), scope, *arguments)

    async def _scan(self, verb: str, bucket: int, key: str) -> list[Any]:
        """Returns all that a scan gives, which may hold repeats."""
        cursor, found = 0, []
        while True:
            cursor, page = await self._call(bucket, verb, key, cursor, "COUNT", 1000)
            found += page
            if cursor == 0:
                return found

    async def _check_format(self) -> None:
        key = self._keys.format
        found = await self._call(0, "GET", key)
        if found is None:
            await self._call(0, "SET", key, FORMAT, "NX")
        elif not found.isdecimal():
            raise StoreRefused(f"The Redis key {key} is another program's: choose another key prefix.")
        elif int(found) > FORMAT:
            raise StoreRefused(
                f"The games in Redis are in format {found}, newer than the format {FORMAT} that this relay reads: "
                "upgrade the relay."
            )


async def _lists(calls: Iterable[asyncio.Future[Any]]) -> list[list[Any]]:
    """Returns each call's list, or an empty one if its node is down. Raises `StoreUnavailable` if every node is."""
    replies = await asyncio.gather(*calls, return_exceptions=True)
    if replies and all(isinstance(reply, BaseException) for reply in replies):
        raise replies[0]
    return [[] if isinstance(reply, BaseException) else reply for reply in replies]


def _indexed(log: str, head: Head, terms: Collection[str]) -> str:
    return " ".join((f"{head.length}:{head.digest}", *term_keys(log, terms)))


def _milliseconds(seconds: float) -> int:
    return max(1, math.ceil(seconds * 1000))
