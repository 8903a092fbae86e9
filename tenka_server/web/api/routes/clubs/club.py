"""Founding a club, looking at it, changing it and deleting it."""

import re
from typing import Any

from starlette.responses import Response

from tenka_server.clubs import members, spreadsheets, view
from tenka_server.clubs.club import Club, ClubEvent
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.budget import ENTRY_BYTES
from tenka_server.rooms.codes import new_code, new_token
from tenka_server.settings import clubs_need_site_key
from tenka_server.web.api import club_responses
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.club_call import ClubCall
from tenka_server.web.api.club_requests import ClubChange, NewClub
from tenka_server.web.api.operations import Operations

operations = Operations()


@operations("POST", "/api/clubs", body=NewClub, status=201, response=club_responses.MadeClub)
async def make_club(call: ApiCall, body: NewClub) -> dict[str, Any]:
    """Makes a club. Needs the key of a player, who becomes its organiser. With the site key, the first to join does."""
    relay, now = call.relay, call.relay.clock()
    events: list[ClubEvent] = [members.Opened(now, members.FORMAT, new_token(), body.name, body.public)]
    if not call.caller.site:
        if clubs_need_site_key(relay.settings):
            raise Refusal("bad_token", "siteKeyNeeded")
        await call.identify_player()
        members.require_space_for_a_club(len(call.player.clubs))
        events.append(members.Joined(now, call.player.code, call.player.name))
    await call.spend("rooms")
    await call.spend_bytes(len(events) * ENTRY_BYTES)
    while not (made := await relay.clubs.live(new_code()).create(events)).events:
        pass
    club = await relay.clubs.wait_until(made.state, lambda club: not club.outbox.owed)
    url, invite = call.links.club(club.code), relay.clubs.invite_of(club)
    return {"club": club.code, "url": url, "invite": invite, "inviteUrl": f"{url}#{invite}"}


@operations("GET", "/api/clubs/{club}", response=club_responses.ClubView)
async def view_club(call: ApiCall) -> dict[str, Any]:
    """Gives the club, with its members and contests. Needs a member's key, unless the club is public."""
    return await (await ClubCall.open(call, "view")).view()


@operations("PATCH", "/api/clubs/{club}", body=ClubChange, response=club_responses.ClubView)
async def change_club(call: ApiCall, body: ClubChange) -> dict[str, Any]:
    """Renames the club, or makes it public or private. Needs an organiser's key."""
    asked = await ClubCall.open(call, "organiser")
    await asked.submit(lambda club, now: members.change(club, now, asked.you, body.name, body.public))
    return await asked.view()


@operations("DELETE", "/api/clubs/{club}", status=204)
async def delete_club(call: ApiCall) -> None:
    """Deletes the club and its results. Its rooms go on, and then expire like any other. Needs an organiser's key."""
    asked = await ClubCall.open(call, "organiser")

    def is_allowed(club: Club) -> bool:
        asked.allow(club)
        return True

    await call.relay.clubs.live(asked.club.code).delete(is_allowed)


@operations("GET", "/api/clubs/{club}/results", query=("before", "member"), response=club_responses.ClubResults)
async def list_results(call: ApiCall) -> dict[str, Any]:
    """Gives twenty results, the latest first. `?before=` takes an answer's `next`, and `?member=` a member's id."""
    club, member = (await ClubCall.open(call, "view")).club, _query_number(call, "member")
    return view.results(club, _query_number(call, "before"), None if member is None else club.member(member).id)


@operations("GET", "/api/clubs/{club}/acts", query=("before",), response=club_responses.ClubActs)
async def list_acts(call: ApiCall) -> dict[str, Any]:
    """Gives twenty of the organisers' acts, the latest first. Needs a member's key."""
    return view.acts((await ClubCall.open(call, "member")).club, _query_number(call, "before"))


@operations("GET", "/api/clubs/{club}/ratings.csv", response="text/csv")
async def ratings_as_csv(call: ApiCall) -> Response:
    """Gives the members' ratings, the best first."""
    club = (await ClubCall.open(call, "view")).club
    return csv_response(spreadsheets.of_ratings(club), f"{club.code}-ratings")


def csv_response(sheet: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="tenka-{name}.csv"', "Cache-Control": "no-store"}
    return Response(sheet, headers=headers, media_type="text/csv")


def _query_number(call: ApiCall, name: str) -> int | None:
    if (text := call.request.query_params.get(name)) and not re.fullmatch("[0-9]{1,9}", text):
        raise Refusal("bad_request", "badField", field=name, why="it should be a whole number")
    return int(text) if text else None
