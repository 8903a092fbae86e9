"""What a room's latency owes to its surroundings: other relays, and computers at play."""

from contextlib import ExitStack

import httpx

from benchmarks.relay.findings import Effort, Findings, Target, table
from benchmarks.relay.games import Rooms
from benchmarks.relay.load import Latency, Load
from benchmarks.relay.servers import tenka

_HEADING = ("Median, ms", "99th percentile, ms")
_PLANNERS = {"players": [{"computer": "planner"}] * 4, "rounds": 60}


def relays(effort: Effort) -> Findings:
    """A room's four players on one relay, on two, and on four, at 200 moves a second."""
    groups = {count: Rooms(20, label=str(count)) for count in (1, 2, 4)}
    with tenka("redis", *groups.values(), relays=4) as server, ExitStack() as stack:
        loads = {count: stack.enter_context(Load(server)) for count in groups}
        for count, load in loads.items():
            load.open(groups[count], relays=count)
            load.rush(20)
        turns = [{count: load.pace(200, 0.5) for count, load in loads.items()} for _ in range(effort.of(12))]
    waits = {count: Latency.of([wait for turn in turns for wait in turn[count]]) for count in groups}
    rows = [(str(count), f"{wait.median:.2f}", f"{wait.p99:.2f}") for count, wait in waits.items()]
    extra = max(waits[2].median, waits[4].median) - waits[1].median
    target = Target("Several relays add at most 2 ms at the median", f"{extra:.2f} ms", extra <= 2)
    return Findings({"relays": table(("Relays that a room is spread over", *_HEADING), rows)}, [target])


def planners(effort: Effort) -> Findings:
    """One room of people at 50 moves a second: alone, and beside fifty rooms of planners."""
    room, rows, medians = Rooms(1), [], []
    for name, count, delay in (
        ("Nothing", 0, 600),
        ("50 rooms of planners", 50, 600),
        ("The same, with no pause", 50, 0),
    ):
        with (
            tenka("sqlite", room, computer_delay_ms=str(delay)) as server,
            Load(server) as load,
            httpx.Client(base_url=f"http://127.0.0.1:{server.process.port}/api/", trust_env=False) as http,
        ):
            load.open(room)
            codes = [http.post("rooms", json=_PLANNERS).raise_for_status().json()["room"] for _ in range(count)]
            load.pace(50, 2)
            seconds, before = 8 * effort.share, _moves_made(http, codes)
            wait = Latency.of(load.pace(50, seconds))
            rate = (_moves_made(http, codes) - before) / seconds
        rows.append((name, f"{rate:,.0f}", f"{wait.median:.2f}", f"{wait.p99:.2f}"))
        medians.append(wait.median)
    extra = medians[1] - medians[0]
    target = Target("Fifty rooms of planners leave the median within 0.5 ms", f"{extra:+.2f} ms", extra <= 0.5)
    return Findings({"planners": table(("Beside the room", "Planners' moves a second", *_HEADING), rows)}, [target])


def _moves_made(http: httpx.Client, codes: list[str]) -> int:
    return sum(len(http.get(f"rooms/{code}").json()["moves"]) for code in codes)
