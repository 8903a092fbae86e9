"""Acting without the host. While the host of a majority room is gone, a host's call made by a seat is its vote."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import auto_start, clocks, host_absence, lobby, play, seats, stand_ins
from tenka_server.rooms.access import Caller, Viewer, identify
from tenka_server.rooms.parts import Majority, Motion, Vote
from tenka_server.rooms.room import Claim, Room, RoomEvent

# The person who holds the host's own token. Any other is known by a seat's key, and those start at 1.
_UNSEATED_HOST = 0
_LEVEL = "planner"
_LINES = {"start": "votedStart", "computer": "votedComputer", "resume": "votedResume", "standIn": "votedStandIn"}


@dataclass
class Voted(RoomEvent):
    kind = "voted"

    seat: int
    action: str
    target: int | None = None

    def apply(self, room: Room) -> None:
        motion = Motion(self.action, self.target)
        vote = Vote(motion, room.seats[self.seat].key, _situation(room, motion))
        room.majority = _state(room)._replace(votes=(*standing_votes(room), vote))


@dataclass
class VotesWithdrawn(RoomEvent):
    kind = "votesWithdrawn"

    seat: int

    def apply(self, room: Room) -> None:
        person = _person(room, room.seats[self.seat].key)
        votes = tuple(vote for vote in _state(room).votes if _person(room, vote.seat_key) != person)
        room.majority = _state(room)._replace(votes=votes)


@dataclass
class Carried(RoomEvent):
    """Follows the events of a motion that had enough votes. `line` tells the room, about `seat` if there is one."""

    kind = "carried"

    line: str
    seat: int | None = None

    def apply(self, room: Room) -> None:
        given = {room.seats[self.seat].key} if self.line == "votedSeat" and self.seat is not None else set()
        room.majority = _state(room)._replace(votes=standing_votes(room), voted_in=_state(room).voted_in | given)
        room.add_line(self.time, self.seat, event=self.line)


@dataclass
class PlayedOn(RoomEvent):
    """The game goes on although a computer stands in for every person who is still in it."""

    kind = "playedOn"

    def apply(self, room: Room) -> None:
        room.majority = _state(room)._replace(plays_unattended=True)
        room.add_line(self.time, None, event="resumed")


@dataclass
class DeviceShared(RoomEvent):
    """A seat is played on the same device as another seat, or with no `other` as the host's own token."""

    kind = "deviceShared"

    seat: int
    other: int | None = None

    def apply(self, room: Room) -> None:
        other = _UNSEATED_HOST if self.other is None else room.seats[self.other].key
        kept, merged = sorted((_person(room, room.seats[self.seat].key), _person(room, other)))
        people = {seat.key: _person(room, seat.key) for seat in room.seats}
        people = {key: kept if person == merged else person for key, person in people.items()}
        room.majority = _state(room)._replace(people=people)


def vote(room: Room, now: int, seat: int, motion: Motion) -> list[RoomEvent]:
    """Adds a seat's vote, and carries the motion out if that makes enough. The caller has checked the seat's right."""
    if not (outcome := _outcome(room, now, motion)):
        return []
    agreed = _agreed(room, motion)
    if (person := _person(room, room.seats[seat].key)) in agreed:
        return []
    voted = Voted(now, seat, *motion)
    return [voted] if _missing(room, motion, agreed | {person}) else [voted, *outcome]


def vote_for_stand_in(room: Room, now: int, seat: int, target: int, looking: Container[int]) -> list[RoomEvent]:
    """Votes for a stand-in, but never for someone at the table. `looking` has the keys of those seats."""
    if room.seats[target].key in looking and not room.seats[target].stand_in:
        raise Refusal("conflict", "seatIsHere")
    return vote(room, now, seat, Motion("standIn", target))


def withdraw(room: Room, now: int, seat: int) -> list[RoomEvent]:
    person = _person(room, room.seats[seat].key)
    has_voted = any(_person(room, vote.seat_key) == person for vote in standing_votes(room))
    return [VotesWithdrawn(now, seat)] if has_voted else []


