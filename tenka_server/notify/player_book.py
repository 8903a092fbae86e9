"""Where a player is reached: their address, push subscriptions and schedule, as records beside their log."""

import hmac
from typing import Any, NamedTuple

import orjson

from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.players.live_player import Players
from tenka_server.notify.addresses import address_id
from tenka_server.notify.devices import Device
from tenka_server.notify.timing import Schedule
from tenka_server.players import devices, inbox
from tenka_server.players.player import Player
from tenka_server.rooms.codes import derived_code, new_token, read_code
from tenka_server.store import Store, log_scope

_CODE_LASTS = DAY
_CONFIRMED, _PENDING, _SCHEDULE, _PUSH, _FAULT = "email", "email-pending", "schedule", "push:", "failing:"
_HOLDER = "player"


class PlayerAddress(NamedTuple):
    """The code that confirms it, and the seat tokens that are mailed to it, derive from `nonce`."""

    address: str
    nonce: str
    asked_at: int
    # Whose fault it is that the last mail did not go, or None if it went.
    fault: str | None = None


class Contact(NamedTuple):
    """All that is kept on how to reach a player. `pending` is an address that waits for its code."""

    email: PlayerAddress | None
    pending: PlayerAddress | None
    # By the number of the player's device.
    push: dict[int, Device]
    schedule: Schedule

    @property
    def channels(self) -> list[str]:
        mails = self.email is not None and self.schedule.mail != "off"
        return [channel for channel, is_on in ((inbox.MAIL, mails), (inbox.PUSH, self.push)) if is_on]

    def has_address(self, address: str) -> bool:
        return self.email is not None and self.email.address.lower() == address.lower()

    def to_data(self) -> dict[str, Any]:
        """Returns it as the API shows it to the player."""
        mail, digest_at, start, end, time_zone = self.schedule
        return {
            "email": _shown(self.email),
            "pending": _shown(self.pending),
            "push": [{"device": number, "endpoint": device.endpoint} for number, device in self.push.items()],
            "mail": mail,
            "digestAt": digest_at,
            "quiet": {"start": start, "end": end} if start else None,
            "timeZone": time_zone,
        }


