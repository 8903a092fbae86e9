"""API operations, and the checks that come before every handler: origin, rate, size, room, token, right and body."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from tenka_server.eventlog.encoding import Encoded, encode
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.access import Right, identify
from tenka_server.rooms.codes import hash_token
from tenka_server.store import StoreUnavailable
from tenka_server.web import limits
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.large_response import LargeResponse
from tenka_server.web.parsing import RequestModel, parse_json, parse_model
from tenka_server.web.relay import Relay
from tenka_server.web.responses import encoded_response, refusal_response
from tenka_server.workers import WorkerError

_SHORT_BODY_BYTES = 1024
_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[Any]])


@dataclass(frozen=True)
class Operation:
    """One method on one path. Its handler takes the call and any body, and has the docstring that OpenAPI shows."""

    method: str
    path: str
    handler: Callable[..., Awaitable[Any]]
    right: Right = "stranger"
    # The caller must bear a player's key. Such a path has no `{room}`, since a key is no room's token.
    player: bool = False
    body: type[RequestModel] | None = None
    # A model, or the media type of a file.
    response: type[BaseModel] | str | None = None
    status: int = 200
    other_statuses: tuple[int, ...] = ()
    query: tuple[str, ...] = ()
    max_bytes: int = limits.BODY_BYTES
    # The handler parses `call.raw` itself: a moves frame is no object, and a new room may need a worker.
    reads_own_body: bool = False
    # The media type of such a body, if it is not JSON.
    upload: str | None = None
    # Refuses a caller before a large body is read.
    before_body: Callable[[ApiCall], None] | None = None
    # The body's `token` replaces the caller's, so a repeat bears one that no longer works.
    replaces_token: bool = False
    # A proxy that was refused its health check would take the relay for dead.
    rate_limited: bool = True

    async def serve(self, relay: Relay, request: Request) -> Response:
        call = ApiCall(relay, request, self.right)
        try:
            return self._respond(call, await self._read_and_run(call))
        except Refusal as error:
            refusal = error
        except StoreUnavailable:
            refusal = Refusal("unavailable", "unavailable")
        except WorkerError:
            refusal = Refusal("unavailable", "busy")
        finally:
            call.raw = b""
        relay.metrics.refusals[refusal.error] += 1
        # Its traceback leads back to this frame, and the cycle would keep the body until the collector next ran.
        return refusal_response(refusal.with_traceback(None))

    def _respond(self, call: ApiCall, result: Any) -> Response:
        if result is None:
            return Response(status_code=self.status)
        if isinstance(result, Response):
            response = result
            text: bytes | Encoded = bytes(result.body)
        else:
            text = encode(result)
            response = encoded_response(b"" if len(text) > limits.CHUNK_BYTES else bytes(text), self.status)
        if len(text) <= limits.CHUNK_BYTES:
            return response
        return LargeResponse(call, response, text if isinstance(text, Encoded) else Encoded([text]))

    async def _read_and_run(self, call: ApiCall) -> Any:
        relay, request = call.relay, call.request
        relay.origins.check(request)
        if self.rate_limited and not call.caller.site:
            relay.rates.count_call(call.address)
        if self.before_body:
            self.before_body(call)
        if not _announces_a_body(request) and request.method in ("GET", "HEAD"):
            return await self._run(call)
        length = request.headers.get("content-length", "")
        if (size := int(length) if length.isdecimal() else self.max_bytes) > self.max_bytes:
            raise Refusal("too_large", "tooLarge", bytes=self.max_bytes)
        # A short body, such as a move's, is taken whatever else its address holds.
        release = call.hold_memory({id(call): size} if size > _SHORT_BODY_BYTES else {})
        try:
            body = await _read_body(request, self.max_bytes)
            if len(body) > limits.BODY_BYTES:
                await call.take_turn()  # Copying takes milliseconds, and many large bodies may end at once.
            call.raw = bytes(body)
            del body
            return await self._run(call)
        finally:
            release()

    async def _run(self, call: ApiCall) -> Any:
        relay, request = call.relay, call.request
        if "room" in request.path_params:
            if self.replaces_token:
                call.caller = call.caller._replace(new_token=_new_token(call.raw))
            room = await relay.look_up(request.path_params["room"], call.address, call.caller)
            call.allow(await call.live.before_call(room, identify(room, call.caller)))
        elif self.player:
            await call.identify_player()
        elif self.right == "site" and not call.caller.site:
            await relay.rates.count_miss(call.address)
            raise Refusal("bad_token", "siteKeyNeeded")
        await call.take_turn()
        if self.reads_own_body:
            return await self.handler(call)
        body = parse_model(self.body or RequestModel, parse_json(call.raw) if call.raw.strip() else {})
        return await (self.handler(call, body) if self.body else self.handler(call))


class Operations(list[Operation]):
    """The operations of one file. Call it to decorate a handler."""

    def __call__(self, method: str, path: str, **details: Any) -> Callable[[_Handler], _Handler]:
        def register(handler: _Handler) -> _Handler:
            self.append(Operation(method, path, handler, **details))
            return handler

        return register


def _new_token(raw: bytes) -> str | None:
    """Returns the hash of a body's `token`. A faulty body is left for the usual checks to refuse, in their order."""
    with contextlib.suppress(Refusal):
        if isinstance(body := parse_json(raw), dict) and isinstance(token := body.get("token"), str):
            return hash_token(token)
    return None


async def _read_body(request: Request, max_bytes: int) -> bytearray:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > max_bytes:
                    raise Refusal("too_large", "tooLarge", bytes=max_bytes)
    except (ClientDisconnect, TimeoutError):
        raise Refusal("bad_request", "cutShort") from None
    if not body and "upgrade" in request.headers and _announces_a_body(request):
        # uvicorn drops the body of a request that offers HTTP/2, as Java's client does over plain http.
        raise Refusal("bad_request", "cutShort", "The body was lost to the Upgrade header: ask for plain HTTP/1.1.")
    return body


def _announces_a_body(request: Request) -> bool:
    return "transfer-encoding" in request.headers or request.headers.get("content-length", "0") != "0"
