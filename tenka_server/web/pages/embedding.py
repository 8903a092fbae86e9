"""What other sites load: the tags' script, the page for an iframe, and oEmbed."""

import functools
import json
import re
from html import escape
from urllib.parse import unquote, urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenka_core.locales import LANGUAGES, words
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.access import Caller
from tenka_server.store import StoreUnavailable
from tenka_server.web.pages.rendering import language, page, room_heading, word_tables
from tenka_server.web.relay import Relay
from tenka_server.web.responses import json_response, refusal_response
from tenka_server.web.static.client_files import gzip_response

_DRIVERS = {"room": "driveRoom", "table": "driveTable", "standings": "driveStandings"}
_ROOM_WORDS = ("first-load",)
_SIZE = {"width": 960, "height": 640}
_ICON_SIDE = 192


def embedding_routes(relay: Relay) -> list[Route]:
    handlers = {
        "/embed.js": _loader_script,
        "/embed/{version}/{tag}.js": _tag_module,
        "/embed/{room}": _iframe_page,
        "/oembed": _oembed,
    }
    return [Route(path, functools.partial(handler, relay)) for path, handler in handlers.items()]


async def _loader_script(relay: Relay, request: Request) -> Response:
    """Answers with the loader and the one module that it imports, as a script that imports nothing."""
    shell, loader = (relay.files.content(f"elements/{name}.js").decode() for name in ("shell", "loader"))
    unloaded = json.dumps({lang: words(lang, "embed")["embed.unloaded"] for lang in LANGUAGES}, ensure_ascii=False)
    loader = loader.partition(";")[2].replace("{{version}}", relay.files.version)
    loader = loader.replace('JSON.parse("{{unloaded}}")', unloaded)
    response = gzip_response(request, "(()=>{" + re.sub(r"\bexport ", "", shell) + loader + "})();", "embed.js")
    # Its address never changes, so sites get an upgrade only when their copy runs out.
    response.headers.update({"Cache-Control": "max-age=300", "Vary": "Accept-Encoding"})
    return response


async def _tag_module(relay: Relay, request: Request) -> Response:
    """Answers with a module that names all of a tag's imports, so that a browser fetches them together."""
    if (driver := _DRIVERS.get(tag := request.path_params["tag"])) is None:
        raise HTTPException(404)
    static = f"../../static/{relay.files.version}"
    entry, *imported = relay.files.imports(f"elements/{tag}.js")
    source = (
        f'import{{{driver}}}from"{static}/{entry}";'
        + "".join(f'import"{static}/{name}";' for name in imported)
        + f'export default surface=>{driver}(surface,new URL("../..",import.meta.url).href);'
    )
    response = gzip_response(request, source, "tag.js")
    current = request.path_params["version"] == relay.files.version
    caching = "max-age=31536000,immutable" if current else "no-store"
    response.headers.update({"Cache-Control": caching, "Vary": "Accept-Encoding"})
    return response


async def _iframe_page(relay: Relay, request: Request) -> Response:
    """Answers with the iframe's page, the same for any code. The page itself reports a wrong one to its parent."""
    modules = ("elements/frame.js", *word_tables(request, *_ROOM_WORDS))
    return page(relay, request, "elements/frame.html", "<title>Tenka</title>", modules, framed=True)


async def _oembed(relay: Relay, request: Request) -> Response:
    if request.query_params.get("format", "json").lower() != "json":
        response = refusal_response(
            Refusal("bad_request", "badField", field="format", why="the relay answers in json only")
        )
        response.status_code = 501  # As oEmbed specifies.
        return response
    try:
        return json_response(await _describe(relay, request))
    except Refusal as refusal:
        return refusal_response(refusal)
    except StoreUnavailable:
        return refusal_response(Refusal("unavailable", "unavailable"))


async def _describe(relay: Relay, request: Request) -> dict[str, object]:
    """Returns the oEmbed response for a room's link. A token in that link goes no further."""
    base = relay.links(request).base
    width, height = (_clamped_size(request, f"max{name}", size) for name, size in _SIZE.items())
    room = await relay.look_up(_linked_code(request, base), relay.rates.address(request), Caller())
    if "spectators" in room.setup.turned_off:
        raise Refusal("bad_token", "noSpectators")
    title = room_heading(room, language(request))
    frame = f'src="{escape(base)}/embed/{room.code}" title="{escape(title)}" width="{width}" height="{height}"'
    icon = f"{base}/static/{relay.files.version}/pages/icons/icon-{_ICON_SIDE}.png"
    thumbnail = {"thumbnail_url": icon, "thumbnail_width": _ICON_SIDE, "thumbnail_height": _ICON_SIDE}
    return {
        "version": "1.0",
        "type": "rich",
        "title": title,
        "provider_name": "Tenka",
        "provider_url": f"{base}/",
        "html": f'<iframe {frame} frameborder="0"></iframe>',
        "width": width,
        "height": height,
        **(thumbnail if min(width, height) >= _ICON_SIDE else {}),
    }


def _linked_code(request: Request, base: str) -> str:
    if not (url := request.query_params.get("url", "").strip()):
        raise Refusal("bad_request", "missingField", field="url")
    link = re.fullmatch(r"https?://([^/?#]+)/(?:[^?#]*/)?(?:r|embed)/([^/?#]+)/?(?:[?#].*)?", url, re.IGNORECASE)
    if not link or link[1].lower() not in (urlsplit(base).netloc.lower(), request.headers.get("host")):
        raise Refusal("not_found", "badField", field="url", why=f"a room's link here is {base}/r/CODE")
    return unquote(link[2])


def _clamped_size(request: Request, name: str, size: int) -> int:
    """Returns `size`, or the consumer's limit if that is less. Some consumers write no limit as nothing, or as 0."""
    given = request.query_params.get(name, "").strip() or "0"
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", given):
        raise Refusal("bad_request", "badField", field=name, why="it should be a number of pixels")
    return min(int(float(given)) or size, size)
