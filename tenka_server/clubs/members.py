"""Founding a club, and who is in it: joining, leaving, organisers, and the club's own details."""

from collections.abc import Collection
from dataclasses import dataclass

from tenka_server.clubs import acts, limits
from tenka_server.clubs.club import Club, ClubEvent, Departure, Member
from tenka_server.eventlog.effects import Effect
from tenka_server.eventlog.refusal import Refusal

# The format of a club's log, which its first entry states.
FORMAT = 1
# Tells a player's log whether they are in this club, and what it is called.
CHANNEL = "membership"


@dataclass
class Opened(ClubEvent):
    kind = "opened"

    format: int
    salt: str
    name: str
    public: bool = False

    def apply(self, club: Club) -> None:
        club.salt, club.name, club.public = self.salt, self.name, self.public


@dataclass
class Joined(ClubEvent):
    """A player joins, and organises if nobody does. One who comes back has their old id, results and rating."""

    kind = "joined"

    player: str
    name: str

    def apply(self, club: Club) -> None:
        organiser = not any(member.organiser for member in club.members)
        if number := club.member_of_player.get(self.player):
            club.change_member(number, name=self.name, organiser=organiser, gone=None, barred_from=None)
        else:
            number = len(club.members) + 1
            club.members += (Member(number, self.name, self.player, organiser),)
            club.member_of_player = {**club.member_of_player, self.player: number}
        _tell_players(club, [number], self.time)


@dataclass
class Departed(ClubEvent):
    """A member goes, and is out of the rounds to come. This ends no game: an erased player's tokens still work."""

    kind = "departed"

    member: int
    why: Departure
    by: int | None = None

    def apply(self, club: Club) -> None:
        before = club.member(self.member)
        barred_from = club.invitation if self.why == "removed" else None
        club.change_member(self.member, gone=self.why, organiser=False, here_until=0, barred_from=barred_from)
        if self.why == "erased":
            club.change_member(self.member, name="")
        else:
            _tell_players(club, [self.member], self.time)
        if self.why == "removed":
            club.note_act(self.time, "removed", self.by, member=self.member)
        tables = (table._replace(members=tuple(m for m in table.members if m != self.member)) for table in club.tables)
        club.tables = tuple(table for table in tables if table.members)
        for contest in club.contests:
            if self.member in contest.seeds and not contest.is_over:
                club.change_contest(contest.id, withdrawn=contest.withdrawn | {self.member})
        rest = club.current_members
        if before.organiser and rest and not any(member.organiser for member in rest):
            club.change_member(rest[0].id, organiser=True)  # Or nobody could ever run the club again.
            club.note_act(self.time, "inherited", rest[0].id)


@dataclass
class Renamed(ClubEvent):
    """A member's player has a new name."""

    kind = "renamed"
    is_activity = False

    member: int
    name: str

    def apply(self, club: Club) -> None:
        club.change_member(self.member, name=self.name)


@dataclass
class RoleSet(ClubEvent):
    kind = "roleSet"

    by: int | None
    member: int
    organiser: bool

    def apply(self, club: Club) -> None:
        club.change_member(self.member, organiser=self.organiser)
        club.note_act(self.time, "promoted" if self.organiser else "demoted", self.by, member=self.member)


@dataclass
class Changed(ClubEvent):
    kind = "changed"

    by: int | None
    name: str
    public: bool

    def apply(self, club: Club) -> None:
        if self.public != club.public:
            club.note_act(self.time, "madePublic" if self.public else "madePrivate", self.by)
        if self.name != club.name:
            club.note_act(self.time, "renamed", self.by, name=self.name)
            _tell_players(club, {member.id for member in club.current_members}, self.time)
        club.name, club.public = self.name, self.public


@dataclass
class InvitationReplaced(ClubEvent):
    kind = "invitationReplaced"

    by: int | None

    def apply(self, club: Club) -> None:
        club.invitation += 1
        club.note_act(self.time, "replacedInvite", self.by)


def require_space_for_a_club(clubs: int) -> None:
    """Refuses a player who is in this many clubs already."""
    if clubs >= limits.CLUBS_OF_A_PLAYER:
        raise Refusal("too_large", "tooManyClubs", count=limits.CLUBS_OF_A_PLAYER)


def join(club: Club, now: int, player: str, name: str) -> list[ClubEvent]:
    """Adds a player who has shown the invitation."""
    number = club.member_of_player.get(player)
    if number and not club.member(number).gone:
        return []
    if number and club.member(number).barred_from == club.invitation:
        raise Refusal("forbidden", "removedFromClub")
    if len(club.current_members) >= limits.MEMBERS or (not number and len(club.members) >= limits.MEMBERS_EVER):
        raise Refusal("too_large", "clubFull", count=limits.MEMBERS)
    return [Joined(now, player, name)]


def remove(club: Club, now: int, by: int | None, number: int) -> list[ClubEvent]:
    """Takes a member out of the club: they leave if `by` is themselves. The last organiser first hands on the role.

    They resign the games that they have in contests, so that no round waits for someone who has gone.
    """
    if club.member(number).gone:
        return []
    if len(club.current_members) > 1:
        _require_another_organiser(club, number)
    events: list[ClubEvent] = [
        acts.Withdrew(now, by, contest.id, number)
        for contest in club.contests
        if contest.unfinished and any(number not in game.withdrawn for game in acts.in_play(club, contest, number))
    ]
    return [*events, Departed(now, number, "left") if by == number else Departed(now, number, "removed", by)]


def follow_player(club: Club, now: int, player: str, name: str | None) -> list[ClubEvent]:
    """Takes on a player's new name, or with None their erasure."""
    if (number := club.member_of_player.get(player)) is None or (member := club.member(number)).gone == "erased":
        return []
    if name is None:
        return [Departed(now, number, "erased")]
    return [] if name == member.name or club.entries >= limits.ENTRIES else [Renamed(now, number, name)]


def listed_as(club: Club, number: int) -> str | None:
    """Returns what a member's own list of clubs should call this one, or None if it should not be there."""
    return None if club.member(number).gone else club.name


def set_role(club: Club, now: int, by: int | None, number: int, organiser: bool) -> list[ClubEvent]:
    if club.current_member(number).organiser == organiser:
        return []
    _require_another_organiser(club, number)
    return [RoleSet(now, by, number, organiser)]


def change(club: Club, now: int, by: int | None, name: str | None, public: bool | None) -> list[ClubEvent]:
    wanted = name or club.name, club.public if public is None else public
    return [] if wanted == (club.name, club.public) else [Changed(now, by, *wanted)]


def _require_another_organiser(club: Club, number: int) -> None:
    if [member.id for member in club.members if member.organiser] == [number]:
        raise Refusal("conflict", "lastOrganiser")


def _tell_players(club: Club, numbers: Collection[int], time: int) -> None:
    """An effect says how things stand when it is performed, so it takes the place of any earlier one."""
    outbox = club.outbox.without({e.id for e in club.outbox.owed if e.channel == CHANNEL and e.recipient in numbers})
    effects = (Effect(f"m{n}.{club.entries}", CHANNEL, CHANNEL, n, time, {}, queue=str(n)) for n in sorted(numbers))
    club.outbox = outbox._replace(owed=(*outbox.owed, *effects))
