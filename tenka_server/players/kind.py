"""Players as a kind of log."""

from collections.abc import Collection, Sequence

from tenka_server.eventlog.effects import BACK_OFF, Effect, EffectResult
from tenka_server.eventlog.kind import LogKind, Outages, events_in
from tenka_server.eventlog.refusal import Refusal
from tenka_server.players import devices, games, inbox, profile
from tenka_server.players.player import Player, PlayerEvent


class PlayerKind(LogKind[Player]):
    """`keep_idle` is for how many milliseconds a player is kept with no sign of them."""

    name = "player"
    format = profile.FORMAT
    events = events_in(
        devices,
        games,
        inbox,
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

    def effects(self, player: Player, /) -> Sequence[Effect]:
        return [*player.outbox.owed, *inbox.effects(player)]

    def obsolete(self, player: Player, /, due: Sequence[Effect]) -> Collection[Effect]:
        """A mail or a push is given up when it has used its tries. What is owed to another log never is."""
        sent = [effect for effect in due if effect.channel in (inbox.MAIL, inbox.PUSH, inbox.SIGN_IN_MAIL)]
        return [effect for effect in sent if player.outbox.try_count(effect.id) >= len(BACK_OFF)]

    def settle(self, player: Player, /, now: int, results: Sequence[tuple[Effect, EffectResult]]) -> list[PlayerEvent]:
        told = [(effect, result) for effect, result in results if effect.channel in (inbox.MAIL, inbox.PUSH)]
        events = super().settle(player, now, [pair for pair in results if pair not in told])
        return [
            *events,
            *(inbox.cleared(now, one, sent=result == "sent") for one, result in told if result != "failed"),
        ]
