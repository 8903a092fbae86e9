"""The HTTP API: a file for each subject."""

from tenka_server.web.api import about, games, lobby, new_room, notices, playing, room, seats
from tenka_server.web.operations import Operation

OPERATIONS: list[Operation] = [
    operation
    for subject in (new_room, room, lobby, playing, seats, notices, games, about)
    for operation in subject.operations
]
