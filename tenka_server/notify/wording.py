"""A notice in words."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tenka_core.locales import say, words
from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tenka_server.eventlog.effects import Effect
from tenka_server.notify.plurals import plural_line
from tenka_server.rooms import result_words
from tenka_server.rooms.names import isolate, shown_names
from tenka_server.rooms.notices import TURN_KINDS
from tenka_server.rooms.room import Room


class Wording(NamedTuple):
    title: str
    body: str


def word(room: Room, notice: Effect, lang: str, now: int, quote: Callable[[str], str] = str) -> Wording:
    """Returns what a notice says. One that goes to a shared channel names its seat, and one to a person says "you"."""
    text, facts = words(lang, "notices"), notice.facts
    until = facts.get("deadline") or facts.get("expires") or facts.get("startsAt")
    values = {
        "code": room.code,
        "players": players(room, lang, quote),
        "title": quote(isolate(room.setup.title or "")),
        "name": quote(_name(room, notice, lang)),
        "round": facts.get("round"),
        "left": until and _period(until - now, lang),
    }
    shared = f"{notice.kind}Shared" if notice.channel == "webhook" and "seat" in facts else notice.kind
    said = _news(room, notice, lang, quote, values)
    if facts.get("deadline"):
        # The bank is spent last, so it can be all the time that is left.
        bank = min(facts.get("bank", 0), facts["deadline"] - now)
        said.append(say(text["timeLeftWithBank" if bank > 0 else "timeLeft"], bank=_period(bank, lang), **values))
    if facts.get("startsAt"):
        said.append(say(text["startsIn"], **values))
    if notice.kind in ("stoodIn", *TURN_KINDS):
        said += _warnings(room, notice, lang, quote)
    said.append(say(text["gameTitled" if room.setup.title else "game"], **values))
    return Wording(say(text[shared], **values), text["space"].join(said))


def _news(room: Room, notice: Effect, lang: str, quote: Callable[[str], str], values: dict[str, Any]) -> list[str]:
    """Returns the sentences with which a notice's body begins."""
    if notice.kind == "over":
        return result_words.sentences(room, lang, quote)
    if notice.kind in ("joined", "left", "accepted"):
        return []
    if notice.kind == "reserved" and notice.channel != "webhook":
        text, invitation = words(lang, "notices"), room.lobby.invited.get(notice.recipient or 0)
        if room.fixture:
            return [say(text["reservedByClub"], name=isolate(room.fixture.club_name)), text["reservedBody"]]
        if invitation:
            return [say(text["reservedBy"], name=isolate(invitation.by)), text["reservedBody"]]
    cause = notice.facts["why"] if notice.kind in ("stoodIn", "gaveUp") else notice.kind
    return [say(words(lang, "notices")[f"{cause}Body"], **values)]


def _warnings(room: Room, notice: Effect, lang: str, quote: Callable[[str], str]) -> list[str]:
    """Returns who has resigned, and how near the notice's seat is to a forfeit.

    A room without walkovers or forfeits has no notice of its own for a resignation, so each turn's tells of it.
    """
    text, holder, limit = words(lang, "notices"), room.seats[notice.facts["seat"]], room.ending.forfeit_after
    if notice.kind == "turn" and not room.ending.is_strict:
        resigned = [index for index, seat in enumerate(room.seats) if seat.stand_in == "resigned"]
        return [say(text["resignedBody"], name=quote(room.name_of(seat, lang))) for seat in resigned]
    if limit is None or holder.forfeited:
        return []
    if notice.kind == "stoodIn":
        return [say(text["forfeitRule"], n=limit)]
    return [text["lastChance"]] if holder.missed_turns + 1 == limit else []


def _name(room: Room, notice: Effect, lang: str) -> str:
    """Returns the name of whomever a notice is about. One of the lobby's carries it, since its seat may have gone."""
    if player := notice.facts.get("player"):
        return shown_names([player["name"]], lang)[0]
    return "" if (seat := notice.facts.get("seat")) is None else room.name_of(seat, lang)


def label(room: Room, lang: str) -> str:
    """Returns what tells a game from its reader's others: its title, or else its players."""
    return isolate(room.setup.title) if room.setup.title else players(room, lang)


def message_id(room: Room, notice: Effect) -> str:
    """Returns an id that is the same on every try, and that no other room's notice has."""
    return f"{room.setup.salt}_{notice.id}"


def players(room: Room, lang: str, quote: Callable[[str], str] = str) -> str:
    return words(lang, "notices")["between"].join(quote(room.name_of(seat, lang)) for seat in range(len(room.seats)))


def _period(milliseconds: int, lang: str) -> str:
    """Rounds down, but for the last tenth of a unit: a turn of three days that has just begun still has three."""
    for unit, length in (("days", DAY), ("hours", HOUR), ("minutes", MINUTE)):
        if (count := (milliseconds + length // 10) // length) >= 2:
            return say(plural_line(words(lang, "notices"), unit, count, lang), n=count)
    return words(lang, "notices")["moment"]
