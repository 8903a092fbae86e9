"""Mailing a club's invitation to a list of people. Until then their addresses are records beside the log."""

from dataclasses import dataclass

from tenka_server.clubs.club import Club, ClubEvent
from tenka_server.eventlog.effects import Effect

CHANNEL = "invitation"


@dataclass
class InvitationsOwed(ClubEvent):
    """`records` names the records that hold the addresses, a few in each."""

    kind = "invitationsOwed"

    records: list[str]

    def apply(self, club: Club) -> None:
        for record in self.records:
            club.outbox = club.outbox.with_effect(Effect(record, CHANNEL, CHANNEL, None, self.time, {}))


def link_seed(club: Club) -> str:
    """Returns what the secret of the club's present invitation is derived from, with the relay's key."""
    return f"club {club.salt} {club.invitation}"
