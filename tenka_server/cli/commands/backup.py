"""`tenka backup` and `tenka restore`."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from tenka_server.cli.failure import CommandError
from tenka_server.cli.stores import Data, Redis, opened, require_store, store_failures

if TYPE_CHECKING:
    from tenka_server.store.backup.lines import Summary
    from tenka_server.store.backup.save import Saved

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write. A name ending in .gz is compressed.")],
    data: Data = None,
    redis: Redis = None,
) -> None:
    """Save every room, player, token and key to one file. The relay may be running."""
    import asyncio

    from tenka_server.settings import read_settings
    from tenka_server.store.backup.save import save
    from tenka_server.store.sqlite.schema import FILE_NAME

    async def run() -> "Saved":
        await require_store(settings)  # Or last night's backup could give way to an empty one.
        async with opened(settings) as store:
            return await save(store, file, progress)

    file = file.expanduser()
    with _failures(), _bars() as progress:
        settings = read_settings(data=data, redis=redis)
        database = (settings.data / FILE_NAME).resolve()
        if str(file) == "-":
            raise CommandError("A backup is written whole or not at all, so it needs a file's name, not -.")
        if str(file.resolve()) in (f"{database}{ending}" for ending in ("", "-wal", "-shm")):
            raise CommandError(f"{file} is the store's own file: give the backup another name.")
        summary, damaged = asyncio.run(run())
    print(f"Saved {_counted(summary)} to {file}.")
    if damaged:
        raise CommandError(f"These logs are damaged, and were left out: {', '.join(damaged)}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file made by `tenka backup`, or - to read a pipe.")],
    data: Data = None,
    redis: Redis = None,
) -> None:
    """Check a backup, and put it into a store that has no rooms."""
    import asyncio

    from tenka_server.settings import read_settings
    from tenka_server.store.backup import restore as restoring

    async def run() -> None:
        async with opened(settings) as store:
            await restoring.restore(store, checked, progress)

    with _failures(), _seekable(file.expanduser()) as stream, _bars() as progress:
        settings = read_settings(data=data, redis=redis)
        checked = restoring.check(stream, "The input" if str(file) == "-" else str(file), progress)
        asyncio.run(run())
    print(f"Restored {_counted(checked.summary)} to {'Redis' if settings.redis else settings.data}.")


@contextlib.contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    """Opens a file to be read twice, which for a pipe takes a private copy."""
    with contextlib.ExitStack() as stack:
        stream = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
        if stream.seekable():
            yield stream
        else:
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, copy)
            yield copy


@contextlib.contextmanager
def _failures() -> Iterator[None]:
    from tenka_server.store.backup.lines import BackupError

    try:
        with store_failures():
            yield
    except BackupError as error:
        raise CommandError(str(error)) from error
    except OSError as error:
        raise CommandError(f"Can't read {error.filename or 'the input'}: {error.strerror}.") from error


@contextlib.contextmanager
def _bars() -> Iterator[Callable[[str, int, int], None]]:
    """Shows a bar for each stage on a terminal, and nothing in a log."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    console = Console(stderr=True)
    bars = Progress(console=console, disable=not console.is_terminal)
    stages: dict[str, TaskID] = {}

    def show(stage: str, done: int, total: int) -> None:
        if stage not in stages:
            bars.start()
            stages[stage] = bars.add_task(stage)
        bars.update(stages[stage], completed=done, total=total)

    try:
        yield show
    finally:
        if stages and console.is_terminal:
            bars.stop()


def _counted(summary: "Summary") -> str:
    from tenka_server.store.backup.lines import describe_logs

    return f"{describe_logs(summary.rooms, summary.logs)} and {summary.records:,} record{'s' * (summary.records != 1)}"
