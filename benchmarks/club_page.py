"""What the page of a large club costs the relay: `GET /api/clubs/CODE`, with 200 members and 5,000 or 50,000 results.

Run `python -m benchmarks.club_page`. It starts its own Redis and relays on loopback, and ends with status 1 if a target
is missed. The results are those of leagues at tables of four, in which all 200 play ten games, so 5,000 results also
mean ten tables of standings. The cost is counted as in `player_list`: the CPU time of the relay and its workers.

A page is asked for in three states: with no checkpoint, as after an upgrade or a restore, when a worker replays the
whole log; asleep, with a checkpoint; and in memory. A second relay, with a timer on its event loop, then serves the
page in all three, and gives the longest that the loop was held, in CPU time.
"""

import argparse
import asyncio
import itertools
import os
import random
import signal
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import httpx
import psutil

from benchmarks.player_list import AFTERMATH_SECONDS, FALLING_ASLEEP_SECONDS, cpu_ms
from benchmarks.sleeping import ASLEEP_UNTIL, NOW, free_port, running, wait_for
from tenka_server.clubs import contests, games, members, schedule
from tenka_server.clubs.club import ClubEvent
from tenka_server.eventlog.events import Settled, Tried
from tenka_server.rooms.codes import new_code
from tenka_server.store import NO_LOG, open_store

MEMBERS, GAMES_EACH = 200, 10
# How many results the clubs have.
WARM_UP, SIZES = 500, (5000, 50_000)
STORES, STATES = ("sqlite", "redis"), ("with no checkpoint", "asleep", "in memory")
TARGET_MS, LONGEST_HOLD_MS = 50, 25
SETTINGS = {"rounds": 20, "placing": "auto", "map": "world", "rules": {"order": "even"}, "sealed": True}
PROBE = Path(__file__).parent / "relay" / "bystander" / "probe.py"


