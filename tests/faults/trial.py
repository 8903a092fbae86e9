"""One trial: fresh deployments, games played on them while faults overlap, and then the checker's verdict."""

import asyncio
import contextlib
import random
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from tests.faults import breakages, checker, people, races, seasons
from tests.faults.deployments import OnRedis, OnSqlite
from tests.faults.history import Violation
from tests.faults.workload import Workload

FAULTS = {
    "relay killed": breakages.kill_relay,
    "relay drained": breakages.drain_relay,
    "Redis killed": breakages.kill_redis,
    "Redis restarted": breakages.restart_redis,
    "scripts flushed": breakages.flush_scripts,
    "Redis frozen": breakages.freeze_redis,
    "Redis slow, clients leaving": breakages.slow_redis,
    "link cut before the commit": breakages.cut_store_link("before"),
    "link cut after the commit": breakages.cut_store_link("after"),
    "link cut, commit arriving late": breakages.cut_store_link("delayed"),
    "client's link cut": breakages.cut_client_link,
    "subscriber silent": breakages.silence_subscriber,
    "socket half open": breakages.half_open_socket,
    "client not reading": breakages.stop_reading,
    "store restored": breakages.restore,
    "store restored under its checkpoints": breakages.restore_under_checkpoints,
    "checkpoints damaged": breakages.damage_checkpoints,
    "disk full under SQLite": breakages.fill_disk,
    "relay killed over SQLite": breakages.kill_sqlite_relay,
    "two devices on one seat": races.two_devices_on_a_seat,
    "last free seat": races.last_free_seat,
    "move against its deadline": races.move_against_deadline,
}

_AT_ONCE = 3
_MOST_MISSES = 20


@dataclass
class Verdict:
    """`faults` counts only those that struck."""

    faults: Counter = field(default_factory=Counter)
    figures: Counter = field(default_factory=Counter)
    violations: list = field(default_factory=list)

    def add(self, other):
        self.faults.update(other.faults)
        self.figures.update(other.figures)
        self.violations += other.violations


class Trial:
    """What a fault is given: the two workloads, and ways to keep other faults off its target."""

    def __init__(self, on_redis, on_sqlite):
        self.on_redis, self.on_sqlite = on_redis, on_sqlite
        self.struck, self.deadlines = Counter(), Counter()
        self._locks = defaultdict(asyncio.Lock)

    def alone_with(self, target):
        return self._locks[target]

    @contextlib.asynccontextmanager
    async def one_of(self, targets, chance):
        async with self.alone_with(target := chance.choice(targets)):
            yield target

    async def inject(self, waiting):
        """Takes faults from the queue until it is empty. Play must go on after each."""
        while waiting:
            name, chance = waiting.popleft()
            for _ in range(_MOST_MISSES):
                await self.on_redis.progress()
                if await FAULTS[name](self, chance):
                    self.struck[name] += 1
                    break
            else:
                raise AssertionError(f"The fault '{name}' never found anything to strike.")
        await self.on_redis.progress()


def schedule(seed, count):
    """Returns faults with the chance that each may use, dealt from shuffled decks so that all kinds come equally."""
    chance, names = random.Random(seed), []
    while len(names) < count:
        names += chance.sample(list(FAULTS), len(FAULTS))
    return deque((name, random.Random(chance.getrandbits(64))) for name in names[:count])


async def run_trial(folder, seed, count):
    """Returns the verdict on `count` faults."""
    async with (
        OnRedis(folder / "redis") as redis,
        OnSqlite(folder / "sqlite") as sqlite,
        Workload(redis, seed, tables=6) as on_redis,
        Workload(sqlite, seed, tables=2) as on_sqlite,
    ):
        trial, waiting = Trial(on_redis, on_sqlite), schedule(seed, count)
        crowds = {workload: people.People(workload, seed) for workload in (on_sqlite, on_redis)}
        for workload, crowd in crowds.items():
            workload.spawn(crowd.live())
            workload.spawn(seasons.Seasons(workload, seed).live())
        try:
            async with asyncio.TaskGroup() as lanes:
                for _ in range(_AT_ONCE):
                    lanes.create_task(trial.inject(waiting))
        except* TimeoutError:
            on_redis.history.seen_live.append(
                Violation("stuck", "", f"nothing healed after {trial.struck.total()} faults")
            )
        verdict = Verdict(trial.struck, Counter({f"deadlines won by {who}": n for who, n in trial.deadlines.items()}))
        for workload in (on_sqlite, on_redis):
            logs, violations = await workload.judge()
            verdict.add(Verdict(figures=_figures(workload.history, logs), violations=violations))
        for workload, crowd in crowds.items():
            await workload.stop()
            violations = await people.judge(workload.deployment, crowd.lives, workload.history.era)
            verdict.add(Verdict(figures={"players": len(crowd.lives)}, violations=violations))
        return verdict


def _figures(history, logs):
    played = [room for room in history.rooms.values() if room.devices and room.code in logs]
    stored = [checker.StoredRoom(logs[room.code]) for room in played]
    return {
        "games": len(played),
        "sealed games": sum("secret" in room.events[0] for room in stored),
        "games played to the end": sum(bool(room.devices[0].game and room.devices[0].game.over) for room in played),
        "clubs' results": sum(any('"e":"reported"' in entry for entry in log) for log in logs.values()),
        "devices": sum(len(room.devices) for room in played),
        "moves stored": sum(len(room.moves) for room in stored),
        "acknowledgements": history.acknowledgements,
        "acknowledged frames that restores dropped": checker.count_dropped_by_restores(history, logs),
    }
