"""Inviting people to a room's seats, or to a club."""

from typing import Any

from tenka_server.clubs.invitations import InvitationsOwed
from tenka_server.eventlog.refusal import Refusal
from tenka_server.players import games
from tenka_server.rooms import access, budget, invitations, player_links
from tenka_server.rooms.access import Caller
from tenka_server.rooms.codes import derived_token, hash_token, read_code
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.settings import room_budget_of
from tenka_server.web.api import notice_models as models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.club_call import ClubCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.routes.notices import checked_address
from tenka_server.web.storage_budgets import RECORD_BYTES

operations = Operations()

_ROOMS_FOR_CONTACTS = 40
# How many times a player's invitations a network address may send, and a club's organiser.
_NETWORK_SHARE, _CLUB_SHARE = 4, 20
_CLUB_BODY_BYTES = 256 * 1024


@operations("GET", "/api/me/contacts", player=True, response=models.Contacts)
async def list_contacts(call: ApiCall) -> dict[str, Any]:
    """Gives the other players of this player's latest games, each by the name that they last played under."""
    played = [game for game in call.player.games.values() if game.is_held and game.stage != "lobby"]
    codes = list(dict.fromkeys(game.room for game in sorted(played, key=lambda game: -game.since)))
    contacts: dict[str, dict[str, str]] = {}
    for room in await call.relay.hub.look(codes[:_ROOMS_FOR_CONTACTS]):
        for seat, player in _opponents(room, call.player.code).items() if isinstance(room, Room) else ():
            contacts.setdefault(player, {"contact": _contact(room, seat), "name": room.seats[seat].name})
    return {"contacts": list(contacts.values())}


@operations(
    "POST", "/api/me/invitations", player=True, body=models.NewInvitation, status=201, response=models.InvitedSeat
)
async def invite_to_seat(call: ApiCall, body: models.NewInvitation) -> dict[str, Any]:
    """Reserves a seat for a contact or an address, and tells them. The lobby then starts when all have accepted.

    The answer is the same whatever the relay knows of the address, and inviting the same person again adds nothing.
    """
    relay, host = call.relay, Caller(hash_token(body.token))
    if (body.contact is None) == (body.address is None):
        raise Refusal("bad_request", "badField", field="contact", why="give either it or an address")
    if body.name is None and (body.contact is None or body.seat is not None):
        raise Refusal("bad_request", "badField", field="name", why="it is needed with an address or a seat")
    room = await relay.look_up(body.room, call.address, host)
    access.require(room, host, "host")
    address = None if body.address is None else _mailable(call, body.address)
    player, name = (None, body.name or "") if body.contact is None else await _find_contact(call, body.contact)
    who = derived_token(relay.key, f"invited {room.setup.salt} {player or str(address).lower()}")
    record = token = None

    def invite(room: Room, now: int) -> list[RoomEvent]:
        access.require(room, host, "host")
        seat = len(room.seats) if body.seat is None else body.seat
        invited = invitations.Invited(now, seat, name, call.player.name, who, record, token)
        events = invitations.invite(room, invited, in_place_of=None if body.seat is None else body.name)
        if events and player:
            if player_links.seats_of(room, player):
                raise Refusal("conflict", "alreadySeated", name=name)
            events.append(player_links.linked(now, room.next_place if body.seat is None else seat, player))
        budget.check(room, events, room_budget_of(relay.settings))
        return events

    if events := invite(room, relay.clock()):
        await relay.rates.spend("invitations", call.player.code)
        await relay.rates.spend("invitations", call.address, share=_NETWORK_SHARE)
        await call.spend_bytes(sum(map(budget.cost, events)) + RECORD_BYTES)
        if address:
            record, token = await relay.notifier.invitations.keep_for_seat(room, address, body.lang or call.player.lang)
        try:
            outcome = await relay.rooms.live(room.code).submit(invite)
        except Refusal as refusal:
            if record and refusal.error != "unavailable":
                await relay.notifier.invitations.forget(room, record)
            raise
        if record and not outcome.events:
            await relay.notifier.invitations.forget(room, record)
        await relay.notifier.forget_departed(room, room := outcome.state)
        await relay.rooms.report_to_players(room)
    return {"seat": next(room.seat_with_key(key) for key, one in room.lobby.invited.items() if one.who == who)}


@operations(
    "POST",
    "/api/clubs/{club}/invitations",
    body=models.ClubInvitations,
    status=202,
    max_bytes=_CLUB_BODY_BYTES,
    response=models.InvitedCount,
)
async def invite_to_club(call: ApiCall, body: models.ClubInvitations) -> dict[str, Any]:
    """Mails the club's invitation to these people. The answer counts the addresses, and not the mails that go."""
    asked, relay = await ClubCall.open(call, "organiser"), call.relay
    addresses: dict[str, str] = {}
    for person in body.people:
        await call.take_turn()
        address = _mailable(call, person.address)
        addresses.setdefault(address.lower(), address)
    if addresses:
        for payer in () if call.caller.site else (call.player.code, call.address):
            await relay.rates.spend("invitations", f"club {payer}", share=_CLUB_SHARE, amount=len(addresses))
        by = "" if asked.you is None else asked.club.member(asked.you).name
        lang = body.lang or ("en" if call.caller.site else call.player.lang)
        await call.spend_bytes(len(call.raw))
        records = await relay.notifier.invitations.keep_for_club(asked.club, list(addresses.values()), by, lang)
        try:
            await asked.submit(lambda club, now: [InvitationsOwed(now, records)])
        except Refusal as refusal:
            if refusal.error != "unavailable":
                await relay.notifier.invitations.forget_for_club(asked.club, records)
            raise
    return {"invited": len(addresses)}


def _mailable(call: ApiCall, typed: str) -> str:
    if call.relay.notifier.mail is None:
        raise Refusal("conflict", "emailOff")
    return checked_address(typed)


def _opponents(room: Room, player: str) -> dict[int, str]:
    """Returns, by seat, the others who have played here with this player. A seat never accepted has not played."""
    if room.started is None or all(room.seats[seat].reserved for seat, _ in player_links.seats_of(room, player)):
        return {}
    holders = ((seat, player_links.player_of(room, seat)) for seat, one in enumerate(room.seats) if not one.reserved)
    return {seat: holder for seat, holder in holders if holder and holder != player}


def _contact(room: Room, seat: int) -> str:
    """A contact names a seat's holder in a game that the two shared, so it is of no use to anyone else."""
    return f"{room.code}-{room.seats[seat].key}"


async def _find_contact(call: ApiCall, contact: str) -> tuple[str, str]:
    """Returns the id and the name of one of the caller's contacts."""
    code = read_code(contact.partition("-")[0]) or ""
    rooms = await call.relay.hub.look([code] if games.has_room(call.player, code) else [])
    for room in (found for found in rooms if isinstance(found, Room)):
        for seat, player_id in _opponents(room, call.player.code).items():
            if contact == _contact(room, seat) and (player := await call.relay.players.find(player_id)):
                if not games.has_free_place(player):
                    raise Refusal("conflict", "contactTooBusy", name=room.seats[seat].name)
                return player_id, room.seats[seat].name
    raise Refusal("not_found", "noSuchContact")
