"""The routes of the relay's own pages, and of the files that they load."""

import functools
from html import escape
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenka_core.locales import say, words
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.access import Caller
from tenka_server.rooms.room import Room
from tenka_server.store import StoreUnavailable
from tenka_server.web.pages.rendering import fill_template, language, page, room_heading, static_path, word_tables
from tenka_server.web.relay import Relay
from tenka_server.web.static.client_files import gzip_response

_WORDS = {
    "home": ("pages", "forms", "home", "games"),
    "me": ("pages", "forms", "games", "player"),
    "club": ("pages", "forms", "games", "player", "club"),
    "play": ("pages", "forms", "home"),
    "room": ("first-load",),
}
_TITLE = "<title>Tenka</title>"


def page_routes(relay: Relay) -> list[Route]:
    handlers = {
        "/": _home,
        "/play": _play,
        "/me": _me,
        "/c": _club,
        "/c/{club}": _club,
        "/r/{room}": _room,
        "/static/{version}/{name:path}": _static,
        "/service-worker.js": _root_file,
        "/manifest.webmanifest": _root_file,
    }
    return [Route(path, functools.partial(handler, relay)) for path, handler in handlers.items()]


async def _home(relay: Relay, request: Request) -> Response:
    styles = f'<link rel="stylesheet" href="{static_path(relay, request)}pages/home/home.css">'
    return _app_page(relay, request, "home", _TITLE + styles)


async def _play(relay: Relay, request: Request) -> Response:
    return _app_page(relay, request, "play")


async def _me(relay: Relay, request: Request) -> Response:
    return _app_page(relay, request, "me")


async def _club(relay: Relay, request: Request) -> Response:
    return _app_page(relay, request, "club")


async def _room(relay: Relay, request: Request) -> Response:
    try:
        room = await relay.look_up(request.path_params["room"], relay.rates.address(request), Caller())
    except (Refusal, StoreUnavailable) as error:
        # The page still loads. It says what is wrong in the reader's language, or waits for the store.
        absent = isinstance(error, Refusal) and error.error == "no_such_room"
        return _app_page(relay, request, "room", status=404 if absent else 200)
    shapes = (f"shapes/{room.setup.map.key}.data.js",) if room.game and room.setup.map.built_in else ()
    return _app_page(relay, request, "room", _link_preview(relay, request, room), shapes)


async def _static(relay: Relay, request: Request) -> Response:
    if (name := request.path_params["name"]) not in relay.files or name.endswith(".html"):
        raise HTTPException(404)
    return relay.files.serve(request, name, request.path_params["version"])


async def _root_file(relay: Relay, request: Request) -> Response:
    name = f"pages/{request.url.path.rpartition('/')[2]}"
    return gzip_response(request, fill_template(relay, request, name), name)


def _app_page(
    relay: Relay,
    request: Request,
    name: str,
    head: str = _TITLE,
    more: tuple[str, ...] = (),
    status: int = 200,
) -> Response:
    modules = (f"pages/{name}.js", *word_tables(request, *_WORDS[name]), *more)
    return page(relay, request, "pages/page.html", head, modules, status, framed=name == "room", page=name)


def _link_preview(relay: Relay, request: Request, room: Room) -> str:
    """Returns the title, Open Graph tags and oEmbed link from which a chat app makes a preview of an invitation."""
    lang = language(request)
    text = words(lang, "unfurl")
    names = [room.name_of(seat, lang) for seat in range(len(room.seats))]
    hidden = "spectators" in room.setup.turned_off or not names
    title = room_heading(room, lang)
    about = text["about"] if hidden else say(text["players"], names=text["between"].join(names))
    tags = {"title": title, "description": about, "site_name": "Tenka", "url": relay.links(request).invitation(room)}
    base = relay.links(request).base
    oembed = f"{base}/oembed?{urlencode({'url': f'{base}/r/{room.code}', 'format': 'json'})}"
    tags["image"] = f"{base}/static/{relay.files.version}/pages/icons/icon-512.png"
    return (
        f'<title>{escape(title)}</title><link rel="alternate" type="application/json+oembed" href="{escape(oembed)}">'
        + "".join(f'<meta property="og:{name}" content="{escape(value)}">' for name, value in tags.items())
    )
