"""`tenka players`."""

from typing import Annotated

import typer

from tenka_server.cli.stores import Data, Redis

app = typer.Typer()
players = typer.Typer(no_args_is_help=True)
app.add_typer(
    players, name="players", help="List, show and erase players, and sign them in. It works beside a running relay."
)

Who = Annotated[str, typer.Argument(metavar="PLAYER", help="The player's id, or a name that only one player has.")]


@players.command("list")
def list_players(data: Data = None, redis: Redis = None) -> None:
    """List every player."""
    from tenka_server.cli import player_admin, room_admin

    room_admin.run(player_admin.list_players, data, redis)


@players.command()
def show(who: Who, data: Data = None, redis: Redis = None) -> None:
    """Show a player, with their devices and games."""
    from tenka_server.cli import player_admin, room_admin

    room_admin.run(lambda relay: player_admin.show(relay, who), data, redis)


@players.command()
def link(who: Who, data: Data = None, redis: Redis = None) -> None:
    """Print a link that signs one device in as a player, within a day."""
    from tenka_server.cli import player_admin, room_admin

    room_admin.run(lambda relay: player_admin.link(relay, who), data, redis)


@players.command()
def export(who: Who, data: Data = None, redis: Redis = None) -> None:
    """Print all that is kept about a player, as JSON."""
    from tenka_server.cli import player_admin, room_admin

    room_admin.run(lambda relay: player_admin.export(relay, who), data, redis)


@players.command()
def delete(
    player_id: Annotated[str, typer.Argument(metavar="ID", help="The player's id. A name won't do.")],
    data: Data = None,
    redis: Redis = None,
) -> None:
    """Erase a player. Their seats' links go on working."""
    from tenka_server.cli import player_admin, room_admin

    room_admin.run(lambda relay: player_admin.delete(relay, player_id), data, redis)
