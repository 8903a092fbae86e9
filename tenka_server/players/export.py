"""A player as plain data, for the download of all that the relay holds on them."""

from collections.abc import Sequence
from typing import Any

import orjson

from tenka_server.eventlog.encoding import json_value
from tenka_server.players import games
from tenka_server.players.player import Player

_HASHES = ("key", "sign_in", "link_seed")


def describe(player: Player) -> dict[str, Any]:
    return {
        "id": player.code,
        "name": player.name,
        "lang": player.lang,
        "vacationUntil": player.vacation.until or None,
        "devices": [
            {"id": number, "label": device.label, "added": device.added_at, "used": device.used_at}
            for number, device in player.devices.items()
        ],
        "games": [game._asdict() for game in player.games.values()],
        "record": games.record(player),
        "clubs": [{"club": code, "name": name} for code, name in player.clubs.items()],
    }


def history(entries: Sequence[str]) -> Any:
    """Returns a log's entries without their hashes, as a value for `encode`. They hold earlier names and devices."""
    shown = [{name: value for name, value in orjson.loads(entry).items() if name not in _HASHES} for entry in entries]
    return json_value(orjson.dumps(shown))
