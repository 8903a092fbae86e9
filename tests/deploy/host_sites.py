"""Applications that mount the relay, for uvicorn to run. The relay's settings come from the environment."""

import contextlib

from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route

from tenka_server import create_app


def in_fastapi():
    from fastapi import FastAPI

    relay = create_app()

    @contextlib.asynccontextmanager
    async def lifespan(app):
        async with relay.router.lifespan_context(relay):
            yield

    app = FastAPI(lifespan=lifespan)
    app.get("/")(lambda: PlainTextResponse("The site"))
    app.mount("/games/tenka", relay)
    return app


def in_starlette_with_no_lifespan():
    return Starlette(routes=[Route("/", lambda _: PlainTextResponse("The site")), Mount("/games/tenka", create_app())])
