"""The mails that go to a player: the code that confirms their address, and their games' news, many to a mail."""

from tenka_core.locales import say, words
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.notify import invitations
from tenka_server.notify.letter import Item, Letter
from tenka_server.notify.mailer import Mailer, result_of
from tenka_server.notify.player_book import PlayerAddress, PlayerBook
from tenka_server.notify.player_notices import News, PlayerNotices
from tenka_server.notify.plurals import plural_line
from tenka_server.notify.wording import label, word
from tenka_server.players.player import Player, WaitingNotice
from tenka_server.rooms import notices, player_links
from tenka_server.rooms.codes import derived_token, hash_token
from tenka_server.rooms.links import Links
from tenka_server.rooms.room import Room, RoomEvent

_MOST_ITEMS = 30
_NEEDS_AN_ANSWER = (*notices.WAITING_KINDS, "invited", "claim")


class PlayerMail:
    def __init__(
        self, mailer: Mailer, book: PlayerBook, inboxes: PlayerNotices, rooms: Rooms, links: Links, key: str
    ) -> None:
        self._mailer = mailer
        self._book = book
        self._inboxes = inboxes
        self._rooms = rooms
        self._links = links
        self._key = key

    async def ask_to_confirm(self, player: Player, address: str) -> None:
        """Mails the code, whoever has the address. The mail has no name in it, so it can carry no message."""
        asked, text = await self._book.ask(player, address), words(player.lang, "notices")
        if await self._mailer.consent.may_ask_to_confirm(address):
            code = self._book.code_of(asked)
            link = (text["confirm"], f"{self._links.base}/me#confirm={code}")
            letter = Letter(address, player.lang, text["confirmTitle"], text["codeBody"], [link], text["codeNotYou"])
            failure = await self._mailer.send(letter._replace(code=f"{code[:4]} {code[4:]}"))
            await self._book.mark(player, asked, failure.fault if failure else None, pending=True)

    async def send_news(self, player: Player, effect: Effect) -> EffectResult:
        """Sends one mail of all the waiting notices that are still true. Whatever needs the player comes first."""
        if (email := (await self._book.of(player)).email) is None:
            return "skipped"
        waiting: list[WaitingNotice] = effect.facts["notices"]
        news = {one.waiting.id: one for one in await self._inboxes.still_true(player, waiting)}
        store = self._rooms.hub.context.store
        invited = {one.id for one in waiting if one.kind == "invited" and await invitations.still_stands(store, one)}
        told = sorted((one for one in waiting if one.id in news or one.id in invited), key=_urgency)
        if not told:
            return "skipped"
        items = [
            await self._item(player, email, news[one.id], alone=len(told) == 1)
            if one.id in news
            else invitations.as_item(invitations.from_notice(one), self._key, player.lang)
            for one in told[:_MOST_ITEMS]
        ]
        letter = self._letter(player, email, told, items, news.get(told[0].id))
        # A try that has the same news has the same id, by which a mail program drops a copy.
        failure = await self._mailer.send(letter._replace(id=hash_token(" ".join(sorted(one.id for one in told)))))
        await self._book.mark(player, email, failure.fault if failure else None)
        return result_of(failure)

    def _letter(
        self, player: Player, email: PlayerAddress, told: list[WaitingNotice], items: list[Item], first: News | None
    ) -> Letter:
        lang, text = player.lang, words(player.lang, "notices")
        letter = Letter(email.address, lang, "", "", footer=text["private"])
        letter = letter._replace(small_links=[(text["myPage"], f"{self._links.base}/me")])
        if len(told) == 1:
            title, about, link = items[0]
            subject = first and say(text["subject"], title=title, players=label(first.room, lang))
            return letter._replace(title=title, text=about, links=[link], subject=subject)
        needed = {one.facts.get("room", one.id) for one in told if one.kind in _NEEDS_AN_ANSWER}
        count = len(needed or {one.facts.get("room") for one in told})
        title = say(plural_line(text, "gamesWait" if needed else "gamesNews", count, lang), n=count)
        left_out = say(text["moreNews"], n=len(told) - len(items)) if len(told) > len(items) else ""
        return letter._replace(title=title, text=left_out, items=items, subject=say(text["subjectMany"], title=title))

    async def _item(self, player: Player, email: PlayerAddress, news: News, *, alone: bool) -> Item:
        title, about = word(news.room, news.notice, player.lang, self._rooms.hub.context.clock())
        text = words(player.lang, "notices")
        title = title if alone else say(text["itemTitle"], title=title, players=label(news.room, player.lang))
        return Item(title, about, (text["open"], await self._link(player, email, news)))

    async def _link(self, player: Player, email: PlayerAddress, news: News) -> str:
        """Returns a link with a token for that seat alone, never a key. A lost seat's link seats nobody."""
        token = None

        def add_token(room: Room, now: int) -> list[RoomEvent]:
            nonlocal token
            token = None
            for seat, link in player_links.seats_of(room, player.code):
                if link.seat_key == news.notice.recipient:
                    # A sign-out ends the mailed token, so the next must differ from the one that the device has read.
                    token = derived_token(self._key, f"seat {email.nonce} {link.id} {len(link.signed_out)}")
                    return player_links.add_device_token(room, now, seat, hash_token(token), player_links.ANY_DEVICE)
            return []

        room = (await self._rooms.live(news.room.code).submit(add_token)).state
        return self._links.personal(room, token) if token else self._links.invitation(room)


def _urgency(notice: WaitingNotice) -> tuple[bool, bool, int]:
    deadline = notice.facts.get("deadline") or notice.facts.get("startsAt")
    return notice.kind not in _NEEDS_AN_ANSWER, deadline is None, deadline or notice.entry
