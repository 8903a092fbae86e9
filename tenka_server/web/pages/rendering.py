"""Filling in the HTML templates, and the security headers that every page gets."""

import re
from html import escape

from starlette.requests import Request
from starlette.responses import Response

from tenka_core.locales import match_language, say, words
from tenka_server.rooms.names import isolate
from tenka_server.rooms.room import Room
from tenka_server.web.relay import Relay
from tenka_server.web.static.client_files import gzip_response

_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
)


def page(
    relay: Relay,
    request: Request,
    template: str,
    head: str,
    modules: tuple[str, ...],
    status: int = 200,
    *,
    framed: bool,
    **blanks: str,
) -> Response:
    """Answers with a template filled in, and `modules` preloaded. The allowed origins may frame it if `framed`."""
    static = static_path(relay, request)
    head += "".join(f'<link rel="modulepreload" href="{static}{name}">' for name in relay.files.imports(*modules))
    response = gzip_response(request, fill_template(relay, request, template, head=head, **blanks), template, status)
    return _with_security_headers(request, response, relay.origins.frame_ancestors if framed else "'self'")


def plain_page(relay: Relay, request: Request, lang: str, title: str, body: str, status: int) -> Response:
    """Answers with a page that needs no script. `body` is HTML."""
    name = "plain/plain.html"
    response = gzip_response(
        request, fill_template(relay, request, name, lang=lang, title=escape(title), body=body), name, status
    )
    response.headers["Cache-Control"] = "no-store"
    return _with_security_headers(request, response, "'none'")


def room_heading(room: Room, lang: str) -> str:
    """Returns what a link to a room is called, as plain text. A room that strangers can't open keeps its title back."""
    text = words(lang, "unfurl")
    is_reserved = room.status == "lobby" and room.lobby.start == "ready"
    what = say(text["reserved" if is_reserved else room.status], code=room.code)
    if room.setup.title is None or "spectators" in room.setup.turned_off:
        return what
    return say(text["titled"], title=isolate(room.setup.title), what=what)


def word_tables(request: Request, *parts: str) -> tuple[str, ...]:
    """Returns the modules that hold these parts of the words, in the request's language."""
    return tuple(f"locales/{language(request)}/{part}.data.js" for part in parts)


def _with_security_headers(request: Request, response: Response, frame_ancestors: str | None) -> Response:
    # Older Safari doesn't count a socket as 'self'.
    host = re.sub(r"[^\w.:-]", "", request.headers.get("host", ""))
    policy = f"{_CONTENT_SECURITY_POLICY}; connect-src 'self' ws://{host} wss://{host}"
    response.headers["Content-Security-Policy"] = (
        f"{policy}; frame-ancestors {frame_ancestors}" if frame_ancestors else policy
    )
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["Permissions-Policy"] = "camera=(), microphone=(), geolocation=()"
    return response


def fill_template(relay: Relay, request: Request, name: str, **more: str) -> str:
    values = {
        "base": _base_path(relay, request),
        "static": static_path(relay, request),
        "version": relay.files.version,
        "lang": language(request),
        "needsScript": escape(words(language(request), "unfurl")["needsScript"]),
        **more,
    }
    return re.sub(r"{{(\w+)}}", lambda found: values.get(found[1], found[0]), relay.files.content(name).decode())


def _base_path(relay: Relay, request: Request) -> str:
    return escape(relay.base_path(request)) + "/"


def static_path(relay: Relay, request: Request) -> str:
    return f"{_base_path(relay, request)}static/{relay.files.version}/"


def language(request: Request) -> str:
    """Returns the language that the address asks for, or else the browser's first that the relay speaks."""
    wanted = [request.query_params.get("lang", ""), *request.headers.get("accept-language", "").split(",")]
    return next((tag for asked in wanted if (tag := match_language(asked.partition(";")[0]))), "en")
