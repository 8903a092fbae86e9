"""Driving the load generator, and timing a server while it works."""

import json
import statistics
import subprocess
from collections.abc import Sequence
from typing import Any, NamedTuple

import psutil

from benchmarks.relay.games import NAMES, TOKENS, Rooms, scripts
from benchmarks.relay.servers import NODE_FOLDER, BenchmarkError, Server


class Rush(NamedTuple):
    """What a move cost, with CPU time in seconds. `bytes` are those that one socket was sent, less framing."""

    cpu: float
    redis_cpu: float
    generator_cpu: float
    seconds: float
    bytes: float


class Latency(NamedTuple):
    """Milliseconds from sending a move until the last socket of its room has it."""

    median: float
    p99: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Latency":
        return cls(statistics.median(samples), statistics.quantiles(samples, n=100, method="inclusive")[98])


class Load:
    """One generator process, which holds one group of rooms open at a time."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._rooms = self._sockets = 0
        command = ["node", str(NODE_FOLDER / "load.js")]
        self._process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def open(self, rooms: Rooms, *, spectators: int = 0, relays: int = 1, together: int = 20) -> float:
        """Connects every seat, spread over the relays, and returns the seconds until the last had its room."""
        self._rooms, self._sockets = rooms.number, len(NAMES) + spectators
        ports = [self._server.processes[seat % relays].port for seat in range(self._sockets)]
        games = [
            {"moves": game.moves, "seats": game.seats, "dice": [dice and _compact(dice) for dice in game.dice]}
            for game in scripts(rooms.kind)
        ]
        wanted = [
            {"code": rooms.code(index), "game": index % len(games), "at": rooms.at, "tokens": TOKENS, "ports": ports}
            for index in range(rooms.number)
        ]
        answer = self._ask("open", server=self._server.dialect, games=games, rooms=wanted, together=together)
        return float(answer["seconds"])

    def rush(self, moves: int) -> Rush:
        """Plays this many moves in each room, as fast as they are answered."""
        before = self._cpu_seconds()
        answer = self._ask("rush", moves=moves)
        total = moves * self._rooms
        cpu, redis, generator = ((now - then) / total for now, then in zip(self._cpu_seconds(), before, strict=True))
        return Rush(cpu, redis, generator, answer["seconds"] / total, answer["bytes"] / total / self._sockets)

    def pace(self, rate: int, seconds: float) -> list[float]:
        """Plays this many moves a second in all, and returns each one's latency in milliseconds."""
        return list(self._ask("pace", rate=rate, moves=int(rate * seconds))["latencies"])

    def close(self) -> None:
        self._ask("close")

    def _cpu_seconds(self) -> tuple[float, float, float]:
        redis, generator = self._server.redis, self._process.cpu_times()
        relays = sum(process.cpu_seconds() for process in self._server.processes)
        return relays, redis.cpu_seconds() if redis else 0.0, generator.user + generator.system

    def _ask(self, command: str, **details: Any) -> Any:
        print(_compact({"command": command, **details}), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            raise BenchmarkError(f"The load generator stopped during `{command}` on {self._server.dialect}.")
        return json.loads(line)

    def __enter__(self) -> "Load":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
