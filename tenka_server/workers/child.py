"""The program that a worker process runs: it reads jobs on its standard input, and replies on its standard output.

A job is a pickled `(function, arguments)`, and a reply a pickled `(result, error)`. Each crosses the pipe as bytes
inside another pickle, so that one which can't be unpickled leaves the stream in step.
"""

import copyreg
import faulthandler
import inspect
import io
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import Any, BinaryIO

from tenka_server.workers.errors import WorkerError

# How long after a job's timeout this process ends itself. A living relay has killed it by then.
_GRACE_SECONDS = 2


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    # What a job prints goes to standard error, and not into the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    jobs: queue.SimpleQueue[tuple[bytes, float]] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=(os.fdopen(os.dup(0), "rb"), jobs), daemon=True).start()
    try:
        while True:
            pickle.dump(_run(*jobs.get()), replies)
            replies.flush()
    except OSError:  # The relay was killed just as a job ended.
        os._exit(0)


def _read_jobs(pipe: BinaryIO, jobs: queue.SimpleQueue[tuple[bytes, float]]) -> None:
    """Ends the process when the pipe closes, even during a job, so that a killed relay leaves no orphan."""
    try:
        while True:
            jobs.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _run(job: bytes, timeout: float) -> bytes:
    # A job stuck in C code keeps the interpreter's lock from `_read_jobs`. This timer doesn't need that lock.
    faulthandler.dump_traceback_later(timeout + _GRACE_SECONDS, exit=True)
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        return _error_reply(error)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _error_reply(error: Exception) -> bytes:
    where = f"In the worker process:\n{traceback.format_exc()}"
    error.add_note(where)
    reply = io.BytesIO()
    try:
        _ErrorPickler(reply).dump((None, error))
    except Exception:
        return pickle.dumps((None, WorkerError(f"The job raised an error that can't be pickled. {where}")))
    return reply.getvalue()


class _ErrorPickler(pickle.Pickler):
    """Pickles an exception by its attributes. The default calls `__init__(*args)`, which few custom ones accept."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Exception) and inspect.isfunction(type(value).__init__):
            return copyreg.__newobj__, (type(value), *value.args), vars(value)  # type: ignore[attr-defined]
        return NotImplemented


if __name__ == "__main__":
    main(int(sys.argv[1]))
