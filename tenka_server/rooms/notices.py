"""Which notices a room owes, to whom, and when. Each is an effect, with the channel `push`, `email` or `webhook`.

Notices are worked out on replay and are not stored, so their ids must never change, and a new kind of notice must be
switched on by a new event. Otherwise every old room would send it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from tenka_server.eventlog.durations import DAY, HOUR, MINUTE, SECOND
from tenka_server.eventlog.effects import BACK_OFF, Effect
from tenka_server.rooms.parts import TurnNotices
from tenka_server.rooms.room import Room

CHANNELS = ("push", "email", "webhook")
# The kinds that matter only while a turn lasts.
TURN_KINDS = ("turn", "reminder", "hurry")
# The kinds that matter only while a reserved seat waits.
RESERVATION_KINDS = ("reserved", "startsSoon")
WAITING_KINDS = (*TURN_KINDS, *RESERVATION_KINDS)

_REMINDERS = (DAY, 3 * DAY, 7 * DAY)
# A turn's mail waits in case the player moves anyway, and keeps its distance from the last one.
_MAIL_WAIT = 5 * MINUTE
_MAIL_SPACING = HOUR
_QUICK_TURN_SECONDS = 15 * 60
# Anyone who can watch a room can ask for a seat, again and again.
_CLAIM_SPACING = 15 * MINUTE


def channels_on(room: Room) -> frozenset[tuple[int, str]]:
    """Returns the (seat key, channel) pairs that are on: a seat's own, and its player's. Each gets one notice."""
    pairs = room.subscriptions.channels
    for link in room.player_links:
        if link.channels and link.seat_key is not None and room.seat_with_key(link.seat_key) is not None:
            pairs = pairs.union((link.seat_key, channel) for channel in link.channels)
    return pairs


def player_channels(room: Room, key: int) -> tuple[str, ...]:
    """Returns the channels by which a seat's player is told, if it has one."""
    return next((link.channels for link in room.player_links if link.seat_key == key), ())


def notify_all(room: Room, kind: str, time: int, **facts: Any) -> None:
    """Puts a notice in the outbox for every channel of the room."""
    for key, channel in sorted(channels_on(room)):
        _post(room, kind, channel, key, time, facts)
    if room.subscriptions.webhook:
        _post(room, kind, "webhook", None, time, facts)


def notify_seat(room: Room, seat: int, kind: str, time: int, **facts: Any) -> None:
    """Puts a notice about one seat in the outbox, for its channels and the webhook."""
    for channel in _channels(room, seat):
        if not (channel == "email" and _is_quick(room) and facts.get("why") == "late"):
            _post(room, kind, channel, room.seats[seat].key, time, {"seat": seat, **facts})


def notify_site(room: Room, seat: int, kind: str, time: int, **facts: Any) -> None:
    """Tells the webhook who has `joined`, `left` or `accepted`. It names them, since a lobby's seats shift."""
    if room.lobby.tells_site and room.subscriptions.webhook:
        player = {"id": room.seats[seat].site_id, "name": room.seats[seat].name}
        _post(room, kind, "webhook", None, time, {"seat": seat, "player": player, **facts})


def notify_hosts(room: Room, kind: str, time: int, **facts: Any) -> None:
    """Puts a notice in the outbox for the own channels of each seat that is a host."""
    for index, seat in enumerate(room.seats):
        for channel in _channels(room, index) if seat.host else ():
            if channel != "webhook":
                _post(room, kind, channel, seat.key, time, facts)


def announce_claim(room: Room, seat: int, time: int) -> None:
    """Tells each host's player that someone asks for a seat. `claim_notices` has those for a host's own channels."""
    if time >= room.subscriptions.claim_told_at + _CLAIM_SPACING:
        room.subscriptions = room.subscriptions._replace(claim_told_at=time)
        for host in (holder for holder in room.seats if holder.host):
            for channel in player_channels(room, host.key):
                _post(room, "claim", channel, host.key, time, _claim_facts(room, seat))


