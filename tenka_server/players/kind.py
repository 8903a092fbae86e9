"""Players as a kind of log."""

from tenka_server.eventlog.kind import LogKind, Outages, events_in
from tenka_server.eventlog.refusal import Refusal
from tenka_server.players import devices, games, profile
from tenka_server.players.player import Player, PlayerEvent


class PlayerKind(LogKind[Player]):
    """`keep_idle` is for how many milliseconds a player is kept with no sign of them."""

    name = "player"
    format = profile.FORMAT
    events = events_in(
        devices,
        games,
        profile,
    )

    def __init__(self, keep_idle: int) -> None:
        self.keep_idle = keep_idle

    def empty(self, code: str) -> Player:
        return Player(code)

    def not_found(self) -> Refusal:
        return Refusal("not_found", "noSuchPlayer")

    def next_step(self, player: Player, /) -> int | None:
        return None if player.erased else player.active_at + self.keep_idle

    def step(self, player: Player, /, now: int, outages: Outages) -> list[PlayerEvent]:
        """An idle player is erased before they are deleted, so that their rooms and clubs hear of it."""
        return profile.erase(player, now) if now >= player.active_at + self.keep_idle else []

    def expires_at(self, player: Player, /) -> int:
        return player.active_at
