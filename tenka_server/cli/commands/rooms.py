"""`tenka rooms`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()
rooms = typer.Typer(help="List, show and delete rooms, and replace lost links. It works beside a running relay.")
app.add_typer(rooms, name="rooms", invoke_without_command=True)

Data = Annotated[Path | None, typer.Option(help="The relay's folder for games.")]
Redis = Annotated[str | None, typer.Option(help="The relay's Redis URL.")]
Code = Annotated[str, typer.Argument(help="The room's code.")]


@rooms.callback()
def choose_store(context: typer.Context, data: Data = None, redis: Redis = None) -> None:
    context.obj = {"data": data, "redis": redis}
    if context.invoked_subcommand is None:
        list_rooms(context)


@rooms.command("list")
def list_rooms(context: typer.Context, data: Data = None, redis: Redis = None) -> None:
    """List every room."""
    from tenka_server.cli import room_admin

    room_admin.run(room_admin.list_rooms, **_store(context, data, redis))


@rooms.command()
def show(context: typer.Context, code: Code, data: Data = None, redis: Redis = None) -> None:
    """Show a room and its seats."""
    from tenka_server.cli import room_admin

    room_admin.run(lambda relay: room_admin.show(relay, code), **_store(context, data, redis))


@rooms.command()
def delete(context: typer.Context, code: Code, data: Data = None, redis: Redis = None) -> None:
    """Delete a room, and all that is kept about it."""
    from tenka_server.cli import room_admin

    room_admin.run(lambda relay: room_admin.delete(relay, code), **_store(context, data, redis))


@rooms.command()
def link(
    context: typer.Context,
    code: Code,
    seat: Annotated[str, typer.Argument(help='A player\'s name, a seat number as "show" gives it, or "host".')],
    data: Data = None,
    redis: Redis = None,
) -> None:
    """Print a new link for a seat or for the host. The old one stops working."""
    from tenka_server.cli import room_admin

    room_admin.run(lambda relay: room_admin.link(relay, code, seat), **_store(context, data, redis))


def _store(context: typer.Context, data: Path | None, redis: str | None) -> dict[str, Path | str | None]:
    return {"data": data or context.obj["data"], "redis": redis or context.obj["redis"]}
