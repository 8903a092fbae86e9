"""Computers' moves, worked out in a process of their own so that they never hold up people's.

Run as a module, this is that process. It ends when its input does, so a killed relay leaves no orphan.
"""

import asyncio
import contextlib
import logging
import os
import pickle
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from tenka_core import Game, TenkaError
from tenka_core.computers import LEVELS

_log = logging.getLogger(__name__)

_COMMAND = [sys.executable, "-P", "-m", __name__]
_PATIENCE_SECONDS = 20


class Thinker:
    def __init__(self) -> None:
        self._turns = asyncio.Lock()
        self._pipe_reader = ThreadPoolExecutor(1, "tenka-thinker")
        self._process: subprocess.Popen[bytes] | None = None

    async def choose(self, level: str, game: Game) -> list[Any]:
        """Returns a legal move for the seat to play. If the level fails in any way, it is the classic player's."""
        view = game.view(game.to_play)
        if level != "classic":
            try:
                async with self._turns, asyncio.timeout(_PATIENCE_SECONDS):
                    move = await asyncio.get_running_loop().run_in_executor(self._pipe_reader, self._ask, level, view)
                game.play(move)
            except (TenkaError, OSError, EOFError, pickle.PickleError) as error:
                _log.warning("The %s computer failed (%r), so the classic player moves for it.", level, error)
                self._end_process()
            else:
                return move
        return list(LEVELS["classic"](view, random.random).compact())

    def close(self) -> None:
        self._end_process()
        self._pipe_reader.shutdown(cancel_futures=True)
        self._end_process()

    def _ask(self, level: str, view: object) -> list[Any]:
        if self._process is None:
            # In a group of its own, so that a terminal's Ctrl+C reaches only the relay, which then ends it.
            self._process = subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0)
        process = self._process
        assert process.stdin and process.stdout
        pickle.dump((level, view), process.stdin)
        process.stdin.flush()
        move: list[Any] = pickle.load(process.stdout)
        return move

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            with contextlib.suppress(OSError), process:
                pass


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            level, view = pickle.load(sys.stdin.buffer)
            pickle.dump(LEVELS[level](view, random.random).compact(), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