def resume(room: Room, now: int) -> list[RoomEvent]:
    """Ends the host's pause, or in a majority room the wait for someone to come back."""
    if room.majority and room.paused == "empty":
        return [*clocks.allow_for_empty_table(room, now), PlayedOn(now)]
    return clocks.set_paused(room, now, False)


def share_device(room: Room, now: int, seat: int, token: str) -> list[RoomEvent]:
    """Makes a seat vote as one person with the holder of another of the room's tokens."""
    if room.majority is None:
        raise Refusal("conflict", "noMajority")
    if token not in room.seating.seat_of_token and token not in room.seating.host_tokens:
        raise Refusal("bad_request", "unknownToken")
    other = identify(room, Caller(token)).seat
    key = _UNSEATED_HOST if other is None else room.seats[other].key
    return [] if _person(room, key) == _person(room, room.seats[seat].key) else [DeviceShared(now, seat, other)]


def shared_devices(room: Room, now: int) -> list[RoomEvent]:
    """Returns the events that tell a rematch which seats share a device."""
    first: dict[int, int | None] = {_UNSEATED_HOST: None}
    others = [first.setdefault(_person(room, seat.key), index) for index, seat in enumerate(room.seats)]
    return [DeviceShared(now, index, other) for index, other in enumerate(others) if other != index]


def standing_votes(room: Room) -> tuple[Vote, ...]:
    """Returns the votes that still count. One lapses when the situation in which it was cast has changed."""
    if room.majority is None or not host_absence.is_gone(room):
        return ()
    return tuple(vote for vote in room.majority.votes if vote.situation == _situation(room, vote.motion))


def claims_for(room: Room, viewer: Viewer) -> list[Claim]:
    """Returns the requests for seats that this viewer may answer."""
    if viewer.host:
        return list(room.seating.claims)
    if viewer.seat is None or not host_absence.is_gone(room):
        return []
    return [claim for claim in room.seating.claims if room.seat_with_key(claim.seat_key) in grantable_seats(room)]


def describe(room: Room, viewer: Viewer) -> dict[str, Any]:
    """Returns the view's `majority`. Only those who are shown a request are shown the votes on it."""
    votes, claims = [], [claim.id for claim in claims_for(room, viewer)]
    for motion in dict.fromkeys(vote.motion for vote in standing_votes(room)):
        if motion.action != "claim" or motion.target in claims:
            agreed = _agreed(room, motion)
            voters = [index for index, seat in enumerate(room.seats) if _person(room, seat.key) in agreed]
            votes.append({**motion._asdict(), "seats": voters, "missing": _missing(room, motion, agreed)})
    return {
        "hostGone": host_absence.is_gone(room),
        "waitSeconds": host_absence.wait_seconds(room),
        "grantable": grantable_seats(room),
        "votes": votes,
    }


def _outcome(room: Room, now: int, motion: Motion) -> list[RoomEvent]:
    """Returns the events of a motion that is carried, or none if it has nothing left to do. Refuses one that can't."""
    line, seat = _LINES.get(motion.action, ""), None
    match motion:
        case ("start", None):
            events = lobby.start_unattended(room, now)
        case ("computer", None):
            events = lobby.add_computer(room, now, _LEVEL)
            if not auto_start.why_it_cannot_start(room):
                raise Refusal("forbidden", "hostNeeded")
        case ("resume", None):
            events = resume(room, now)
        case ("standIn", int(target)):
            events, seat = stand_ins.stand_in_for_another(room, now, target, _LEVEL), target
            if room.seats[target].stand_in:
                return []
        case ("claim", int(target)):
            claim = seats.find_claim(room, target)
            if (seat := room.seat_with_key(claim.seat_key)) is None or seat not in grantable_seats(room):
                raise Refusal("forbidden", "notByVote")
            if room.seats[seat].computer:
                events, line = seats.approve(room, now, target), "votedSeat"
            else:
                events, line = [*seats.readmit(room, now, claim), host_absence.HostBack(now)], "votedHost"
        case _:
            raise ValueError(motion)
    return events and [*events, Carried(now, line, seat)]


