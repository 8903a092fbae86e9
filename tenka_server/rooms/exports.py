"""A room's game as a file. Each of these replays the game, so they run in a worker."""

from typing import Literal

from tenka_server.rooms import result_words, results
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.room import Room
from tenka_server.rooms.view import game_for_export

Ending = Literal["json", "csv", "txt"]


def export(room: Room, viewer: Viewer, ending: Ending, lang: str) -> bytes:
    """Returns the file with this ending, as the viewer may have it. Only the text has a language."""
    game = game_for_export(room, viewer)
    if ending != "txt":
        return (game.to_json() if ending == "json" else game.to_csv()).encode()
    # The record tells of the board alone, which doesn't show a walkover, a forfeit or a ruling.
    has_more = room.status == "over" and (room.ending.is_strict or results.ended_by(room) != "board")
    result = result_words.sentences(room, lang) if has_more else []
    return (game.to_text(lang) + "".join(f"{sentence}\n" for sentence in result)).encode()
