"""A player's devices: signing a new one in, listing them, and signing one out."""

from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.players.sign_ins import SHORT_CODE_LASTS
from tenka_server.players import devices
from tenka_server.players.player import Player
from tenka_server.rooms.codes import hash_token, new_token
from tenka_server.web.api import player_models as models
from tenka_server.web.api import qr, response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.storage_budgets import RECORD_BYTES

operations = Operations()


@operations("POST", "/api/me/sign-ins", player=True, status=201, response=response_models.Transfer)
async def offer_sign_in(call: ApiCall) -> dict[str, Any]:
    """Makes a short code that signs one more device in as this player, within ten minutes."""
    sign_ins = call.relay.players.sign_ins
    await call.spend("joins")
    await call.spend_bytes(2 * RECORD_BYTES)  # The code's record, and the entry of the device that takes it.
    code = await sign_ins.new_short_code(call.player.code)
    hashed, url = sign_ins.hash_of(code), f"{call.links.base}/me#signin={code}"
    await call.submit_to_player(lambda player, now: devices.offer(player, now, hashed, SHORT_CODE_LASTS, call.device))
    picture = await call.in_worker(qr.data_url, url)
    return {"code": code, "url": url, "qr": picture, "expires": call.player.offers[hashed].expires}


@operations("POST", "/api/sign-ins/preview", body=models.SignInCode, response=models.SignInPreview)
async def preview_sign_in(call: ApiCall, body: models.SignInCode) -> dict[str, Any]:
    """Names the player that a code would sign in as, and leaves the code unused."""
    player, code = await _find(call, body.code)
    offer = devices.find_offer(player, call.relay.clock(), code)
    return {"id": player.code, "name": player.name, "expires": offer.expires}


@operations("POST", "/api/sign-ins/take", body=models.SignIn, status=201, response=models.PlayerKey)
async def take_sign_in(call: ApiCall, body: models.SignIn) -> dict[str, Any]:
    """Uses a code up, and gives the new device its key. A repeat with the same `secret` gets the same key."""
    players = call.relay.players
    player, code = await _find(call, body.code)
    # The key follows from the code as well, so that it is strong however poorly a program chose its secret.
    key = player.code + hash_token(f"{code} {body.secret or new_token()}")
    outcome = await players.live(player.code).submit(
        lambda player, now: devices.sign_in(player, now, hash_token(key), body.label, code)
    )
    await players.update_others(outcome.state)
    return {"key": key, "id": player.code, "name": outcome.state.name}


@operations("GET", "/api/me/devices", player=True, response=models.PlayerDevices)
async def list_devices(call: ApiCall) -> dict[str, Any]:
    """Gives the devices that are signed in. `used` is the time of a device's first call on the last day it called."""
    return {
        "devices": [
            {"id": n, "label": one.label, "added": one.added_at, "used": one.used_at, "current": n == call.device}
            for n, one in call.player.devices.items()
        ]
    }


@operations("PATCH", "/api/me/devices/{device}", player=True, body=models.DeviceChange, response=models.PlayerDevices)
async def label_device(call: ApiCall, body: models.DeviceChange) -> dict[str, Any]:
    """Changes a device's label."""
    await call.submit_to_player(lambda player, now: devices.set_label(player, now, call.number("device"), body.label))
    return await list_devices(call)


@operations("DELETE", "/api/me/devices/{device}", player=True, status=204)
async def sign_out(call: ApiCall) -> None:
    """Ends a device's key, the seat tokens that it fetched, those minted from them, and their copies in rematches."""
    await call.submit_to_player(lambda player, now: devices.sign_out(player, now, call.number("device")))
    await call.relay.players.update_others(call.player)


async def _find(call: ApiCall, typed: str) -> tuple[Player, str]:
    """Returns the player who was offered a code, and its hash. Any other code counts as a guess."""
    relay, sign_ins = call.relay, call.relay.players.sign_ins
    relay.rates.refuse_if_guessing(call.address)
    player_id, code = await sign_ins.player_of(typed), sign_ins.hash_of(typed)
    if player_id is None or (player := await relay.players.find(player_id)) is None or code not in player.offers:
        await relay.rates.count_miss(call.address)
        raise Refusal("not_found", "noSuchSignIn")
    return player, code
