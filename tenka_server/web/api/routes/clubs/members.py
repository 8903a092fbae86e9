"""A club's members, and the ways of inviting more."""

from typing import Any

from starlette.responses import Response

from tenka_server.clubs import limits, member_list, members, nights, view
from tenka_server.clubs.club import Club, ClubEvent
from tenka_server.eventlog.refusal import Refusal
from tenka_server.notify.letter import read_address
from tenka_server.web.api import club_responses, qr
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.club_call import ClubCall
from tenka_server.web.api.club_requests import ClubInvite, MemberChange
from tenka_server.web.api.operations import Operations

operations = Operations()


@operations("POST", "/api/clubs/{club}/invite/preview", body=ClubInvite, response=club_responses.InvitingClub)
async def preview_club(call: ApiCall, body: ClubInvite) -> dict[str, Any]:
    """Says what club an invitation is to, before its reader joins."""
    asked = await ClubCall.open(call, "anyone")
    await _require_invite(asked, body.invite)
    club, present = asked.club, asked.club.current_members
    organisers = [member.name for member in present if member.organiser]
    return {"club": club.code, "name": club.name, "members": len(present), "organisers": organisers}


@operations("POST", "/api/clubs/{club}/members", body=ClubInvite, response=club_responses.ClubView)
async def join_club(call: ApiCall, body: ClubInvite) -> dict[str, Any]:
    """Joins the club by its invitation. Needs a player's key. A repeat changes nothing."""
    asked = await ClubCall.open(call, "player")
    if asked.you is None:
        await _require_invite(asked, body.invite)
        members.require_space_for_a_club(len(call.player.clubs))

        def join(club: Club, now: int) -> list[ClubEvent]:
            if not asked.has_invite(body.invite):  # It has been replaced since this request came.
                raise Refusal("forbidden", "badInvite")
            return members.join(club, now, call.player.code, call.player.name)

        await asked.submit(join)
    return await asked.view()


@operations("GET", "/api/clubs/{club}/members/{member}", response=club_responses.MemberHistory)
async def view_member(call: ApiCall) -> dict[str, Any]:
    """Gives a member's rating, and how it has gone over time."""
    club = (await ClubCall.open(call, "view")).club
    return view.member_with_history(club, club.member(call.number("member")))


@operations("PATCH", "/api/clubs/{club}/members/{member}", body=MemberChange, response=club_responses.ClubView)
async def change_member(call: ApiCall, body: MemberChange) -> dict[str, Any]:
    """Gives or takes the organiser's role, or marks a member as present. A member may mark themselves."""
    asked, member = await ClubCall.open(call, "member"), call.number("member")

    def change(club: Club, now: int) -> list[ClubEvent]:
        asked.require_organiser(unless=member if body.organiser is None else None)
        events = [] if body.organiser is None else members.set_role(club, now, asked.you, member, body.organiser)
        return events if body.here is None else [*events, *nights.set_presence(club, now, member, body.here)]

    await asked.submit(change)
    return await asked.view()


@operations("DELETE", "/api/clubs/{club}/members/{member}", status=204)
async def remove_member(call: ApiCall) -> None:
    """Leaves the club, or with an organiser's key removes a member. Their results stay."""
    asked, member = await ClubCall.open(call, "member"), call.number("member")

    def remove(club: Club, now: int) -> list[ClubEvent]:
        asked.require_organiser(unless=member)
        return members.remove(club, now, asked.you, member)

    await asked.submit(remove)


@operations("POST", "/api/clubs/{club}/invite", response=club_responses.ClubView)
async def replace_invite(call: ApiCall) -> dict[str, Any]:
    """Replaces the club's invitation, so that the old link lets nobody in. Needs an organiser's key."""
    asked = await ClubCall.open(call, "organiser")
    await asked.submit(lambda club, now: [members.InvitationReplaced(now, asked.you)])
    return await asked.view()


@operations("GET", "/api/clubs/{club}/invite.svg", response="image/svg+xml")
async def invite_qr(call: ApiCall) -> Response:
    """Gives the invitation's link as a QR code. Needs an organiser's key."""
    asked = await ClubCall.open(call, "organiser")
    picture = await call.in_worker(qr.svg, f"{asked.url}#{asked.invite}")
    return Response(picture, headers={"Cache-Control": "no-store"}, media_type="image/svg+xml")


@operations(
    "POST",
    "/api/clubs/{club}/list",
    reads_own_body=True,
    upload="text/plain",
    max_bytes=limits.LIST_BYTES,
    response=club_responses.MemberList,
)
async def read_member_list(call: ApiCall) -> Any:
    """Says whom a pasted or saved list names, and which rows it skips. It sends nothing. Needs an organiser's key."""
    await ClubCall.open(call, "organiser")
    return await call.in_worker(member_list.read, call.raw, read_address)


async def _require_invite(asked: ClubCall, invite: str) -> None:
    if not asked.has_invite(invite):
        await asked.call.relay.rates.count_miss(asked.call.address)
        raise Refusal("forbidden", "badInvite")
