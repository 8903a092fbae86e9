"""A club's games: open tables, club nights, and an organiser's say in one game."""

from functools import partial
from typing import Any

from tenka_server.clubs import acts, nights, open_tables, view
from tenka_server.clubs.club import Club, ClubEvent
from tenka_server.clubs.kind import is_large
from tenka_server.web.api import club_responses, club_settings
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.club_call import ClubCall
from tenka_server.web.api.club_requests import ClubRuling, Extension, NewNight, NewOpenTable
from tenka_server.web.api.operations import Operations

operations = Operations()


@operations("POST", "/api/clubs/{club}/tables", body=NewOpenTable, status=201, response=club_responses.ClubView)
async def post_table(call: ApiCall, body: NewOpenTable) -> dict[str, Any]:
    """Posts an open table, and sits down at it. Needs a member's key."""
    asked = await ClubCall.open(call, "member")
    settings = club_settings.checked(call, body.settings, body.seats)
    await call.spend("rooms")
    await asked.submit(
        lambda club, now: open_tables.post(club, now, asked.member, body.seats, body.title or None, settings),
        size=club_settings.bytes_of(call, settings, 1),
    )
    return await asked.view()


@operations("PUT", "/api/clubs/{club}/tables/{table}/seat", response=club_responses.ClubView)
async def sit_down(call: ApiCall) -> dict[str, Any]:
    """Sits down at an open table. The last to do so makes it a game. Needs a member's key."""
    asked = await ClubCall.open(call, "member")
    await asked.submit(lambda club, now: open_tables.sit(club, now, call.number("table"), asked.member))
    return await asked.view()


@operations("DELETE", "/api/clubs/{club}/tables/{table}/seat", response=club_responses.ClubView)
async def stand_up(call: ApiCall) -> dict[str, Any]:
    """Leaves an open table, which goes when its last member does. Needs a member's key."""
    asked = await ClubCall.open(call, "member")
    await asked.submit(lambda club, now: open_tables.stand(club, now, call.number("table"), asked.member))
    return await asked.view()


@operations("DELETE", "/api/clubs/{club}/tables/{table}", response=club_responses.ClubView)
async def close_table(call: ApiCall) -> dict[str, Any]:
    """Takes an open table down. Needs the key of its poster, or an organiser's."""
    asked = await ClubCall.open(call, "member")

    def close(club: Club, now: int) -> list[ClubEvent]:
        table = open_tables.find(club, call.number("table"))
        asked.require_organiser(unless=table.posted_by)
        return [open_tables.TableSeated(now, table.id, [])]

    await asked.submit(close)
    return await asked.view()


@operations("POST", "/api/clubs/{club}/nights", body=NewNight, status=201, response=club_responses.ClubGames)
async def seat_a_night(call: ApiCall, body: NewNight) -> dict[str, Any]:
    """Seats everyone who is present, and not still at a table. Needs an organiser's key."""
    asked = await ClubCall.open(call, "organiser")
    settings = club_settings.checked(call, body.settings, body.seats, is_night=True)
    seat = partial(nights.seat, asked.you, body.members, body.seats, body.title or None, settings)
    tables = len(nights.table_sizes(len(nights.waiting(asked.club, call.relay.clock(), body.members)), body.seats))
    await call.spend("rooms")
    first = 0

    def note_the_first_game() -> None:
        nonlocal first
        first = len(asked.club.games) + 1

    size = club_settings.bytes_of(call, settings, tables)
    events = await asked.submit(seat, check=note_the_first_game, is_heavy=lambda club: tables > 20, size=size)
    numbers = range(first, first + sum(len(event.tables) for event in events if isinstance(event, nights.NightSeated)))
    return {"games": [view.game(asked.club, asked.club.game(number)) for number in numbers]}


@operations("GET", "/api/clubs/{club}/games/{game}", response=club_responses.ClubGame)
async def view_club_game(call: ApiCall) -> dict[str, Any]:
    """Gives one of the club's games."""
    club = (await ClubCall.open(call, "view")).club
    return view.game(club, club.game(call.number("game")))


@operations("POST", "/api/clubs/{club}/games/{game}/ruling", body=ClubRuling, response=club_responses.ClubGame)
async def rule_on_game(call: ApiCall, body: ClubRuling) -> dict[str, Any]:
    """Decides a game in play, or corrects a result. With no winners, it annuls the game. Needs an organiser's key."""
    asked, number = await ClubCall.open(call, "organiser"), call.number("game")
    rule = partial(acts.rule, asked.you, number, body.winners, body.following, body.note or None)
    await call.spend("rooms")  # A correction rates every game again.
    await asked.submit(rule, is_heavy=lambda club: is_large(club) and number not in club.playing)
    return view.game(asked.club, asked.club.game(number))


@operations("POST", "/api/clubs/{club}/games/{game}/extension", body=Extension, response=club_responses.ClubGame)
async def extend_game(call: ApiCall, body: Extension) -> dict[str, Any]:
    """Puts off a game's present deadline: its start, or the turn's end. Needs an organiser's key."""
    asked, number = await ClubCall.open(call, "organiser"), call.number("game")
    await asked.submit(partial(acts.extend_game, asked.you, number, body.seconds, body.note or None))
    return view.game(asked.club, asked.club.game(number))
