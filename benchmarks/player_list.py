"""What `GET /api/me` costs the relay for a player with 50 sleeping games of 1,000 moves each.

Run `python -m benchmarks.player_list`. It starts its own Redis and relays on loopback, and ends with status 1 if the
target is missed. The cost is the CPU time of the relay's process, all threads, and of its workers, from just before
the request until half a second after its answer, less what an idle relay takes in that time. Before each request the
games are left to go out of memory. The target is for both cases that are timed: no game has changed since the list was
last asked for, and every game has.
"""

import argparse
import asyncio
import itertools
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil

from benchmarks.sleeping import NOW, free_port, make_rooms, running, wait_for
from tenka_core import deal
from tenka_core.computers import classic
from tenka_server.eventlog import events
from tenka_server.rooms import codes, lobby, opening, play
from tenka_server.rooms.progress import BY_PERSON
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.store import open_store

GAMES, MOVES, TARGET_MS = 50, 1000, 20
NAMES = ["Ann", "Ben", "Cho", "Dev"]
# A relay drops an unused log from memory after ten seconds.
FALLING_ASLEEP_SECONDS = 13
AFTERMATH_SECONDS = 0.5


def unfinished_log(seed: int) -> list[str] | None:
    """Returns the entries of a game of four after 1,000 moves sent one at a time, or None if it ends sooner."""
    seats = [{"name": name, "tokens": [codes.hash_token(name)]} for name in NAMES]
    table = deal(NAMES, seed=seed, rounds=200).table
    log: list[RoomEvent] = [
        opening.opened(NOW, table, sealed=False, seed=seed, host_tokens=[], seats=seats),
        lobby.Started(NOW),
    ]
    room, chance = events.after(Room("SLEEPING"), log), random.Random(seed).random
    while room.status == "playing" and room.move_count < MOVES:
        game = room.progress.game
        log.append(play.played(room, NOW, BY_PERSON, [classic(game.view(game.to_play), chance).compact()]))
        room = events.after(room, log[-1:])
    return [event.encode() for event in log] if room.status == "playing" else None


async def store_games(folder: Path, url: str | None, logs: list[list[str]]) -> list[str]:
    store = await open_store(data=folder, redis=url, relay=False)
    rooms = [code for log in logs for code in await make_rooms(store, 1, log)]
    await store.close()
    return rooms


def cpu_ms(relay: psutil.Process) -> float:
    """Reads the scheduler's own count for each thread, since the usual figure moves in steps of 10 ms."""
    tasks = (Path(f"/proc/{process.pid}/task") for process in (relay, *relay.children(recursive=True)))
    return sum(int(file.read_text().split()[0]) for task in tasks for file in task.glob("*/schedstat")) / 1e6


def cost_ms(relay: psutil.Process, client: httpx.Client) -> float:
    began, before = time.monotonic(), cpu_ms(relay)
    rows = client.get("/api/me").raise_for_status().json()["games"]
    time.sleep(AFTERMATH_SECONDS)
    seconds, busy = time.monotonic() - began, cpu_ms(relay) - before
    assert [row["status"] for row in rows] == ["playing"] * GAMES
    before = cpu_ms(relay)
    time.sleep(2)
    return busy - (cpu_ms(relay) - before) * seconds / 2


def measure(folder: Path, url: str | None, logs: list[list[str]], repeats: int) -> float:
    """Prints a row of the table, and returns the greater of its medians."""
    rooms, port = asyncio.run(store_games(folder, url, logs)), free_port()
    where = ("--redis", url) if url else ("--data", str(folder))
    serve = (sys.executable, "-m", "tenka_server", "serve", "--host", "127.0.0.1", "--port", str(port), *where)
    with running(*serve) as relay, httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        wait_for(port)
        client.timeout = httpx.Timeout(120)
        client.headers["Authorization"] = f"Bearer {client.post('/api/players', json={'name': 'Ann'}).json()['key']}"
        held = [{"room": room, "token": "Ann"} for room in rooms]
        client.post("/api/me/games/all", json={"games": held}).raise_for_status()
        asleep, changed = list[float](), list[float]()
        for _ in range(repeats):
            for room in rooms:
                as_ben = {"Authorization": "Bearer Ben"}
                client.post(f"/api/rooms/{room}/chat", json={"text": "Your go."}, headers=as_ben).raise_for_status()
            for costs in (changed, asleep):
                time.sleep(FALLING_ASLEEP_SECONDS)
                costs.append(cost_ms(relay, client))
    figures = (f"{statistics.median(ms):.1f} ms ({min(ms):.1f} to {max(ms):.1f})" for ms in (asleep, changed))
    print(f"| {'Redis' if url else 'SQLite'} | {' | '.join(figures)} |", flush=True)
    return max(statistics.median(asleep), statistics.median(changed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    repeats, port = parser.parse_args().repeats, free_port()
    logs = list(itertools.islice(filter(None, map(unfinished_log, itertools.count())), GAMES))
    print("| Store | No game has changed | All 50 have changed |\n| --- | --- | --- |")
    with (
        tempfile.TemporaryDirectory() as folder,
        running("redis-server", "--bind", "127.0.0.1", "--port", str(port), "--dir", folder, "--save", ""),
    ):
        wait_for(port)
        medians = [measure(Path(folder) / "data", url, logs, repeats) for url in (None, f"redis://127.0.0.1:{port}")]
    print(f"{'met' if max(medians) <= TARGET_MS else 'MISSED'}: a median of {TARGET_MS} ms or less on both stores")
    sys.exit(max(medians) > TARGET_MS)


if __name__ == "__main__":
    main()
