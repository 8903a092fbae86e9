"""Where email addresses are kept: beside a room's log, with an index from each address to its rooms."""

from typing import NamedTuple

import orjson

from tenka_server.notify.smtp_errors import Fault
from tenka_server.rooms.codes import derived_token
from tenka_server.rooms.room import Room
from tenka_server.store import Store, log_scope


class Mailbox(NamedTuple):
    """The seat's mailed token, and the codes that confirm and unsubscribe, all derive from `nonce`."""

    address: str
    lang: str
    nonce: str
    # Whose fault it is that the last mail did not go, or None if it went.
    fault: Fault | None = None


class AddressBook:
    """An address counts as confirmed while the room's log has the seat's email channel on."""

    def __init__(self, store: Store, key: str) -> None:
        self._store = store
        self._key = key

    async def of_room(self, room: Room) -> dict[int, Mailbox]:
        """Returns the room's mailboxes, by seat key."""
        records = await self._store.fetch(log_scope(room.code))
        return {
            int(name.removeprefix("email:")): Mailbox(
                **orjson.loads(value), fault=_fault(records.get(f"failing:{name}"))
            )
            for name, value in records.items()
            if name.startswith("email:")
        }

    async def rooms_of(self, address: str) -> list[str]:
        return await self.rooms_with(self.id_of(address))

    async def rooms_with(self, wanted: str) -> list[str]:
        """Returns the rooms of the address that has this id."""
        return sorted({name.partition(":")[0] for name in await self._store.fetch(f"address:{wanted}")})

    def id_of(self, address: str) -> str:
        return address_id(self._key, address)

    async def put(self, room: Room, seat_key: int, mailbox: Mailbox) -> None:
        record = orjson.dumps({"address": mailbox.address, "lang": mailbox.lang, "nonce": mailbox.nonce}).decode()
        await self._store.put(log_scope(room.code), f"email:{seat_key}", record)
        await self._store.put(self._index(mailbox.address), f"{room.code}:{seat_key}", "")

    async def mark(self, room: Room, seat_key: int, fault: Fault | None) -> None:
        """The mark is a record of its own, so that a slow send can't write back an address that was erased."""
        if fault:
            await self._store.put(log_scope(room.code), f"failing:email:{seat_key}", fault)
        else:
            await self._store.erase(log_scope(room.code), f"failing:email:{seat_key}")

    async def erase(self, room: Room, seat_key: int) -> None:
        if mailbox := (await self.of_room(room)).get(seat_key):
            await self._store.erase(self._index(mailbox.address), f"{room.code}:{seat_key}")
            await self._store.erase(log_scope(room.code), f"email:{seat_key}")
            await self.mark(room, seat_key, None)

    def _index(self, address: str) -> str:
        return f"address:{self.id_of(address)}"


def address_id(key: str, address: str) -> str:
    """Returns the hash by which an address is found. `key` is the relay's own."""
    return derived_token(key, address.lower())


def _fault(mark: str | None) -> Fault | None:
    """A mark that names no fault is from a relay that took every failure for the address's."""
    return None if mark is None else "relay" if mark == "relay" else "address"
