"""Rooms that live through random commands and random waits, with every invariant checked at each step."""

import dataclasses
import functools
from collections import Counter
from random import Random

import orjson
import pytest

from tenka_core import Map
from tenka_server.eventlog.durations import DAY, HOUR, MINUTE, SECOND
from tenka_server.eventlog.events import after
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import (
    chat,
    clocks,
    due,
    ending,
    fixtures,
    host_absence,
    invitations,
    lobby,
    majority,
    pace,
    play,
    player_channels,
    player_links,
    rematch,
    reserved,
    results,
    seats,
    stand_ins,
    start_terms,
    subscriptions,
    summary,
    view,
)
from tenka_server.rooms.access import Caller, Viewer, identify, require_seat
from tenka_server.rooms.parts import Motion
from tenka_server.rooms.room import Room
from tests.clubs.lone_club import order_of_a_club
from tests.rooms.lone_room import POLICY, ROOMS, LoneRoom, contents
from tests.support.games import ring_map

FIELDS = [field.name for field in dataclasses.fields(Room)]
PLAYERS = ("ANN", "BEN")
STEPS = 120
WAITS = (0, SECOND, 40 * SECOND, 10 * MINUTE, 5 * HOUR, DAY, 4 * DAY)
CLOCKS = (None, 30, 3600, 86_400, 14 * 86_400)


