"""A notice in words."""

from collections.abc import Callable
from typing import NamedTuple

from tenka_core.locales import say, words
from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tenka_server.eventlog.effects import Effect
from tenka_server.notify.plurals import plural_line
from tenka_server.rooms import results
from tenka_server.rooms.names import isolate, shown_names
from tenka_server.rooms.room import Room


class Wording(NamedTuple):
    title: str
    body: str


def word(room: Room, notice: Effect, lang: str, now: int, quote: Callable[[str], str] = str) -> Wording:
    """Returns what a notice says. One that goes to a shared channel names its seat, and one to a person says "you"."""
    text, facts = words(lang, "notices"), notice.facts
    winners = results.winners(room)
    until = facts.get("deadline") or facts.get("expires") or facts.get("startsAt")
    values = {
        "code": room.code,
        "players": players(room, lang, quote),
        "title": quote(isolate(room.setup.title or "")),
        "name": quote(_name(room, notice, lang)),
        "winners": text["between"].join(quote(room.name_of(seat, lang)) for seat in winners),
        "round": facts.get("round"),
        "left": until and _period(until - now, lang),
    }
    shared = f"{notice.kind}Shared" if notice.channel == "webhook" and "seat" in facts else notice.kind
    sentences = [f"{facts['why'] if notice.kind in ('stoodIn', 'gaveUp') else notice.kind}Body", "game"]
    if notice.kind == "over" and not winners:
        sentences = ["game"]
    if facts.get("deadline"):
        sentences.insert(1, "timeLeft")
    if facts.get("startsAt"):
        sentences.insert(1, "startsIn")
    if notice.kind in ("joined", "left", "accepted"):
        sentences = ["game"]
    if room.setup.title:
        sentences[-1] = "gameTitled"
    return Wording(say(text[shared], **values), text["space"].join(say(text[key], **values) for key in sentences))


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
