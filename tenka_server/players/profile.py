"""Making a player, what holds for all their games, and erasing them."""

from dataclasses import dataclass

from tenka_server.eventlog.durations import DAY
from tenka_server.players.player import Inbox, Player, PlayerEvent, Vacation

# The format of a player's log, which its first entry states.
FORMAT = 1


@dataclass
class Opened(PlayerEvent):
    kind = "opened"

    format: int
    name: str
    lang: str

    def apply(self, player: Player) -> None:
        player.name, player.lang = self.name, self.lang


@dataclass
class ProfileSet(PlayerEvent):
    kind = "profileSet"

    name: str
    lang: str

    def apply(self, player: Player) -> None:
        if self.name != player.name:
            player.owe_clubs(self.time)
        player.name, player.lang = self.name, self.lang


@dataclass
class VacationSet(PlayerEvent):
    """`until` is 0 when the player is back."""

    kind = "vacationSet"

    until: int

    def apply(self, player: Player) -> None:
        player.vacation = Vacation(player.vacation.number + 1, self.until)
        player.owe_rooms(self.time, stage="playing")


@dataclass
class ClubSet(PlayerEvent):
    """The player is in a club of this name, or with no name has left it."""

    kind = "clubSet"

    club: str
    name: str | None

    def apply(self, player: Player) -> None:
        others = {code: name for code, name in player.clubs.items() if code != self.club}
        player.clubs = others if self.name is None else {**player.clubs, self.club: self.name}
        player.clubs_ever |= {self.club}


@dataclass
class Erased(PlayerEvent):
    """The player asked for it, or has been idle for too long."""

    kind = "erased"
    is_upkeep = True

    def apply(self, player: Player) -> None:
        player.erased, player.inbox = True, Inbox()
        player.outbox = player.outbox.without({effect.id for effect in player.outbox.owed})
        player.owe_rooms(self.time)
        player.owe_clubs(self.time)


def set_profile(player: Player, now: int, name: str | None, lang: str | None) -> list[PlayerEvent]:
    name, lang = player.name if name is None else name, lang or player.lang
    return [] if (name, lang) == (player.name, player.lang) else [ProfileSet(now, name, lang)]


def set_vacation(player: Player, now: int, days: int) -> list[PlayerEvent]:
    """Replaces the player's vacation with one of `days` from now. Asking for the days that are left is a repeat."""
    days_left = -(-max(0, player.vacation.until - now) // DAY)
    return [] if days == days_left else [VacationSet(now, now + days * DAY if days else 0)]


def set_club(player: Player, now: int, club: str, name: str | None) -> list[PlayerEvent]:
    return [] if player.clubs.get(club) == name else [ClubSet(now, club, name)]


def erase(player: Player, now: int) -> list[PlayerEvent]:
    return [] if player.erased else [Erased(now)]