class Life:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.lone = LoneRoom.opened(
            random.randint(2, 4),
            seed=seed,
            sealed=random.random() < 0.4,
            placing=random.choice(("auto", "auto", "hand")),
            map=ring_map(),
            rules=random.choice((None, None, {"goal": "capitals"})),
            turn_seconds=(turn_seconds := random.choice(CLOCKS)),
            majority=seed % 2 == 1,
            walkover=seed % 3 == 1,
            forfeit_after=(5, None, 2, None, 1)[seed % 5] if turn_seconds else None,
            bank_seconds=2 * turn_seconds if turn_seconds and seed % 4 > 1 else None,
            first=0 if seed % 5 == 4 else None,
            start={1: "ready", 2: "full"}.get(seed % 7),
            waits_for_values=seed % 14 == 2,
            title="天下" if seed % 7 == 1 else None,
        )
        if seed % 12 == 11:
            self.lone = LoneRoom(*fixtures.first_events(order_of_a_club(), Map.from_data(ring_map()), self.lone.now))
        self.tokens_made, self.revoked = 0, set()

    def token(self):
        self.tokens_made += 1
        return f"token {self.tokens_made}"

    def command(self):
        """Returns a command with its arguments, which may or may not suit the room as it is."""
        room, pick, flip = self.lone.room, self.random.choice, self.random.random() < 0.5
        seat = self.random.randrange(max(1, len(room.seats)))
        if room.game and flip:
            seat = room.game.to_play
        claim = pick(room.seating.claims).id if room.seating.claims else 0
        move = self.lone.next_move() if room.status == "playing" else ["t"]
        for_seat = [
            (3, lambda room, now, seat: lobby.remove(room, now, seat, None, own=flip)),
            (4 if room.lobby.start else 0, _accept, f"{self.tokens_made:b>64}", pick((None, self.token()))),
            (1, lobby.add_value, f"{self.tokens_made:a>64}"),
            (3, stand_ins.step_away, "classic"),
            (6, stand_ins.come_back),
            (1, stand_ins.resign),
            (3, clocks.take_vacation, pick((0, 1, 3, 30)), POLICY.vacation_days),
            (2, seats.relink, self.token(), pick((None, "Dee"))),
            (1, seats.revoke),
            (1, seats.add_token, self.token()),
            (3, player_links.link, pick(PLAYERS)),
            (2, _fetch_token, self.token(), self.random.randint(1, 3)),
            (2, seats.claim, self.token(), None),
            (1, chat.say, "天下", pick((None, "key"))),
            (2, chat.say, "内緒", None, [self.random.randrange(3)]),
            (6, subscriptions.subscribe, pick(("push", "email")), self.random.random() < 0.8),
            (1, subscriptions.owe_list, "en"),
            (1, subscriptions.owe_confirmation),
            (2, play.queue, [self.random.randrange(12)] * pick((1, 40))),
            (12, _vote, pick((Motion("start"), Motion("resume"), Motion("claim", claim), Motion("standIn", 0)))),
            (2, _vote_and_withdraw),
            (1, lambda room, now, _: seats.readmit(room, now, seats.find_claim(room, claim))),
            (1, majority.share_device, pick(("host", *room.seating.seat_of_token))),
            (25, play.play, [room.move_count - pick((0, 0, 0, 0, 1)), move]),
        ]
        choices = [(weight, _on_seat(command), seat, *rest) for weight, command, *rest in for_seat]
        choices += [
            (8, lambda room, now: lobby.join(room, now, "Ann", self.token(), host=flip, value=None)),
            (8 if room.lobby.start else 0, lambda room, now: _seat_user(room, now, self.token())),
            (2 if room.lobby.start else 0, start_terms.set_start_time, pick((None, self.lone.now + HOUR))),
            (2 if room.lobby.start else 0, start_terms.choose_first, pick((None, seat))),
            (2, lobby.add_computer, "classic"),
            (6, lobby.start),
            (4, lobby.set_locked, flip),
            (1, lobby.reorder, [*range(len(room.seats))][::-1], None),
            (6, host_absence.note_absence, 0, ()),
            (0.5, host_absence.note_return),
            (2, majority.resume),
            (1, pace.set_pace, pick(("slow", "normal", "fast"))),
            (2, clocks.set_clock, pick(CLOCKS)),
            (4, clocks.set_paused, self.random.random() < 0.3),
            (0.5, chat.allow_private, flip),
            (1, seats.approve, claim),
            (1, seats.decline, claim),
            (1, seats.hand_on, Viewer(pick((None, 0)), host=True), seat),
            (1, lambda _, now: [subscriptions.new_webhook(now, "https://a.test", pick(("json", "slack")), "en")]),
            (0.3, subscriptions.drop_webhook, room.subscriptions.webhook),
            (0.2, ending.close),
            (0.3, ending.rule, [seat], "host"),
            (1, rematch.ask),
            (3, player_channels.follow, pick(PLAYERS), room.entries, pick(((), ("email",), ("email", "push")))),
            (1, _invite, pick((seat, len(room.seats))), self.token(), flip),
            (0.5, player_links.unlink, pick(PLAYERS)),
            (1, player_links.sign_out, pick(PLAYERS), [self.random.randint(1, 3)]),
            (2, player_links.follow_vacation, pick(PLAYERS), room.entries, pick((0, self.lone.now + 30 * DAY)), 21),
        ]
        if room.fixture:
            order = order_of_a_club(
                version=room.entries,
                members=[(number + pick((0, 0, 3)), self.random.random() < 0.1) for number in (1, 2, 3)],
                extended=room.fixture.extended,
                winners=pick((None,) * 9 + ([1],)),
            )
            choices[0] = (3, fixtures.decline, seat)
            choices.append((12, lambda room, now: fixtures.follow(order, room, now)))
        return self.random.choices(choices, [choice[0] for choice in choices])[0][1:]

    def step(self):
        lone, chance = self.lone, self.random.random()
        before, fields = lone.room, contents(lone.room)
        if chance < 0.03:
            lone.be_down_for(self.random.choice(WAITS))
        elif chance < 0.06:
            lone.channels_work = not lone.channels_work
        elif chance < 0.25:
            lone.wait(self.random.choice(WAITS))
        else:
            try:
                lone.do(*self.command())
            except Refusal:
                assert lone.room is before
            if chance < 0.8:
                lone.wait()
                assert_will_not_stall(lone)
        assert contents(before) == fields, "a command or an event changed the room that it was given"
        assert all(0 <= left <= had for had, left in zip(before.clock.banks, lone.room.clock.banks, strict=False))
        if before.status == "over":
            assert results.results(lone.room)[0].place == results.results(before)[0].place
        assert all(seat.vacation_days_taken in range(POLICY.vacation_days + 1) for seat in lone.room.seats)
        assert_summary_lasts(lone.room, lone.now)
        self.revoked |= before.seating.seat_of_token.keys() - lone.room.seating.seat_of_token.keys()
        for token in self.revoked:
            with pytest.raises(Refusal):
                identify(lone.room, Caller(token))
        if secret := lone.room.setup.secret:
            shown = orjson.dumps(view.view(lone.room, Viewer(None, host=True, site=True), lone.now, POLICY))
            assert (secret.encode() in shown) == (lone.room.status in ("over", "abandoned"))


