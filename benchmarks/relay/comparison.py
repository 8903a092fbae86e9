"""The relay beside its peers: the cost and latency of a move, and the memory of a socket."""

from contextlib import AbstractContextManager, ExitStack
from statistics import median

from benchmarks.relay.findings import Effort, Findings, Target, spread, table
from benchmarks.relay.games import NAMES, Rooms
from benchmarks.relay.load import Latency, Load, Rush
from benchmarks.relay.servers import STORES, Peer, Server, peer, tenka

_RIVAL, _COLYSEUS = "boardgame.io", "Colyseus"
_PEERS: dict[str, Peer] = {
    _COLYSEUS: "colyseus",
    _RIVAL: "boardgame-io",
    "Colyseus, bare": "bare-colyseus",
    "ws, bare": "bare-ws",
}
_SYNCED = "ws, bare, with a sync"
_FLOOR: dict[str, Peer] = {_SYNCED: "synced-ws"}
_OURS = {f"Tenka Relay, {name}": store for name, store in STORES.items()}
_SEALED = ", sealed"
_STARTS, _TURNS = 2, 11
_RATE = 1000
_PACED_SECONDS = 6
_OLD = 800


def moves(effort: Effort) -> Findings:
    """100 rooms of four sockets: flat out."""
    names = [*_PEERS, *(name + kind for name in _OURS for kind in ("", _SEALED))]
    rushes: dict[str, list[Rush]] = {name: [] for name in names}
    for _ in range(effort.of(_STARTS)):
        with ExitStack() as stack:
            loads = {}
            for name in names:
                rooms = Rooms(100, "sealed" if name.endswith(_SEALED) else "classic")
                load = loads[name] = stack.enter_context(Load(stack.enter_context(_start(name, rooms))))
                load.open(rooms)
                load.rush(effort.of(150))
            # The servers take short turns, so that a slow spell of the machine falls on all of them.
            for _ in range(effort.of(_TURNS)):
                for name, load in loads.items():
                    rushes[name].append(load.rush(30))

    def ratio(name: str, other: str) -> float:
        return median(theirs.cpu / ours.cpu for ours, theirs in zip(rushes[name], rushes[other], strict=True))

    sizes = {name: median(rush.bytes for rush in rushes[name]) for name in names}
    costs = [
        (
            name,
            spread([1 / rush.cpu for rush in runs], ",.0f"),
            f"{ratio(name, _COLYSEUS):.2f}",
            f"{median(1 / (rush.cpu + rush.redis_cpu) for rush in runs):,.0f}" if runs[0].redis_cpu else "",
            f"{sizes[name]:.0f}",
        )
        for name, runs in rushes.items()
    ]
    targets = []
    for name in _OURS:
        lead, sealed, smaller = ratio(name, _RIVAL), ratio(name + _SEALED, name), sizes[_RIVAL] / sizes[name]
        level = ratio(name, _COLYSEUS)
        targets += [
            Target(f"{name}: {_COLYSEUS}'s moves for each CPU-second", f"{level:.2f} times", level >= 1),
            Target(f"{name}: 2.5 times {_RIVAL}'s moves for each CPU-second", f"{lead:.2f} times", lead >= 2.5),
            Target(f"{name}: sealed rooms hold 80% of that", f"{sealed:.0%}", sealed >= 0.8),
            Target(f"{name}: a fortieth of {_RIVAL}'s bytes", f"1/{smaller:.0f}", smaller >= 40),
        ]
    heading = ("Server", "Moves for each CPU-second", f"× {_COLYSEUS}", "With Redis's CPU", "Bytes a move")
    return Findings({"moves": table(heading, costs)}, targets)


def latency(effort: Effort) -> Findings:
    """100 rooms of four sockets, at 1,000 moves a second in all."""
    rooms = Rooms(100)
    turns: dict[str, list[list[float]]] = {name: [] for name in (*_PEERS, *_FLOOR, *_OURS)}
    with ExitStack() as stack:
        loads = {name: stack.enter_context(Load(stack.enter_context(_start(name, rooms)))) for name in turns}
        for load in loads.values():
            load.open(rooms)
            load.rush(effort.of(150))
        for _ in range(effort.of(5)):
            for name, load in loads.items():
                load.pace(_RATE, 1)  # A server that sat out the others' turns may have given back its memory.
                turns[name].append(load.pace(_RATE, effort.of(_PACED_SECONDS)))

    medians = {name: [Latency.of(turn).median for turn in runs] for name, runs in turns.items()}
    tails = {name: [Latency.of(turn).p99 for turn in runs] for name, runs in turns.items()}
    # A pause that comes every few seconds is in each turn's tail, and misses most single seconds.
    typical = {
        name: median(Latency.of(turn[at : at + _RATE]).p99 for turn in runs for at in range(0, len(turn), _RATE))
        for name, runs in turns.items()
    }
    rows = [(name, spread(medians[name], ".2f"), spread(tails[name], ".2f"), f"{typical[name]:.2f}") for name in turns]
    p99, targets = {name: median(values) for name, values in tails.items()}, []
    for name in _OURS:
        ours, theirs, above = p99[name], p99[_COLYSEUS], p99[name] - p99[_SYNCED]
        targets += [
            Target(f"{name}: 99th percentile within {_COLYSEUS}'s", f"{ours:.2f} ms to {theirs:.2f}", ours <= theirs),
            Target(f"{name}: 99th percentile within 5 ms of `ws` with a sync", f"{above:.2f} ms above", above <= 5),
        ]
    heading = ("Server", "Median, ms", "99th percentile, ms", "The same, in a typical second")
    return Findings({"latency": table(heading, rows)}, targets)


def memory(effort: Effort) -> Findings:
    """10,000 idle sockets, four to a room, in games 800 moves old."""
    number, sizes = effort.of(2500), {}
    for name in (*_OURS, *_PEERS):
        age = _OLD if name in (*_OURS, _COLYSEUS) else 0  # The others can't load a game.
        first, rooms = Rooms(25, "long", age, "first"), Rooms(number, "long", age)
        with _start(name, first, rooms) as server, Load(server) as warming, Load(server) as load:
            warming.open(first)
            before = server.process.memory()
            load.open(rooms)
            sizes[name] = before, server.process.memory()
    each = {name: (after - before) / number / len(NAMES) / 1000 for name, (before, after) in sizes.items()}
    rows = [(name, f"{each[name]:.1f}", *(f"{size / 1e6:.0f}" for size in sizes[name])) for name in sizes]
    heading = ("Server", "kB for an idle socket", "MB before", f"MB with {number * len(NAMES):,} more sockets")
    shares = {name: each[name] / each[_COLYSEUS] for name in _OURS}
    targets = [Target(f"{name}: within {_COLYSEUS}'s", f"{share:.0%}", share <= 1) for name, share in shares.items()]
    return Findings({"memory": table(heading, rows)}, targets)


def _start(name: str, *groups: Rooms) -> AbstractContextManager[Server]:
    other = (_PEERS | _FLOOR).get(name)
    return peer(other, *groups) if other else tenka(_OURS[name.removesuffix(_SEALED)], *groups)
