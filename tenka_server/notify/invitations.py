"""Inviting an address, to a seat or to a club.

A request only stores the address and owes the mail. Whether the address is a player's, a stranger's or one that has
refused is found out afterwards, so neither the answer nor its timing can tell.
"""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import orjson

from tenka_core.locales import say, words
from tenka_server.clubs import invitations as club_invitations
from tenka_server.clubs.club import Club
from tenka_server.eventlog.effects import BACK_OFF, Effect, EffectResult
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.notify.addresses import AddressBook, Mailbox
from tenka_server.notify.consent import Consent
from tenka_server.notify.letter import Item, Letter
from tenka_server.notify.mailer import MOST_CONNECTIONS, Mailer, result_of
from tenka_server.notify.player_book import PlayerBook
from tenka_server.notify.player_notices import PlayerNotices, Reached
from tenka_server.players import inbox
from tenka_server.players.player import WaitingNotice
from tenka_server.rooms import player_links, subscriptions
from tenka_server.rooms.codes import derived_token, hash_token, new_token
from tenka_server.rooms.links import Links
from tenka_server.rooms.names import isolate
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.store import Store, log_scope


class Invitation(NamedTuple):
    """`to` is `game` or `club`. The secret that follows `url` is derived from `link_seed`, so it is never stored."""

    id: str
    to: str
    by: str
    title: str | None
    url: str
    link_seed: str
    starts_at: int | None = None
    room: str | None = None


def from_notice(notice: WaitingNotice) -> Invitation:
    facts = notice.facts
    return Invitation(notice.id, facts["to"], facts["by"], facts["title"], facts["url"], notice.link_seed or "")


async def still_stands(store: Store, notice: WaitingNotice) -> bool:
    """Says whether an invitation is still open. A seat's record is erased once it is answered or withdrawn."""
    room = notice.facts.get("seatIn")
    return room is None or notice.link_seed in await store.fetch(log_scope(room))


def as_item(invitation: Invitation, key: str, lang: str) -> Item:
    text, to = words(lang, "notices"), invitation.to
    names = {"name": isolate(invitation.by), "title": isolate(invitation.title or "")}
    title = say(text[f"invited.{to}{'' if invitation.by else '.unnamed'}"], **names)
    about = [say(text[f"invited.{to}.titled"], **names)] if invitation.title else []
    link = f"{invitation.url}#{derived_token(key, invitation.link_seed)}"
    return Item(title, text["space"].join([*about, text[f"invited.{to}.body"]]), (text["seeInvitation"], link))


