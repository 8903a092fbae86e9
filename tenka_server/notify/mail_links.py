"""The links in a mail, and what following each does. They work even while the relay sends no mail."""

import hmac
from collections.abc import AsyncIterator, Callable
from typing import Literal

from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.rooms.live_room import LiveRoom
from tenka_server.notify.addresses import AddressBook, Mailbox
from tenka_server.rooms import seats, subscriptions
from tenka_server.rooms.codes import derived_token, hash_token
from tenka_server.rooms.links import Links
from tenka_server.rooms.room import Room, RoomEvent

Purpose = Literal["confirm", "unsubscribe"]


class MailLinks:
    def __init__(self, book: AddressBook, links: Links, key: str, room: Callable[[str], LiveRoom]) -> None:
        self._book = book
        self._links = links
        self._key = key
        self._room = room

    def to_page(self, purpose: Purpose, room: Room, mailbox: Mailbox) -> str:
        return f"{self._links.base}/mail/{purpose}/{room.code}/{self._derive(purpose, mailbox)}"

    def to_sign_in(self, code: str) -> str:
        """The page asks before it takes the code, so a scanner that opens the link uses nothing up."""
        return f"{self._links.base}/me#signin={code}"

    async def to_seat(self, room: Room, seat_key: int, mailbox: Mailbox) -> str | None:
        """Every mail to a mailbox carries the same token, which is added to the seat's others before it goes.

        Signing out a device of the seat's player may end that token, and adding it again would let the device back in.
        So it changes with each sign-out.
        """
        sign_outs = sum(len(link.signed_out) for link in room.player_links if link.seat_key == seat_key)
        token = self._derive(f"seat {sign_outs}" if sign_outs else "seat", mailbox)
        if (hashed := hash_token(token)) not in room.seating.seat_of_token:
            room = await self.submit(room, seat_key, lambda room, now, seat: seats.add_token(room, now, seat, hashed))
        return self._links.personal(room, token) if hashed in room.seating.seat_of_token else None

    async def find(self, purpose: Purpose, room: Room, code: str) -> tuple[int, Mailbox] | None:
        """Returns the seat key and the mailbox that a link's code is for."""
        for seat_key, mailbox in (await self._book.of_room(room)).items():
            if hmac.compare_digest(code.encode(), self._derive(purpose, mailbox).encode()):
                return seat_key, mailbox
        return None

    async def confirm(self, room: Room, seat_key: int, mailbox: Mailbox) -> str | None:
        """Turns the seat's email on, and returns a link to the game, or None if the seat or its address has changed.

        The code is in a URL, which proxies log, so only its first use gives a link that seats its reader.
        """
        if (seat_key, "email") in room.subscriptions.channels:
            return self._links.invitation(room)
        room = await self.switch(room, seat_key, on=True)
        if (kept := (await self._book.of_room(room)).get(seat_key)) is None or kept.nonce != mailbox.nonce:
            await self.switch(room, seat_key, on=False)
            return None
        return await self.to_seat(room, seat_key, mailbox)

    async def unsubscribe(self, room: Room, seat_key: int) -> None:
        await self.switch(room, seat_key, on=False)
        await self._book.erase(room, seat_key)

    async def unsubscribe_everywhere(self, address_id: str) -> None:
        async for room, seat_key, _ in self._seats_in(await self._book.rooms_with(address_id), address_id):
            await self.unsubscribe(room, seat_key)

    async def seats_of(self, address: str) -> AsyncIterator[tuple[Room, int, Mailbox]]:
        """Yields each seat that has given this address, confirmed or not."""
        async for seat in self._seats_in(await self._book.rooms_of(address), self._book.id_of(address)):
            yield seat

    async def _seats_in(self, codes: list[str], address_id: str) -> AsyncIterator[tuple[Room, int, Mailbox]]:
        for code in codes:
            try:
                room = await self._room(code).read()
            except Refusal as refusal:
                if refusal.error == "unavailable":
                    raise
                continue
            for seat_key, mailbox in (await self._book.of_room(room)).items():
                if self._book.id_of(mailbox.address) == address_id:
                    yield room, seat_key, mailbox

    async def switch(self, room: Room, seat_key: int, *, on: bool) -> Room:
        return await self.submit(
            room, seat_key, lambda room, now, seat: subscriptions.subscribe(room, now, seat, "email", on)
        )

    async def submit(self, room: Room, seat_key: int, command: Callable[[Room, int, int], list[RoomEvent]]) -> Room:
        """Runs a command for the seat with this key, unless its holder has gone."""

        def decide(room: Room, now: int) -> list[RoomEvent]:
            return [] if (seat := room.seat_with_key(seat_key)) is None else command(room, now, seat)

        return (await self._room(room.code).submit(decide)).state

    def _derive(self, purpose: str, mailbox: Mailbox) -> str:
        return derived_token(self._key, f"{purpose} {mailbox.nonce}")
