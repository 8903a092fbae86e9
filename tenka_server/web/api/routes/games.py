"""Many rooms at once: a device's games, and carrying them to another device."""

import asyncio
import base64
import hashlib
from typing import Any

import orjson
from cryptography.fernet import Fernet

from tenka_server.eventlog.durations import SECOND
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import access
from tenka_server.rooms.access import Caller
from tenka_server.rooms.codes import derived_token, new_code, read_code
from tenka_server.rooms.summary import summary
from tenka_server.web.api import qr, response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.request_models import HeldSeats, TransferCode
from tenka_server.web.storage_budgets import RECORD_BYTES

operations = Operations()

_TRANSFER_SECONDS = 600
_USED_TRANSFER_SECONDS = 86400
_GAMES_TO_A_CALL = 10
_ROOMS_AT_ONCE = 16


@operations("POST", "/api/games", body=HeldSeats, response=response_models.Games)
async def list_games(call: ApiCall, body: HeldSeats) -> dict[str, Any]:
    """Gives a summary of each room, as its token sees it."""
    if not call.caller.site:
        call.relay.rates.count_call(call.address, len(body.games) // _GAMES_TO_A_CALL)
    games = await _summaries(call, [(held.room, call.relay.caller(held.token)) for held in body.games])
    return {"games": games, "now": call.relay.clock()}


@operations("POST", "/api/transfers", body=HeldSeats, status=201, response=response_models.Transfer)
async def offer_transfer(call: ApiCall, body: HeldSeats) -> dict[str, Any]:
    """Makes a short code that carries these seats to another device, once, within ten minutes."""
    await call.spend("joins")
    code = new_code()
    locked = _lock(code).encrypt(orjson.dumps(body.model_dump()["games"])).decode()
    await call.spend_bytes(len(locked) + RECORD_BYTES)
    await call.relay.store.put(_scope(call, code), "games", locked, seconds=_TRANSFER_SECONDS)
    url = f"{call.links.base}/#take={code}"
    picture = await call.in_worker(qr.data_url, url)
    return {"code": code, "url": url, "qr": picture, "expires": call.relay.clock() + _TRANSFER_SECONDS * SECOND}


@operations("POST", "/api/transfers/take", body=TransferCode, response=HeldSeats)
async def take_transfer(call: ApiCall, body: TransferCode) -> dict[str, Any]:
    """Gives the seats that a short code carries, and uses the code up."""
    call.relay.rates.refuse_if_guessing(call.address)
    store, code = call.relay.store, read_code(body.code) or ""
    scope = _scope(call, code)
    stored = await store.fetch(scope)
    if "games" in stored:
        # Whoever types the code again is told that it was used, and not left to look for a typing mistake.
        await store.put(scope, "used", "1", seconds=_USED_TRANSFER_SECONDS)
        if await store.erase(scope, "games"):
            return {"games": orjson.loads(_lock(code).decrypt(stored["games"]))}
    await call.relay.rates.count_miss(call.address)
    raise Refusal("not_found", "noSuchTransfer", **({"used": True} if stored else {}))


def _scope(call: ApiCall, code: str) -> str:
    return f"transfer:{derived_token(call.relay.key, code)}"


def _lock(code: str) -> Fernet:
    """Tokens are never stored as they are, even for ten minutes: the code, which is not stored, is their key."""
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(code.encode()).digest()))


async def _summaries(call: ApiCall, wanted: list[tuple[str, Caller]]) -> list[dict[str, Any]]:
    """Reads a few rooms at a time, so that others' rooms don't queue behind the whole list."""
    found: list[dict[str, Any]] = []
    for first in range(0, len(wanted), _ROOMS_AT_ONCE):
        await call.take_turn()
        found += await asyncio.gather(*(_summary(call, *one) for one in wanted[first : first + _ROOMS_AT_ONCE]))
    return found


async def _summary(call: ApiCall, code: str, caller: Caller) -> dict[str, Any]:
    try:
        room = await call.relay.look_up(code, call.address, caller)
        return summary(room, access.require(room, caller, "watch"), call.relay.clock())
    except Refusal as refusal:
        if refusal.error == "unavailable":
            raise
        return {"room": code, "error": refusal.error}
