"""A player's key, which is their id and then one device's secret. So a key finds its player with no index."""

import re

from tenka_server.rooms.codes import ALPHABET, new_code

_ID_LENGTH = 16
_ID = f"[{ALPHABET}]{{{_ID_LENGTH}}}"
_KEY = re.compile(f"{_ID}[A-Za-z0-9_-]{{22,64}}")


def new_player_id() -> str:
    return new_code() + new_code()


def player_id_in(key: str) -> str | None:
    """Returns the id of the player that a key or a long sign-in code says it is for, or None if it can't be either."""
    return key[:_ID_LENGTH] if _KEY.fullmatch(key) else None


def read_player_id(typed: str) -> str | None:
    """Returns the id that someone typed, in either case, or None if it can't be one."""
    player_id = typed.strip().upper()
    return player_id if re.fullmatch(_ID, player_id) else None