def test_a_copy_holds_every_field_of_its_room():
    room = Room(*[object() for _ in FIELDS])
    assert contents(room.copy()) == contents(room)


def _accept(room, now, seat, value, token):
    return reserved.accept(room, now, seat, value, token) if room.seats[seat].tokens else []


def _fetch_token(room, now, seat, token, device):
    return player_links.add_device_token(room, now, seat, token, device) if player_links.link_of(room, seat) else []


def _invite(room, now, seat, token, by_mail):
    invited = invitations.Invited(now, seat, "Dee", "Ann", token, *((token, token) if by_mail else ()))
    return invitations.invite(room, invited, in_place_of=room.seats[seat].name if seat < len(room.seats) else None)


def _seat_user(room, now, token):
    return lobby.join(room, now, "Ben", token, host=False, value=None, site_id=token)


def _vote(room, now, seat, motion):
    return majority.vote(room, now, seat, motion) if host_absence.is_gone(room) else []


def _vote_and_withdraw(room, now, seat):
    voted = [host_absence.HostGone(now), majority.Voted(now, seat, "start")] if room.majority else []
    return [*voted, *majority.withdraw(after(room, voted), now, seat)]


def _on_seat(command):
    @functools.wraps(command)
    def checked(room, now, seat, *rest):
        require_seat(room, seat)
        return command(room, now, seat, *rest)

    return checked


def assert_will_not_stall(lone):
    room = lone.room
    if lone.deleted or room.status != "playing":
        return
    assert room.paused or (room.awaited is not None and play.may_move(room, room.awaited))
    if room.clock.turn_seconds and not room.paused:
        began = max(lone.now, room.seats[room.awaited].vacation_until)
        bank = room.clock.banks[room.awaited] if room.clock.banks else 0
        assert lone.now < clocks.running_deadline(room) <= began + room.clock.turn_seconds * SECOND + bank
    else:
        assert due.expiry(room, POLICY) > lone.now


def assert_summary_lasts(room, now):
    """A player's list keeps a summary until the log or `changes_at` says otherwise."""
    if room.player_links and (seat := room.seat_with_key(room.player_links[0].seat_key)) is not None:
        last = (summary.changes_at(room, now) or now + 999 * DAY) - 1
        assert summary.summary(room, Viewer(seat, host=True), now) == summary.summary(
            room, Viewer(seat, host=True), last
        )


def assert_replays_equal(lone):
    _, replayed = ROOMS.replay(ROOMS.empty(lone.room.code), lone.log)
    assert contents(replayed) == contents(lone.room)


@pytest.mark.parametrize("first", range(0, 240, 40))
def test_a_room_keeps_its_invariants_whatever_befalls_it_and_goes_in_the_end(first):
    for seed in range(first, first + 40):
        life = Life(seed)
        lone = life.lone
        for step in range(STEPS):
            if lone.deleted:
                break
            life.step()
            if step % 40 == 20:
                assert_replays_equal(lone)
        lone.wait(1500 * DAY)
        assert lone.deleted
        assert_replays_equal(lone)
        assert max(Counter(notice.id for _, notice in lone.told).values(), default=0) <= 8
        if lone.room.status in ("over", "abandoned") and lone.room.game:
            again = LoneRoom(*rematch.first_events(lone.room, lone.now))
            assert again.room.seating.seat_of_token == lone.room.seating.seat_of_token
            for seat in range(len(lone.room.seats)):
                assert player_links.player_of(again.room, seat) == player_links.player_of(lone.room, seat)
            assert_replays_equal(again)


def test_the_lives_come_to_every_kind_of_event():
    missing = set(ROOMS.events) - {"played"}
    for seed in range(120):
        life = Life(seed)
        for _ in range(STEPS):
            if not life.lone.deleted:
                life.step()
        missing -= {orjson.loads(entry)["e"] for entry in life.lone.log if entry[0] == "{"}
        if not missing:
            return
    raise AssertionError(missing)
