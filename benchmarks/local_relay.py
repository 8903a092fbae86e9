"""A relay on loopback, for a script's own use."""

import contextlib
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import httpx


@contextlib.contextmanager
def local_relay() -> Iterator[httpx.Client]:
    """Yields a client whose base address is that of a new, empty relay."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
    with tempfile.TemporaryDirectory() as data, client:
        serve = [sys.executable, "-m", "tenka_server", "serve", "--host", "127.0.0.1", "--port", str(port)]
        relay = subprocess.Popen([*serve, "--data", data], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            for _ in range(600):
                with contextlib.suppress(httpx.TransportError):
                    client.get("/healthz")
                    break
                time.sleep(0.1)
            yield client
        finally:
            relay.terminate()
            relay.wait()
