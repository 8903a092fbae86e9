"""Clubs as a kind of log, and what one does by itself."""

from collections.abc import Iterable, Sequence

from tenka_server.clubs import acts, contests, games, invitations, members, nights, open_tables, ratings
from tenka_server.clubs.club import Club, ClubEvent
from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.events import Settled
from tenka_server.eventlog.kind import LogKind, Outages, events_in
from tenka_server.eventlog.refusal import Refusal

# The entries whose work grows with the club, however short they are.
_HEAVY = tuple(f'{{"e":"{event.kind}"' for event in (acts.Ruled, acts.Cancelled, acts.Extended, contests.RoundBegan))
_FEW_GAMES = 64


class ClubKind(LogKind[Club]):
    """`keep` is how long a club with no game in play lasts after anyone last did anything in it."""

    name = "club"
    format = members.FORMAT
    # Enough for the most games that a club may have.
    longest_checkpoint = 8 * 1024 * 1024
    events = events_in(acts, contests, games, invitations, members, nights, open_tables)

    def __init__(self, keep: int) -> None:
        self.keep = keep

    def empty(self, code: str) -> Club:
        return Club(code)

    def not_found(self) -> Refusal:
        return Refusal("not_found", "noSuchClub")

    def next_step(self, club: Club, /) -> int | None:
        if contests.waiting_for_a_round(club):
            return 0
        times = [table.closes_at for table in club.tables]
        return min([*times, club.checked_at + DAY] if club.playing else times, default=None)

    def step(self, club: Club, /, now: int, outages: Outages) -> list[ClubEvent]:
        if contest := contests.waiting_for_a_round(club):
            return [contests.RoundBegan(now, contest.id)]
        if club.playing and now >= club.checked_at + DAY:
            return [games.CheckOwed(now)]
        return [open_tables.TableSeated(now, table.id, []) for table in club.tables if now >= table.closes_at]

    def expires_at(self, club: Club, /) -> int:
        is_deserted = club.members and all(member.gone for member in club.members)
        return club.active_at + (min(self.keep, 30 * DAY) if is_deserted else self.keep)

    def effects(self, club: Club, /) -> Sequence[Effect]:
        return [*games.fixtures_owed(club), *club.outbox.owed]

    def settle(self, club: Club, /, now: int, results: Sequence[tuple[Effect, EffectResult]]) -> list[ClubEvent]:
        """A fixture is settled by the room's answer, which has been logged by now."""
        done = {effect.id for effect, result in results if result != "failed"}
        owed = [effect.id for effect in club.outbox.owed if effect.id in done]
        return [Settled(now, owed)] if owed else []

    def is_heavy(self, club: Club, entries: Sequence[str], /) -> bool:
        return is_large(club) and any(entry.startswith(_HEAVY) for entry in entries)

    def replay(self, club: Club, entries: Iterable[str]) -> tuple[list[ClubEvent], Club]:
        """Rates once, at the end. Otherwise each correction in the log would rate every earlier result again."""
        club = club.copy()
        club.rates_later = True
        events, club = super().replay(club, entries)
        club.rates_later = False
        ratings.catch_up(club)
        return events, club


def is_large(club: Club) -> bool:
    """Says whether going through all of a club's games could take more than a few milliseconds."""
    return len(club.games) > _FEW_GAMES
