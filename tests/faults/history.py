"""All that clients sent, were told and came to believe in one deployment. Only the checker judges it."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple


def now():
    """Returns Unix milliseconds, by the clock that the relays read too."""
    return time.time_ns() // 1_000_000


class Frame(NamedTuple):
    seat: int
    at: int
    moves: list


class Answer(NamedTuple):
    """What a relay said of a frame. `eras` are those whose store it may have been speaking of."""

    frame: Frame
    time: int
    eras: range


class Belief(NamedTuple):
    """The moves that a device held until a room view took some of them away."""

    device: str
    moves: list
    eras: range


class Violation(NamedTuple):
    kind: str
    room: str
    detail: str


@dataclass
class RoomHistory:
    """`joins` says whether each name was given a seat."""

    code: str
    made_in: range
    devices: list = field(default_factory=list)
    sent: list = field(default_factory=list)
    acknowledged: list = field(default_factory=list)
    refused: list = field(default_factory=list)
    rewound: list = field(default_factory=list)
    joins: dict = field(default_factory=dict)


@dataclass
class History:
    """Each restore starts a new *era*. `restores` holds the logs just before and just after each."""

    rooms: dict = field(default_factory=dict)
    restores: list = field(default_factory=list)
    seen_live: list = field(default_factory=list)
    acknowledgements: int = 0

    @property
    def era(self):
        return len(self.restores)

    def since(self, era):
        return range(era, self.era + 1)

    def add_room(self, code, asked_in):
        self.rooms[code] = RoomHistory(code, self.since(asked_in))
        return self.rooms[code]

    def acknowledge(self, room, frame, asked_in):
        room.acknowledged.append(Answer(frame, now(), self.since(asked_in)))
        self.acknowledgements += 1

    def refuse(self, room, frame, asked_in):
        room.refused.append(Answer(frame, now(), self.since(asked_in)))
