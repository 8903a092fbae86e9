"""A game's result in sentences, for notices and for the written record."""

from collections.abc import Callable

from tenka_core.locales import say, words
from tenka_server.rooms import results
from tenka_server.rooms.names import shown_names
from tenka_server.rooms.room import Room


def sentences(room: Room, lang: str, quote: Callable[[str], str] = str) -> list[str]:
    """Returns who won a game that is over and how, then every seat's place. `quote` makes a name safe to send."""
    text, ruling, seats = words(lang, "notices"), room.ending.ruling, results.results(room)
    names = [quote(room.name_of(seat, lang)) for seat in range(len(seats))]
    winners = [seat for seat, result in enumerate(seats) if result.won]
    said = [say(text["overBody"], winners=text["between"].join(names[seat] for seat in winners))] if winners else []
    # This comes straight after the winners, since a phone shows only the start of a push.
    said += [_with_turns(text["wonWithStandIn"], seats[n], name=names[n]) for n in winners if seats[n].stand_in_turns]
    if ruling is None:
        said.append(text[f"ended.{results.ended_by(room)}"])
    elif ruling.seat is None and ruling.name is None:
        said.append(text[f"ruled.{ruling.by}"])
    else:
        said.append(say(text[f"ruled.{ruling.by}.named"], name=quote(_ruler(room, lang))))

    def line(seat: int) -> str:
        result = seats[seat]
        notes = [
            result.resigned and text["placeResigned"],
            result.forfeited and text["placeForfeited"],
            result.stand_in_turns and not result.won and _with_turns(text["placeStandIn"], result),
        ]
        noted = text["between"].join(note for note in notes if note)
        return say(text["placeNoted" if noted else "place"], place=result.place, name=names[seat], notes=noted)

    ranked = sorted(range(len(seats)), key=lambda seat: seats[seat].place or 0)
    return [*said, say(text["places"], places=text["between"].join(map(line, ranked)))]


def _with_turns(sentence: str, result: results.Result, **values: str) -> str:
    return say(sentence, n=result.stand_in_turns, turns=result.turns, **values)


def _ruler(room: Room, lang: str) -> str:
    """Returns the name that the ruler had then, which their seat may since have lost."""
    ruling = room.ending.ruling
    assert ruling is not None
    if ruling.seat is not None and room.seats[ruling.seat].name == ruling.name:
        return room.name_of(ruling.seat, lang)
    return shown_names([ruling.name or ""], lang)[0]
