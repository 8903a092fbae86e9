"""HTTP calls to a relay, one after another, and what they cost it."""

import contextlib
import json
from collections.abc import Sequence
from http.client import HTTPConnection
from typing import Any, NamedTuple

from benchmarks.relay.servers import BenchmarkError, Server


class Call(NamedTuple):
    """A GET, or with a body a POST."""

    path: str
    token: str | None = None
    body: Any = None


def cpu_of_each(server: Server, calls: Sequence[Call]) -> tuple[float, Any]:
    """Returns the mean CPU milliseconds of the relay and its Redis for a call, and the last call's answer."""
    processes = [server.process, *filter(None, [server.redis])]
    with contextlib.closing(HTTPConnection("127.0.0.1", server.process.port, timeout=60)) as connection:
        connection.connect()
        before = sum(process.cpu_seconds() for process in processes)
        for path, token, body in calls:
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            answer = connection.getresponse()
            text = answer.read()
            if answer.status != 200:
                raise BenchmarkError(f"{path} was answered with {answer.status}: {text[:200]!r}")
        spent = sum(process.cpu_seconds() for process in processes) - before
    return spent * 1000 / len(calls), json.loads(text)
