"""What it costs to bring rooms back into memory, when they are new and when they are old."""

from operator import truediv
from statistics import median

from benchmarks.relay.calls import Call, cpu_of_each
from benchmarks.relay.findings import Effort, Findings, Target, spread, table
from benchmarks.relay.games import NAMES, TOKENS, Rooms
from benchmarks.relay.load import Load
from benchmarks.relay.servers import STORES, Server, StoreKind, tenka

_LISTED = 50


def waking(effort: Effort) -> Findings:
    """The CPU time of opening a sleeping room, view included, and of summarising 50 of them."""
    number, rows, targets = effort.of(100), {}, []
    cases = {
        "A new room": Rooms(number, "long"),
        "A room of 3,000 moves": Rooms(number, "long", 3000),
        "A new sealed room": Rooms(number, "long sealed"),
        "A sealed room of 3,000 moves": Rooms(number, "long sealed", 3000),
    }
    listed = Rooms(_LISTED, "long", 1000)
    for name, store in STORES.items():
        new, old, new_sealed, old_sealed, _ = rows[name] = _waking_costs(store, [*cases.values()], listed, effort)
        for label, costs in (("room", (old, new)), ("sealed room", (old_sealed, new_sealed))):
            claim, ratio = (
                f"{name}: a {label} of 3,000 moves opens within 3 times a new one",
                median(map(truediv, *costs)),
            )
            targets.append(Target(claim, f"{ratio:.2f} times", ratio <= 3))
    labels = (*cases, f"A list of {_LISTED} rooms of 1,000 moves")
    lines = [(label, *(spread(costs[n], ".2f") for costs in rows.values())) for n, label in enumerate(labels)]
    return Findings({"waking": table(("CPU to wake, ms", *STORES), lines)}, targets)


def _waking_costs(store: StoreKind, groups: list[Rooms], listed: Rooms, effort: Effort) -> list[list[float]]:
    """Returns each group's cost in each turn, and then the list's. A restart before each turn puts all to sleep."""

    def opening(rooms: Rooms) -> list[Call]:
        # As a spectator, so that no view lists legal moves, which differ between the games.
        return [Call(f"/api/rooms/{rooms.code(index)}") for index in range(rooms.number)]

    def listing(rooms: Rooms) -> list[Call]:
        games = [{"room": rooms.code(index), "token": TOKENS[0]} for index in range(rooms.number)]
        return [Call("/api/games", body={"games": games})]

    warm_up = listed._replace(label="warm-up")
    with tenka(store, *groups, listed, warm_up) as server:
        turns = []
        for _ in range(1 + max(3, effort.of(7))):
            cpu_of_each(server, listing(warm_up) + opening(warm_up))
            turns.append([cpu_of_each(server, calls)[0] for calls in (*map(opening, groups), listing(listed))])
            _restart(server)
    # The first turn fills the store's cache and the relay's caches of rows.
    return [list(costs) for costs in zip(*turns[1:], strict=True)]


def storm(effort: Effort) -> Findings:
    """10,000 sockets come back at once to a relay that has just restarted, in new games and in games 800 moves old."""
    number, rows, targets = effort.of(2500), [], []
    sockets = number * len(NAMES)
    for name, store in STORES.items():
        ages = {"new": Rooms(number, "long"), "800 moves old": Rooms(number, "long", 800)}
        with tenka(store, *ages.values()) as server, Load(server) as load:
            turns = [[_come_back(server, load, rooms) for rooms in ages.values()] for _ in range(effort.of(7))]
        by_age = [list(zip(*figures, strict=True)) for figures in zip(*turns, strict=True)]
        rows += [
            (name, age, *(spread(one, ".1f") for one in figures)) for age, figures in zip(ages, by_age, strict=True)
        ]
        (new, _, _), (old, _, _) = by_age
        claim = f"{name}: {sockets:,} sockets have their room view within 15 s of a restart"
        targets.append(Target(claim, f"{median(old):.1f} s", median(old) <= 15))
        claim, ratio = f"{name}: old games take within 1.5 times as long as new ones", median(map(truediv, old, new))
        targets.append(Target(claim, f"{ratio:.2f} times", ratio <= 1.5))
    heading = ("Store", "Games", "Seconds to the last room view", "The relay's CPU seconds", "kB for a socket")
    return Findings({"storm": table(heading, rows)}, targets)


def _come_back(server: Server, load: Load, rooms: Rooms) -> tuple[float, float, float]:
    """Connects every seat at once to a relay that has just started, and restarts it under them."""
    memory, cpu = server.process.memory(), server.process.cpu_seconds()
    seconds = load.open(rooms, together=rooms.number)
    cpu = server.process.cpu_seconds() - cpu
    memory = server.process.memory() - memory
    server.process.stop()
    load.close()
    server.process.start()
    return seconds, cpu, memory / rooms.number / len(NAMES) / 1000


def _restart(server: Server) -> None:
    server.process.stop()
    server.process.start()
