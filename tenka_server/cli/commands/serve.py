"""`tenka serve`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on. Default: every IPv4 one.")] = None,
    port: Annotated[int | None, typer.Option(help="Default: 8642.")] = None,
    data: Annotated[Path | None, typer.Option(help="The folder for games. Default: your data folder.")] = None,
    redis: Annotated[str | None, typer.Option(help="Keep games in Redis at this URL instead.")] = None,
    maps: Annotated[Path | None, typer.Option(help="A folder of more maps to offer.")] = None,
    workers: Annotated[
        int | None, typer.Option(help="Relay processes on the one port. More than 1 needs Redis.")
    ] = None,
) -> None:
    """Start the relay, and show its address as a QR code."""
    from tenka_server.cli.serving import run

    run(host=host, port=port, data=data, redis=redis, maps=maps, workers=workers)