def claim_notices(before: Room, room: Room, seat: int) -> list[Effect]:
    """Returns the notices of a new request for a seat that go by a host's own channels alone.

    The log owes none of these, since an older relay that shares the room could neither word nor settle them.
    """
    if (time := room.subscriptions.claim_told_at) == before.subscriptions.claim_told_at:
        return []
    hosts = {holder.key for holder in room.seats if holder.host}
    own = [(key, channel) for key, channel in sorted(room.subscriptions.channels) if key in hosts]
    facts = _claim_facts(room, seat)
    return [
        _notice(room.entries, "claim", way, key, time, facts)
        for key, way in own
        if way not in player_channels(room, key)
    ]


def send_again(room: Room, seat: int, kind: str, failed_at: int, **facts: Any) -> None:
    """Puts in the outbox a mail that a request failed to send: a `list` of games, or a request to `confirm`."""
    _post(room, kind, "email", room.seats[seat].key, failed_at + BACK_OFF[0], facts)


def begin_turn(room: Room, time: int) -> None:
    """Starts a new turn's notices. A webhook hears of every turn, even one that is over by the time it is called."""
    room.turn_notices = TurnNotices(room.entries, time)
    if room.outbox.tries:
        room.outbox = room.outbox.without(room.outbox.tries.keys() - {effect.id for effect in room.outbox.owed})
    if room.subscriptions.webhook and (seat := _seat_to_notify(room)) is not None:
        _post(room, "turn", "webhook", room.seats[seat].key, time, _turn_facts(room, seat))


def restart_turn(room: Room, time: int) -> None:
    """Starts the turn's notices over, since what its player was told of their time no longer holds."""
    room.turn_notices = room.turn_notices._replace(entry=room.entries, began=time)


def unsent(room: Room) -> Iterator[Effect]:
    """Yields the outbox's notices whose channel is still on, and then those still to come in this turn.

    People are told of a turn only while it lasts, so those notices follow from the turn and are not in the outbox.
    The same goes for a reserved seat that waits to be accepted.
    """
    channels, webhook = channels_on(room), room.subscriptions.webhook
    for notice in room.outbox.owed:
        is_on = webhook if notice.channel == "webhook" else (notice.recipient, notice.channel) in channels
        if is_on or notice.kind == "confirm":
            yield notice
    if room.status == "lobby":
        for seat in (index for index, holder in enumerate(room.seats) if holder.reserved):
            for channel in _channels(room, seat):
                yield from _untold(room, _reservation_plan(room, seat, channel))
    elif (channels or webhook) and (to_play := _seat_to_notify(room)) is not None:
        for channel in _channels(room, to_play):
            yield from _untold(room, _turn_plan(room, to_play, channel))


def _untold(room: Room, plan: list[Effect]) -> list[Effect]:
    told = [index for index, notice in enumerate(plan) if notice.id in room.turn_notices.settled]
    return plan[told[-1] + 1 if told else 0 :]


def as_it_stands(room: Room, notice: Effect) -> Effect | None:
    """Returns a seat's notice that has waited, with its facts as they are now, or None if it is no longer true."""
    if (seat := room.seat_with_key(notice.recipient)) is None:
        return None
    if notice.kind in TURN_KINDS:
        is_this_turn = notice.id.startswith(f"{room.turn_notices.entry}{notice.kind}")
        return (
            notice._replace(facts=_turn_facts(room, seat)) if is_this_turn and _seat_to_notify(room) == seat else None
        )
    if notice.kind in RESERVATION_KINDS:
        waits = room.status == "lobby" and room.seats[seat].reserved
        return notice._replace(facts={"seat": seat, "startsAt": room.starts_at}) if waits else None
    holds = {
        "started": room.status == "playing",
        "gaveUp": room.status == "playing",
        "declined": room.status == "lobby",
        "claim": bool(room.seating.claims),
        "expiring": room.warned_at is not None,
    }
    return notice if holds.get(notice.kind, True) else None


def obsolete(room: Room, due: Sequence[Effect]) -> list[Effect]:
    """Returns those of the due notices that are not worth sending.

    After a long silence, only the latest notice of a turn goes out. A warning of an expiry that has been put off is
    dropped, and so is a notice that has used up its tries.
    """
    of_the_turn = [notice for notice in due if notice not in room.outbox.owed]
    latest = {(notice.channel, notice.recipient): notice for notice in of_the_turn}
    return [
        notice
        for notice in due
        if (notice in of_the_turn and latest[notice.channel, notice.recipient] is not notice)
        or (notice.kind == "expiring" and room.warned_at is None)
        or room.outbox.try_count(notice.id) >= len(BACK_OFF)
    ]


