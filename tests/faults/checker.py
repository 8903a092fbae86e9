"""Holds a history against the stored logs. It reads their entries itself, and shares only the rules with the relay."""

from typing import NamedTuple

import orjson

from tenka_core import Seal, TenkaError, deal
from tests.faults.history import Frame, Violation

_BY_PERSON = 0


class Entry(NamedTuple):
    frame: Frame
    time: int
    by: int


class StoredRoom:
    """One log. `entries` are those that hold moves, and `entry_of` has the entry of each move."""

    def __init__(self, log):
        self.events, self.entries, self.moves, self.entry_of = [], [], [], []
        for data in map(orjson.loads, log):
            if isinstance(data, dict):
                self.events.append(data)
            else:
                time, seat, by, *moves = data
                self.entries.append(Entry(Frame(seat, len(self.moves), moves), time, by))
                self.entry_of += [self.entries[-1]] * len(moves)
                self.moves += moves

    def holds(self, frame, by_the_time):
        """The time tells a move that was kept from one that was lost and then happened to be made again."""
        place = slice(frame.at, frame.at + len(frame.moves))
        return self.moves[place] == frame.moves and all(
            entry.frame.seat == frame.seat and entry.time <= by_the_time for entry in self.entry_of[place]
        )

    def replay(self):
        """Returns the game, or None for a lobby. Raises `TenkaError` or `ValueError`."""
        opened = self.events[0]
        if not any(event["e"] == "started" for event in self.events):
            return None
        names = [seat["name"] for seat in opened["seats"]]
        seal = Seal(bytes.fromhex(opened["secret"]), (None,) * len(names)) if "secret" in opened else None
        game = deal(names, seed=opened.get("seed"), rounds=opened["rounds"], seal=seal)
        for move, entry in zip(self.moves, self.entry_of, strict=True):
            if game.to_play != entry.frame.seat:
                raise ValueError(f"Move {game.move_count} is out of turn.")
            game = game.play(move)
        return game


def is_at_rest(history, logs):
    """Says whether every device holds its room's stored moves and waits for nothing, or knows that it has gone."""
    for code, room in history.rooms.items():
        moves = StoredRoom(logs[code]).moves if code in logs else None
        for device in room.devices:
            if not (device.gone if moves is None else device.game and device.moves == moves and not device.pending):
                return False
    return True


def check(history, logs):
    """Returns every violation of the promise, given the logs at the end."""
    ends = [*(before for before, _ in history.restores), logs]
    found = list(history.seen_live)
    for era, (before, after) in enumerate(history.restores):
        for code, kept in after.items():
            if any(other.get(code, [])[: len(kept)] != kept for other in (before, ends[era + 1])):
                found.append(Violation("rewritten", code, f"entries that restore {era + 1} kept have changed"))
    for code, room in history.rooms.items():
        eras = [StoredRoom(end[code]) if code in end else None for end in ends]
        for judge in (_answers, _entries, _beliefs, _seats, _ending):
            found += (Violation(kind, code, detail) for kind, detail in judge(room, eras))
    return list(dict.fromkeys(found))


def count_dropped_by_restores(history, logs):
    """Returns how many acknowledged frames the final logs lack."""
    count = 0
    for code, room in history.rooms.items():
        stored = StoredRoom(logs.get(code, []))
        count += len({repr(told.frame) for told in room.acknowledged if not stored.holds(told.frame, told.time)})
    return count


def _during(span, eras):
    return [eras[era] for era in span if eras[era]]


def _answers(room, eras):
    if not _during(room.made_in, eras):
        yield "lost", "the room was made, and has no log"
    for frame, time, span in room.acknowledged:
        if not any(stored.holds(frame, time) for stored in _during(span, eras)):
            yield "lost", f"{frame} was acknowledged"
    for frame, _, span in room.refused:
        # Across a restore, a frame that was rightly refused may rightly be stored later.
        for stored in _during(span, eras) if len(span) == 1 else ():
            if any((entry.frame, entry.by) == (frame, _BY_PERSON) for entry in stored.entry_of[frame.at :][:1]):
                yield "refused but stored", str(frame)


def _entries(room, eras):
    sent = {repr(frame) for frame in room.sent}
    for stored in filter(None, eras):
        stray = (e for e in stored.entries if e.by == _BY_PERSON and repr(e.frame) not in sent)
        if entry := next(stray, None):  # Those after it are out of place only because of it.
            seat, _, moves = entry.frame
            copies = sum((other.time, other.frame.moves) == (entry.time, moves) for other in stored.entries)
            if copies > 1:
                yield "doubled", f"{entry.frame} is in the log {copies} times"
            elif any((frame.seat, frame.moves) == (seat, moves) for frame in room.sent):
                yield "reordered", f"{entry.frame} was sent for another place in the log"
            else:
                yield "invented", f"nobody sent {entry.frame}"


def _beliefs(room, eras):
    for device, moves, span in room.rewound:
        if len(span) == 1:
            yield "rewound", f"{device} held {len(moves)} moves, and a view took some away with no restore"
        elif not any(stored.moves[: len(moves)] == moves for stored in _during(span, eras)):
            yield "never stored", f"{device} held {len(moves)} moves that no log began with"


def _seats(room, eras):
    if room.joins and (stored := eras[-1]):
        seated = sorted(event["name"] for event in stored.events if event["e"] == "joined")
        told = sorted(name for name, accepted in room.joins.items() if accepted)
        if seated != told or len(seated) != stored.events[0]["capacity"]:
            yield "seats", f"{told} were told that they had a seat, and {seated} have one"


def _ending(room, eras):
    game = None
    for stored in eras:
        try:
            game = stored and stored.replay()
        except (TenkaError, ValueError) as error:
            yield "illegal log", str(error)
            return
    for device in room.devices:
        if device.gone != (game is None):
            yield "diverged", f"{device.name} is wrong about whether the room exists"
        elif game and not (device.game and _seen(device.game, device.seat) == _seen(game, device.seat)):
            yield "diverged", f"{device.name} does not end on the stored game of {game.move_count} moves"
        elif game and device.pending:
            yield "unanswered", f"{device.name} still waits for {device.pending}"


def _seen(game, seat):
    return game.compact_moves(), game.owners, game.armies, game.to_play, None if seat is None else game.hands[seat]
