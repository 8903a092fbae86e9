"""How far a player has read each game's chat, so that a line read on one device is not unread on another.

A mark changes often and matters little, so it is a record beside the player's log and never an event.
"""

from tenka_server.players import games
from tenka_server.players.player import Player
from tenka_server.store import Store, log_scope

_PREFIX = "read:"


class ReadMarks:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: Player) -> dict[str, int]:
        """Returns, by room, the time of the last line that the player has read."""
        records = await self._store.fetch(_scope(player))
        return {name.removeprefix(_PREFIX): int(time) for name, time in records.items() if name.startswith(_PREFIX)}

    async def set(self, player: Player, room: str, time: int) -> None:
        """Moves a listed game's mark forward, and drops the marks of games that have left the list."""
        listed, marks = games.listed_rooms(player), await self.of(player)
        if room in listed and time > marks.get(room, 0):
            await self._store.put(_scope(player), _PREFIX + room, str(time))
        for gone in marks.keys() - listed:
            await self._store.erase(_scope(player), _PREFIX + gone)


def _scope(player: Player) -> str:
    return log_scope(f"player:{player.code}")
