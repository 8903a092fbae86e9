"""The two effects that keep a player and their rooms in step: a room's report, and a player's update of a room."""

from typing import Any

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.players.sign_ins import SubmitIfKnown
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.players import games
from tenka_server.players.player import ROOM_CHANNEL, Player, PlayerEvent
from tenka_server.rooms import play, player_channels, player_links, rematch, results
from tenka_server.rooms.room import Room, RoomEvent


class RoomSync:
    def __init__(self, rooms: Rooms, submit_to_player: SubmitIfKnown) -> None:
        self._rooms = rooms
        self._submit_to_player = submit_to_player

    async def report_to_player(self, room: Room, effect: Effect) -> EffectResult:
        """Tells a player the stage that their seat has reached. It is `skipped` if the player has gone.

        A room that is being deleted calls this from its own job queue, so it must not wait for the room.
        """
        player_id, stage, seat = effect.facts["player"], effect.facts["stage"], room.seat_with_key(effect.recipient)
        title = room.setup.title
        result = (
            _result(room, seat, title) if stage == "ended" and seat is not None and _took_part(room, seat) else None
        )

        def hear(player: Player, now: int) -> list[PlayerEvent]:
            return games.hear(player, games.SeatReported(now, room.code, effect.facts["link"], stage, title, result))

        outcome = await self._submit_to_player(player_id, hear)
        if outcome and not outcome.state.erased:
            return "sent"
        # The room must not drop the link before it has heard which devices were signed out.
        still_owed = outcome and any(owed.channel == ROOM_CHANNEL for owed in outcome.state.outbox.owed)
        return "failed" if still_owed and seat is not None else "skipped"

    async def update_room(self, player: Player, effect: Effect) -> EffectResult:
        """Brings a room up to date with a player's devices, channels, vacation and erasure."""
        try:
            await self._update(effect.facts["room"], player)
        except Refusal as refusal:
            if refusal.error != "no_such_room":
                return "failed"  # A room that can't be read must not hold up the player's others.
            await self.forget_room(player.code, effect.facts["room"])
            return "skipped"
        return "sent"

    async def forget_room(self, player_id: str, code: str) -> None:
        """Takes a room that was found to be gone off a player's list."""
        await self._submit_to_player(player_id, lambda player, now: games.forget_room(player, now, code))

    async def _update(self, code: str, player: Player) -> None:
        def follow(room: Room, now: int) -> list[RoomEvent]:
            events = player_links.sign_out(room, now, player.code, player.signed_out)
            if player.erased:
                return events + player_links.unlink(room, now, player.code)
            events += player_channels.follow(room, now, player.code, player.inbox.number, player.inbox.channels)
            number, until = player.vacation
            allowance = self._rooms.kind.policy.vacation_days
            return events + player_links.follow_vacation(room, now, player.code, number, until, allowance)

        room = (await self._rooms.live(code).submit(follow)).state
        # A rematch that has not reported yet has copies of this room's tokens, and an erased player never hears it.
        if room.rematch and player.signed_out and not games.has_room(player, room.rematch.code):
            await self._rooms.hub.effects.run_now(code, room, rematch.CHANNEL)
            try:
                await self._update(room.rematch.code, player)
            except Refusal as refusal:
                if refusal.error != "no_such_room":
                    raise


def _took_part(room: Room, seat: int) -> bool:
    """A host may start without waiting for someone whom they invited, and that must not mark that person's record."""
    agreed = room.fixture is not None or not room.seats[seat].reserved
    return room.started is not None and (agreed or play.has_moved(room, seat))


def _result(room: Room, seat: int, title: str | None) -> dict[str, Any]:
    """Returns a game's line in its player's record."""
    own = results.results(room)[seat]
    return {
        "title": title,
        "mapName": room.setup.map.name,
        "players": [holder.name for holder in room.seats],
        "you": seat,
        "status": room.status,
        "place": own.place,
        "won": own.won,
        "resigned": own.resigned,
        "forfeited": own.forfeited,
        "ended": room.ending.ended_at,
    }
