"""When a player is told: notices gather into one mail, and may wait for a daily digest or for quiet hours to end."""

from datetime import datetime, time, timedelta
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from tenka_server.eventlog.durations import HOUR, MINUTE, SECOND

MailChoice = Literal["each", "daily", "off"]

# Nothing waits so long that it would leave its reader less than this before a deadline.
TIME_TO_ACT = 2 * HOUR
# How long a notice waits for others to share its mail, and how long after the last mail it goes at the soonest.
_GATHER, _SPACING = 10 * MINUTE, HOUR
# The same, for the kinds that someone has just caused and expects an answer to.
_PROMPT_GATHER, _PROMPT_SPACING = 2 * MINUTE, 10 * MINUTE
_PROMPT_KINDS = ("reserved", "invited", "claim", "lost")


class Schedule(NamedTuple):
    """A player's choices. Times of day are `HH:MM` in `time_zone`. Quiet hours may run past midnight."""

    mail: MailChoice = "each"
    digest_at: str = "08:00"
    quiet_start: str | None = None
    quiet_end: str | None = None
    time_zone: str = "UTC"


def push_time(schedule: Schedule, now: int, deadline: int | None) -> int:
    return _first_in_time([_after_quiet_hours(schedule, now)], deadline, otherwise=now)


def mail_time(schedule: Schedule, kind: str, now: int, deadline: int | None, mailed_at: int) -> int:
    """Returns when a notice makes a mail due. `mailed_at` is the time of the player's last one."""
    gather, spacing = (_PROMPT_GATHER, _PROMPT_SPACING) if kind in _PROMPT_KINDS else (_GATHER, _SPACING)
    waits = [max(now + gather, min(mailed_at, now) + spacing)]
    if schedule.mail == "daily":
        waits.insert(0, _next_time_of_day(schedule.digest_at, schedule.time_zone, now))
    return _first_in_time([_after_quiet_hours(schedule, wait) for wait in waits], deadline, otherwise=now + MINUTE)


def is_time_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True


def _first_in_time(times: list[int], deadline: int | None, otherwise: int) -> int:
    return next((when for when in times if deadline is None or when + TIME_TO_ACT <= deadline), otherwise)


def _after_quiet_hours(schedule: Schedule, when: int) -> int:
    start, end = schedule.quiet_start, schedule.quiet_end
    if start is None or end is None:
        return when
    local = f"{datetime.fromtimestamp(when / SECOND, ZoneInfo(schedule.time_zone)):%H:%M}"
    is_quiet = start <= local < end if start < end else not end <= local < start
    return _next_time_of_day(end, schedule.time_zone, when) if is_quiet else when


def _next_time_of_day(reading: str, time_zone: str, after: int) -> int:
    """When clocks go back, a reading comes twice, and `fold` picks the second."""
    zone = ZoneInfo(time_zone)
    today = datetime.fromtimestamp(after / SECOND, zone).date()
    moments = (
        datetime.combine(today + timedelta(days), time.fromisoformat(reading).replace(fold=fold), zone)
        for days in range(3)
        for fold in (0, 1)
    )
    return next(when for moment in moments if (when := round(moment.timestamp()) * SECOND) >= after)
