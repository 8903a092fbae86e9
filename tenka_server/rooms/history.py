"""A game's moves and reveals, kept so that sending or pickling them costs little however long the game is."""

from dataclasses import replace
from typing import Any

import orjson

from tenka_core import Game
from tenka_server.eventlog.encoding import json_text, json_value
from tenka_server.rooms.progress import Disclosure
from tenka_server.rooms.room import Room

# The history is packed each time that the number of moves passes a multiple of this power of two.
PACK_EVERY = 1024
# A longer game is also packed as it is loaded or saved, and its views then hold that text as it is.
SHORT_GAME = 100
_MERGED_BYTES = 32 * 1024


def disclosed(game: Game, earlier: Disclosure | None) -> Disclosure | None:
    """Returns a sealed game's disclosures, with that of the move which made `game` if it showed anything."""
    public, knower, at = game.reveal(None), game.private_to, game.move_count - 1
    if public is None and knower is None:
        return earlier
    private = None if knower is None else game.reveal(knower)
    return Disclosure(at, at + 1, _member(at, public), knower, _member(at, private), earlier)


def pack(room: Room, latest: int) -> None:
    """Packs the moves, and merges the public disclosures before move `latest`, whose frames have been made already."""
    progress = room.progress
    recent, merged = [], progress.disclosures
    while merged and merged.at >= latest - 2 * PACK_EVERY:
        recent.append(merged)
        merged = merged.earlier
    for one in reversed(recent):
        if merged and merged.seat is one.seat is None and one.until <= latest and len(merged.public) < _MERGED_BYTES:
            merged = merged._replace(until=one.until, public=merged.public + b"," + one.public)
        else:
            merged = one._replace(earlier=merged)
    room.started = replace(progress, game=progress.game.packed(), disclosures=merged)


def moves(room: Room) -> Any:
    """Returns every move so far, as a value for `encode`."""
    if (game := room.game) is None:
        return []
    return game.compact_moves() if game.move_count <= SHORT_GAME else json_text(*game.moves_json())


def reveals(room: Room, seat: int | None, start: int, end: int) -> Any:
    """Returns the dice and cards that a seat needs for the moves from `start` up to `end`, as a value for `encode`."""
    pieces: list[bytes] = []
    overlaps, one = False, room.started.disclosures if room.started else None
    while one and one.until > start:
        if one.at < end and (text := one.private if seat is not None and seat == one.seat else one.public):
            pieces += (b",", text)
            overlaps |= one.at < start or one.until > end
        one = one.earlier
    if not pieces:
        return {}
    if len(pieces) == 2 and not overlaps and len(pieces[1]) < _MERGED_BYTES:  # The frames of one ordinary move.
        return orjson.loads(b"{%b}" % pieces[1])
    pieces = [b"{", *pieces[:0:-1], b"}"]
    if overlaps:
        return {at: reveal for at, reveal in orjson.loads(b"".join(pieces)).items() if start <= int(at) < end}
    return json_text(*pieces) if start == 0 and end > SHORT_GAME else json_value(*pieces)


def _member(at: int, reveal: Any) -> bytes:
    return b"" if reveal is None else b'"%d":%b' % (at, orjson.dumps(reveal))
