"""Fixtures of players' logs.

Each file in player-logs/ has a player's entries, and the player's download as it was when they were written. For a new
event or field, call `write` once with events that use it. Never write a released one again.
"""

import json
from pathlib import Path

from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.events import after
from tenka_server.players import export
from tenka_server.players.kind import PlayerKind

FOLDER = Path(__file__).parent / "player-logs"
PLAYERS = PlayerKind(730 * DAY)


def observed(player):
    return json.loads(json.dumps({**export.describe(player), "owed": [effect.id for effect in player.outbox.owed]}))


def write(name, events):
    player = after(PLAYERS.empty("K7MQ2XHDK7MQ2XHD"), events)
    fixture = {"player": player.code, "entries": [event.encode() for event in events], "state": observed(player)}
    (FOLDER / f"{name}.json").write_text(json.dumps(fixture) + "\n", encoding="utf-8")


def fixtures():
    return [json.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.json"))]
