"""Keeping track, across relays and restarts, of when a room's host was last here."""

from tenka_server.eventlog.durations import SECOND
from tenka_server.hub.context import Context
from tenka_server.hub.rooms.audience import Audience
from tenka_server.rooms import host_absence
from tenka_server.rooms.access import SPECTATOR, Viewer
from tenka_server.rooms.room import Room, RoomCommand
from tenka_server.store import log_scope

_RECORD = "hostSeen"
# A relay records the host as here for this long ahead, so that few writes are needed and no wait ends early.
_SOCKET_LEASE = 30 * SECOND
_CALL_LEASE = 5 * SECOND


class HostWatch:
    """The host is here while a socket of theirs is looking, and at each HTTP call. The site key is not the host.

    A majority room needs the time. Any other needs only to know that a host with no seat has ever been here.
    `visitor` is someone who is making a call or opening a socket.
    """

    __slots__ = ("_audience", "_code", "_context", "_recorded_until", "_was_looking")

    def __init__(self, code: str, context: Context, audience: Audience) -> None:
        self._code = code
        self._context = context
        self._audience = audience
        self._recorded_until = 0
        self._was_looking = False

    def has_work(self, room: Room, visitor: Viewer | None) -> bool:
        """Says, with no I/O, whether `update` may have anything to do."""
        audience = self._audience
        if not audience.host_seen_at and not room.has_seated_host:
            viewers = (visitor, *(member.viewer for member in audience.members))
            if any(viewer == SPECTATOR or _is_host(viewer) for viewer in viewers):
                return True
        if room.majority is None:
            return False
        looking, now = self._is_looking(), self._context.clock()
        if looking != self._was_looking:
            return True
        if looking or _is_host(visitor):
            return now >= self._recorded_until or host_absence.is_gone(room)
        # What was last read may be another relay's lease, which the host's leaving has since cut short.
        seen_at = audience.host_seen_at - _SOCKET_LEASE
        return bool(host_absence.note_absence(room, now, seen_at, self._context.heartbeat.outages))

    async def update(self, visitor: Viewer | None) -> RoomCommand:
        """Records that the host is here, or reads when they were. Returns the command that brings the log in line."""
        context, audience, scope = self._context, self._audience, log_scope(self._code)
        looking, calling = self._is_looking(), _is_host(visitor)
        if looking or calling or self._was_looking:
            until = context.clock() + (_SOCKET_LEASE if looking else _CALL_LEASE if calling else 0)
            await context.store.put(scope, _RECORD, str(until))
            if not audience.host_seen_at:
                await context.store.publish_presence(self._code)
            self._recorded_until = audience.host_seen_at = until
            self._was_looking = looking
        if looking or calling:
            return host_absence.note_return
        await context.heartbeat.beat()
        seen_at = audience.host_seen_at = int((await context.store.fetch(scope)).get(_RECORD, 0))
        return lambda room, now: host_absence.note_absence(room, now, seen_at, context.heartbeat.outages)

    def _is_looking(self) -> bool:
        return any(member.looking and _is_host(member.viewer) for member in self._audience.members)


def _is_host(viewer: Viewer | None) -> bool:
    return viewer is not None and viewer.host and not viewer.site
