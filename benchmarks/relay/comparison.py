"""The relay beside its peers: the cost and latency of a move, and the memory of a socket."""

import os
import time
from contextlib import AbstractContextManager, ExitStack
from statistics import median

from benchmarks.relay.findings import Effort, Findings, Target, spread, table
from benchmarks.relay.games import NAMES, Rooms
from benchmarks.relay.load import Latency, Load, Rush
from benchmarks.relay.servers import STORES, Peer, Server, peer, scratch, tenka

_RIVAL, _COLYSEUS = "boardgame.io", "Colyseus"
_PEERS: dict[str, Peer] = {_RIVAL: "boardgame-io", _COLYSEUS: "colyseus", "ws, bare": "bare-ws"}
_OURS = {f"Tenka Relay, {name}": store for name, store in STORES.items()}
_SEALED = ", sealed"
_TURNS = 7


def moves(effort: Effort) -> Findings:
    """100 rooms of four sockets: flat out, and then at 1,000 moves a second."""
    names = [*_PEERS, *(name + kind for name in _OURS for kind in ("", _SEALED))]
    rushes: dict[str, list[Rush]] = {name: [] for name in names}
    latencies: dict[str, list[Latency]] = {name: [] for name in names}
    syncs = []
    with ExitStack() as stack:
        loads = {}
        for name in names:
            rooms = Rooms(100, "sealed" if name.endswith(_SEALED) else "classic")
            load = loads[name] = stack.enter_context(Load(stack.enter_context(_start(name, rooms))))
            load.open(rooms)
            load.rush(effort.of(100))
        # The servers take short turns, so that a slow spell of the machine falls on all of them.
        for _ in range(effort.of(_TURNS)):
            for name, load in loads.items():
                rushes[name].append(load.rush(50))
            for name, load in loads.items():
                latencies[name].append(Latency.of(load.pace(1000, 2)))
            syncs.append(_time_syncs(500))

    def ratio(name: str, other: str) -> float:
        return median(theirs.cpu / ours.cpu for ours, theirs in zip(rushes[name], rushes[other], strict=True))

    sizes = {name: median(rush.bytes for rush in rushes[name]) for name in names}
    p99 = {name: median(latency.p99 for latency in latencies[name]) for name in names}
    costs = [
        (
            name,
            spread([1 / rush.cpu for rush in runs], ",.0f"),
            f"{ratio(name, _RIVAL):.2f}",
            f"{ratio(name, _COLYSEUS):.2f}",
            f"{median(1 / (rush.cpu + rush.redis_cpu) for rush in runs):,.0f}" if "Redis" in name else "",
            f"{median(1 / rush.seconds for rush in runs):,.0f}",
            f"{sizes[name]:.0f}",
        )
        for name, runs in rushes.items()
    ]
    waits = [
        (name, spread([run.median for run in runs], ".2f"), spread([run.p99 for run in runs], ".2f"))
        for name, runs in (*latencies.items(), ("The disk's sync alone", syncs))
    ]
    targets = []
    for name in _OURS:
        lead, sealed, smaller = (
            ratio(name, _RIVAL),
            ratio(name + _SEALED, name),
            sizes[_RIVAL] / sizes[name],
        )
        targets += [
            Target(f"{name}: 2.5 times {_RIVAL}'s moves for each CPU-second", f"{lead:.2f} times", lead >= 2.5),
            Target(f"{name}: sealed rooms hold 80% of that", f"{sealed:.0%}", sealed >= 0.8),
            Target(
                f"{name}: 99th percentile within {_RIVAL}'s",
                f"{p99[name]:.2f} ms to {p99[_RIVAL]:.2f}",
                p99[name] <= p99[_RIVAL],
            ),
            Target(f"{name}: a fortieth of {_RIVAL}'s bytes", f"1/{smaller:.0f}", smaller >= 40),
        ]
    heading = ("Server", "Moves for each CPU-second", f"× {_RIVAL}", f"× {_COLYSEUS}", "With Redis's CPU")
    tables = {
        "moves": table((*heading, "Moves a second", "Bytes a move"), costs),
        "latency": table(("Server", "Median, ms", "99th percentile, ms"), waits),
    }
    return Findings(tables, targets)


def memory(effort: Effort) -> Findings:
    """10,000 idle sockets, four to a room."""
    first, rooms = Rooms(25, label="first"), Rooms(effort.of(2500))
    sizes = {}
    for name in (*_OURS, *_PEERS):
        with _start(name, first, rooms) as server, Load(server) as warming, Load(server) as load:
            warming.open(first)
            before = server.process.memory()
            load.open(rooms)
            sizes[name] = before, server.process.memory()
    each = {name: (after - before) / rooms.number / len(NAMES) / 1000 for name, (before, after) in sizes.items()}
    rows = [(name, f"{each[name]:.1f}", *(f"{size / 1e6:.0f}" for size in sizes[name])) for name in sizes]
    heading = ("Server", "kB for an idle socket", "MB before", f"MB with {rooms.number * len(NAMES):,} more sockets")
    targets = [
        Target(
            f"{name}: memory for a socket within {_RIVAL}'s",
            f"{each[name]:.1f} kB to {each[_RIVAL]:.1f}",
            each[name] <= each[_RIVAL],
        )
        for name in _OURS
    ]
    return Findings({"memory": table(heading, rows)}, targets)


def _start(name: str, *groups: Rooms) -> AbstractContextManager[Server]:
    return peer(_PEERS[name]) if name in _PEERS else tenka(_OURS[name.removesuffix(_SEALED)], *groups)


def _time_syncs(count: int) -> Latency:
    """Times adding a line to a file and syncing it, which is the least that a durable move must wait."""
    times = []
    with scratch() as folder, (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(count):
            began = time.perf_counter()
            file.write(bytes(100))
            os.fsync(file.fileno())
            times.append((time.perf_counter() - began) * 1000)
    return Latency.of(times)
