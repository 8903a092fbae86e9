"""How the relay's costs grow: with rooms, with a game's length, with the audience, and over time."""

from collections.abc import Sequence
from contextlib import ExitStack
from operator import truediv
from statistics import median
from typing import NamedTuple

from benchmarks.relay.findings import Effort, Findings, Target, spread, table
from benchmarks.relay.games import Rooms
from benchmarks.relay.load import Load
from benchmarks.relay.servers import STORES, StoreKind, tenka

# A cost is called flat while it stays within this factor.
_FLAT = 1.25
_TURNS = 11


class _Case(NamedTuple):
    rooms: Rooms
    moves: int
    spectators: int = 0


def growth(effort: Effort) -> Findings:
    """The CPU time of a move, as rooms, moves and spectators are added."""
    cases = {
        "100 rooms": _Case(Rooms(100), 50),
        f"{effort.of(2500):,} rooms": _Case(Rooms(effort.of(2500)), 2),
        "From move 10": _Case(Rooms(100, "long", 10), 25),
        "From move 3,000": _Case(Rooms(100, "long", 3000), 25),
        "10 spectators": _Case(Rooms(10), 50, 10),
        "100 spectators": _Case(Rooms(10), 20, 100),
        "1,000 spectators": _Case(Rooms(effort.of(10)), 2, 1000),
    }
    costs = {name: _costs(store, list(cases.values()), effort) for name, store in STORES.items()}
    targets = []
    for name, (few, many, early, late, _, hundred, thousand) in costs.items():
        ratios = {
            "a move's cost is flat from 100 to 2,500 rooms": median(map(truediv, many, few)),
            "a move's cost is flat from move 10 to move 3,000": median(map(truediv, late, early)),
            "a socket's cost is flat from 100 to 1,000 spectators": median(map(truediv, thousand, hundred))
            * 104
            / 1004,
        }
        targets += [Target(f"{name}: {claim}", f"{ratio:.2f} times", ratio <= _FLAT) for claim, ratio in ratios.items()]
    rows = [(case, *(spread(cost[n], ",.0f") for cost in costs.values())) for n, case in enumerate(cases)]
    return Findings({"growth": table(("CPU for a move, µs", *STORES), rows)}, targets)


def _costs(store: StoreKind, cases: list[_Case], effort: Effort) -> list[Sequence[float]]:
    """Returns each case's microseconds in each turn. Each has a relay of its own, and they take turns."""
    with ExitStack() as stack:
        loads = [stack.enter_context(Load(stack.enter_context(tenka(store, case.rooms)))) for case in cases]
        for load, case in zip(loads, cases, strict=True):
            load.open(case.rooms, spectators=case.spectators, together=2 if case.spectators else 20)
            load.rush(2)
        turns = [
            [load.rush(case.moves).cpu * 1e6 for load, case in zip(loads, cases, strict=True)]
            for _ in range(effort.of(_TURNS))
        ]
    return list(zip(*turns, strict=True))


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
