"""Checking the settings of a club's games when they are chosen, so that no fixture can fail to open later."""

from typing import Any

from tenka_core import Rules, Table, TenkaError
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import clocks
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.club_requests import ClubGameSettings

_NIGHT_TURN_SECONDS = 180
_LEAST_READY_SECONDS = 600
_DAY_SECONDS = 24 * 3600
# About what a fixture's first entries take, with its lines in the club's log and in its players'.
_FIXTURE_BYTES = 4096


def checked(call: ApiCall, given: ClubGameSettings, seats: int, *, is_night: bool = False) -> dict[str, Any]:
    """Returns the settings with every default filled in. Refuses those that make no game for this many seats."""
    settings, chosen = given.model_dump(by_alias=True), given.model_fields_set
    if is_night and "turn_seconds" not in chosen:
        settings["turnSeconds"] = _NIGHT_TURN_SECONDS
    if settings["turnSeconds"] is None and "forfeit_after" not in chosen:
        settings["forfeitAfter"] = None
    clocks.require_clock(settings["turnSeconds"], settings["forfeitAfter"], settings["bankSeconds"])
    settings["readySeconds"] = given.ready_seconds or max(_LEAST_READY_SECONDS, settings["turnSeconds"] or _DAY_SECONDS)
    settings["map"], maps = given.map.strip().lower(), call.relay.maps
    if settings["map"] not in maps:
        raise Refusal("bad_request", "noSuchMap", given=given.map[:40], maps=", ".join(maps))
    settings["rules"] = {"order": "even", **(given.rules or {})}
    if "first" in settings["rules"]:
        raise Refusal("bad_request", "unknownField", field="settings.rules.first")
    try:
        rules = Rules.from_data(settings["rules"])
        Table(None, ("",) * seats, given.rounds, given.placing, maps[settings["map"]], rules)
    except TenkaError as error:
        raise Refusal.by_the_rules("bad_request", error) from None
    return settings


def bytes_of(call: ApiCall, settings: dict[str, Any], games: int) -> int:
    """Returns about how much these games store before their first move. Each room has a copy of an installed map."""
    game_map = call.relay.maps[settings["map"]]
    return games * (_FIXTURE_BYTES + (0 if game_map.built_in else len(game_map.to_bytes())))
