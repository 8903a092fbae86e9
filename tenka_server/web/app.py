"""The relay as an ASGI application."""

import contextlib
import functools
from collections.abc import AsyncIterator

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from tenka_server.rooms.refusal import Refusal
from tenka_server.settings import Settings, read_settings
from tenka_server.web import socket_route
from tenka_server.web.api import OPERATIONS
from tenka_server.web.embedding import embedding_routes
from tenka_server.web.entrance import Entrance
from tenka_server.web.mail_pages import mail_routes
from tenka_server.web.metrics import serve_metrics
from tenka_server.web.openapi import serve_openapi
from tenka_server.web.operations import Operation, refused
from tenka_server.web.pages import page_routes
from tenka_server.web.relay import Relay


def create_app(settings: Settings | None = None) -> Starlette:
    """Returns the relay as an application to serve or to mount. With no settings, it reads the environment.

    A parent application doesn't run the lifespan of one that it mounts. The relay then starts on its first request, or
    with the parent if that enters `app.router.lifespan_context(app)`. Raises `SettingsError`.
    """
    return application(Relay(settings or read_settings()))


def application(relay: Relay) -> Starlette:
    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        await relay.start()
        try:
            yield
        finally:
            await relay.stop()

    routes: list[BaseRoute] = [
        WebSocketRoute(socket_route.PATH, functools.partial(socket_route.serve_socket, relay)),
        *_api_routes(relay),
        *page_routes(relay),
        *embedding_routes(relay),
        *mail_routes(relay),
        Route("/openapi.json", functools.partial(serve_openapi, relay)),
        Route("/metrics", functools.partial(serve_metrics, relay)),
    ]
    return Starlette(
        routes=routes,
        lifespan=lifespan,
        middleware=[Middleware(Entrance, relay)],
        exception_handlers={404: _no_route, 405: _no_route},
    )


def _api_routes(relay: Relay) -> list[Route]:
    by_path: dict[str, dict[str, Operation]] = {}
    for operation in OPERATIONS:
        by_path.setdefault(operation.path, {})[operation.method] = operation

    async def answer(methods: dict[str, Operation], request: Request) -> Response:
        return await methods["GET" if request.method == "HEAD" else request.method].serve(relay, request)

    return [Route(path, functools.partial(answer, methods), methods=[*methods]) for path, methods in by_path.items()]


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code == 404:
        return refused(Refusal("not_found", "noSuchPath"))
    response = refused(Refusal("method_not_allowed", "wrongMethod"))
    response.headers.update(error.headers or {})
    return response
