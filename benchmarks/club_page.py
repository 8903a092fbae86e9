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
import os
import random
import signal
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from benchmarks.player_list import AFTERMATH_SECONDS, FALLING_ASLEEP_SECONDS, cpu_ms
from benchmarks.sleeping import ASLEEP_UNTIL, NOW, free_port, running, wait_for
from tenka_server.clubs import contests, games, members, schedule
from tenka_server.clubs.club import ClubEvent
from tenka_server.eventlog.events import Settled, Tried
from tenka_server.rooms.codes import new_code
from tenka_server.store import NO_LOG, open_store

MEMBERS, GAMES_EACH, RESULTS = 200, 10, 5000
TARGET_MS, LONGEST_HOLD_MS = 50, 25
SETTINGS = {"rounds": 20, "placing": "auto", "map": "world", "rules": {"order": "even"}, "sealed": True}
PROBE = Path(__file__).parent / "relay" / "bystander" / "probe.py"


class Costs(NamedTuple):
    replayed: float
    asleep: float
    awake: float
    hold: float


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


async def store_copies(folder: Path, url: str | None, entries: list[str], count: int) -> list[str]:
    store, codes = await open_store(data=folder, redis=url, relay=False), [new_code() for _ in range(count)]
    for code in codes:
        head = NO_LOG
        for first in range(0, len(entries), 5000):
            seen, head = head, head.after(page := entries[first : first + 5000])
            await store.append(f"club:{code}", seen, page, head, ASLEEP_UNTIL)
    await store.close()
    return codes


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


def cost_ms(relay: psutil.Process, client: httpx.Client, code: str, results: int) -> float:
    began, before = time.monotonic(), cpu_ms(relay)
    load(client, code, results)
    time.sleep(AFTERMATH_SECONDS)
    seconds, busy = time.monotonic() - began, cpu_ms(relay) - before
    time.sleep(2)  # A log that was replayed gets its checkpoint meanwhile, which is no idle relay's work.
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


def measure(folder: Path, url: str | None, results: int, repeats: int) -> Costs:
    """Prints a row of the table. Each relay first loads a small club, so that its worker has started."""
    warm_up = asyncio.run(store_copies(folder, url, club_log(500), 2))
    timed, probed = asyncio.run(store_copies(folder, url, club_log(results), 2))
    with relay_on(folder, url, "-m", "tenka_server") as (relay, client):
        load(client, warm_up[0], 500)
        replayed, asleep, awake = cost_ms(relay, client, timed, results), [], []
        for _ in range(repeats):
            time.sleep(FALLING_ASLEEP_SECONDS)
            asleep.append(cost_ms(relay, client, timed, results))
            awake.append(cost_ms(relay, client, timed, results))
    os.environ["PROBE_FILE"] = str(report := folder.parent / "probe")
    with relay_on(folder, url, "-P", str(PROBE)) as (relay, client):
        load(client, warm_up[1], 500)
        longest_hold_ms(relay, report)
        for wait in (0, 0, FALLING_ASLEEP_SECONDS):
            time.sleep(wait)
            load(client, probed, results)
        costs = Costs(replayed, statistics.median(asleep), statistics.median(awake), longest_hold_ms(relay, report))
    print(
        f"| {'Redis' if url else 'SQLite'} | {results:,} | {' | '.join(f'{ms:,.0f} ms' for ms in costs)} |", flush=True
    )
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats, port = parser.parse_args().repeats, free_port()
    print(
        "| Store | Results | No checkpoint | Asleep | In memory | Longest hold |\n| --- | --- | --- | --- | --- | --- |"
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        running("redis-server", "--bind", "127.0.0.1", "--port", str(port), "--dir", folder, "--save", ""),
    ):
        wait_for(port)
        pairs = [
            [measure(Path(folder) / "data", url, results, repeats) for results in (RESULTS, 10 * RESULTS)]
            for url in (None, f"redis://127.0.0.1:{port}")
        ]
    targets = {
        f"Asleep or in memory, {TARGET_MS} ms or less": all(max(a.asleep, a.awake) <= TARGET_MS for a, _ in pairs),
        f"The loop is held for {LONGEST_HOLD_MS} ms or less": all(a.hold <= LONGEST_HOLD_MS for a, _ in pairs),
        **{
            f"Ten times the results cost at most ten times as much, {state}": all(b[n] <= 10 * a[n] for a, b in pairs)
            for n, state in enumerate(("with no checkpoint", "asleep", "in memory"))
        },
    }
    for target, met in targets.items():
        print(f"{'met' if met else 'MISSED'}: {target}")
    sys.exit(not all(targets.values()))


if __name__ == "__main__":
    main()