class PlayerBook:
    """After a change, call `sync`, so that the player's log and rooms know which channels are on."""

    def __init__(self, store: Store, key: str, players: Players) -> None:
        self._store = store
        self._key = key
        self._players = players
        self._clock = players.hub.context.clock

    async def of(self, player: Player) -> Contact:
        return self._read(player, await self._store.fetch(scope_of(player)))

    async def player_at(self, wanted: str) -> tuple[Player, Contact] | None:
        """Returns the player who has confirmed the address that has this id."""
        holder = (await self._store.fetch(_index(wanted))).get(_HOLDER)
        if holder and (player := await self._players.find(holder)):
            contact = await self.of(player)
            if contact.email and address_id(self._key, contact.email.address) == wanted:
                return player, contact
        return None

    async def sync(self, player: Player) -> tuple[Player, Contact]:
        """Logs which channels the records give, and erases the records that have lapsed. Returns what then stands."""
        while True:
            records = await self._store.fetch(scope_of(player))
            contact = self._read(player, records)
            lapsed = [push_record(number) for number in player.signed_out] + [_PENDING] * (contact.pending is None)
            for name in records.keys() & lapsed:
                await self._store.erase(scope_of(player), name)
            if player.erased or tuple(contact.channels) == player.inbox.channels:
                return player, contact
            # Another request may have changed the records meanwhile, so they are read again afterwards.
            player = await self._set_channels(player, contact.channels)

    async def ask(self, player: Player, address: str) -> PlayerAddress:
        """Keeps an address until its code comes. Asking again for the same one keeps the code."""
        earlier = (await self.of(player)).pending
        nonce = earlier.nonce if earlier and earlier.address == address else new_token()
        asked = PlayerAddress(address, nonce, self._clock())
        await self._put_address(player, _PENDING, asked)
        return asked

    def code_of(self, asked: PlayerAddress) -> str:
        return derived_code(self._key, f"confirm {asked.nonce}")

    async def confirm(self, player: Player, typed: str) -> PlayerAddress:
        """Makes the address that this code was mailed to the player's. The same code again is a repeat."""
        contact, code = await self.of(player), read_code(typed) or ""
        found = [
            one for one in (contact.pending, contact.email) if one and hmac.compare_digest(code, self.code_of(one))
        ]
        if not found:
            raise Refusal("not_found", "noSuchConfirmation")
        if (confirmed := found[0]) is contact.email:
            return confirmed
        await self._hold(player, confirmed.address)
        if not contact.has_address(confirmed.address):
            await self._release(player, contact.email)
        await self._put_address(player, _CONFIRMED, confirmed)
        await self.cancel_pending(player)
        return confirmed

    async def cancel_pending(self, player: Player) -> None:
        await self._erase_address(player, _PENDING)

    async def erase_address(self, player: Player) -> None:
        await self._release(player, (await self.of(player)).email)
        await self._erase_address(player, _CONFIRMED)
        await self.cancel_pending(player)

    async def unlist(self, player: Player) -> None:
        """Takes a player out of the index of addresses, which is all that does not go with their log."""
        if email := (await self.of(player)).email:
            await self._unlist(player, email.address)

    async def mark(self, player: Player, mailed: PlayerAddress, fault: str | None, *, pending: bool = False) -> None:
        """The mark is a record of its own, so that a slow send can't write back an address that was erased."""
        name = _FAULT + (_PENDING if pending else _CONFIRMED)
        if fault and fault != mailed.fault:
            await self._store.put(scope_of(player), name, fault)
        elif mailed.fault and not fault:
            await self._store.erase(scope_of(player), name)

    async def put_push(self, player: Player, number: int, device: Device) -> None:
        await self._store.put(scope_of(player), push_record(number), orjson.dumps(device._asdict()).decode())

    async def erase_push(self, player: Player, number: int) -> None:
        await self._store.erase(scope_of(player), push_record(number))

    async def put_schedule(self, player: Player, schedule: Schedule) -> None:
        await self._store.put(scope_of(player), _SCHEDULE, orjson.dumps(schedule._asdict()).decode())

    def _read(self, player: Player, records: dict[str, str]) -> Contact:
        email, pending = (
            PlayerAddress(**orjson.loads(records[name]), fault=records.get(_FAULT + name)) if name in records else None
            for name in (_CONFIRMED, _PENDING)
        )
        push = {n: Device(**orjson.loads(records[push_record(n)])) for n in player.devices if push_record(n) in records}
        is_fresh = pending is not None and self._clock() < pending.asked_at + _CODE_LASTS
        schedule = Schedule(**orjson.loads(records.get(_SCHEDULE, "{}")))
        return Contact(email, pending if is_fresh else None, push, schedule)

    async def _set_channels(self, player: Player, channels: list[str]) -> Player:
        live = self._players.live(player.code)
        return (await live.submit(lambda now_player, now: inbox.set_channels(now_player, now, channels))).state

    async def _put_address(self, player: Player, name: str, kept: PlayerAddress) -> None:
        record = {"address": kept.address, "nonce": kept.nonce, "asked_at": kept.asked_at}
        await self._store.put(scope_of(player), name, orjson.dumps(record).decode())
        await self._store.erase(scope_of(player), _FAULT + name)

    async def _erase_address(self, player: Player, name: str) -> None:
        for record in (name, _FAULT + name):
            await self._store.erase(scope_of(player), record)

    async def _hold(self, player: Player, address: str) -> None:
        """Puts the player in the index, or refuses an address that is another's.

        The index is written first, so a holder whose address is still pending is confirming it just now. Any other
        who lacks the address was left there by a crash or a restore.
        """
        index = _index(address_id(self._key, address))
        while (holder := await self._store.put_new(index, _HOLDER, player.code)) != player.code:
            if other := await self._players.find(holder):
                email, pending, *_ = await self.of(other)
                if any(one and one.address.lower() == address.lower() for one in (email, pending)):
                    raise Refusal("conflict", "addressOfAnother", name=other.name)
            await self._store.erase(index, _HOLDER)

    async def _release(self, player: Player, old: PlayerAddress | None) -> None:
        """An address that is given up must not keep a way in."""
        if old:
            await self._players.submit_if_known(player.code, devices.end_mailed_offers)
            await self._unlist(player, old.address)

    async def _unlist(self, player: Player, address: str) -> None:
        index = _index(address_id(self._key, address))
        if (await self._store.fetch(index)).get(_HOLDER) == player.code:
            await self._store.erase(index, _HOLDER)


def scope_of(player: Player) -> str:
    return log_scope(f"player:{player.code}")


def push_record(device: int) -> str:
    return f"{_PUSH}{device}"


def _index(address_id: str) -> str:
    return f"player-address:{address_id}"


def _shown(kept: PlayerAddress | None) -> dict[str, Any] | None:
    return kept and {"address": kept.address, "fault": kept.fault}
