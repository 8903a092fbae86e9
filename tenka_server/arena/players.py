"""Finding a computer player by name."""

import importlib
import inspect
import sys
from contextlib import redirect_stdout
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import cast

from tenka_core.computers import LEVELS, Computer


class UnknownPlayer(ValueError):
    """The name is not a level, nor a function that can be imported and called as a computer player."""


@cache
def find_player(name: str) -> Computer:
    """Returns the player called `LEVEL`, `module:function` or `path/to/file.py:function`. Raises UnknownPlayer.

    A module is looked for in the working folder first.
    """
    if name.lower() in LEVELS:
        return LEVELS[name.lower()]
    place, _, attribute = name.rpartition(":")
    if not place or not attribute.isidentifier():
        near = get_close_matches(name, LEVELS, n=1)
        advice = f"did you mean {near[0]}?" if near else f"use {', '.join(LEVELS)} or module:function."
        raise UnknownPlayer(f"There is no player called {name!r}: {advice}")
    folder, module_name = Path.cwd(), place
    if place.endswith(".py"):
        file = Path(place).expanduser().resolve()
        if not file.is_file():
            raise UnknownPlayer(f"There is no file {place}.")
        folder, module_name = file.parent, file.stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        with redirect_stdout(sys.stderr):
            module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise UnknownPlayer(f"{place} could not be imported ({type(error).__name__}: {error}).") from error
    if place.endswith(".py") and Path(module.__file__ or "").resolve() != file:
        raise UnknownPlayer(f"Another module is already called {module_name}: rename {place}.")
    function = getattr(module, attribute, None)
    if not callable(function):
        raise UnknownPlayer(f"{place} has no function called {attribute}.")
    if inspect.iscoroutinefunction(function):
        raise UnknownPlayer(f"{name} must be a plain function, not an async one.")
    try:
        inspect.signature(function).bind("view", "random")
    except (TypeError, ValueError):
        raise UnknownPlayer(f"{name} must take two arguments: the view and a random source.") from None
    return cast(Computer, function)