class Invitations:
    """`mailer` is None while mail is off, and what is owed then waits for a relay that has it on."""

    mailer: Mailer | None = None

    def __init__(
        self,
        key: str,
        links: Links,
        consent: Consent,
        addresses: AddressBook,
        book: PlayerBook,
        inboxes: PlayerNotices,
        rooms: Rooms,
    ) -> None:
        self._store: Store = rooms.hub.context.store
        self._key = key
        self._links = links
        self._consent = consent
        self._addresses = addresses
        self._book = book
        self._inboxes = inboxes
        self._rooms = rooms

    async def send(self, address: str, lang: str, invitation: Invitation) -> EffectResult:
        """A player gets it as they get their other news. A stranger gets it only if no other waits for their answer."""
        who = self._consent.recipient(address)
        if await self._consent.has_refused(who):
            return "skipped"
        if found := await self._book.player_at(who.address):
            _, to, by, title, url, seed, starts_at, room = invitation
            facts = {"to": to, "by": by, "title": title, "url": url, "startsAt": starts_at, "seatIn": room}
            await self._inboxes.queue_facts(Reached(*found), invitation.id, inbox.MAIL, url, "invited", facts, seed)
            return "sent"
        if self.mailer is None:
            return "failed"
        if not await self._consent.take_the_one_mail(who, invitation.id):
            return "skipped"
        title, about, link = as_item(invitation, self._key, lang)
        footer = words(lang, "notices")["invitedOnce"]
        if failure := await self.mailer.send(Letter(address, lang, title, about, [link], footer, id=invitation.id)):
            await self._consent.note_answer(who)  # The address has not had its one mail.
        return result_of(failure)

    async def keep_for_seat(self, room: Room, address: str, lang: str) -> tuple[str, str]:
        """Stores an address for an `Invited` event, and returns that event's `record` and `token`."""
        record = f"invitation:{new_token()}"
        await self._store.put(log_scope(room.code), record, orjson.dumps({"address": address, "lang": lang}).decode())
        return record, hash_token(derived_token(self._key, record))

    async def forget(self, room: Room, record: str) -> None:
        await self._store.erase(log_scope(room.code), record)

    async def perform_for_room(self, room: Room, effect: Effect) -> EffectResult:
        """Mails an invitation, or acts on its answer and erases the address."""
        record, key = effect.facts["record"], effect.recipient or 0
        if (stored := (await self._store.fetch(log_scope(room.code))).get(record)) is None:
            return "skipped"
        address, lang = orjson.loads(stored).values()
        if effect.kind == "invited":
            if key not in room.lobby.invited or room.status not in ("lobby", "playing") or _is_spent(room, effect):
                return "skipped"
            by, url = room.lobby.invited[key].by, self._links.invitation(room)
            mail_id = derived_token(self._key, f"id {record}")
            invitation = Invitation(mail_id, "game", by, room.setup.title, url, record, room.starts_at, room.code)
            return await self.send(address, lang, invitation)
        if effect.kind != "withdrawn":
            await self._consent.note_answer(self._consent.recipient(address))
        if effect.kind == "accepted":
            await self._keep_telling(room, key, address, lang)
        await self.forget(room, record)
        return "sent"

    async def keep_for_club(self, club: Club, addresses: Sequence[str], by: str, lang: str) -> list[str]:
        """Stores addresses for an `InvitationsOwed` event, and returns its `records`. Each is one round of mails."""
        lots = {
            f"invitation:{new_token()}": {"addresses": addresses[at : at + MOST_CONNECTIONS], "by": by, "lang": lang}
            for at in range(0, len(addresses), MOST_CONNECTIONS)
        }
        scope = _scope(club)
        await asyncio.gather(*(self._store.put(scope, name, orjson.dumps(lot).decode()) for name, lot in lots.items()))
        return list(lots)

    async def forget_for_club(self, club: Club, records: Sequence[str]) -> None:
        await asyncio.gather(*(self._store.erase(_scope(club), record) for record in records))

    async def perform_for_club(self, club: Club, effect: Effect) -> EffectResult:
        """Mails the club's present invitation. The record keeps only the addresses that need another try."""
        if (stored := (await self._store.fetch(_scope(club))).get(effect.id)) is None:
            return "skipped"
        lot, url, seed = orjson.loads(stored), f"{self._links.base}/c/{club.code}", club_invitations.link_seed(club)

        def invitation(address: str) -> Invitation:
            return Invitation(
                derived_token(self._key, f"id {effect.id} {address}"), "club", lot["by"], club.name, url, seed
            )

        results = await asyncio.gather(*(self.send(one, lot["lang"], invitation(one)) for one in lot["addresses"]))
        left = [address for address, result in zip(lot["addresses"], results, strict=True) if result == "failed"]
        if left and not _is_spent(club, effect):
            await self._store.put(_scope(club), effect.id, orjson.dumps({**lot, "addresses": left}).decode())
            return "failed"
        await self.forget_for_club(club, [effect.id])
        return "sent"

    async def _keep_telling(self, room: Room, key: int, address: str, lang: str) -> None:
        """Whoever accepted had the mailed token, so the address is theirs. The mail said that turns would follow."""
        found = await self._book.player_at(self._consent.recipient(address).address)
        link = next((link for link in room.player_links if link.seat_key == key), None)
        if room.seat_with_key(key) is None or (link and (link.channels or found)):
            return
        if not found:
            if (mailbox := (await self._addresses.of_room(room)).get(key)) and mailbox.address != address:
                return  # They have given another address since.
            await self._addresses.put(room, key, mailbox or Mailbox(address, lang, new_token()))

        def subscribe(room: Room, now: int) -> list[RoomEvent]:
            if (seat := room.seat_with_key(key)) is None:
                return []
            if not found:
                return subscriptions.subscribe(room, now, seat, "email", True)
            return [] if player_links.link_of(room, seat) else player_links.link(room, now, seat, found[0].code)

        await self._rooms.live(room.code).submit(subscribe)


def _is_spent(log: Room | Club, effect: Effect) -> bool:
    return log.outbox.try_count(effect.id) > len(BACK_OFF)


def _scope(club: Club) -> str:
    return log_scope(f"club:{club.code}")
