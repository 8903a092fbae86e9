"""A player: making one, their list of games, what holds for all those games, their record, and erasing them."""

from typing import Any

from starlette.responses import Response

from tenka_server.hub.players.keys import new_player_id
from tenka_server.players import devices, games, profile
from tenka_server.players.player import PlayerEvent
from tenka_server.rooms import budget
from tenka_server.rooms.codes import hash_token, new_token
from tenka_server.web.api import player_games
from tenka_server.web.api import player_models as models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.request_models import Vacation
from tenka_server.web.responses import json_response

operations = Operations()


@operations("POST", "/api/players", body=models.NewPlayer, status=201, response=models.PlayerKey)
async def make_player(call: ApiCall, body: models.NewPlayer) -> dict[str, Any]:
    """Makes a player, and gives the key of their first device."""
    await call.spend("players")
    player_id, now = new_player_id(), call.relay.clock()
    key = player_id + new_token()
    events: list[PlayerEvent] = [
        profile.Opened(now, profile.FORMAT, body.name, body.lang),
        devices.SignedIn(now, hash_token(key), body.label),
    ]
    await call.spend_bytes(sum(map(budget.cost, events)))
    await call.relay.players.live(player_id).create(events)
    return {"key": key, "id": player_id, "name": body.name}


@operations("GET", "/api/me", player=True, response=models.Me)
async def read_me(call: ApiCall) -> dict[str, Any]:
    """Gives the player, with a summary of each of their games and this device's token for its seat."""
    rows, player, now = await player_games.all_rows(call), call.player, call.relay.clock()
    marks = await call.relay.players.read_marks.of(player)
    return {
        "id": player.code,
        "name": player.name,
        "lang": player.lang,
        "now": now,
        "device": call.device,
        "vacationUntil": player.vacation.until if player.vacation.until > now else None,
        "clubs": [{"club": code, "name": name} for code, name in player.clubs.items()],
        "games": [{**row, "readAt": marks[row["room"]]} if row["room"] in marks else row for row in rows],
        "lost": [{"room": game.room, "title": game.title, "time": game.since} for game in games.lost(player)],
    }


@operations("PATCH", "/api/me", player=True, body=models.PlayerChange, response=models.Me)
async def change_me(call: ApiCall, body: models.PlayerChange) -> dict[str, Any]:
    """Changes the player's name or language. Seats keep the names that they were taken with."""
    await call.submit_to_player(lambda player, now: profile.set_profile(player, now, body.name, body.lang))
    await call.relay.players.update_others(call.player)
    return await read_me(call)


@operations("PUT", "/api/me/vacation", player=True, body=Vacation, response=models.Me)
async def take_one_vacation(call: ApiCall, body: Vacation) -> dict[str, Any]:
    """Stops the player's clock in every game for whole days from now, as far as each one's allowance goes."""
    await call.submit_to_player(lambda player, now: profile.set_vacation(player, now, body.days))
    await call.relay.players.update_others(call.player)
    return await read_me(call)


@operations("DELETE", "/api/me", player=True, status=204)
async def erase_me(call: ApiCall) -> None:
    """Erases the player. Their seat tokens go on working."""
    await call.relay.players.finish_erasing(await call.submit_to_player(profile.erase))


@operations("GET", "/api/me/record", player=True, response=models.PlayerRecord)
async def read_record(call: ApiCall) -> dict[str, Any]:
    """Gives the player's finished games, the latest first. They outlive their rooms."""
    return {"games": games.record(call.player)}


@operations("GET", "/api/me/export", player=True, response="application/json")
async def export_me(call: ApiCall) -> Response:
    """Gives all that the relay holds on the player, as a file. It has no key and no token, so it is safe to pass on."""
    response = json_response(await call.relay.players.export(call.player))
    response.headers["Content-Disposition"] = 'attachment; filename="tenka-player.json"'
    return response
