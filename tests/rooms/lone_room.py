"""A room with no relay: its log is a list, its clock a number, and its notices go to a list."""

import inspect
from dataclasses import fields
from random import Random

import pytest

from tenka_core import Map, Rules, Table, built_in_map
from tenka_core.computers import classic
from tenka_server.eventlog import events
from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.encoding import encode
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import clocks, due, lobby, opening, play
from tenka_server.rooms.access import SPECTATOR, Viewer
from tenka_server.rooms.frames import Change, RelayFacts, frames_for
from tenka_server.rooms.kind import RoomKind
from tenka_server.rooms.progress import BY_COMPUTER, BY_STAND_IN
from tenka_server.rooms.quick_move import quick_move

POLICY = due.Policy(computer_delay=0)
ROOMS = RoomKind(POLICY)
BEGINNING = 20_000 * DAY
# More than a whole game of computers' moves.
_MOST_AT_ONE_TIME = 5000


def assert_short_cut_agrees(before, now, seat, frame, new, room):
    """Wherever the relay would take `quick_move`, it must give just what the command did. Returns whether it would."""
    if not (quick := quick_move(before, now, seat, frame)):
        return False
    entries, reached, sent = quick
    assert entries == [event.encode() for event in new]
    assert contents(reached) == contents(room)
    assert ROOMS.next_due(before) <= ROOMS.next_due(room)
    assert ROOMS.index_terms(before) == ROOMS.index_terms(room)
    change, facts = Change(before, new, room), RelayFacts(now, POLICY, "", (), ())
    for viewer in (SPECTATOR, *map(Viewer, range(len(room.seats)))):
        assert tuple(bytes(encode(one)) for one in frames_for(viewer, None, change, facts)) == sent
    return True


def contents(room):
    return {field.name: getattr(room, field.name) for field in fields(room)}


class LoneRoom:
    """A seat's token is its name. `told` holds (time, notice), and `channels_work` says whether sending succeeds."""

    quick_moves = 0

    def __init__(self, *first):
        self.now, self.room, self.log = BEGINNING, ROOMS.empty("K7MQ2XHD"), []
        self.told, self.outages, self.channels_work, self.deleted = [], [], True, False
        self._random = Random(1).random
        self.store(first)

    @classmethod
    def opened(cls, seats=3, *, sealed=False, placing="auto", map="world", rules=None, seed=2026, **settings):
        board = built_in_map(map) if isinstance(map, str) else Map.from_data(map)
        table = Table(None, ("",) * seats, 10, placing, board, Rules.from_data(rules))
        first = opening.opened(BEGINNING, table, sealed=sealed, seed=seed, host_tokens=["host"], seats=[], **settings)
        if sealed:
            first.secret = f"{seed:064x}"
        return cls(first)

    @classmethod
    def started(cls, names=("Ann", "Ben", "Cho"), **settings):
        """With the default seed and names, Ben is to play."""
        lone = cls.opened(len(names), **settings)
        for name in names:
            lone.do(lobby.join, name, name, host=False, value=None)
        lone.do(lobby.start)
        return lone

    def do(self, command, *arguments, **named):
        before, new = self.room, []
        try:
            new = self.store(command(self.room, self.now, *arguments, **named))
        finally:
            if inspect.unwrap(command) is play.play and type(arguments[1]) is list and len(arguments[1]) == 2:
                self.quick_moves += assert_short_cut_agrees(before, self.now, *arguments, new, self.room)
        return new

    def refusal(self, command, *arguments, **named):
        with pytest.raises(Refusal) as raised:
            self.do(command, *arguments, **named)
        return raised.value

    def store(self, new):
        self.room = events.after(self.room, new)
        self.log += [event.encode() for event in new]
        return new

    def next_move(self):
        game = self.room.game
        return classic(game.view(game.to_play), self._random).compact()

    def move(self):
        self.do(play.play, self.room.game.to_play, [self.room.move_count, self.next_move()])

    def turn(self):
        seat = self.room.to_play
        while self.room.to_play == seat:
            self.move()

    def wait(self, milliseconds=0):
        """Lets time pass, and does each thing at the time that it falls due."""
        until = self.now + milliseconds
        while not self.deleted and (time := ROOMS.next_due(self.room)) <= until:
            self.now = max(self.now, time)
            for _ in range(_MOST_AT_ONE_TIME):
                if not self._attend():
                    break
            assert self.deleted or ROOMS.next_due(self.room) > self.now, "a scheduler would spin"
        self.now = until

    def be_down_for(self, milliseconds):
        self.outages.append((self.now, self.now + milliseconds))
        self.now += milliseconds
        self.do(clocks.allow_for_downtime, self.outages)
        self.wait()

    def heard(self):
        """Returns the kinds of the notices sent since the last call."""
        told, self.told = self.told, []
        return [notice.kind for _, notice in told]

    def _result(self, effect):
        """A room's club lasts a year."""
        return "skipped" if effect.channel == "club" and self.now > BEGINNING + 365 * DAY else "sent"

    def _attend(self):
        sending, logged = ROOMS.take_effects(self.room, self.now)
        if self.store(logged):
            self.told += [(self.now, notice) for notice in sending]
            to_logs = [effect for effect in sending if effect.channel in ("rematch", "player", "club", "invitation")]
            done = [(effect, self._result(effect)) for effect in (sending if self.channels_work else to_logs)]
            self.do(ROOMS.settle, done)
        elif not self.do(due.step, POLICY, self.outages):
            if due.computer_level(self.room) is None:
                self.deleted = ROOMS.has_expired(self.room, self.now)
                return False
            by = BY_COMPUTER if self.room.seats[self.room.to_play].computer else BY_STAND_IN
            self.store([play.played(self.room, self.now, by, [self.next_move()])])
        return True
