"""Clubs that live through random acts, with fixtures and results that come late, twice and out of order."""

import contextlib
import dataclasses
from collections import Counter
from random import Random

import orjson

from tenka_server.clubs import acts, members, nights, open_tables, standings, view
from tenka_server.clubs.club import Club
from tenka_server.clubs.invitations import InvitationsOwed
from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.encoding import encode
from tenka_server.eventlog.pickling import dump_state, load_state
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.clubs.fixture_rooms import take_report
from tenka_server.rooms import lobby, results, stand_ins
from tests.clubs.lone_club import CLUBS, SETTINGS, LoneClub

SIZE = 7


def contents(club):
    return {field.name: getattr(club, field.name) for field in dataclasses.fields(Club)}


def live(seed, steps=70):
    """Returns a club that has been through these steps, and has then played everything out."""
    random, lone, earlier = Random(seed), LoneClub(SIZE), []
    pick = random.choice
    for _ in range(steps):
        club, before = lone.club, contents(lone.club)
        earlier.append(club)
        member, other, flip = random.randint(1, SIZE), random.randint(1, SIZE), random.random() < 0.5
        contest, game = max(1, len(club.contests) - flip), random.randint(1, len(club.games) or 1)
        playing = pick(list(club.playing) or [game])
        shape = pick((("league", 2, 2, flip), ("league", 4, 4), ("cup", 2), ("cup", 3)))
        as_of = pick(earlier[-6:])
        choices = [
            (2 if club.playing else 30, _start, lone, shape, random.sample(range(1, SIZE + 1), random.randint(4, 5))),
            (12, lone.do, CLUBS.step, ()),
            (12, _send, lone, pick(list(as_of.unsent) or [None]), as_of),
            (14, _resign, lone, playing, random),
            (4, _report, lone, game),
            (3, _rule, lone, playing if flip else game, random),
            (2, lone.act, acts.withdraw, 1, contest, member, None),
            (3, lone.act, acts.replace, 1, contest, member, other, "Away"),
            (1, lone.act, acts.extend_game, 1, playing, 60, None),
            (1, lone.act, acts.extend_all, 1, contest, 60, None),
            (0.4, lone.act, acts.cancel, 1, contest, None),
            (0.5, lone.do, members.remove, pick((1, member)), member),
            (1, lone.do, members.join, f"PLAYER{member}", "Back"),
            (0.5, lone.do, members.follow_player, f"PLAYER{member}", pick(("天下", "Ann", None))),
            (0.5, lone.do, members.set_role, 1, member, flip),
            (0.5, lone.do, members.change, 1, pick(("Ours", "Theirs")), flip),
            (0.5, lone.store, [members.InvitationReplaced(lone.now, 1)]),
            (0.5, lone.store, [InvitationsOwed(lone.now, [f"list {club.entries}"])]),
            (2, lone.do, nights.set_presence, member, True),
            (1, lone.act, nights.seat, 1, pick((None, [1, 2, 3, 4, 5])), 3, None, SETTINGS),
            (1, lone.do, open_tables.post, member, 2, "Lunch", SETTINGS),
            (2, lone.do, open_tables.sit if flip else open_tables.stand, club.tables_posted, member),
            (2, _try_effects, lone, flip),
        ]
        _, command, *arguments = random.choices(choices, [choice[0] for choice in choices])[0]
        with contextlib.suppress(Refusal):
            command(*arguments)
        assert contents(club) == before, "an event changed the club that it was given"
        lone.now += pick((0, 0, 0, 1000, DAY // 4))
    lone.catch_up()
    for number in list(lone.club.playing):
        _report(lone, number)
    lone.catch_up()
    lone.play_out(lambda _: random.random())
    return lone


def _start(lone, shape, entrants):
    lone.start(*shape, entrants=entrants)


def _send(lone, number, as_of):
    if number:
        lone.send_fixture(number, as_of)


def _resign(lone, number, random):
    if room := lone.rooms.get(number):
        room.do(lobby.start)
        room.do(stand_ins.resign, random.randrange(len(room.room.seats)))


def _report(lone, number):
    if number in lone.rooms and lone.rooms[number].room.is_kept_by_a_club:
        lone.act(take_report, lone.rooms[number].room)


def _rule(lone, number, random):
    seated = lone.club.game(number).members
    named, winners = random.sample(seated, len(seated)), random.choice((0, 1, 1, 2))
    if None not in named:
        lone.act(acts.rule, 1, number, named[:winners], named[winners : 2 * winners], None)


def _try_effects(lone, succeed):
    taken, logged = CLUBS.take_effects(lone.club, lone.now)
    lone.store(logged)
    lone.do(CLUBS.settle, [(effect, "sent" if succeed else "failed") for effect in taken])


def test_whatever_befalls_a_club_its_contests_end_and_each_result_counts_once():
    kinds = set()
    for seed in range(30):
        lone = live(seed)
        club, entries = lone.club, list(map(orjson.loads, lone.log))
        kinds |= {entry["e"] for entry in entries}
        assert all(contest.is_over for contest in club.contests) and not club.unsent
        assert Counter(entry["game"] for entry in entries if entry["e"] == "reported") == Counter(lone.rooms.keys())
        in_order = [club.results[index] for index in range(len(club.results))]
        ended = {number: view.game(club, club.game(number)) for number in in_order}
        assert len(ended) == len(club.results)
        for number, room in lone.rooms.items():
            assert [seat["member"] for seat in ended[number]["seats"]] == list(room.room.fixture.members)
            if club.game(number).ruling is None:
                places = [result.place for result in results.results(room.room)]
                assert [seat["place"] for seat in ended[number]["seats"]] == places
        for contest in club.contests:
            seats = [seat for game in ended.values() if game["contest"] == contest.id for seat in game["seats"]]
            for row in standings.of(contest):
                own = [seat for seat in seats if seat["member"] == row.member and "place" in seat]
                totals = len(own), sum(seat["won"] for seat in own), sum(seat["points"] for seat in own)
                assert (row.score.played, row.score.won, row.points) == totals
            assert encode([view.contest(club, contest), view.round_of(club, contest, len(contest.rounds))])
        assert contents(CLUBS.replay(CLUBS.empty(club.code), lone.log)[1]) == contents(club)
        assert contents(load_state(CLUBS, dump_state(CLUBS, club))) == contents(club)
    assert kinds == set(CLUBS.events)
