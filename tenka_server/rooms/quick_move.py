"""A short cut for nine frames in ten: one move that changes nothing but the game, and leaves it the mover's turn.

It gives what `play.play`, the event `Played` and `frames.frames_for` would, at a fraction of the cost. Such a move
keeps the room's index terms, and makes nothing due sooner. `tests/rooms/lone_room.py` checks all that at every move.
"""

from typing import Any

import orjson

from tenka_core import IllegalMove, MalformedMove
from tenka_server.eventlog.encoding import Frames
from tenka_server.rooms import cost, history
from tenka_server.rooms.play import SET_UP, advance, may_move
from tenka_server.rooms.progress import BY_PERSON
from tenka_server.rooms.room import Room

# The entries to store, the room after them, and the frames that every viewer gets.
QuickMove = tuple[list[str], Room, Frames]


def quick_move(room: Room, now: int, seat: int, frame: list[Any]) -> QuickMove | None:
    """Plays a frame `[at, move]`. It returns None for one that does more than that, or that would be refused."""
    at, move = frame
    if room.started is None or not may_move(room, seat) or room.warned_at or (room.majority and room.majority.votes):
        return None
    before, mover = room.started.game, room.seating.seats[seat]
    if mover.stand_in or mover.late_turns or mover.queue or before.phase in SET_UP:
        return None
    if type(at) is not int or at != before.move_count or type(move) is not list:
        return None
    # Passing and shifting armies end the turn, so they would only be played twice.
    if "t" in move or "s" in move or ("b" in move and cost.is_huge_blitz(before, move)):
        return None
    try:
        game = before.play(move)
    except (MalformedMove, IllegalMove):
        return None
    if game.to_play != seat or game.round != before.round or game.out is not before.out or game.phase == "over":
        return None
    if game.move_count % history.PACK_EVERY == 0:
        return None

    room = room.copy()
    room.active_at = now
    room.entries += 1
    advance(room, now, BY_PERSON, game)
    frames: Frames = (orjson.dumps(frame),)
    if room.setup.secret and (shown := room.progress.disclosures) and shown.at == at:
        if shown.seat is not None:
            return None
        reveal = {"type": "reveal", "at": at, "reveals": orjson.Fragment(b"{%b}" % shown.public)}
        frames = (orjson.dumps(reveal), *frames)
    return [orjson.dumps((now, seat, BY_PERSON, move)).decode()], room, frames
