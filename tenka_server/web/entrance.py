"""What every request passes first."""

import logging
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tenka_server.rooms.refusal import Refusal
from tenka_server.settings import SettingsError
from tenka_server.store import StoreRefused, StoreUnavailable
from tenka_server.web.operations import refused
from tenka_server.web.relay import Relay

_log = logging.getLogger(__name__)

# Any page may read an answer, a refusal of its origin included: that is how an embedded room can say what is wrong.
_ON_EVERYTHING = [(b"access-control-allow-origin", b"*"), (b"x-content-type-options", b"nosniff")]
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
}


class Entrance:
    """Starts a mounted relay, answers CORS, and takes off the public path's prefix unless a proxy already has."""

    def __init__(self, app: ASGIApp, relay: Relay) -> None:
        self._app = app
        self._relay = relay
        self._prefix = urlsplit(relay.settings.public_url or "").path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_ON_EVERYTHING]
                if message["status"] in (429, 503):
                    message["headers"].append((b"access-control-expose-headers", b"Retry-After"))
            await send(message)

        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if self._prefix and not scope.get("root_path") and f"{scope['path']}/".startswith(f"{self._prefix}/"):
            scope = {**scope, "root_path": self._prefix}
        await (await self._choose(scope))(scope, receive, send_with_headers)

    async def _choose(self, scope: Scope) -> ASGIApp:
        if not self._relay.started:
            try:
                await self._relay.start()
            except (SettingsError, StoreRefused, StoreUnavailable) as error:
                _log.error("The relay did not start: %s", error)
                return refused(Refusal("unavailable", "unavailable"))
        if scope.get("method") == "OPTIONS" and "access-control-request-method" in Request(scope).headers:
            return Response(status_code=204, headers=_PREFLIGHT)
        return self._app
