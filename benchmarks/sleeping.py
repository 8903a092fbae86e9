"""What sleeping games cost: a relay's memory and start-up, finding what is due, and Redis's bytes and work for a move.

Run `python -m benchmarks.sleeping [--games 100000]`. It starts its own Redis and relays on loopback, and ends with
status 1 if a target is missed.
"""

import argparse
import asyncio
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil
import redis

from tenka_core import deal
from tenka_core.computers import classic
from tenka_server.eventlog import events
from tenka_server.eventlog.durations import DAY
from tenka_server.rooms import codes, lobby, opening, play
from tenka_server.rooms.progress import BY_PERSON
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.store import NO_LOG, Head, Store, open_store

NOW = time.time_ns() // 1_000_000
ASLEEP_UNTIL = NOW + 30 * DAY
MOST_BYTES_A_MOVE = 60


class Costs(NamedTuple):
    start_seconds: float
    megabytes: float
    idle_poll_ms: float
    claim_ms: float


def real_log(seed: int) -> tuple[list[str], int]:
    """Returns the entries of a whole game of four, sent one move at a time, and the number of moves."""
    names = ["Ann", "Ben", "Cho", "Dev"]
    seats = [{"name": name, "tokens": [codes.hash_token(name)]} for name in names]
    table = deal(names, seed=seed, rounds=20).table
    log: list[RoomEvent] = [
        opening.opened(NOW, table, sealed=False, seed=seed, host_tokens=[codes.hash_token("host")], seats=seats),
        lobby.Started(NOW),
    ]
    room, chance = events.after(Room("SLEEPING"), log), random.Random(seed).random
    while room.game and not room.game.over:
        move = classic(room.game.view(room.game.to_play), chance)
        log.append(play.played(room, NOW, BY_PERSON, [move.compact()]))
        room = events.after(room, log[-1:])
    return [event.encode() for event in log], room.move_count


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running(*command: str) -> Iterator[psutil.Process]:
    plain = {name: value for name, value in os.environ.items() if not name.startswith("TENKA_")}
    with subprocess.Popen(command, env=plain, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


def wait_for(port: int) -> None:
    for _ in range(6000):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.01)
    sys.exit(f"Nothing started on port {port}.")


def start_relay(where: list[str]) -> tuple[float, float]:
    """Returns the CPU seconds that a relay takes to become healthy, and its megabytes after two seconds of polling."""
    port = free_port()
    serve = (sys.executable, "-m", "tenka_server", "serve", "--host", "127.0.0.1", "--port", str(port), *where)
    with running(*serve) as relay:
        wait_for(port)
        httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False, timeout=60).raise_for_status()
        seconds = sum(relay.cpu_times()[:2])
        time.sleep(2)
        return seconds, relay.memory_info().rss / 1e6


async def make_rooms(store: Store, count: int, entries: list[str], due: int = ASLEEP_UNTIL) -> list[str]:
    rooms, head = [codes.new_code() for _ in range(count)], NO_LOG.after(entries)
    for first in range(0, count, 200):
        await asyncio.gather(*(store.append(room, NO_LOG, entries, head, due) for room in rooms[first : first + 200]))
    return rooms


async def claim_ms(store: Store, entries: list[str], due: int) -> float:
    """Returns the median time of a claim that finds `due` rooms."""
    rooms, times = await make_rooms(store, due, entries, NOW), []
    for _ in range(200):
        began = time.perf_counter()
        claimed = await store.claim_due(NOW, NOW, 50)
        times.append(time.perf_counter() - began)
        assert sorted(claimed) == sorted(rooms)
    await asyncio.gather(*map(store.delete, rooms))
    return statistics.median(times) * 1000


async def sleeping_costs(folder: Path, url: str | None, games: int, entries: list[str]) -> list[Costs]:
    store, found = await open_store(data=folder, redis=url, relay=False), []
    for count in (0, games):
        await make_rooms(store, count, entries)
        where = ["--redis", url] if url else ["--data", str(folder)]
        starts = [await asyncio.to_thread(start_relay, where) for _ in range(3)]
        seconds, megabytes = map(statistics.median, zip(*starts, strict=True))
        found.append(Costs(seconds, megabytes, await claim_ms(store, entries, 0), await claim_ms(store, entries, 10)))
        figures = "{:.2f} s | {:.1f} MB | {:.2f} ms | {:.2f} ms".format(*found[-1])
        print(f"| {'Redis' if url else 'SQLite'} | {count:,} | {figures} |")
    await store.close()
    return found


