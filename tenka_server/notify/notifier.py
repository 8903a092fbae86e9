"""The hub's courier."""

from collections.abc import Callable

from tenka_server.hub.context import Delivery
from tenka_server.hub.live_room import LiveRoom
from tenka_server.rooms.refusal import Refusal
from tenka_server.rooms.room import Notice, Room
from tenka_server.settings import Settings
from tenka_server.store import Store


class Notifier:
    """A courier with every channel off."""

    sends_email: bool = False
    push_key: str | None = None

    @classmethod
    async def open(
        cls, settings: Settings, store: Store, key: str, clock: Callable[[], int], room: Callable[[str], LiveRoom]
    ) -> "Notifier":
        """Returns a notifier. `key` is the relays' shared secret. Raises `SettingsError`."""
        return cls()

    def describe(self) -> list[str]:
        """Returns a line for each channel: that it is on, or what would turn it on."""
        return []

    async def deliver(self, room: Room, notice: Notice, looking: bool) -> Delivery:
        return "skipped"

    async def check_webhook(self, url: str) -> None:
        """Refuses an address that the relay would never call."""
        raise Refusal("forbidden", "turnedOff")

    async def carry_over(self, room: Room, rematch: Room) -> None:
        """Gives each seat of a rematch the addresses that it had."""

    async def forget_departed(self, before: Room, after: Room) -> None:
        """Erases the addresses of seat holders who are gone."""

    async def forget(self, room: Room) -> None:
        """Erases what is kept about a room outside its own records."""

    async def close(self) -> None:
        """Lets go of its connections."""
