"""How a player is told of all their games: their address, their devices' push, quiet hours and the digest."""

from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.web.api import notice_models as models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.routes.notices import checked_address, checked_device
from tenka_server.web.storage_budgets import RECORD_BYTES

operations = Operations()

_NOTICES = "/api/me/notices"


@operations("GET", _NOTICES, player=True, response=models.PlayerChannels)
async def read_channels(call: ApiCall) -> dict[str, Any]:
    """Gives the player's address, push subscriptions and schedule. `device` is the number of the one that asks."""
    player, contact = await call.relay.notifier.player_book.sync(call.player)
    await call.relay.players.update_others(player)
    return {**contact.to_data(), "device": call.device}


@operations("PATCH", _NOTICES, player=True, body=models.ScheduleChange, response=models.PlayerChannels)
async def change_schedule(call: ApiCall, body: models.ScheduleChange) -> dict[str, Any]:
    """Chooses how often mail comes, and the quiet hours. Notices that are waiting follow the change."""
    notifier = call.relay.notifier
    before = await notifier.player_book.of(call.player)
    schedule = before.schedule._replace(**body.model_dump(exclude_none=True, exclude={"quiet"}))
    if "quiet" in body.model_fields_set:
        start, end = (body.quiet.start, body.quiet.end) if body.quiet else (None, None)
        schedule = schedule._replace(quiet_start=start, quiet_end=end)
    if schedule != before.schedule:
        await call.spend_on_player(RECORD_BYTES)
        if before.email and before.schedule.mail == "off" != schedule.mail:
            await notifier.consent.allow(notifier.consent.recipient(before.email.address))
        await notifier.player_book.put_schedule(call.player, schedule)
        await notifier.player_notices.reschedule(call.player, before._replace(schedule=schedule))
    return await read_channels(call)


@operations("PUT", f"{_NOTICES}/email", player=True, body=models.NewAddress, response=models.PlayerChannels)
async def give_address(call: ApiCall, body: models.NewAddress) -> dict[str, Any]:
    """Mails a code to an address, which is `pending` until the code comes back. An earlier one works until then."""
    notifier = call.relay.notifier
    if notifier.player_mail is None:
        raise Refusal("conflict", "emailOff")
    address = checked_address(body.address)
    if (await notifier.player_book.of(call.player)).has_address(address):
        await notifier.player_book.cancel_pending(call.player)
    else:
        await call.relay.rates.spend_on_mail(call.address, address)
        await call.spend_on_player(len(call.raw) + RECORD_BYTES)
        await notifier.player_mail.ask_to_confirm(call.player, address)
    return await read_channels(call)


@operations(
    "POST", f"{_NOTICES}/email/confirm", player=True, body=models.ConfirmationCode, response=models.PlayerChannels
)
async def confirm_address(call: ApiCall, body: models.ConfirmationCode) -> dict[str, Any]:
    """Confirms the pending address by the code that was mailed to it. The code works only with this player's keys."""
    notifier, book = call.relay.notifier, call.relay.notifier.player_book
    # Every try counts, and against the player, so that guessing from many network addresses is no faster.
    await call.spend_on_player(RECORD_BYTES)
    before = await book.of(call.player)
    if (confirmed := await book.confirm(call.player, body.code)) != before.email:
        await notifier.consent.allow(notifier.consent.recipient(confirmed.address))
        if before.schedule.mail == "off":
            await book.put_schedule(call.player, before.schedule._replace(mail="each"))
    return await read_channels(call)


@operations("DELETE", f"{_NOTICES}/email", player=True, response=models.PlayerChannels, query=("pending",))
async def erase_address(call: ApiCall) -> dict[str, Any]:
    """Erases the player's address. `?pending=true` erases only one that has not been confirmed."""
    book = call.relay.notifier.player_book
    only_pending = call.request.query_params.get("pending") == "true"
    await (book.cancel_pending(call.player) if only_pending else book.erase_address(call.player))
    return await read_channels(call)


@operations("PUT", f"{_NOTICES}/push", player=True, body=models.PlayerSubscription, response=models.PlayerChannels)
async def subscribe_device(call: ApiCall, body: models.PlayerSubscription) -> dict[str, Any]:
    """Sets the push subscription of the device that asks. It ends when the device is signed out."""
    device = checked_device(call, body.subscription, call.player.lang)
    await call.spend_on_player(len(call.raw) + RECORD_BYTES)
    await call.relay.notifier.player_book.put_push(call.player, call.device, device)
    return await read_channels(call)


@operations("DELETE", f"{_NOTICES}/push/{{device}}", player=True, response=models.PlayerChannels)
async def unsubscribe_device(call: ApiCall) -> dict[str, Any]:
    """Erases one device's push subscription."""
    await call.relay.notifier.player_book.erase_push(call.player, call.number("device"))
    return await read_channels(call)