async def play_on(store: Store, room: str, head: Head, entries: list[str]) -> None:
    for entry in entries:
        seen, head = head, head.after([entry])
        assert await store.append(room, seen, [entry], head, ASLEEP_UNTIL + head.length)


async def bytes_a_move(store: Store, server: Any, logs: list[tuple[list[str], int]]) -> float:
    """Returns all of Redis's growth, keys and indexes included, for each move of whole games stored move by move."""
    before = server.info("memory")["used_memory"]
    await asyncio.gather(*(play_on(store, codes.new_code(), NO_LOG, entries) for entries, _ in logs))
    return float(server.info("memory")["used_memory"] - before) / sum(moves for _, moves in logs)


async def move_microseconds(store: Store, server: Any, moves: list[str], length: int) -> float:
    """Returns Redis's own count of the time in one append, in 20 games of this length: the median of 200 rounds."""
    entries, rounds = (moves * (length // len(moves) + 1))[:length], []
    for _ in range(20):
        rooms, head = await make_rooms(store, 20, entries), NO_LOG.after(entries)
        for move in moves[:10]:
            server.config_resetstat()
            await asyncio.gather(*(play_on(store, room, head, [move]) for room in rooms))
            rounds.append(float(server.info("commandstats")["cmdstat_eval"]["usec"]) / len(rooms))
            head = head.after([move])
        await asyncio.gather(*map(store.delete, rooms))
    return statistics.median(rounds)


async def measure(folder: Path, port: int, games: int) -> dict[str, bool]:
    """Prints the figures, and returns whether each target is met."""
    url, server = f"redis://127.0.0.1:{port}", redis.Redis("127.0.0.1", port, protocol=2)
    logs = [real_log(seed) for seed in range(10)]
    first_turns, moves = logs[0][0][:22], logs[0][0][2:]
    store = await open_store(data=folder, redis=url)
    work = {(0, length): await move_microseconds(store, server, moves, length) for length in (10, 3000)}

    print("| Store | Sleeping games | Start-up (CPU) | Relay's memory | Finding none due | Claiming ten |")
    print("| --- | --- | --- | --- | --- | --- |")
    pairs = [await sleeping_costs(folder, where, games, first_turns) for where in (None, url)]

    work |= {(games, length): await move_microseconds(store, server, moves, length) for length in (10, 3000)}
    print("\n| Other rooms | Moves so far | Redis's time for a move |\n| --- | --- | --- |")
    for (rooms, length), microseconds in work.items():
        print(f"| {rooms:,} | {length:,} | {microseconds:.1f} µs |")

    size = await bytes_a_move(store, server, logs * 20)
    print(f"\nA stored game takes {size:.1f} bytes a move in Redis ({sum(n for _, n in logs) // 10} moves a game).\n")
    await store.close()
    return {
        "Start-up grows by under a quarter": all(b.start_seconds < a.start_seconds * 1.25 for a, b in pairs),
        "Memory grows by under 5 MB": all(b.megabytes < a.megabytes + 5 for a, b in pairs),
        "Finding none due grows by under 1 ms": all(b.idle_poll_ms < a.idle_poll_ms + 1 for a, b in pairs),
        "Redis's time for a move stays within a factor of 1.5": max(work.values()) < 1.5 * min(work.values()),
        f"A move takes {MOST_BYTES_A_MOVE} bytes or less": size <= MOST_BYTES_A_MOVE,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games, port = parser.parse_args().games, free_port()
    with (
        tempfile.TemporaryDirectory() as folder,
        running("redis-server", "--bind", "127.0.0.1", "--port", str(port), "--dir", folder, "--save", ""),
    ):
        wait_for(port)
        targets = asyncio.run(measure(Path(folder) / "data", port, games))
    for target, met in targets.items():
        print(f"{'met' if met else 'MISSED'}: {target}")
    sys.exit(0 if all(targets.values()) else 1)


if __name__ == "__main__":
    main()