@cache
def club_log(results: int) -> list[str]:
    """Returns a public club's entries, with all that a relay logs on the way to each result."""
    chance, ids = random.Random(results), list(range(1, MEMBERS + 1))
    log: list[ClubEvent] = [members.Opened(NOW, members.FORMAT, "salt", "A large club", public=True)]
    for member in ids:
        log += [members.Joined(NOW, f"{member:016}", f"Member {member}"), Settled(NOW, [f"m{member}.{len(log)}"])]
    rounds = [
        [[ids[entrant] for entrant in table] for table in tables] for tables in schedule.league(MEMBERS, 4, GAMES_EACH)
    ]
    game = 0
    for contest in range(1, results * 4 // (MEMBERS * GAMES_EACH) + 1):
        log.append(contests.ContestStarted(NOW, 1, "league", f"Season {contest}", 4, SETTINGS, ids, rounds))
        for tables in rounds:
            version = len(log)
            log.append(contests.RoundBegan(NOW, contest))
            for table in tables:
                game, room, places = game + 1, new_code(), chance.sample(range(1, 5), 4)
                seats = [
                    [one, place, place == 1, False, False, 0, 20] for one, place in zip(table, places, strict=True)
                ]
                log += [Tried(NOW, [f"g{game}.{version}"]), games.Seated(NOW, game, version, room)]
                log.append(games.Reported(NOW, game, room, "board", seats))
    return [event.encode() for event in log]


async def store_club(folder: Path, url: str | None, entries: list[str]) -> str:
    store, code, head = await open_store(data=folder, redis=url, relay=False), new_code(), NO_LOG
    for first in range(0, len(entries), 5000):
        seen, head = head, head.after(page := entries[first : first + 5000])
        await store.append(f"club:{code}", seen, page, head, ASLEEP_UNTIL)
    await store.close()
    return code


@contextmanager
def relay_on(folder: Path, url: str | None, *program: str) -> Iterator[tuple[psutil.Process, httpx.Client]]:
    port, where = free_port(), ("--redis", url) if url else ("--data", str(folder))
    serve = (sys.executable, *program, "serve", "--host", "127.0.0.1", "--port", str(port), *where)
    with running(*serve) as relay, httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        wait_for(port)
        client.timeout = httpx.Timeout(600)
        yield relay, client


def load(client: httpx.Client, code: str, results: int) -> None:
    club = client.get(f"/api/clubs/{code}").raise_for_status().json()
    assert len(club["members"]) == MEMBERS and sum(len(contest["games"]) for contest in club["contests"]) == results


def cost_ms(relay: psutil.Process, client: httpx.Client, code: str, results: int, saving_seconds: float = 0) -> float:
    """A log that was replayed gets its checkpoint within `saving_seconds`, which is no idle relay's work."""
    began, before = time.monotonic(), cpu_ms(relay)
    load(client, code, results)
    time.sleep(AFTERMATH_SECONDS)
    seconds, busy = time.monotonic() - began, cpu_ms(relay) - before
    time.sleep(saving_seconds)
    before = cpu_ms(relay)
    time.sleep(1)
    return busy - (cpu_ms(relay) - before) * seconds


def longest_hold_ms(relay: psutil.Process, report: Path) -> float:
    """Returns the longest hold since this was last called."""
    report.write_text("")
    relay.send_signal(signal.SIGUSR1)
    while not (line := report.read_text()).endswith("\n"):
        time.sleep(0.05)
    return float(line.split()[0]) * 1000


@contextmanager
def serving_clubs(store: str, *program: str) -> Iterator[tuple[psutil.Process, httpx.Client, dict[int, str]]]:
    """Gives a relay whose worker has started, and the code of a club of each size that it has never loaded."""
    with ExitStack() as stack:
        folder, port, url = Path(stack.enter_context(tempfile.TemporaryDirectory())), free_port(), None
        if store == "redis":
            where = ("--bind", "127.0.0.1", "--port", str(port), "--dir", str(folder))
            stack.enter_context(running("redis-server", *where, "--save", ""))
            wait_for(port)
            url = f"redis://127.0.0.1:{port}"
        codes = {size: asyncio.run(store_club(folder / "data", url, club_log(size))) for size in (WARM_UP, *SIZES)}
        relay, client = stack.enter_context(relay_on(folder / "data", url, *program))
        load(client, codes.pop(WARM_UP), WARM_UP)
        yield relay, client, codes


def measure_costs(store: str, repeats: int) -> dict[str, bool]:
    """Prints what each club's page costs, and returns whether each target is met."""
    with serving_clubs(store, "-m", "tenka_server") as (relay, client, codes):
        costs = {(size, STATES[0]): [cost_ms(relay, client, code, size, 2)] for size, code in codes.items()}
        for _ in range(repeats):
            time.sleep(FALLING_ASLEEP_SECONDS)
            for size, state in itertools.product(SIZES, STATES[1:]):
                costs.setdefault((size, state), []).append(cost_ms(relay, client, codes[size], size))
    small, large = ([statistics.median(costs[size, state]) for state in STATES] for size in SIZES)
    targets = {f"{store}: asleep or in memory, {TARGET_MS} ms or less": max(small[1:]) <= TARGET_MS}
    for state, one, ten in zip(STATES, small, large, strict=True):
        print(f"{store}, {state}: {one:,.0f} ms for {SIZES[0]:,} results, and {ten:,.0f} ms for {SIZES[1]:,}")
        targets[f"{store}: ten times the results cost at most ten times as much, {state}"] = ten <= 10 * one
    return targets


def measure_holds(store: str) -> dict[str, bool]:
    """Prints the longest that each club's page holds the loop, and returns whether the target is met."""
    holds = dict.fromkeys(SIZES, 0.0)
    with tempfile.NamedTemporaryFile() as file:
        os.environ["PROBE_FILE"], report = file.name, Path(file.name)
        with serving_clubs(store, "-P", str(PROBE)) as (relay, client, codes):
            longest_hold_ms(relay, report)
            for size, code in codes.items():
                for wait in (0, 0, FALLING_ASLEEP_SECONDS):
                    time.sleep(wait)
                    load(client, code, size)
                holds[size] = longest_hold_ms(relay, report)
                print(f"{store}, {size:,} results: the loop is held for {holds[size]:.0f} ms", flush=True)
    return {f"{store}: the loop is held for {LONGEST_HOLD_MS} ms or less": max(holds.values()) <= LONGEST_HOLD_MS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--store", choices=STORES, help="only this store")
    parser.add_argument("--only", choices=("costs", "holds"))
    options, targets = parser.parse_args(), dict[str, bool]()
    for store in [options.store] if options.store else STORES:
        if options.only != "holds":
            targets |= measure_costs(store, options.repeats)
        if options.only != "costs":
            targets |= measure_holds(store)
    for target, met in targets.items():
        print(f"{'met' if met else 'MISSED'}: {target}")
    sys.exit(not all(targets.values()))


if __name__ == "__main__":
    main()
