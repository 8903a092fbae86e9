"""One API request about a club: who the caller is there, what they may do, and the club as they are shown it."""

import hmac
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from tenka_server.clubs import contests, limits, members, view
from tenka_server.clubs.club import Club, ClubCommand, ClubEvent
from tenka_server.eventlog.encoding import Encoded, encode
from tenka_server.eventlog.events import HeavyCommand
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.budget import ENTRY_BYTES
from tenka_server.web.api.call import ApiCall, request_token

# `view` is a member, or anyone if the club is public. The site key has every right but `player`.
ClubRight = Literal["anyone", "player", "view", "member", "organiser"]


class ClubCall:
    """`club` is as the store had it when the request came, or after the last `submit`."""

    club: Club

    def __init__(self, call: ApiCall, right: ClubRight, player: str | None) -> None:
        self.call = call
        self._right = right
        self._player = player

    @classmethod
    async def open(cls, call: ApiCall, right: ClubRight) -> "ClubCall":
        """Reads the club in the path, and refuses a caller who lacks the right."""
        has_key = request_token(call.request) is not None and not call.caller.site
        if right == "player" or (has_key and right != "anyone"):
            await call.identify_player()
        self = cls(call, right, call.player.code if hasattr(call, "player") else None)
        try:
            self.club = await call.relay.club(call.request.path_params["club"]).read()
        except Refusal as refusal:
            if refusal.reason == "noSuchClub" and not call.caller.site:
                await call.relay.rates.count_miss(call.address)
            raise
        if self.you is None and not call.caller.site:
            call.relay.rates.refuse_if_guessing(call.address)
        self.allow(self.club)
        return self

    @property
    def you(self) -> int | None:
        """The caller's id, if they are a member now."""
        number = self.club.member_of_player.get(self._player or "")
        return number if number and not self.club.member(number).gone else None

    @property
    def member(self) -> int:
        """The caller's id, for what only a person can do."""
        if self.you is None:
            raise Refusal("forbidden", "membersOnly")
        return self.you

    @property
    def is_organiser(self) -> bool:
        return self.call.caller.site or (self.you is not None and self.club.member(self.you).organiser)

    @property
    def url(self) -> str:
        return self.call.links.club(self.club.code)

    @property
    def invite(self) -> str:
        return self.call.relay.clubs.invite_of(self.club)

    def allow(self, club: Club) -> None:
        self.club = club
        if self._right in ("anyone", "player") or (self._right == "view" and club.public) or self.call.caller.site:
            return
        if self.you is None:
            raise Refusal("forbidden", "membersOnly") if self._player else Refusal("bad_token", "keyNeeded")
        if self._right == "organiser":
            self.require_organiser()

    def require_organiser(self, *, unless: int | None = None) -> None:
        """Refuses a caller who is no organiser, unless they are this member."""
        if not self.is_organiser and (unless is None or unless != self.you):
            raise Refusal("forbidden", "organiserNeeded")

    def has_invite(self, typed: str) -> bool:
        """Takes the invitation, or the whole link that ends in it."""
        return hmac.compare_digest(typed.rpartition("#")[2].strip().encode(errors="replace"), self.invite.encode())

    async def submit(
        self,
        command: ClubCommand,
        *,
        check: Callable[[], None] | None = None,
        is_heavy: Callable[[Club], bool] | None = None,
        size: int = ENTRY_BYTES,
    ) -> list[ClubEvent]:
        """Runs a command and returns its events. What follows from them gets a moment, so that the answer can show it.

        The caller's right, and `check`, are tried again each time that the club decides. A command that `is_heavy`
        in a large club goes to a worker, so it must pickle. `size` is about how many bytes it leads to.
        """

        def decide(club: Club, now: int) -> list[ClubEvent]:
            self.allow(club)
            if check:
                check()
            if not self.call.caller.site:
                limits.require_space(club.entries)
            if is_heavy and is_heavy(club):
                raise HeavyCommand(command)
            return command(club, now)

        await self.call.spend("joins")
        await self.call.spend_bytes(size)
        outcome = await self.call.relay.clubs.live(self.club.code).submit(decide)
        self.club, first = outcome.state, outcome.state.entries - len(outcome.events)
        if outcome.events:
            is_done = partial(_has_followed_up, first, outcome.events[0].time)
            self.club = await self.call.relay.clubs.wait_until(self.club, is_done)
        return outcome.events

    async def view(self) -> dict[str, Any]:
        """Returns the club as the caller may see it. Each contest is a turn of the event loop, if that is busy."""
        club, now = self.club, self.call.relay.clock()
        data = {**view.overview(club), "url": self.url, "now": now, "you": self.you, "organiser": self.is_organiser}
        if self.you or self.call.caller.site:
            await self.call.take_turn()
            data |= view.for_members(club, self.you, now)
        if self.is_organiser:
            mail = self.call.relay.settings.smtp_url is not None
            data |= {"invite": self.invite, "inviteUrl": f"{self.url}#{self.invite}", "mail": mail}
        return {**data, "contests": [await self._encoded(view.contest, club, contest) for contest in club.contests]}

    async def contest_view(self, number: int) -> dict[str, Any]:
        club, contest = self.club, self.club.contest(number)
        rounds = [await self._encoded(view.round_of, club, contest, n + 1) for n in range(len(contest.rounds))]
        return {**view.contest(club, contest), "club": club.code, "clubName": club.name, "rounds": rounds}

    async def _encoded(self, show: Callable[..., Any], *arguments: Any) -> Encoded:
        await self.call.take_turn()
        text = encode(show(*arguments))
        return text if isinstance(text, Encoded) else Encoded([text])


def _has_followed_up(entry: int, time: int, club: Club) -> bool:
    """Says whether the rooms and players have heard of all that happened from this entry, which was at this time."""
    is_owed = any(version >= entry for version in club.unsent.values())
    is_owed |= any(effect.time == time and effect.channel == members.CHANNEL for effect in club.outbox.owed)
    return not is_owed and contests.waiting_for_a_round(club) is None