def _turn_plan(room: Room, seat: int, channel: str) -> list[Effect]:
    """Returns a turn's notices in order: once one has been told, those before it never are."""
    holder = room.seats[seat]
    began = max(room.turn_notices.began, holder.vacation_until)
    times = {"turn": began} if channel == "push" else {}
    soonest = holder.vacation_until
    if channel == "email":
        if _is_quick(room):
            return []
        mailed = room.subscriptions.mailed_at.get(holder.key, 0)
        times["turn"], soonest = max(began + _MAIL_WAIT, mailed + _MAIL_SPACING), max(soonest, mailed + _MAIL_WAIT)
    times |= {f"reminder{number}": began + wait for number, wait in enumerate(_REMINDERS, 1)}
    if room.clock.deadline is not None and room.clock.turn_seconds is not None:
        hurry = max(soonest, room.clock.deadline - min(room.clock.turn_seconds * SECOND // 5, DAY))
        times = {name: time for name, time in times.items() if time < hurry} | {"hurry": hurry}
    facts = _turn_facts(room, seat)
    return [_notice(room.turn_notices.entry, name, channel, holder.key, time, facts) for name, time in times.items()]


def _reservation_plan(room: Room, seat: int, channel: str) -> list[Effect]:
    """Returns a reserved seat's notices in order: at once, as each reminder falls due, and before a set start.

    A player has not asked to hear of this room, so they get no reminders.
    """
    entry, began = room.turn_notices.entry, room.turn_notices.began
    reminders = () if channel in player_channels(room, room.seats[seat].key) else _REMINDERS
    times = {"reserved": began} | {f"reserved{number}": began + wait for number, wait in enumerate(reminders, 1)}
    if room.starts_at is not None:
        last_call = room.starts_at - min((room.starts_at - began) // 5, DAY)
        times = {name: time for name, time in times.items() if time < last_call} | {"startsSoon": last_call}
    facts = {"seat": seat, "startsAt": room.starts_at}
    return [_notice(entry, name, channel, room.seats[seat].key, time, facts) for name, time in times.items()]


def _seat_to_notify(room: Room) -> int | None:
    seat = room.awaited
    return None if seat is None or has_queued_army(room, seat) else seat


def has_queued_army(room: Room, seat: int) -> bool:
    return bool(room.seating.seats[seat].queue) and room.progress.game.phase == "setUp"


def _is_quick(room: Room) -> bool:
    return room.clock.turn_seconds is not None and room.clock.turn_seconds <= _QUICK_TURN_SECONDS


def _turn_facts(room: Room, seat: int) -> dict[str, Any]:
    facts = {"seat": seat, "round": room.progress.game.round, "moves": room.move_count, "deadline": room.clock.deadline}
    return {**facts, "bank": room.clock.banks[seat]} if room.clock.banks else facts


def _claim_facts(room: Room, seat: int) -> dict[str, Any]:
    return {"player": {"id": None, "name": room.seats[seat].name}}


def _channels(room: Room, seat: int) -> list[str]:
    key = room.seats[seat].key
    shared = player_channels(room, key)
    own = [way for way in ("push", "email") if way in shared or (key, way) in room.subscriptions.channels]
    return [*own, "webhook"] if room.subscriptions.webhook else own


def _post(room: Room, kind: str, channel: str, key: int | None, time: int, facts: dict[str, Any]) -> None:
    room.outbox = room.outbox.with_effect(_notice(room.entries, kind, channel, key, time, facts))


def _notice(entry: int, name: str, channel: str, key: int | None, time: int, facts: dict[str, Any]) -> Effect:
    notice_id = f"{entry}{name}-{channel[0]}{key or ''}"
    # A site must hear of the start before a turn, and a phone shows only a game's latest push. Mail has no order.
    queue = {"webhook": "", "push": str(key)}.get(channel, notice_id)
    return Effect(notice_id, name.rstrip("123"), channel, key, time, facts, queue)
