"""The mails that go to a seat's own address, and the one that brings a person's games back to them."""

from tenka_core.locales import say, words
from tenka_server.eventlog.durations import HOUR
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.hub.players.live_player import Players
from tenka_server.notify.addresses import AddressBook, Mailbox
from tenka_server.notify.letter import Letter
from tenka_server.notify.mail_links import MailLinks
from tenka_server.notify.mailer import Mailer, result_of
from tenka_server.notify.player_book import PlayerBook
from tenka_server.notify.wording import label, message_id, word
from tenka_server.players import inbox
from tenka_server.players.player import Player
from tenka_server.rooms import subscriptions
from tenka_server.rooms.codes import new_token
from tenka_server.rooms.names import isolate
from tenka_server.rooms.room import Room

_SIGN_IN_LASTS = HOUR


class Mail:
    def __init__(
        self, mailer: Mailer, book: AddressBook, links: MailLinks, player_book: PlayerBook, players: Players
    ) -> None:
        self.smtp = mailer.smtp
        self._mailer = mailer
        self._book = book
        self._links = links
        self._player_book = player_book
        self._players = players

    async def ask_to_confirm(self, room: Room, seat_key: int, address: str, lang: str) -> None:
        """Keeps an address for a seat whose email channel is off, and sends it the one mail that it may get as yet."""
        mailbox = (await self._book.of_room(room)).get(seat_key)
        if mailbox is None or mailbox.address != address:
            await self._book.erase(room, seat_key)
            mailbox = Mailbox(address, lang, new_token())
        await self._book.put(room, seat_key, mailbox._replace(lang=lang))
        await self._links.switch(room, seat_key, on=False)  # The last address may have been confirmed just now.
        if await self._send_confirmation(room, seat_key, mailbox._replace(lang=lang)) == "failed":
            await self._links.submit(room, seat_key, subscriptions.owe_confirmation)

    async def _send_confirmation(self, room: Room, seat_key: int, mailbox: Mailbox) -> EffectResult:
        """It holds no player's words, so that it can't carry a message to a stranger."""
        address, lang, text = mailbox.address, mailbox.lang, words(mailbox.lang, "notices")
        if not await self._mailer.consent.may_ask_to_confirm(address):
            return "skipped"
        link = (text["confirm"], self._links.to_page("confirm", room, mailbox))
        letter = Letter(
            address, lang, text["confirmTitle"], say(text["confirmBody"], code=room.code), [link], text["notYou"]
        )
        return await self._send(letter, room, seat_key, mailbox)

    async def deliver(self, room: Room, notice: Effect, now: int) -> EffectResult:
        assert notice.recipient is not None
        mailbox = (await self._book.of_room(room)).get(notice.recipient)
        if notice.kind == "confirm":
            # The player may since have asked again with success, confirmed, or given up the address.
            if mailbox and mailbox.fault and (notice.recipient, "email") not in room.subscriptions.channels:
                return await self._send_confirmation(room, notice.recipient, mailbox)
            return "skipped"
        if mailbox and notice.kind == "list":
            return await self._send_list(mailbox.address, notice.facts["lang"])
        if mailbox is None or (link := await self._links.to_seat(room, notice.recipient, mailbox)) is None:
            return "skipped"
        text = words(mailbox.lang, "notices")
        title, about = word(room, notice, mailbox.lang, now)
        letter = Letter(
            mailbox.address,
            mailbox.lang,
            title,
            about,
            links=[(text["open"], link)],
            footer=text["private"],
            subject=say(text["subject"], title=title, players=label(room, mailbox.lang)),
            unsubscribe=self._links.to_page("unsubscribe", room, mailbox),
            id=message_id(room, notice),
        )
        return await self._send(letter, room, notice.recipient, mailbox)

    async def say_stopped(self, room: Room, mailbox: Mailbox, link: str) -> None:
        """Sends the last mail to an address whose seat has changed hands. `link` must seat nobody."""
        text = words(mailbox.lang, "notices")
        body = say(text["handedOverBody"], code=room.code)
        letter = Letter(mailbox.address, mailbox.lang, text["handedOver"], body, [(text["open"], link)])
        await self._mailer.send(letter)

    async def send_games(self, address: str, lang: str) -> None:
        """Mails a link that signs the address's player in, and one to each seat that has confirmed it by itself.

        With neither, it sends nothing. Anyone can ask, so a room's log hears of it only if the mail fails.
        """
        if await self._send_list(address, lang) != "failed":
            return
        if found := await self._player_book.player_at(self._book.id_of(address)):
            await self._players.submit_if_known(found[0].code, lambda player, now: [inbox.SignInMailOwed(now, lang)])
        for room, seat_key, _ in [] if found else (await self._confirmed_seats(address))[:1]:
            await self._links.submit(
                room, seat_key, lambda room, now, seat: subscriptions.owe_list(room, now, seat, lang)
            )

    async def send_games_again(self, player: Player, effect: Effect) -> EffectResult:
        email = (await self._player_book.of(player)).email
        return await self._send_list(email.address, effect.facts[inbox.SIGN_IN_MAIL]) if email else "skipped"

    async def _confirmed_seats(self, address: str) -> list[tuple[Room, int, Mailbox]]:
        seats = self._links.seats_of(address)
        return [
            (room, key, mailbox) async for room, key, mailbox in seats if (key, "email") in room.subscriptions.channels
        ]

    async def _send_list(self, address: str, lang: str) -> EffectResult:
        text, links, seats = words(lang, "notices"), [], await self._confirmed_seats(address)
        for room, seat_key, mailbox in seats:
            if link := await self._links.to_seat(room, seat_key, mailbox):
                waiting = room.awaited is not None and room.awaited == room.seat_with_key(seat_key)
                line = say(text["listedWaiting" if waiting else "listed"], players=label(room, lang), code=room.code)
                links.append((not waiting, line, link))
        listed = [(line, link) for _, line, link in sorted(links)]
        player, contact = await self._player_book.player_at(self._book.id_of(address)) or (None, None)
        if player and contact and contact.email:
            code = await self._players.sign_ins.offer_long_code(player.code, _SIGN_IN_LASTS)
            sign_in = (say(text["signIn"], name=isolate(player.name)), self._links.to_sign_in(code))
            about = text["space"].join([text["signInBody"], *[text["signInSeats"]] * bool(listed)])
            letter = Letter(contact.email.address, lang, text["gamesTitle"], about, [sign_in, *listed])
            return result_of(await self._mailer.send(letter._replace(footer=text["signInPrivate"])))
        if not listed:
            return "skipped"
        room, seat_key, mailbox = seats[0]
        letter = Letter(mailbox.address, lang, text["gamesTitle"], text["gamesBody"], listed, text["private"])
        return await self._send(letter, room, seat_key, mailbox)

    async def _send(self, letter: Letter, room: Room, seat_key: int, mailbox: Mailbox) -> EffectResult:
        failure = await self._mailer.send(letter)
        if (fault := failure.fault if failure else None) != mailbox.fault:
            await self._book.mark(room, seat_key, fault)
        return result_of(failure)
