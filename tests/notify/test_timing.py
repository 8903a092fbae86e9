from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tenka_server.eventlog.durations import HOUR, MINUTE
from tenka_server.notify.timing import TIME_TO_ACT, Schedule, is_time_zone, mail_time, push_time

NIGHTS = Schedule(quiet_start="22:00", quiet_end="07:00", time_zone="Europe/Paris")
DIGEST = NIGHTS._replace(mail="daily", digest_at="18:00")


def at(reading, fold=0):
    return (
        round(datetime.fromisoformat(f"2027-{reading}").replace(tzinfo=ZoneInfo("Europe/Paris"), fold=fold).timestamp())
        * 1000
    )


@pytest.mark.parametrize(
    ("now", "deadline", "goes"),
    [
        ("01-10 21:59", None, "01-10 21:59"),
        ("01-10 22:00", None, "01-11 07:00"),
        ("01-11 06:59", "01-11 09:00", "01-11 07:00"),
        ("01-11 07:00", None, "01-11 07:00"),
        ("01-10 23:00", "01-11 08:59", "01-10 23:00"),
        ("03-27 23:00", None, "03-28 07:00"),
        ("10-30 23:00", None, "10-31 07:00"),
    ],
)
def test_quiet_hours_hold_a_push_unless_too_little_of_the_turn_would_be_left(now, deadline, goes):
    assert push_time(NIGHTS, at(now), deadline and at(deadline)) == at(goes)


def test_quiet_hours_may_lie_in_the_day_and_end_while_the_clocks_change():
    work = NIGHTS._replace(quiet_start="09:00", quiet_end="17:00")
    assert [push_time(work, at(f"01-10 {now}"), None) for now in ("08:00", "12:00")] == [
        at("01-10 08:00"),
        at("01-10 17:00"),
    ]
    early = NIGHTS._replace(quiet_end="02:30")
    assert push_time(early, at("10-31 02:10", fold=1), None) == at("10-31 02:30", fold=1)
    assert push_time(early, at("03-28 01:00"), None) == at("03-28 03:30")


def test_mail_gathers_keeps_its_distance_and_waits_for_a_digest_that_is_in_time():
    noon = at("01-10 12:00")
    assert mail_time(NIGHTS, "turn", noon, None, 0) == noon + 10 * MINUTE
    assert mail_time(NIGHTS, "turn", noon, None, noon - MINUTE) == noon + 59 * MINUTE
    assert mail_time(NIGHTS, "reserved", noon, None, noon - HOUR) == noon + 2 * MINUTE
    assert mail_time(DIGEST, "turn", noon, at("01-10 20:00"), 0) == at("01-10 18:00")
    assert mail_time(DIGEST, "turn", noon, at("01-10 19:00"), 0) == noon + 10 * MINUTE
    assert mail_time(DIGEST, "turn", at("01-10 23:00"), at("01-11 12:00"), 0) == at("01-11 07:00")


def test_no_choice_holds_a_notice_into_the_last_hours_of_a_turn():
    for now in range(at("10-30 00:00"), at("11-01 00:00"), 97 * MINUTE):
        for left in range(20 * MINUTE, 30 * HOUR, 83 * MINUTE):
            for goes in (mail_time(DIGEST, "turn", now, now + left, now), push_time(DIGEST, now, now + left)):
                assert now <= goes <= max(now + MINUTE, now + left - TIME_TO_ACT)


def test_only_a_real_time_zone_is_one():
    names = ("Asia/Calcutta", "UTC", "Europe", "", "../zone.tab", "zone.tab", "Mars/Olympus", "a\0b", "/etc/localtime")
    assert [name for name in names if is_time_zone(name)] == ["Asia/Calcutta", "UTC"]
