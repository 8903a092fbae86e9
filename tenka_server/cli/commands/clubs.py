"""`tenka clubs`."""

from typing import Annotated

import typer

from tenka_server.cli.stores import Data, Redis

app = typer.Typer()
clubs = typer.Typer(no_args_is_help=True)
app.add_typer(
    clubs, name="clubs", help="List, show and delete clubs, and give one an organiser. It works beside a running relay."
)

Code = Annotated[str, typer.Argument(help="The club's code.")]


@clubs.command("list")
def list_clubs(data: Data = None, redis: Redis = None) -> None:
    """List every club."""
    from tenka_server.cli import club_admin, room_admin

    room_admin.run(club_admin.list_clubs, data, redis)


@clubs.command()
def show(code: Code, data: Data = None, redis: Redis = None) -> None:
    """Show a club, with its invitation, members and contests."""
    from tenka_server.cli import club_admin, room_admin

    room_admin.run(lambda relay: club_admin.show(relay, code), data, redis)


@clubs.command()
def promote(
    code: Code,
    member: Annotated[int, typer.Argument(help='The member\'s number, as "show" gives it.')],
    data: Data = None,
    redis: Redis = None,
) -> None:
    """Make a member an organiser, for a club whose own have gone quiet."""
    from tenka_server.cli import club_admin, room_admin

    room_admin.run(lambda relay: club_admin.promote(relay, code, member), data, redis)


@clubs.command()
def delete(code: Code, data: Data = None, redis: Redis = None) -> None:
    """Delete a club and its results. Its rooms go on, and then expire like any other."""
    from tenka_server.cli import club_admin, room_admin

    room_admin.run(lambda relay: club_admin.delete(relay, code), data, redis)
