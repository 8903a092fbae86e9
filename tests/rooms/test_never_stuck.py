"""From any state of a majority room, with any one person gone for good, the rest can bring the game to an end."""

import contextlib
import copy
from random import Random

import pytest

from tenka_server.eventlog.durations import DAY, MINUTE, SECOND
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import auto_start, clocks, host_absence, lobby, majority, play, rematch, seats, stand_ins
from tenka_server.rooms.access import Caller, identify, require
from tenka_server.rooms.parts import Motion
from tests.rooms.lone_room import ROOMS, LoneRoom
from tests.support.games import ring_map

STEPS = 60


class Party:
    """People with tokens, who act only through what those tokens have the right to. Person 0 made the room."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        teams = random.random() < 0.2
        self.lone = LoneRoom.opened(
            random.choice((4, 6)) if teams else random.randint(2, 6),
            seed=seed,
            sealed=random.random() < 0.3,
            map=ring_map(),
            rules={"teams": 2} if teams else None,
            turn_seconds=random.choice((None, None, None, 30, 86_400)),
            majority=True,
        )
        self.owners = {"host": 0}
        self.host_seen_at = self.lone.now

    def tokens(self):
        seating = self.lone.room.seating
        return [*seating.host_tokens, *seating.seat_of_token]

    def call(self, token, right, command, *arguments, seat=None, motion=None):
        """Does what the API does with a call: notes the host, checks the right, and then acts or votes."""
        lone = self.lone
        with contextlib.suppress(Refusal):
            if identify(lone.room, Caller(token)).host:
                self.host_seen_at = lone.now
                lone.do(host_absence.note_return)
            lone.do(host_absence.note_absence, self.host_seen_at, ())
            viewer = require(lone.room, Caller(token), right, seat)
            if motion and not viewer.host and viewer.seat != seat:
                lone.do(majority.vote, viewer.seat, motion)
            else:
                lone.do(command, *arguments)

    def join(self, person):
        """The maker's seat may or may not have the host's rights. A device says which tokens it holds."""
        token, held = f"token {len(self.owners)}", [one for one in self.tokens() if self.owners[one] == person]
        self.owners[token] = person
        with contextlib.suppress(Refusal):
            self.lone.do(lobby.join, token, token, host="host" in held and self.random.random() < 0.6, value=None)
            for other in held:
                self.lone.do(majority.share_device, len(self.lone.room.seats) - 1, other)

    def start(self, token):
        self.call(token, "host_or_vote", lobby.start, motion=Motion("start"))

    def add_computer(self, token):
        self.call(token, "host_or_vote", lobby.add_computer, "classic", motion=Motion("computer"))

    def resume(self, token):
        self.call(token, "host_or_vote", majority.resume, motion=Motion("resume"))

    def stand_in(self, token, seat):
        motion = Motion("standIn", seat)
        self.call(token, "own_host_or_vote", stand_ins.step_away, seat, "classic", seat=seat, motion=motion)

    def give_seat(self, token, seat):
        """A newcomer asks for a computer's seat, or a person for their own on a new device."""
        asking, held = f"token {len(self.owners)}", self.lone.room.seats[seat].tokens
        self.owners[asking] = self.owners[held[0]] if held else 100 + len(self.owners)
        if sum(owner == self.owners[asking] for owner in map(self.owners.get, self.tokens())) <= 1:
            number = self.lone.do(seats.claim, seat, asking, None)[-1].id
            for voter in (token, *self.random.sample(self.tokens(), len(self.tokens()) // 2)):
                self.call(voter, "host_or_vote", seats.approve, number, motion=Motion("claim", number))

    def play_on(self, tokens, turns):
        """Plays the turns of the seats that these tokens hold, until the game waits for something else."""
        lone = self.lone
        lone.wait()
        while turns and (seat := lone.room.awaited) is not None and {*lone.room.seats[seat].tokens} & {*tokens}:
            self.call(
                lone.room.seats[seat].tokens[0], "seat", play.play, seat, [lone.room.move_count, lone.next_move()]
            )
            turns -= lone.room.awaited != seat
            lone.wait()

    def live_a_little(self):
        room, random = self.lone.room, self.random
        if room.status == "lobby" and (not room.seats or not self.tokens() or random.random() < 0.55):
            return self.join(random.randrange(6))
        token, seat = random.choice(self.tokens()), random.randrange(len(room.seats))
        viewer = identify(room, Caller(token))
        own = viewer.seat or 0
        actions = [
            (4, lambda: self.start(token)),
            (1, lambda: self.add_computer(token)),
            (1, lambda: self.call(token, "own_or_host", lobby.remove, seat, None, seat=seat)),
            (1, lambda: self.call(token, "host", lobby.set_locked, True)),
            (1, lambda: self.call(token, "host", seats.hand_on, viewer, seat)),
            (3, lambda: self.call(token, "host", clocks.set_paused, True)),
            (2, lambda: self.resume(token)),
            (3, lambda: self.stand_in(token, seat)),
            (1, lambda: self.call(token, "own", stand_ins.come_back, own, seat=own)),
            (1, lambda: self.call(token, "own", stand_ins.resign, own, seat=own)),
            (1, lambda: self.call(token, "own", clocks.take_vacation, own, 2, 21, seat=own)),
            (1, lambda: self.call(token, "seat", majority.withdraw, own)),
            (1, lambda: self.give_seat(token, seat)),
            (3, lambda: self.play_on(self.tokens(), 4)),
            (2, lambda: self.lone.wait(random.choice((SECOND, 3 * MINUTE)))),
        ]
        return random.choices(actions, [weight for weight, _ in actions])[0][1]()

    def finish_without(self, gone):
        """The rest wait out the host, and then all ask for whatever the game is waiting for."""
        lone = self.lone
        rest = [token for token in self.tokens() if self.owners[token] != gone]
        for _ in range(12):
            room = lone.room
            if room.status not in ("lobby", "playing"):
                return
            lone.wait(host_absence.wait_seconds(room) * SECOND + (2 * DAY if room.game else 0))
            for token in rest:
                if lone.room.status == "lobby":
                    self.start(token) if auto_start.why_it_cannot_start(lone.room) is None else self.add_computer(token)
                elif lone.room.paused:
                    self.resume(token)
                elif (seat := lone.room.awaited) is not None and self.owners[lone.room.seats[seat].tokens[0]] == gone:
                    self.stand_in(token, seat)
            self.play_on(rest, 1000)


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_with_any_one_person_gone_for_good_the_rest_can_finish(first):
    finished = 0
    for seed in range(first, first + 30):
        party = Party(seed)
        for _ in range(party.random.randrange(STEPS)):
            party.live_a_little()
        room = party.lone.room
        if room.status not in ("lobby", "playing"):
            continue
        for gone in {party.owners[token] for token in party.tokens()}:
            if all(party.owners[token] == gone for token in room.seating.seat_of_token):
                continue
            rest = copy.copy(party)
            rest.lone = copy.copy(party.lone)
            rest.lone.log = list(party.lone.log)
            rest.finish_without(gone)
            ended = rest.lone.room
            # A game that every person has resigned from ends too, with no result.
            assert ended.status == "over" or '"deserted"' in rest.lone.log[-1], (seed, gone)
            finished += 1
        if party.lone.log:
            assert ROOMS.replay(ROOMS.empty(room.code), party.lone.log)[1].majority == room.majority
    assert finished >= 40


@pytest.mark.parametrize(
    ("settings", "waits"),
    [({"majority": True}, False), ({"majority": True, "turn_seconds": 86_400}, True), ({}, True)],
)
def test_a_rematch_among_friends_does_not_wait_for_someone_who_was_knocked_out_and_left(settings, waits):
    for seed in range(50):
        lone = LoneRoom.started(("Ann", "Ben", "Cho", "Dee"), map=ring_map(), seed=seed, **settings)
        while lone.room.status == "playing":
            lone.move()
        if any(lone.room.game.out):
            break
    out = lone.room.game.out.index(True)
    assert LoneRoom(*rematch.first_events(lone.room, lone.now)).room.seats[out].stand_in == (None if waits else "away")
    looking = {lone.room.seats[out].key}
    assert LoneRoom(*rematch.first_events(lone.room, lone.now, looking)).room.seats[out].stand_in is None
