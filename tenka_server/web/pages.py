"""The pages, and the files that they load."""

import functools
import re
from html import escape
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenka_core.locales import LANGUAGES, say, words
from tenka_server.rooms.refusal import Refusal
from tenka_server.rooms.room import Room
from tenka_server.web.client_files import compressed
from tenka_server.web.relay import Relay

_WORDS = {
    "home": ("pages", "forms", "home"),
    "play": ("pages", "forms", "home"),
    "room": ("pages", "game", "board", "table"),
}
_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"


def page_routes(relay: Relay) -> list[Route]:
    handlers = {
        "/": _home,
        "/play": _play,
        "/r/{room}": _room,
        "/static/{version}/{name:path}": _static,
        "/service-worker.js": _at_the_base,
        "/manifest.webmanifest": _at_the_base,
    }
    return [Route(path, functools.partial(handler, relay)) for path, handler in handlers.items()]


async def _home(relay: Relay, request: Request) -> Response:
    return _page(relay, request, "home", "<title>Tenka</title>")


async def _play(relay: Relay, request: Request) -> Response:
    return _page(relay, request, "play", "<title>Tenka</title>")


async def _room(relay: Relay, request: Request) -> Response:
    try:
        room = await relay.room(request.path_params["room"]).read()
    except Refusal as refusal:
        # The page still loads. It says what is wrong in the reader's language, or waits for the store.
        return _page(
            relay, request, "room", "<title>Tenka</title>", status=404 if refusal.error == "no_such_room" else 200
        )
    shapes = (f"shapes/{room.map.key}.data.js",) if room.game and room.map.built_in else ()
    return _page(relay, request, "room", _unfurl(relay, request, room), shapes)


async def _static(relay: Relay, request: Request) -> Response:
    if (name := request.path_params["name"]) not in relay.files or name.endswith(".html"):
        raise HTTPException(404)
    return relay.files.serve(request, name, request.path_params["version"])


async def _at_the_base(relay: Relay, request: Request) -> Response:
    name = f"pages/{request.url.path.rpartition('/')[2]}"
    return compressed(request, _fill(relay, request, name), name)


def _page(
    relay: Relay, request: Request, page: str, head: str, more: tuple[str, ...] = (), status: int = 200
) -> Response:
    tables = (f"locales/{language(request)}/{part}.data.js" for part in _WORDS[page])
    static = _static_path(relay, request)
    for name in relay.files.imports(f"pages/{page}.js", *tables, *more):
        head += f'<link rel="modulepreload" href="{static}{name}">'
    name = f"pages/{page}.html"
    response = compressed(request, _fill(relay, request, name, head=head), name, status)
    # Older Safari doesn't count a socket as 'self'.
    sockets = f"ws://{request.url.netloc} wss://{request.url.netloc}"
    response.headers["Content-Security-Policy"] = f"{_POLICY}; connect-src 'self' {sockets}"
    return response


def _unfurl(relay: Relay, request: Request, room: Room) -> str:
    """Returns what a chat app shows for an invitation."""
    lang = language(request)
    text = words(lang, "unfurl")
    names = [seat.name or say(words(lang, "game")["player"], n=index + 1) for index, seat in enumerate(room.seats)]
    hidden = "spectators" in room.turned_off or not names
    title = say(text[room.status], code=room.code)
    about = text["about"] if hidden else say(text["players"], names=text["between"].join(names))
    tags = {"title": title, "description": about, "site_name": "Tenka", "url": relay.links(request).invitation(room)}
    return f"<title>{escape(title)}</title>" + "".join(
        f'<meta property="og:{name}" content="{escape(value)}">' for name, value in tags.items()
    )


def _fill(relay: Relay, request: Request, name: str, **more: str) -> str:
    values = {
        "base": _base_path(relay, request),
        "static": _static_path(relay, request),
        "version": relay.files.version,
        "lang": language(request),
        **more,
    }
    return re.sub(r"{{(\w+)}}", lambda found: values.get(found[1], found[0]), relay.files.content(name).decode())


def _base_path(relay: Relay, request: Request) -> str:
    return escape(urlsplit(relay.settings.public_url or "").path or request.scope.get("root_path", "")) + "/"


def _static_path(relay: Relay, request: Request) -> str:
    return f"{_base_path(relay, request)}static/{relay.files.version}/"


def language(request: Request) -> str:
    """Returns the language that the address asks for, or else the browser's first that the relay speaks."""
    wanted = [request.query_params.get("lang", ""), *request.headers.get("accept-language", "").split(",")]
    return next((tag for asked in wanted if (tag := asked.strip()[:2].lower()) in LANGUAGES), "en")
