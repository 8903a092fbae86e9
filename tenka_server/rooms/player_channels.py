"""The channels by which a seat's player is told of all their games.

The room keeps a copy of which are on, so that it owes no notice for a player who has none.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tenka_server.rooms import notices, player_links
from tenka_server.rooms.room import Room, RoomEvent


@dataclass
class PlayerChannelsSet(RoomEvent):
    """`number` counts the player's changes, so that a late copy can't undo the latest."""

    kind = "playerChannelsSet"
    is_activity = False
    is_upkeep = True

    link: str
    number: int
    channels: list[str]

    def apply(self, room: Room) -> None:
        link = next(link for link in room.player_links if link.id == self.link)
        changed = link._replace(channels=tuple(self.channels), channels_number=self.number)
        room.player_links = tuple(changed if one is link else one for one in room.player_links)
        off = {(link.seat_key, channel) for channel in link.channels} - notices.channels_on(room)
        room.outbox = room.outbox.without([e.id for e in room.outbox.owed if (e.recipient, e.channel) in off])
        if self.channels:
            room.subscriptions = room.subscriptions._replace(lapsed=room.subscriptions.lapsed - {link.seat_key})


def follow(room: Room, now: int, player: str, number: int, channels: Sequence[str]) -> list[RoomEvent]:
    """Gives a player's seats the channels that the player has on."""
    if "notices" in room.setup.turned_off:
        return []
    behind = [link for _, link in player_links.seats_of(room, player) if link.channels_number < number]
    return [PlayerChannelsSet(now, link.id, number, list(channels)) for link in behind]


def for_rematch(room: Room, now: int) -> list[RoomEvent]:
    held = [link for link in room.player_links if link.channels and room.seat_with_key(link.seat_key) is not None]
    return [PlayerChannelsSet(now, link.id, link.channels_number, list(link.channels)) for link in held]
