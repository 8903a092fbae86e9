"""The pages behind a mail's links. Scanners fetch and render every link, so only a button's POST changes anything."""

import functools
from collections.abc import Awaitable, Callable
from html import escape
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenka_core.locales import say, words
from tenka_server.eventlog.refusal import Refusal
from tenka_server.notify.addresses import Mailbox
from tenka_server.notify.mail_links import Purpose
from tenka_server.rooms.access import Caller
from tenka_server.rooms.room import Room
from tenka_server.store import StoreUnavailable
from tenka_server.web.pages.rendering import language, plain_page
from tenka_server.web.relay import Relay

# A mail program that unsubscribes twice, or from a room that has gone, has got what it wanted, so that gets 200.
_ERROR_STATUS = {"confirmGone": 404, "stopGone": 404, "tryLater": 503}


class _Page(NamedTuple):
    """A page's content. `title` is a locale key. Under it comes either `body`, as HTML, or a link to the game."""

    lang: str
    title: str
    body: str = ""
    link: str | None = None


def mail_routes(relay: Relay) -> list[Route]:
    purposes: tuple[Purpose, ...] = ("confirm", "unsubscribe")
    pages = [(f"{one}/{{room}}", one, functools.partial(_follow_link, relay, one)) for one in purposes]
    return [
        Route(f"/mail/{path}/{{code}}", functools.partial(_serve_page, relay, name, follow), methods=["GET", "POST"])
        for path, name, follow in (*pages, ("stop", "stop", functools.partial(_follow_stop_link, relay)))
    ]


async def _serve_page(
    relay: Relay, purpose: str, follow: Callable[[Request], Awaitable[_Page]], request: Request
) -> Response:
    try:
        page = await follow(request)
    except (Refusal, StoreUnavailable) as error:
        permanent = isinstance(error, Refusal) and error.error not in ("unavailable", "rate_limited")
        page = _Page(language(request), f"{purpose}Gone" if permanent else "tryLater")
    text = words(page.lang, "notices")
    body = f'<a href="{escape(page.link)}">{escape(text["open"])}</a>' if page.link else page.body
    return plain_page(relay, request, page.lang, text[page.title], body, _ERROR_STATUS.get(page.title, 200))


async def _follow_link(relay: Relay, purpose: Purpose, request: Request) -> _Page:
    room = await relay.look_up(request.path_params["room"], relay.rates.address(request), Caller())
    links, invitation = relay.notifier.mail_links, relay.links(request).invitation(room)
    if (found := await links.find(purpose, room, request.path_params["code"])) is None:
        return _Page(language(request), f"{purpose}Gone", link=invitation)
    seat_key, mailbox = found
    if request.method != "POST":
        return _Page(mailbox.lang, f"{purpose}Title", _confirmation_form(purpose, room, mailbox))
    if purpose == "confirm":
        link = await links.confirm(room, seat_key, mailbox)
        return _Page(mailbox.lang, "confirmed" if link else "confirmGone", link=link or invitation)
    if "all" in request.query_params:
        await relay.notifier.stop_mail(relay.notifier.consent.recipient(mailbox.address))
    await links.unsubscribe(room, seat_key)
    return _Page(mailbox.lang, "unsubscribed", link=invitation)


async def _follow_stop_link(relay: Relay, request: Request) -> _Page:
    """A POST with no query stops all mail, since that is what a mail program's own button sends."""
    consent, lang = relay.notifier.consent, language(request)
    if (who := consent.read_link(request.path_params["code"])) is None:
        return _Page(lang, "stopGone")
    text = words(lang, "notices")
    allow = _button(text["allow"], "?allow")
    if request.method == "POST" and "allow" in request.query_params:
        await consent.allow(who)
        return _Page(lang, "allowed", f"<p>{escape(text['allowedBody'])}</p>")
    if request.method == "POST":
        await relay.notifier.stop_mail(who)
        await consent.refuse(who)
    if await consent.has_refused(who):
        return _Page(lang, "unsubscribed", f"<p>{escape(text['stoppedBody'])}</p>{allow}")
    return _Page(lang, "unsubscribeTitle", f"<p>{escape(text['stopAsk'])}</p>{_button(text['stopAll'], '?')}{allow}")


def _confirmation_form(purpose: Purpose, room: Room, mailbox: Mailbox) -> str:
    text = words(mailbox.lang, "notices")
    question = f"<p>{escape(say(text[f'{purpose}Ask'], address=mailbox.address, code=room.code))}</p>"
    return (
        question + _button(text[purpose], "") + (_button(text["everyGame"], "?all") if purpose == "unsubscribe" else "")
    )


def _button(label: str, query: str) -> str:
    action = f' action="{query}"' if query else ""
    return f'<form method="post"{action}><button>{escape(label)}</button></form>'
