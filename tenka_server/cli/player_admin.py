"""What `tenka players` does. It writes to the store as a relay does, so running relays see the changes."""

from collections.abc import AsyncIterator

from tenka_server.cli.failure import CommandError
from tenka_server.cli.room_admin import public_links, utc
from tenka_server.cli.terminal import printable
from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.encoding import encode
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.players.keys import read_player_id
from tenka_server.players import profile
from tenka_server.players.player import Player
from tenka_server.rooms.names import isolate, look_of
from tenka_server.web.relay import Relay


async def list_players(relay: Relay) -> None:
    heading = f"{'PLAYER':18}{'GAMES':>5}{'DEVICES':>9}  {'LAST ACTIVE':22}NAME\n"
    async for player_id, player in _every_player(relay):
        if isinstance(player, Refusal):
            facts: str = player.error
        elif player.erased:
            facts = "being erased"
        else:
            games = sum(game.is_unfinished for game in player.games.values())
            facts = f"{games:5}{len(player.devices):9}  {utc(player.active_at):22}{_text(player.name)}"
        print(f"{heading}{player_id:18}{facts}")
        heading = ""
    if heading:
        print("There are no players.")


async def show(relay: Relay, who: str) -> None:
    player = await _find(relay, who)
    facts = [
        ("Player", f"{player.code}, {_text(player.name)}, {player.lang}"),
        ("Last active", utc(player.active_at)),
        ("Expires", utc(player.active_at + relay.players.kind.keep_idle)),
        ("Vacation", f"until {utc(player.vacation.until)}" if player.vacation.until > relay.clock() else "none"),
        ("Record", f"{len(player.results)} finished, {sum(result['won'] for result in player.results.values())} won"),
    ]
    email, pending, push, schedule = await relay.notifier.player_book.of(player)
    often = {"each": "mail on", "daily": f"a digest at {schedule.digest_at} {schedule.time_zone}", "off": "mail off"}
    for kept, state in ((email, often[schedule.mail]), (pending, "not confirmed")):
        if kept:
            facts.append(("Address", f"{printable(kept.address)}, {state}{', failing' if kept.fault else ''}"))
    if schedule.quiet_start:
        facts.append(("Quiet hours", f"{schedule.quiet_start} to {schedule.quiet_end} {schedule.time_zone}"))
    for number, device in player.devices.items():
        about = f"{_text(device.label) or 'no label'}, last used {utc(device.used_at)}"
        facts.append((f"Device {number}", f"{about}, push on" if number in push else about))
    facts += [("Game", f"{game.room}, {game.stage}") for game in player.games.values() if game.is_held]
    facts += [("Club", f"{code}, {_text(name)}") for code, name in player.clubs.items()]
    for label, fact in facts:
        print(f"{label:13}{fact}")


async def link(relay: Relay, who: str) -> None:
    code = await relay.players.sign_ins.offer_long_code((await _find(relay, who)).code, DAY)
    print(f"{(await public_links(relay)).base}/me#signin={code}")


async def export(relay: Relay, who: str) -> None:
    print(bytes(encode(await relay.players.export(await _find(relay, who)))).decode())


async def delete(relay: Relay, typed: str) -> None:
    if (player_id := read_player_id(typed)) is None:
        raise CommandError(f'"{typed}" is not a player\'s id: "tenka players list" gives the ids.')
    try:
        await relay.players.finish_erasing((await relay.players.live(player_id).submit(profile.erase)).state)
    except Refusal as refusal:
        if refusal.error != "unreadable":
            raise
        await relay.store.delete(relay.players.live(player_id).name)
    if await relay.players.is_gone(player_id):
        print(f"Erased player {player_id}.")
    else:
        print(f"The keys of player {player_id} have ended. A relay erases the rest once all their rooms can be read.")


async def _find(relay: Relay, who: str) -> Player:
    if (player_id := read_player_id(who)) and (player := await relay.players.find(player_id)):
        return player
    named = [
        one
        async for _, one in _every_player(relay)
        if isinstance(one, Player) and not one.erased and look_of(one.name) == look_of(who)
    ]
    if not named:
        raise CommandError(f'No player has the id or the name "{who}".')
    if len(named) > 1:
        raise CommandError(f'Several players are named "{who}": give one of {", ".join(one.code for one in named)}.')
    return named[0]


async def _every_player(relay: Relay) -> AsyncIterator[tuple[str, Player | Refusal]]:
    for name in sorted([name async for name, _ in relay.store.logs(relay.players.kind.name)]):
        (found,) = await relay.hub.look([name])
        relay.hub.logs.pop(name, None)
        yield name.partition(":")[2], found


def _text(text: str) -> str:
    return printable(isolate(text))
