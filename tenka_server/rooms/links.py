"""The addresses that the relay hands out."""

from typing import NamedTuple

from tenka_server.rooms.room import Room


class Links(NamedTuple):
    """`base` is the relay's public address, with no closing slash."""

    base: str

    def invitation(self, room: Room) -> str:
        """Returns the room's link, which holds no token: the site's own page, if it named one."""
        return room.setup.page.replace("{room}", room.code) if room.setup.page else f"{self.base}/r/{room.code}"

    def club(self, code: str) -> str:
        return f"{self.base}/c/{code}"

    def personal(self, room: Room, token: str) -> str:
        """Returns a link that seats its reader. The token is in the fragment, which no server sees."""
        return f"{self.invitation(room)}#{token}"
