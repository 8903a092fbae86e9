"""The terms by which a site finds its rooms."""

from tenka_server.rooms.room import Room


def term(status: str | None, user: str | None) -> str | None:
    """Returns the term of the rooms that pass both filters, or None for no filter. `user` is a seat's site id."""
    return None if status is None and user is None else f"{status or ''}/{user or ''}"


def terms_of(room: Room) -> set[str]:
    users = {None, *(seat.site_id for seat in room.seats)}
    return {found for status in (None, room.status) for user in users if (found := term(status, user))}
