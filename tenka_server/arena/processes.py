"""Playing many games in child processes, each of which is ended if a player hangs in it."""

import signal
import time
from collections.abc import Iterator, MutableSequence
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import Any

from tenka_server.arena.contest import Contest, Result, play_game
from tenka_server.arena.faults import Fault
from tenka_server.arena.players import find_player

_CONTEXT = get_context("spawn")
_LOOK_SECONDS = 0.05
_NOBODY = -1


def play_all(contest: Contest, games: int, jobs: int = 1) -> Iterator[Result]:
    """Yields the results of a contest's first `games` games in order, played in `jobs` processes.

    A player that ends its process, or takes more than the contest's `move_seconds`, forfeits that game. With one job
    and no time limit the games are played in this process. Raises ChildProcessError if a process ends between moves.
    """
    if min(jobs, games) == 1 and contest.move_seconds is None:
        yield from (play_game(contest, number) for number in range(games))
        return
    waiting, done = iter(range(games)), dict[int, Result]()
    children: list[_Child] = []
    try:
        for _ in range(min(jobs, games)):
            children.append(_Child(contest, next(waiting)))
        for number in range(games):
            while number not in done:
                busy = [child for child in children if child.number is not None]
                began = time.monotonic()
                wait([child.pipe for child in busy], _LOOK_SECONDS)
                # One wait counts for no more than was asked, so a Ctrl-Z is not held against a player.
                waited = min(time.monotonic() - began, _LOOK_SECONDS)
                for child in busy:
                    if result := child.look(waited):
                        done[result.number] = result
                        child.begin(next(waiting, None))
            yield done.pop(number)
    finally:
        for child in children:
            child.end()


class _Child:
    """A process that plays one game at a time. Nothing short of ending it stops a loop that catches every error."""

    def __init__(self, contest: Contest, number: int) -> None:
        self._contest = contest
        self._start()
        self.begin(number)

    def _start(self) -> None:
        # The seat that is thinking and the number of its move, in memory that the child shares.
        self._thinking: Any = _CONTEXT.RawArray("q", [_NOBODY, 0])
        self.pipe, theirs = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_serve, args=(self._contest, theirs, self._thinking))
        self._process.start()
        theirs.close()

    def begin(self, number: int | None, faults: tuple[Fault, ...] = ()) -> None:
        """Starts that game, if there is one, with the faults that have already stopped it."""
        self.number, self._faults = number, faults
        self._seen, self._waited = (_NOBODY, 0), 0.0
        if number is not None:
            self.pipe.send((number, faults))

    def look(self, waited: float) -> Result | None:
        """Returns the game's result if it has come. If a player has stopped the game, starts it again without them."""
        if self.pipe.poll():
            with suppress(EOFError, ConnectionError):
                result: Result = self.pipe.recv()
                return result
            seat, move = self._thinking
            self._forfeit(seat, move, "it ended the process that it was playing in.")
            return None
        seat, move = thinking = tuple(self._thinking)
        self._waited = self._waited + waited if thinking == self._seen and seat != _NOBODY else 0.0
        self._seen, limit = (seat, move), self._contest.move_seconds
        if limit is not None and self._waited >= limit:
            self._forfeit(seat, move, f"it had not moved after {limit:g} s, and was stopped.")
        return None

    def _forfeit(self, seat: int, move: int, problem: str) -> None:
        if seat == _NOBODY or self.number is None:
            raise ChildProcessError(None, "one of its processes ended unexpectedly")
        contest = self._contest
        name, seed = contest.players[contest.seating(self.number)[seat]], contest.deal(self.number).table.seed
        self.end()
        self._start()
        self.begin(self.number, (*self._faults, Fault(name, seed, seat, move, problem)))

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(contest: Contest, pipe: Connection, thinking: MutableSequence[int]) -> None:
    # Ctrl-C reaches every process, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    players = [find_player(name) for name in contest.players]

    def watch(seat: int | None, move: int) -> None:
        thinking[:] = _NOBODY if seat is None else seat, move

    with suppress(EOFError, ConnectionError):
        while True:
            number, faults = pipe.recv()
            pipe.send(play_game(contest, number, players, faults=faults, watch=watch))
