"""Several relay processes on one port."""

import logging
import multiprocessing
import multiprocessing.connection
import signal
import socket
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from tenka_server.settings import Settings

_log = logging.getLogger(__name__)

Work = Callable[[Settings, socket.socket], None]


def supervise(work: Work, settings: Settings, listener: socket.socket) -> None:
    """Keeps the workers running until SIGINT or SIGTERM, then lets each drain."""

    def spawn() -> BaseProcess:
        worker = multiprocessing.get_context("spawn").Process(target=_work, args=(work, settings, listener))
        worker.start()
        return worker

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    try:
        while True:
            workers = [worker for worker in workers if worker.is_alive()]
            while len(workers) < settings.workers:
                workers.append(spawn())
            multiprocessing.connection.wait([worker.sentinel for worker in workers])
            _log.warning("A worker ended, and will be replaced.")
            time.sleep(1)  # One that can't start must not spin.
    finally:
        listener.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(work: Work, settings: Settings, listener: socket.socket) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    work(settings, listener)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
