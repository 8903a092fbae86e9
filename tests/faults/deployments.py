"""What is put under test: relays and their store."""

import asyncio
import contextlib
import os
import ssl

import httpx
import orjson

from tenka_server.store import StoreRefused, StoreUnavailable, open_store
from tests.faults.history import now
from tests.faults.relays import ForkedRelay
from tests.faults.wiring import Wiring
from tests.support.players import until
from tests.support.redis_servers import RedisServer

_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Deployment(contextlib.AsyncExitStack):
    """`env` and `prepare` go to each relay."""

    redis = None

    def __init__(self, folder, env=None, prepare=None):
        super().__init__()
        self.folder = folder
        self.relays = []
        self._options = {"env": env, "prepare": prepare}

    async def __aenter__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
        self.http = httpx.AsyncClient(trust_env=False, timeout=20, verify=_TLS, limits=limits)
        self.push_async_callback(self.http.aclose)
        try:
            for store in await self.lay_out():
                self.relays.append(ForkedRelay(self.folder, store, self.http, **self._options))
                self.push_async_callback(self.relays[-1].kill)
            await asyncio.gather(*(relay.start() for relay in self.relays))
        except BaseException:
            await self.aclose()
            raise
        return self

    async def ask(self, relay, method, path, body=None, token=None, under="/api/rooms"):
        """Returns a relay's answer, or None if it leaves the outcome in doubt."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with contextlib.suppress(httpx.TransportError):
            answer = await self.http.request(method, f"{relay.url}{under}{path}", json=body, headers=headers)
            return None if answer.status_code == 503 else answer

    async def insist(self, first, *request):
        """Returns a definite answer, asking each relay in turn from the one numbered `first`."""
        async with asyncio.timeout(120):
            while (answer := await self.ask(self.relays[first % len(self.relays)], *request)) is None:
                first += 1
                await asyncio.sleep(0.1)
        return answer

    async def with_store(self, work):
        """Returns what `work` does with the store, reached directly. It is tried until the store is up."""
        async with asyncio.timeout(120):
            while True:
                with contextlib.suppress(StoreRefused, StoreUnavailable):
                    store = await open_store(
                        data=self.folder / "data", redis=self.redis and self.redis.url, relay=False
                    )
                    try:
                        return await work(store)
                    finally:
                        await store.close()
                await asyncio.sleep(0.1)

    async def logs(self):
        """Returns every room's stored entries, by its code."""

        async def read(store):
            codes = [code async for code, _ in store.rooms()]
            logs = await asyncio.gather(*map(store.read, codes))
            return {code: log.entries for code, log in zip(codes, logs, strict=True)}

        return await self.with_store(read)

    async def shorten_turn(self, code):
        """Gives the seat to play one second, which no call to a relay can, and returns its deadline."""
        entry = {"e": "clockSet", "time": now(), "seconds": 1}
        entries, deadline = [orjson.dumps(entry).decode()], entry["time"] + 1000

        async def add(store):
            head, held = await store.read(code)
            return entries[0] in held or await store.append(code, head, entries, head.after(entries), deadline)

        await until(lambda: self.with_store(add), 120)
        return deadline

    def complaints(self):
        """Returns a sentence for each relay that has ended by itself or logged a traceback."""
        return [
            f"See {relay.log}: {relay.output()[-2000:]}"
            for relay in self.relays
            if not relay.process.is_alive() or "Traceback" in relay.output()
        ]


class OnSqlite(Deployment):
    """One relay and its folder."""

    async def lay_out(self):
        return [("--data", str(self.folder / "data"))]


class OnRedis(Deployment):
    """Three relays, each with its own wiring to one Redis that syncs every write."""

    async def lay_out(self):
        self.redis = self.enter_context(RedisServer(self.folder / "redis", auto_aof_rewrite_percentage=0))
        self.wirings = [await Wiring(self.redis.port).open() for _ in range(3)]
        for wiring in self.wirings:
            self.push_async_callback(wiring.close)
        return [("--redis", wiring.url) for wiring in self.wirings]

    async def start_redis(self):
        starting = asyncio.ensure_future(asyncio.to_thread(self.redis.start))
        try:
            await asyncio.shield(starting)
        finally:
            await starting  # A thread can't be cancelled, and its Redis must not outlive the run.

    def mark(self):
        """Returns the present state of Redis, as a length of its append-only file."""
        return self._journal().stat().st_size

    async def go_back_to(self, mark, keeping=""):
        """Restores Redis under the running relays, and returns the logs as they were before and are after.

        The keys that match the pattern `keeping` stay as they are now.
        """
        for wiring in self.wirings:
            wiring.sever()
        self.redis.kill()  # So that no command already on its way lands after the logs are read.
        await self.start_redis()
        before = await self.logs()
        kept = {key: self.redis.client.get(key) for key in self.redis.client.keys(keeping)}
        self.redis.kill()
        os.truncate(self._journal(), mark)
        await self.start_redis()
        after = await self.logs()
        for key, value in kept.items():
            self.redis.client.set(key, value)
        for wiring in self.wirings:
            wiring.severed = False
        return before, after

    def _journal(self):
        (file,) = self.redis.folder.glob("appendonlydir/*.incr.aof")
        return file
