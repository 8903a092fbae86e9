"""Running the relay under uvicorn."""

import asyncio
import contextlib
import errno
import logging
import socket
from typing import Any

import segno
import uvicorn

from tenka_server.cli.failure import CommandError
from tenka_server.cli.lan import EVERY_ADDRESS, addresses_for
from tenka_server.settings import SettingsError, read_settings
from tenka_server.store import StoreRefused, StoreUnavailable
from tenka_server.web import limits
from tenka_server.web.app import application
from tenka_server.web.relay import Relay


def run(**flags: Any) -> None:
    try:
        settings = read_settings(**flags)
        listener = _listen(settings.host, settings.port)
        port = listener.getsockname()[1]
        addresses = addresses_for(settings.host, port)
        relay = Relay(settings.model_copy(update={"public_url": settings.public_url or addresses[0]}))
        config = server_config(relay)
        logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
        with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
            runner.run(_serve(relay, config, listener, [] if settings.public_url else addresses))
    except (SettingsError, StoreRefused, StoreUnavailable) as error:
        raise CommandError(str(error)) from None


def server_config(relay: Relay) -> uvicorn.Config:
    return uvicorn.Config(
        application(relay),
        ws="websockets-sansio",
        ws_max_size=limits.FRAME_BYTES,
        ws_per_message_deflate=False,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )


async def _serve(relay: Relay, config: uvicorn.Config, listener: socket.socket, addresses: list[str]) -> None:
    await relay.start()
    await _introduce(relay, listener.getsockname()[1], addresses)
    await uvicorn.Server(config).serve([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use: stop what is using it, or choose another with --port."
            ) from None
        why = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise CommandError(f"Can't listen on {host}, port {port}: {why}.") from None


async def _introduce(relay: Relay, port: int, addresses: list[str]) -> None:
    settings = relay.settings
    assert settings.public_url is not None
    print(f"\nTenka Relay is at {settings.public_url}\n")
    segno.make_qr(settings.public_url).terminal(compact=True, border=2)
    print(f"\nGames are kept in {'Redis' if settings.redis else settings.data}.")
    for line in (*relay.notifier.describe(), *(f"Warning: {warning}" for warning in await relay.store.warnings())):
        print(line)
    if addresses and settings.host in EVERY_ADDRESS:
        print("\nIf no phone can connect, check that it is on the same Wi-Fi (not a guest network, and with no VPN),")
        print(f"and that this computer's firewall lets port {port} in.")
        if addresses[1:]:
            print(f"Other addresses to try, and then set as TENKA_PUBLIC_URL: {', '.join(addresses[1:])}")
    print("Ctrl+C stops it.", flush=True)
