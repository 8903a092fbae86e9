"""Listing one user's rooms, in a small store and in a large one."""

import asyncio
import time
from contextlib import ExitStack
from operator import truediv
from statistics import median

from benchmarks.relay.calls import Call, cpu_of_each
from benchmarks.relay.findings import Effort, Findings, Target, spread, table
from benchmarks.relay.games import NAMES, scripts
from benchmarks.relay.servers import STORES, BenchmarkError, Server, tenka
from tenka_server.eventlog.events import after
from tenka_server.rooms import due, lobby
from tenka_server.rooms.codes import derived_code
from tenka_server.rooms.kind import RoomKind
from tenka_server.rooms.opening import opened
from tenka_server.store import NO_LOG, open_store

_SITE_KEY = "the-site-key-of-the-benchmark"
_ROOMS_OF_A_USER = 10
_CALLS = 50
# For this long after a relay's first list on Redis, each list checks the whole index, in case an older relay runs.
_SETTLING_SECONDS = 6


def listing(effort: Effort) -> Findings:
    """A site lists the ten rooms of one user, among 100 rooms and among 100,000."""
    sizes, rows, targets = (100, effort.of(100_000)), [], []
    call = Call("/api/rooms?user=user-5", _SITE_KEY)
    for name, store in STORES.items():
        with ExitStack() as stack:
            servers = [stack.enter_context(tenka(store, site_key=_SITE_KEY)) for _ in sizes]
            for server, size in zip(servers, sizes, strict=True):
                server.process.stop()
                asyncio.run(_seed(server, size))
                server.process.start()
            for wait in (_SETTLING_SECONDS, 0):
                if any(len(cpu_of_each(server, [call])[1]["rooms"]) != _ROOMS_OF_A_USER for server in servers):
                    raise BenchmarkError("The list did not have the user's rooms.")
                time.sleep(wait)
            turns = [[_time(server, call) for server in servers] for _ in range(max(3, effort.of(21)))]
        few, many = (list(zip(*figures, strict=True)) for figures in zip(*turns, strict=True))
        rows += [
            (name, f"{n:,}", *(spread(one, ".2f") for one in of)) for n, of in zip(sizes, (few, many), strict=True)
        ]
        claim, ratio = f"{name}: the large store's list is within 1.5 times", median(map(truediv, many[0], few[0]))
        targets.append(Target(claim, f"{ratio:.2f} times", ratio <= 1.5))
    return Findings({"listing": table(("Store", "Rooms", "ms for a list", "CPU ms"), rows)}, targets)


def _time(server: Server, call: Call) -> tuple[float, float]:
    began = time.perf_counter()
    cpu, _ = cpu_of_each(server, [call] * _CALLS)
    return (time.perf_counter() - began) * 1000 / _CALLS, cpu


async def _seed(server: Server, number: int) -> None:
    """Writes started rooms with their index terms, as a relay does. Each user has a seat in ten."""
    kind, now, game_table = RoomKind(due.Policy()), time.time_ns() // 1_000_000, scripts("long")[0].dealt.table
    url = f"redis://127.0.0.1:{server.redis.port}" if server.redis else None
    store = await open_store(data=server.process.folder / "data", redis=url, relay=False)
    try:
        for group in range(number // _ROOMS_OF_A_USER):
            seats = [{"name": name, "site_id": f"user-{group * len(NAMES) + n}"} for n, name in enumerate(NAMES)]
            events = [opened(now, game_table, sealed=False, seed=1, host_tokens=[], seats=seats), lobby.Started(now)]
            room, entries = after(kind.empty(""), events), [event.encode() for event in events]
            written = NO_LOG, entries, NO_LOG.after(entries), kind.next_due(room), kind.index_terms(room), False
            codes = (derived_code("listing", f"{group} {n}") for n in range(_ROOMS_OF_A_USER))
            appends = [store.append_indexed(code, *written) for code in codes]
            if group % 50 == 0:
                await asyncio.gather(*appends)
    finally:
        await store.close()