def grantable_seats(room: Room) -> list[int]:
    """Returns the seats that a vote may give: a computer's, and the host's own if two people can vouch for them.

    A sealed room's host is left out, since the new device would see their hand.
    """
    people = {_person(room, seat.key) for seat in room.seats if seat.tokens}
    may_readmit = room.setup.secret is None and len(_vouchers(room, people)) >= 2
    return [index for index, seat in enumerate(room.seats) if seat.computer or (seat.host and may_readmit)]


def _missing(room: Room, motion: Motion, agreed: set[int]) -> int:
    """Returns how many more people must agree. Anyone may vote, but only those who are asked are waited for."""
    if _readmits_host(room, motion):
        return max(len(_asked(room, motion) - agreed), 2 - len(_vouchers(room, agreed)))
    asked = _asked(room, motion)
    # Each vote from someone who is not asked adds to both sides of the count.
    return max(0, len(asked | agreed) // 2 + 1 - len(agreed))


def _asked(room: Room, motion: Motion) -> set[int]:
    """Returns the people other than the host who are still in the game."""
    out = room.game.out if room.game else [False] * len(room.seats)
    # Letting the host in needs those with a stand-in too, or a majority could vote its way to being everyone.
    excused = ("resigned",) if _readmits_host(room, motion) else ("resigned", "away", "absent")
    playing = [seat for seat, is_out in zip(room.seats, out, strict=True) if not is_out]
    people = {_person(room, seat.key) for seat in playing if seat.tokens and seat.stand_in not in excused}
    if motion.action == "standIn" and motion.target is not None and not room.has_seated_host:
        # The host's token is tied to no seat, so the seat that everyone waits for may well be the host's own.
        people.discard(_person(room, room.seats[motion.target].key))
    return people - _hosts(room)


def _situation(room: Room, motion: Motion) -> tuple[Any, ...]:
    """Returns what a vote depends on: the seats, who is asked, and the state of whatever it is about."""
    about: Any = None
    if motion.action == "resume":
        about = room.paused, room.clock.paused_at, room.move_count
    elif motion.action == "standIn" and motion.target is not None:
        last_move = next((until for run, until in play.runs(room) if run.seat == motion.target), 0)
        about = room.seats[motion.target].stand_in, last_move
    elif motion.action == "claim":
        about = next((claim for claim in room.seating.claims if claim.id == motion.target), None)
    people = [(seat.key, _person(room, seat.key)) for seat in room.seats]
    return room.status, people, _asked(room, motion), about


def _readmits_host(room: Room, motion: Motion) -> bool:
    wanted = [claim.seat_key for claim in room.seating.claims if Motion("claim", claim.id) == motion]
    return any(seat.key in wanted and not seat.computer for seat in room.seats)


def _agreed(room: Room, motion: Motion) -> set[int]:
    return {_person(room, vote.seat_key) for vote in standing_votes(room) if vote.motion == motion}


def _vouchers(room: Room, people: set[int]) -> set[int]:
    """Returns those of these people who count towards the two that must vouch for the host.

    Someone whom a vote seated doesn't, or one person could seat a second device of their own and take the host's seat.
    """
    return people - _hosts(room) - _state(room).voted_in


def _hosts(room: Room) -> set[int]:
    return {_UNSEATED_HOST, *(_person(room, seat.key) for seat in room.seats if seat.host)}


def _person(room: Room, seat_key: int) -> int:
    """Returns who holds a seat. Seats that share a device are one person."""
    return room.majority.people.get(seat_key, seat_key) if room.majority else seat_key


def _state(room: Room) -> Majority:
    if room.majority is None:
        raise Refusal("conflict", "noMajority")
    return room.majority
