"""`tenka bot`: seats a computer player in a room."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tenka_server.cli.failure import CommandError
from tenka_server.cli.terminal import printable

if TYPE_CHECKING:
    from tenka_core.computers import Computer
    from tenka_server.sdk import Room

app = typer.Typer()


@app.command()
def bot(
    room_link: Annotated[str, typer.Argument(help="An invitation, to take a free seat, or a seat's personal link.")],
    player: Annotated[
        str, typer.Option(help="classic, greedy, planner, master, module:function or file.py:function.")
    ] = ("planner"),
    name: Annotated[str | None, typer.Option(help="The name for a new seat.", show_default="the player's")] = None,
) -> None:
    """Seat a computer player in a room, and play until the game ends."""
    import asyncio

    from tenka_server.arena import UnknownPlayer, find_player
    from tenka_server.sdk import RelayError

    try:
        computer = find_player(player)
        asyncio.run(_play(room_link, name or player.rpartition(":")[2].capitalize(), player, computer))
    except (UnknownPlayer, RelayError) as error:
        raise CommandError(str(error)) from None


async def _play(link: str, name: str, player: str, computer: Computer) -> None:
    from tenka_core import MalformedMove, Move, SeatView
    from tenka_server.arena import Fault, raised, returned
    from tenka_server.sdk import Refused, join

    async with join(link, name) as room:
        typer.echo(f"Seated in room {room.view['room']}. To take this seat again: {room.link}")
        if room.status == "lobby":
            typer.echo("Waiting for the game to start.")
        chosen: object = None

        def fault(problem: str) -> CommandError:
            assert room.game
            game = room.game
            return CommandError(str(Fault(player, game.table.seed, game.to_play, game.move_count + 1, problem)))

        def choose(view: SeatView, random: Callable[[], float]) -> Move:
            nonlocal chosen
            try:
                chosen = move = computer(view, random)
            except (Exception, SystemExit) as error:
                raise fault(raised(error)) from None
            return move

        try:
            await room.play_out(choose)
        except (MalformedMove, Refused) as refusal:
            if isinstance(refusal, Refused) and refusal.error != "illegal_move":
                raise
            raise fault(returned(chosen, refusal)) from None
        typer.echo(printable(_describe_result(room, await room.result())))


def _describe_result(room: Room, view: dict[str, Any]) -> str:
    game = room.game
    if game is None or room.status != "over":
        result = "The room was closed with no result."
    else:
        ended_by = view.get("endedBy")
        winners = " and ".join(map(game.table.player_name, view["winners"]))
        how = f", by a {ended_by}" if ended_by in ("walkover", "ruling") else ""
        result = f"{winners or 'Nobody'} won in round {game.round}{how}."
    return f"{result} The dice and cards are verified." if room.verified else result
