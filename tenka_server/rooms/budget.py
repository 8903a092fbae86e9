"""How much a room may store beside its moves, and who has used it.

Bytes are counted in accounts, one for each kind of entry and seat, so that whoever stores too much is refused alone.
The accounts follow from the log, and are checked only when a command is decided: any stored room opens.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tenka_server.eventlog.events import Event
from tenka_server.eventlog.refusal import Refusal

if TYPE_CHECKING:
    from tenka_server.rooms.room import Room, RoomEvent

# The least that an entry counts as, since a short one also costs a row to store and a step to replay.
ENTRY_BYTES = 128

# A kind of entry, and the seat that it is about. `_HOLDER` has a seat's key instead.
Account = tuple[str, int | None]

_CHAT, _HOLDER = "chat", "holder's chat"
_CHAT_KINDS = ("said", "saidPrivately")
# An account with less than this part of the room's budget is refused by no budget.
_SMALL_SHARE = 64
# Entries that get a game started, going again or ended. Each comes once, or answers an entry that was counted.
_FREE_KINDS = frozenset(
    {"opened", "started", "played", "left", "returned", "resumed", "playedOn", "extended", "claimDeclined"}
    | {
        "carried",
        "votesWithdrawn",
        "hostGone",
        "hostBack",
        "rematched",
        "rematchMade",
        "vacationFollowed",
        "forfeited",
        "scratched",
        "ruled",
    }
)


def cost(event: Event[Any]) -> int:
    """Returns the bytes that an entry counts as."""
    return max(ENTRY_BYTES, len(event.encode().encode()))


def charge(room: "Room", event: "RoomEvent") -> None:
    """Adds an entry to its accounts, before it is applied."""
    if accounts := _accounts(room, event):
        keys, size = {seat.key for seat in room.seats}, cost(event)
        stored = {account: used for account, used in room.stored.items() if account[0] != _HOLDER or account[1] in keys}
        room.stored = stored | {account: stored.get(account, 0) + size for account in accounts}


def is_modest(room: "Room", events: Sequence["RoomEvent"], budget: int) -> bool:
    """Says whether these entries are free or within a small share, so that nobody else's excess can stop them."""
    accounts = (_accounts(room, event) for event in events)
    return all(room.stored.get(own[0], 0) * _SMALL_SHARE < budget for own in accounts if own)


def check(room: "Room", events: Sequence["RoomEvent"], budget: int) -> None:
    """Refuses entries that are past the room's budget.

    Chat is apart from the other changes, or their refusal would tell how much has been said in private.
    """
    changes = sum(used for (kind, _), used in room.stored.items() if kind not in (_CHAT, _HOLDER))
    for event in events:
        if event.kind in _CHAT_KINDS:
            # Half is kept for whoever holds the seat next.
            by_holder, at_seat = (room.stored.get(account, 0) for account in _accounts(room, event))
            is_past = by_holder * 2 >= budget or at_seat >= budget
        else:
            is_past = changes >= budget and not is_modest(room, [event], budget)
        if is_past:
            raise Refusal("too_large", "logFull")


def _accounts(room: "Room", event: "RoomEvent") -> tuple[Account, ...]:
    """Returns the accounts that an entry is charged to, the narrowest first, or none if it is free."""
    kind, seat = event.kind, getattr(event, "seat", None)
    resigns = kind == "stoodIn" and getattr(event, "why", None) == "resigned"
    unsubscribes = kind == "subscribed" and not getattr(event, "on", True)
    if kind in _FREE_KINDS or event.is_upkeep or resigns or unsubscribes:
        return ()
    if kind in _CHAT_KINDS and seat is not None:
        return (_HOLDER, room.seats[seat].key), (_CHAT, seat)
    return ((kind, seat),)
