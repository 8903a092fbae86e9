"""A club with no relay: its log is a list, and each of its rooms is a `LoneRoom`."""

from functools import partial

from tenka_core import Map
from tenka_server.clubs import contests, games, members, plans
from tenka_server.clubs.kind import ClubKind
from tenka_server.eventlog import events
from tenka_server.eventlog.durations import DAY
from tenka_server.hub.clubs.fixture_rooms import order_for, room_codes, take_report
from tenka_server.rooms import fixtures, lobby, stand_ins
from tests.rooms.lone_room import BEGINNING, LoneRoom
from tests.support.games import ring_map

CLUBS = ClubKind(730 * DAY)
SETTINGS = {
    "rounds": 5,
    "placing": "auto",
    "map": "world",
    "rules": {"order": "even"},
    "sealed": True,
    "walkover": True,
    "forfeitAfter": 2,
    "turnSeconds": 86_400,
    "bankSeconds": None,
    "privateChat": True,
    "start": "ready",
    "readySeconds": 86_400,
}
_RING = Map.from_data(ring_map())


def order_of_a_club(version=1, members=((1, False), (2, False), (3, False)), extended=0, winners=None):
    """`members` has each seat's member, and whether they have withdrawn."""
    entrants = [fixtures.Entrant(number, f"M{number}", f"PLAYER{number}", out) for number, out in members]
    return fixtures.Order(
        "CLUB2345", "Ours", 1, 1, version, "Spring", SETTINGS, entrants, True, extended, winners, "Dee"
    )


class LoneClub:
    """Member 1 organises. `rooms` has each game's room, by the game's number."""

    def __init__(self, size):
        self.now, self.club, self.log, self.rooms = BEGINNING, CLUBS.empty("CLUB2345"), [], {}
        self.store([members.Opened(self.now, members.FORMAT, "salt", "Ours")])
        for number in range(1, size + 1):
            self.do(members.join, f"PLAYER{number}", f"M{number}")

    def store(self, new):
        self.club = events.after(self.club, new)
        self.log += [event.encode() for event in new]
        return new

    def do(self, command, *arguments):
        return self.store(command(self.club, self.now, *arguments))

    def act(self, command, *arguments):
        """Runs a command that takes its own arguments first, so that it can go to a worker."""
        return self.do(partial(command, *arguments))

    def start(self, kind="league", seats=2, games_each=None, together=False, entrants=None, **settings):
        shape = plans.shape(self.club, kind, entrants, seats, games_each, together)
        title = f"Contest {len(self.club.contests) + 1}"
        self.act(contests.start, 1, title, {**SETTINGS, **settings}, shape, plans.rounds(shape))
        self.catch_up()

    def send_fixture(self, number, as_of=None):
        """Does what the hub does for a game, from the club as it is or as it once was."""
        club = as_of or self.club
        game = club.game(number)
        order = order_for(club, game)
        if number not in self.rooms:
            self.rooms[number] = LoneRoom(*fixtures.first_events(order, _RING, BEGINNING))
            self.rooms[number].room.code = next(room_codes(club, game))
        lone = self.rooms[number]
        lone.do(partial(fixtures.follow, order))
        if lone.room.is_kept_by_a_club:
            self.act(take_report, lone.room)
        else:
            self.act(games.seated, number, game.version, lone.room.code, lone.room.fixture.members)

    def catch_up(self):
        """Does all that is due."""
        while self.do(CLUBS.step, ()) or self.club.unsent:
            for number in list(self.club.unsent):
                self.send_fixture(number)

    def play(self, number, *losers):
        """Has these members resign in turn, and reports the result."""
        lone = self.rooms[number]
        lone.do(lobby.start)
        for member in losers:
            if lone.room.status == "playing":
                lone.do(stand_ins.resign, lone.room.fixture.members.index(member))
        self.act(take_report, lone.room)
        self.catch_up()

    def play_out(self, strength):
        """Plays every game to the end. The member with the greater `strength(member)` is always placed higher."""
        while self.club.playing:
            number, seated = next(iter(self.club.playing.items()))
            self.play(number, *sorted(seated, key=strength))
