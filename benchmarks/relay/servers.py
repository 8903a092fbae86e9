"""The servers under test, each a process of its own on loopback."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

from benchmarks.relay.games import Rooms, seed_colyseus, seed_store

NODE_FOLDER = Path(__file__).parent / "node"

StoreKind = Literal["sqlite", "redis"]
Peer = Literal["boardgame-io", "colyseus", "bare-colyseus", "bare-ws", "synced-ws"]

STORES: dict[str, StoreKind] = {"SQLite": "sqlite", "Redis": "redis"}


class BenchmarkError(Exception):
    """The benchmark can't go on. The message is one sentence."""


class Process:
    """A program that listens on a port. `{port}` in its command stands for that."""

    def __init__(self, command: Sequence[str], folder: Path, environment: dict[str, str] | None = None) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self._command = [part.replace("{port}", str(self.port)) for part in command]
        self.folder = folder
        self._log = folder / f"{self.port}.log"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TENKA_")}
        self._environment = inherited | (environment or {})

    def start(self) -> None:
        with self._log.open("ab") as log:
            self.process = psutil.Popen(self._command, env=self._environment, stdout=log, stderr=log)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)
        self.stop()
        raise BenchmarkError(f"{' '.join(self._command)} did not start: {self._log.read_text()[-500:]}")

    def stop(self) -> None:
        if self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(20)
            except psutil.TimeoutExpired:
                self.process.kill()
                self.process.wait()

    def cpu_seconds(self) -> float:
        """Returns the time that its threads and child processes have run, in the program and in the kernel."""
        # Linux's scheduler counts nanoseconds, where the portable figure counts hundredths of a second.
        threads = [file for one in self._family() for file in Path(f"/proc/{one.pid}/task").glob("*/schedstat")]
        ended = self.process.cpu_times()
        running = sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
        return running + float(ended.children_user + ended.children_system)

    def memory(self) -> int:
        """Returns its resident bytes and its children's. Node collects its garbage first, and Python doesn't."""
        if self._command[0] == "node":
            self.process.send_signal(signal.SIGUSR2)
        time.sleep(1)
        return sum(one.memory_info().rss for one in self._family())

    def _family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def __enter__(self) -> "Process":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Server(NamedTuple):
    """What the load generator is pointed at. `dialect` names its protocol."""

    dialect: str
    processes: list[Process]
    redis: Process | None = None

    @property
    def process(self) -> Process:
        return self.processes[0]


@contextlib.contextmanager
def peer(name: Peer, *groups: Rooms) -> Iterator[Server]:
    """Runs a Node server. Only Colyseus has a store, which holds these rooms. The others make a room when asked."""
    with contextlib.ExitStack() as stack:
        folder, redis, url = stack.enter_context(scratch()), None, None
        if name == "colyseus":
            redis, url = stack.enter_context(new_store("redis", folder))
            seed_colyseus(str(url), *groups)
        command = ["node", "--expose-gc", str(NODE_FOLDER / f"{name}.js"), "{port}", str(folder / "log")]
        environment = {"NODE_ENV": "production", "REDIS_URL": url or ""}
        yield Server(name, [stack.enter_context(Process(command, folder, environment))], redis)


@contextlib.contextmanager
def tenka(store: StoreKind, *groups: Rooms, relays: int = 1, **settings: str) -> Iterator[Server]:
    """Runs `tenka serve` on a new store that holds these rooms, and syncs every write."""
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(scratch())
        redis, url = stack.enter_context(new_store(store, folder))
        seed_store(folder / "data", url, *groups)
        where = ["--redis", url] if url else ["--data", str(folder / "data")]
        command = [sys.executable, "-m", "tenka_server", "serve", "--host", "127.0.0.1", "--port", "{port}", *where]
        environment = {f"TENKA_{name.upper()}": value for name, value in {"rate_limits": "off", **settings}.items()}
        yield Server(
            "tenka", [stack.enter_context(Process(command, folder, environment)) for _ in range(relays)], redis
        )


@contextlib.contextmanager
def new_store(store: StoreKind, folder: Path) -> Iterator[tuple[Process | None, str | None]]:
    """Yields a Redis that syncs every write, and its URL. SQLite needs neither."""
    if store == "sqlite":
        yield None, None
        return
    durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", "", "--dir", str(folder)]
    with Process(["redis-server", "--bind", "127.0.0.1", "--port", "{port}", *durable], folder) as redis:
        yield redis, f"redis://127.0.0.1:{redis.port}"


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """Yields a new folder beside the code. The system's temporary folder may be in memory, where a sync is free."""
    (parent := Path(__file__).parent / ".scratch").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        yield Path(folder)


def install_peers() -> None:
    """Installs what the lock file lists, unless that is done. Raises `BenchmarkError`."""
    for program in ("node", "npm", "redis-server"):
        if not shutil.which(program):
            raise BenchmarkError(f"The benchmark needs {program} on the PATH.")
    installed, lock = NODE_FOLDER / "node_modules/.package-lock.json", NODE_FOLDER / "package-lock.json"
    if installed.exists() and installed.stat().st_mtime >= lock.stat().st_mtime:
        return
    if subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=NODE_FOLDER, stdout=sys.stderr).returncode:
        raise BenchmarkError(f"npm could not install the peers in {NODE_FOLDER}.")
