"""Fixtures of clubs' logs.

Each file in club-logs/ has a club's entries, and the club as the API showed it when they were written. For a new event
or field, call `write` once with a `LoneClub` that has used it. Never write a released one again.
"""

import json
from pathlib import Path

from tenka_server.clubs import view
from tenka_server.eventlog.encoding import encode

FOLDER = Path(__file__).parent / "club-logs"


def observed(club, now):
    contests = [view.contest(club, contest) for contest in club.contests]
    games = [view.game(club, club.game(number + 1)) for number in range(len(club.games))]
    shown = {**view.overview(club), **view.for_members(club, 1, now), "contests": contests, "results": games}
    return json.loads(bytes(encode(shown)))


def write(name, lone):
    fixture = {"club": lone.club.code, "now": lone.now, "entries": lone.log, "view": observed(lone.club, lone.now)}
    (FOLDER / f"{name}.json").write_text(json.dumps(fixture) + "\n", encoding="utf-8")


def fixtures():
    return [json.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.json"))]
