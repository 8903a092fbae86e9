"""Opening the saved game that a command is given."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from tenka_server.cli.failure import CommandError

if TYPE_CHECKING:
    from tenka_core import Game


def open_game(file: str, reader: Callable[[bytes], Game], lang: str = "en") -> Game:
    """Returns what `reader` makes of a file, or of standard input for `-`. Raises CommandError."""
    from tenka_core import MAX_SAVE_BYTES, TenkaError

    # One byte past the limit is enough for the reader to refuse, however long the input runs on.
    try:
        if file == "-":
            contents = sys.stdin.buffer.read(MAX_SAVE_BYTES + 1)
        else:
            with open(file, "rb") as stream:
                contents = stream.read(MAX_SAVE_BYTES + 1)
    except OSError as error:
        raise CommandError(printable(f"Can't read {file}: {(error.strerror or 'it failed').lower()}.")) from None
    try:
        return reader(contents)
    except TenkaError as error:
        raise CommandError(error.say(lang)) from None


def printable(text: str) -> str:
    """Returns the text without the control characters by which a player's name could drive a terminal."""
    return text.translate({code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\r\n"})
