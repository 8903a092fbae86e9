"""Who is calling, and what they may do."""

from typing import Literal, NamedTuple

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import host_absence
from tenka_server.rooms.room import Room

# `stranger` is for the ways into a room, which stay open when spectators are turned off. `own…` is about one seat.
# `…vote` lets a seat in too, while the host of a majority room is gone.
Right = Literal[
    "stranger",
    "watch",
    "member",
    "seat",
    "own",
    "own_or_host",
    "own_host_or_vote",
    "own_or_site",
    "host",
    "host_or_vote",
    "site",
]


class Caller(NamedTuple):
    """What a request proved: the hash of the token that it bore, or that it bore the site key."""

    token: str | None = None
    site: bool = False
    # The hash of a token that is to replace the one borne. Once it has, as in a repeat, it speaks for the caller.
    new_token: str | None = None


class Viewer(NamedTuple):
    """What a caller is in one room."""

    seat: int | None = None
    host: bool = False
    site: bool = False


SPECTATOR = Viewer()


def identify(room: Room, caller: Caller) -> Viewer:
    """Returns who the caller is here. Refuses a token that is not this room's."""
    if caller.site:
        return Viewer(None, host=True, site=True)
    if caller.token is None:
        return SPECTATOR
    if (seat := room.seating.seat_of_token.get(caller.token)) is not None:
        return Viewer(seat, room.seats[seat].host)
    if caller.token in room.seating.host_tokens:
        return Viewer(None, host=True)
    if caller.new_token in room.seating.seat_of_token:
        return identify(room, Caller(caller.new_token))
    raise Refusal("bad_token", "unknownToken")


def require(room: Room, caller: Caller, right: Right, seat: int | None = None) -> Viewer:
    """Returns who the caller is here, or refuses them for lack of a right. `seat` is the seat acted on, if any."""
    viewer = identify(room, caller)
    if viewer == SPECTATOR and right != "stranger":
        if right != "watch":
            raise Refusal("bad_token", "tokenNeeded")
        if "spectators" in room.setup.turned_off and not _invites_strangers(room):
            raise Refusal("bad_token", "noSpectators")
    own = viewer.seat == seat
    may_vote = viewer.seat is not None and host_absence.is_gone(room)
    match right:
        case "seat" if viewer.seat is None:
            raise Refusal("forbidden", "seatNeeded")
        case "host" if not viewer.host:
            raise Refusal("forbidden", "hostNeeded")
        case "host_or_vote" if not (viewer.host or may_vote):
            raise Refusal("forbidden", "hostNotGone" if room.majority else "hostNeeded")
        case "own_host_or_vote" if not (own or viewer.host or may_vote):
            raise Refusal("forbidden", "hostNotGone" if room.majority else "notYourSeat")
        case "site" if not viewer.site:
            raise Refusal("forbidden", "siteKeyNeeded")
        case "own" if not own:
            raise Refusal("forbidden", "notYourSeat")
        case "own_or_host" if not (own or viewer.host):
            raise Refusal("forbidden", "notYourSeat")
        case "own_or_site" if not (own or viewer.site):
            raise Refusal("forbidden", "notYourSeat")
    if seat is not None:
        require_seat(room, seat)
    return viewer


def _invites_strangers(room: Room) -> bool:
    """Says whether it is a lobby that someone must see in order to join.

    A rematch's seats are given out already, and so are reserved seats and those of a locked table that starts itself.
    """
    return room.status == "lobby" and room.setup.rematch_of is None and not (room.lobby.start and room.seating.locked)


def seat_of(room: Room, caller: Caller) -> int:
    """Returns the caller's seat, or refuses them as `require` does."""
    if (seat := room.seating.seat_of_token.get(caller.token or "")) is None:
        require(room, caller, "member")
        raise Refusal("forbidden", "seatNeeded")
    return seat


def require_seat(room: Room, seat: int) -> None:
    if not 0 <= seat < len(room.seats):
        raise Refusal("not_found", "noSuchSeat", seat=seat)


def require_person(room: Room, seat: int) -> None:
    if room.seats[seat].computer:
        raise Refusal("conflict", "computerSeat")


def require_lobby(room: Room) -> None:
    if room.status != "lobby":
        raise Refusal("already_started", "alreadyStarted" if room.game else "gameEnded")


def require_playing(room: Room) -> None:
    if room.status != "playing":
        raise Refusal("conflict", "notStarted" if room.status == "lobby" else "gameEnded")


def require_feature(room: Room, feature: str) -> None:
    if feature in room.setup.turned_off:
        raise Refusal("forbidden", "turnedOff")


def require_unused(room: Room, token: str) -> None:
    if token in room.seating.seat_of_token or token in room.seating.host_tokens:
        raise Refusal("conflict", "tokenInUse")
