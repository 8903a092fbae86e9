"""The handlers of the HTTP API: a file for each subject."""

from tenka_server.web.api.operations import Operation
from tenka_server.web.api.routes import (
    about,
    clubs,
    games,
    invitations,
    lobby,
    majority,
    new_room,
    notices,
    player_devices,
    player_notices,
    player_seats,
    players,
    playing,
    reviews,
    room,
    seats,
    site_rooms,
)

OPERATIONS: list[Operation] = [
    operation
    for subject in (
        new_room,
        room,
        reviews,
        lobby,
        playing,
        seats,
        majority,
        notices,
        games,
        site_rooms,
        players,
        player_seats,
        player_devices,
        player_notices,
        invitations,
        clubs,
        about,
    )
    for operation in subject.operations
]
