"""How the relay's costs grow: with rooms, with a game's length, with the audience, and over time."""

from statistics import median

from benchmarks.relay.findings import Effort, Findings, Target, table
from benchmarks.relay.games import NAMES, Rooms
from benchmarks.relay.load import Load
from benchmarks.relay.servers import STORES, StoreKind, tenka

# A cost is called flat while it stays within this factor.
_FLAT = 1.25


def growth(effort: Effort) -> Findings:
    """The CPU time of a move, as rooms, moves and spectators are added."""
    cases = {
        "100 rooms": (Rooms(100), 0, 100),
        f"{effort.of(2500):,} rooms": (Rooms(effort.of(2500), label="many"), 0, 10),
        "From move 10": (Rooms(100, "long", 10), 0, 90),
        "From move 3,000": (Rooms(100, "long", 3000), 0, 90),
        "10 spectators": (Rooms(10, label="10"), 10, 190),
        "100 spectators": (Rooms(10, label="100"), 100, 60),
        "1,000 spectators": (Rooms(effort.of(10), label="1000"), 1000, 10),
    }
    costs = {
        name: {case: _cost(store, rooms, watching, moves, effort) for case, (rooms, watching, moves) in cases.items()}
        for name, store in STORES.items()
    }
    targets = []
    for name, cost in costs.items():
        few, many, early, late, _, hundred, thousand = cost.values()
        ratios = {
            "a move's cost is flat from 100 to 2,500 rooms": many / few,
            "a move's cost is flat from move 10 to move 3,000": late / early,
            "the cost for each socket is flat from 100 to 1,000 spectators": (thousand / 1004) / (hundred / 104),
        }
        targets += [Target(f"{name}: {claim}", f"{ratio:.2f} times", ratio <= _FLAT) for claim, ratio in ratios.items()]
    rows = [(case, *(f"{cost[case] * 1e6:,.0f}" for cost in costs.values())) for case in cases]
    return Findings({"growth": table(("CPU for a move, µs", *STORES), rows)}, targets)


def _cost(store: StoreKind, rooms: Rooms, spectators: int, moves: int, effort: Effort) -> float:
    with tenka(store, rooms) as server, Load(server) as load:
        load.open(rooms, spectators=spectators, together=4 if spectators else 20)
        load.rush(2)
        return median(load.rush(effort.of(moves)).cpu for _ in range(effort.runs))


def storm(effort: Effort) -> Findings:
    """10,000 sockets come back at once to a relay that has just restarted, in games 200 moves old."""
    rooms, rows, targets = Rooms(effort.of(2500), at=200), [], []
    sockets = rooms.number * len(NAMES)
    for name, store in STORES.items():
        with tenka(store, rooms) as server, Load(server) as load:
            load.open(rooms)
            server.process.stop()
            load.close()
            server.process.start()
            before = server.process.memory()
            seconds = load.open(rooms, together=rooms.number)
            rows.append((name, f"{seconds:.1f}", f"{(server.process.memory() - before) / sockets / 1000:.1f}"))
        claim = f"{name}: {sockets:,} sockets have their room view within 15 s of a restart"
        targets.append(Target(claim, f"{seconds:.1f} s", seconds <= 15))
    return Findings({"storm": table(("Store", "Seconds to the last room view", "kB for a socket"), rows)}, targets)


def churn(effort: Effort) -> Findings:
    """Memory over 20 rounds of opening and closing 5,000 sockets."""
    rooms, shown, rows, targets = Rooms(effort.of(1250)), (1, 5, 10, 15, 20), [], []
    for name, store in STORES.items():
        sizes = {}
        with tenka(store, rooms) as server, Load(server) as load:
            for number in range(1, shown[-1] + 1):
                load.open(rooms)
                load.close()
                if number in shown:
                    sizes[number] = server.process.memory()
        rows.append((name, *(f"{size / 1e6:.1f}" for size in sizes.values())))
        rise = sizes[20] / sizes[5] - 1
        targets.append(Target(f"{name}: memory is level from round 5 to round 20", f"{rise:+.1%}", rise <= 0.05))
    return Findings({"churn": table(("MB after round", *map(str, shown)), rows)}, targets)
