"""Games that are always being played: as one ends, another starts."""

import asyncio
import contextlib
import itertools
import random
import time

from tests.faults import checker
from tests.faults.device import Device
from tests.faults.history import History, Violation
from tests.support.players import until


class Workload:
    """Every second game has a bank, every third is sealed, every fourth has a computer, every fifth a shared seat."""

    def __init__(self, deployment, seed, tables):
        self.deployment = deployment
        self.history = History()
        self.moving = True
        self.seconds_offline, self.seconds_to_echo = [], []
        self._seed, self._tables = seed, tables
        self._numbers = itertools.count()
        self._tasks, self._half_open, self._crashes = set(), [], []

    async def __aenter__(self):
        for _ in range(self._tables):
            self.spawn(self._keep_table())
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def stop(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for socket in (*self._half_open, *(device.socket for device in self.connected())):
            socket.transport.abort()
        if self._crashes:
            raise self._crashes[0]

    def spawn(self, work):
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._finished)

    def abandon(self, socket):
        """Drops a socket. One that has stopped reading is left open, so that its relay never learns of it."""
        if socket.transport.is_reading():
            socket.transport.abort()
        else:
            self._half_open.append(socket)

    def connected(self):
        return [device for room in self.history.rooms.values() for device in room.devices if device.socket]

    def playing(self):
        return [device for device in self.connected() if device.game and not device.game.over]

    async def make_room(self, first_relay, **body):
        """Returns the room's history and the relay's answer."""
        era = self.history.era
        answer = await self.deployment.insist(first_relay, "POST", "", body)
        assert answer.status_code == 201, answer.text
        return self.history.add_room(answer.json()["room"], era), answer.json()

    async def progress(self, frames=30):
        """Returns once that many more frames have been acknowledged."""
        wanted = self.history.acknowledgements + frames
        await until(lambda: self._crashes or self.history.acknowledgements >= wanted, 120)
        if self._crashes:
            raise self._crashes[0]

    async def judge(self, patience=60):
        """Stops new moves, gives the devices time to catch up by themselves, and returns the logs and violations."""
        self.moving = False
        give_up_at = time.monotonic() + patience
        while True:
            logs = await self.deployment.logs()
            if time.monotonic() > give_up_at or checker.is_at_rest(self.history, logs):
                break
            await asyncio.sleep(0.2)
        complaints = [Violation("relay failed", "", complaint) for complaint in self.deployment.complaints()]
        return logs, checker.check(self.history, logs) + complaints

    async def _keep_table(self):
        while self.moving:
            number = next(self._numbers)
            chance = random.Random(f"{self._seed} {number}")
            players = ["Ann", "Ben", {"computer": "classic"} if number % 4 == 3 else "Cho"]
            dice = {"sealed": True} if number % 3 == 1 else {"seed": chance.getrandbits(32)}
            timed = (
                {"turnSeconds": 3600, "bankSeconds": 3600, "forfeitAfter": 1, "walkover": True} if number % 2 else {}
            )
            room, made = await self.make_room(number, players=players, rounds=10, **dice, **timed)
            seats = [(seat, token) for seat, token in enumerate(made["tokens"]) if token]
            for seat, token in (*seats, (None, None), *seats[: number % 5 == 2]):
                room.devices.append(Device(self, room, seat, token, chance.getrandbits(32)))
                self.spawn(room.devices[-1].run())
            while not any(device.gone or (device.game and device.game.over) for device in room.devices):
                await asyncio.sleep(0.1)

    def _finished(self, task):
        self._tasks.discard(task)
        with contextlib.suppress(asyncio.CancelledError):
            if task.exception():
                self._crashes.append(task.exception())
