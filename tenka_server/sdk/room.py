"""A room, as the program that is in it sees it."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from tenka_core import Game, Move, SeatView, check_shape
from tenka_core.computers import Computer
from tenka_server.sdk.connection import Connection
from tenka_server.sdk.errors import Refused, RelayError
from tenka_server.sdk.http import call_api
from tenka_server.sdk.links import RoomAddress
from tenka_server.sdk.replica import Replica

_ENDED = ("over", "abandoned")


class Room:
    """A live room, from `join` or `watch`. Its methods wait through outages, and raise for a lasting failure."""

    def __init__(self, address: RoomAddress, replica: Replica) -> None:
        self._address, self._replica = address, replica
        self._connection = Connection(address, replica, self._on_change)
        self._change = asyncio.Event()
        self._followers: list[list[Game]] = []
        self._sending = asyncio.Lock()
        self._failure: BaseException | None = None
        self._reader = asyncio.create_task(self._connection.run())
        self._reader.add_done_callback(self._on_reader_done)

    @property
    def link(self) -> str:
        """The link that enters this room again with the same rights. It holds the token, so keep it private."""
        return self._address.link

    @property
    def view(self) -> dict[str, Any]:
        """The last room view as the relay sent it. `game` has the moves made since."""
        return self._replica.view

    @property
    def game(self) -> Game | None:
        """The game as it stands, or None before it is dealt."""
        return self._replica.game

    @property
    def status(self) -> str:
        """`lobby`, `playing`, `over` or `abandoned`."""
        return self._replica.status

    @property
    def seat(self) -> int | None:
        """This program's seat, which is final from the start of the game, or None if it has none."""
        seat: int | None = self.view["you"]
        return seat

    @property
    def verified(self) -> bool:
        """Whether this is a sealed game that has ended, with every die and card as its commitment promised."""
        return self.game is not None and self.game.seal is not None

    @property
    def my_turn(self) -> bool:
        """Whether the relay would take a move from this program now."""
        game, seat = self.game, self.seat
        if game is None or game.over or game.to_play != seat or self.status != "playing":
            return False
        return self.view.get("paused") != "host" and self._stand_in not in ("late", "resigned")

    @property
    def _stand_in(self) -> str | None:
        return None if self.seat is None else self.view["seats"][self.seat].get("standIn")

    async def until(self, condition: Callable[[], object]) -> None:
        """Returns once `condition()` is true. It is tried now, and after each room view or move."""
        while not condition():
            if self._failure:
                raise self._failure
            await self._change.wait()

    async def follow(self) -> AsyncIterator[Game]:
        """Yields the game as it stands, then after each move, until it ends. Moves missed in an outage come as one."""
        games = [self.game] if self.game else []
        self._followers.append(games)
        try:
            while games or self.status not in _ENDED:
                await self.until(lambda: games or self.status in _ENDED)
                if games:
                    yield games.pop(0)
        finally:
            self._followers = [other for other in self._followers if other is not games]

    async def turns(self) -> AsyncIterator[SeatView]:
        """Yields what this seat may see whenever it is to move, until the game ends.

        It takes the seat back from a stand-in when it begins, and after an outage that cost it its turns.
        """
        if self._stand_in == "away":
            await self._take_seat_back()
        while True:
            await self.until(lambda: self.my_turn or self._stand_in == "absent" or self.status in _ENDED)
            if self.game is None or self.status in _ENDED:
                return
            if self.my_turn:
                yield self.game.view(self.game.to_play)
            else:
                await self._take_seat_back()

    async def play(self, *moves: Move | Sequence[Any], at: int | None = None) -> Game:
        """Returns the game once the relay has stored these moves, all or none. They are resent for as long as needed.

        `at` is the `move_count` that they were chosen at. Raises MalformedMove, or Refused: `illegal_move`,
        `not_your_turn`, or `stale` if the game has gone on.
        """
        compact = [move.compact() if isinstance(move, Move) else move for move in moves]
        for move in compact or [()]:
            check_shape(move)
        async with self._sending:
            if self._failure:
                raise self._failure
            if at not in (None, len(self._replica.moves)):
                raise Refused("stale", "The game went on while these moves were being chosen.")
            await self._connection.send([list(move) for move in compact])
        assert self.game
        return self.game

    async def play_out(self, computer: Computer) -> Game | None:
        """Lets a computer player make this seat's moves. Returns the ended game, or None if it never started.

        Raises whatever the player does, and as `play` does for a move that is malformed or illegal.
        """
        random = Random().random
        async for view in self.turns():
            # In a thread, so that a slow player doesn't keep the socket from answering pings.
            move = await asyncio.to_thread(computer, view, random)
            try:
                await self.play(move, at=view.move_count)
            except Refused as refusal:
                if refusal.error not in ("stale", "not_your_turn"):
                    raise
                # The clock ran out or the host paused, and the frames that say so are on their way.
                await asyncio.sleep(0.2)
        return self.game

    async def start(self, *, first: int | None = None) -> None:
        """Starts the game with the seats taken, as the host, who may say which seat plays `first`. Raises Refused."""
        body = None if first is None else {"first": first}
        await call_api("POST", f"{self._address.api}/start", body, token=self._address.token, retry=True)
        await self.until(lambda: self.status != "lobby")

    async def accept(self) -> None:
        """Accepts this program's reserved seat, as `join` does by itself. Its link goes on working. Raises Refused."""
        while self.seat is not None and self.view["seats"][self.seat].get("reserved") and self.status not in _ENDED:
            view, path = self.view, f"{self._address.api}/seats/{self.seat}/ready"
            body = {"value": secrets.token_hex(32)} if "sealed" in view else {}
            try:
                answer = await call_api("POST", path, body, self._address.token, retry=True)
            except Refused as refusal:
                # The seats have shifted, or another of this seat's devices was quicker. A new view will say which.
                if refusal.error not in ("forbidden", "conflict", "not_found"):
                    raise
            else:
                if body and answer["sealed"]["values"][answer["you"]] == body["value"]:
                    self._replica.value = body["value"]
            await self.until(partial(self._has_view_after, view))

    def _has_view_after(self, view: dict[str, Any]) -> bool:
        return self.view is not view

    async def result(self) -> dict[str, Any]:
        """Waits for the end, and returns a room view from after it: its `winners` may not be those of the board.

        Raises as `call` does, since a game that ends on the board sends no view by itself.
        """
        await self.until(lambda: self.status in _ENDED)
        return self.view if self.view["status"] in _ENDED else dict(await self.call("GET"))

    async def call(self, method: str, path: str = "", body: object = None) -> Any:
        """Returns the JSON from any call on the room, such as `POST /computers`. Raises Refused or Unreachable."""
        return await call_api(method, self._address.api + path, body, self._address.token)

    async def _enter(self) -> None:
        await self.until(lambda: self.view)
        sealed, seat = self.view.get("sealed"), self.seat
        if seat is None or self.view["seats"][seat].get("reserved"):  # A reserved seat adds its value as it accepts.
            return
        if sealed and self.status == "lobby" and sealed["values"][seat] is None:
            value, path = secrets.token_hex(32), f"{self._address.api}/seats/{seat}/value"
            with suppress(Refused):  # The game has just started, or another of this seat's devices was quicker.
                await call_api("PUT", path, {"value": value}, self._address.token, retry=True)
                self._replica.value = value

    async def _take_seat_back(self) -> None:
        view = self.view
        with suppress(Refused):  # The game ended meanwhile, or the token was revoked: the socket will say which.
            await call_api(
                "DELETE", f"{self._address.api}/seats/{self.seat}/stand-in", None, self._address.token, retry=True
            )
        await self.until(lambda: self.view is not view or self.status in _ENDED)

    async def _leave(self) -> None:
        self._reader.cancel()
        await asyncio.wait([self._reader])

    def _on_change(self, games: list[Game]) -> None:
        for follower in self._followers:
            follower += games
        self._change.set()
        self._change = asyncio.Event()

    def _on_reader_done(self, reader: asyncio.Task[None]) -> None:
        self._failure = (not reader.cancelled() and reader.exception()) or RelayError("The room has been left.")
        self._connection.fail_pending(self._failure)
        self._on_change([])
