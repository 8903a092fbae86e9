"""A seat's channels, and a room's webhook."""

import logging
from typing import Any

from starlette.background import BackgroundTask
from starlette.responses import Response

from tenka_server.eventlog.reasons import Reason
from tenka_server.eventlog.refusal import Refusal
from tenka_server.notify.devices import Device, is_reachable, new_device
from tenka_server.notify.letter import read_address
from tenka_server.notify.mail import Mail
from tenka_server.rooms import notices, subscriptions
from tenka_server.rooms.access import require_feature
from tenka_server.store import StoreUnavailable
from tenka_server.web.api import response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.request_models import MailTo, NewDevice, NewWebhook, PushSubscription
from tenka_server.web.storage_budgets import RECORD_BYTES

_log = logging.getLogger(__name__)

operations = Operations()

_NOTICES = "/api/rooms/{room}/seats/{seat}/notices"


@operations("GET", _NOTICES, right="own", response=response_models.Channels)
async def read_notices(call: ApiCall) -> dict[str, Any]:
    """Gives the seat's own channels, and as `player` any by which its player is told."""
    room, key = call.room, _seat_key(call)
    mailbox = (await call.relay.notifier.addresses.of_room(room)).get(key)
    email: dict[str, Any] | None = None
    if mailbox:
        confirmed = (key, "email") in room.subscriptions.channels
        email = {"address": mailbox.address, "confirmed": confirmed, "failing": mailbox.fault is not None}
        email |= {"fault": mailbox.fault} if mailbox.fault else {}
    devices = (await call.relay.notifier.devices.of_seat(room, key)).values()
    own = {"email": email, "push": [device.endpoint for device in devices if is_reachable(device.endpoint)]}
    return {**own, "player": list(shared)} if (shared := notices.player_channels(room, key)) else own


@operations("PUT", f"{_NOTICES}/email", right="own", body=MailTo, response=response_models.Channels)
async def set_email(call: ApiCall, body: MailTo) -> dict[str, Any]:
    """Sends a confirmation mail. The address gets nothing else until it is confirmed."""
    require_feature(call.room, "notices")
    mail, address, key = _mail(call), checked_address(body.address), _seat_key(call)
    book = call.relay.notifier.addresses
    mailbox = (await book.of_room(call.room)).get(key)
    if mailbox and mailbox.address == address and (key, "email") in call.room.subscriptions.channels:
        await book.put(call.room, key, mailbox._replace(lang=body.lang))
    else:
        await call.relay.rates.spend_on_mail(call.address, address)
        await call.spend_bytes(len(call.raw) + RECORD_BYTES)
        await _subscribe(call, "email", on=False)
        await mail.ask_to_confirm(call.room, key, address, body.lang)
    return await read_notices(call)


@operations("DELETE", f"{_NOTICES}/email", right="own", response=response_models.Channels)
async def forget_email(call: ApiCall) -> dict[str, Any]:
    """Turns email off, and erases the address."""
    await _subscribe(call, "email", on=False)
    await call.relay.notifier.addresses.erase(call.room, _seat_key(call))
    return await read_notices(call)


@operations("PUT", f"{_NOTICES}/push", right="own", body=NewDevice, response=response_models.Channels)
async def add_device(call: ApiCall, body: NewDevice) -> dict[str, Any]:
    """Adds a browser's push subscription."""
    require_feature(call.room, "notices")
    device = checked_device(call, body.subscription, body.lang)
    await call.spend_bytes(len(call.raw) + RECORD_BYTES)
    await call.relay.notifier.devices.put(call.room, _seat_key(call), device)
    await _subscribe(call, "push", on=True)
    return await read_notices(call)


@operations("DELETE", f"{_NOTICES}/push", right="own", response=response_models.Channels)
async def forget_devices(call: ApiCall) -> dict[str, Any]:
    """Turns push off, and erases every subscription."""
    await _subscribe(call, "push", on=False)
    await call.relay.notifier.devices.erase(call.room, _seat_key(call))
    return await read_notices(call)


@operations("PUT", "/api/rooms/{room}/webhook", right="site", body=NewWebhook, response=response_models.WebhookSecret)
async def set_webhook(call: ApiCall, body: NewWebhook) -> dict[str, Any]:
    """Sets the room's webhook, and gives the new secret that signs its calls."""
    call.relay.notifier.check_webhook(body.url)
    event = subscriptions.new_webhook(call.relay.clock(), body.url, body.format, body.lang)
    await call.submit(lambda room, now: [event])
    return {"secret": event.secret}


@operations("DELETE", "/api/rooms/{room}/webhook", right="site", status=204)
async def remove_webhook(call: ApiCall) -> None:
    """Removes the room's webhook."""
    await call.submit(lambda room, now: [subscriptions.WebhookSet(now, None)] if room.subscriptions.webhook else [])


@operations("POST", "/api/games/mail", body=MailTo, status=202)
async def mail_my_games(call: ApiCall, body: MailTo) -> Response:
    """Mails a link that signs in this address's player, and one to every seat that has confirmed the address.

    The answer doesn't say whether there is any.
    """
    mail, address = _mail(call), checked_address(body.address)
    await call.relay.rates.spend_on_mail(call.address, address)
    return Response(status_code=202, background=BackgroundTask(_send_games, mail, address, body.lang))


async def _send_games(mail: Mail, address: str, lang: str) -> None:
    """It runs after the answer has gone, so there is nobody to refuse."""
    try:
        await mail.send_games(address, lang)
    except (Refusal, StoreUnavailable) as error:
        _log.warning("A list of games was not mailed: %s", error)


async def _subscribe(call: ApiCall, channel: str, *, on: bool) -> None:
    await call.submit(lambda room, now: subscriptions.subscribe(room, now, call.seat, channel, on))


def _seat_key(call: ApiCall) -> int:
    return call.room.seats[call.seat].key


def _mail(call: ApiCall) -> Mail:
    if call.relay.notifier.mail is None:
        raise Refusal("conflict", "emailOff")
    return call.relay.notifier.mail


def checked_device(call: ApiCall, given: PushSubscription, lang: str) -> Device:
    if call.relay.notifier.push is None:
        raise Refusal("conflict", "pushOff")
    call.relay.notifier.check_endpoint(given.endpoint)
    return new_device(given.endpoint, given.keys.p256dh, given.keys.auth, lang)


def checked_address(typed: str) -> str:
    try:
        return read_address(typed)
    except ValueError:
        raise Refusal("bad_request", _fault_in(typed)) from None


def _fault_in(address: str) -> Reason:
    """Returns the reason's key. The validator's own sentences are in English only."""
    _, at, domain = address.strip().removesuffix(">").rpartition("@")
    try:
        read_address(f"name@{domain}")
    except ValueError:
        return "badAddressDomain" if at else "badAddress"
    return "badAddressName" if at else "badAddress"
