"""Sign-in codes, with which a new device gets a key. A QR code, a typed code and a mailed link are all one of these.

The player's log has a hash of each code that is offered, and the entry that adds a device uses its code up. So no crash
can use a code without giving its key, and no race can use it twice. What is left is to find a code's player: a long
code begins with their id, and a short one has a record that expires.
"""

from collections.abc import Awaitable, Callable

from tenka_server.eventlog.durations import MINUTE, SECOND
from tenka_server.hub.live_log import Outcome
from tenka_server.hub.players.keys import player_id_in
from tenka_server.players import devices
from tenka_server.players.player import Player, PlayerCommand
from tenka_server.rooms.codes import derived_token, new_code, new_token, read_code
from tenka_server.store import Store

SHORT_CODE_LASTS = 10 * MINUTE

SubmitIfKnown = Callable[[str, PlayerCommand], Awaitable[Outcome[Player] | None]]


class SignIns:
    """`key` is the relay's own."""

    def __init__(self, store: Store, key: str, submit_to_player: SubmitIfKnown) -> None:
        self._store = store
        self._key = key
        self._submit_to_player = submit_to_player

    def hash_of(self, code: str) -> str:
        """Returns what is stored for a code, however a short one was typed."""
        return derived_token(self._key, f"sign-in {read_code(code) or code.strip()}")

    async def new_short_code(self, player_id: str) -> str:
        """Returns a code to be typed or scanned. It works once the device that asked has offered it."""
        code = new_code()
        await self._store.put(self._scope(code), "player", player_id, seconds=SHORT_CODE_LASTS / SECOND)
        return code

    async def offer_long_code(self, player_id: str, lasts: int) -> str:
        """Offers a code for a link, on behalf of no device, for this many milliseconds."""
        code = player_id + new_token()
        hashed = self.hash_of(code)
        await self._submit_to_player(player_id, lambda player, now: devices.offer(player, now, hashed, lasts, None))
        return code

    async def player_of(self, code: str) -> str | None:
        """Returns the id of the player whom a code would be for, if it is one at all."""
        if read_code(code):
            return (await self._store.fetch(self._scope(code))).get("player")
        return player_id_in(code.strip())

    def _scope(self, code: str) -> str:
        return f"sign-in:{self.hash_of(code)}"
