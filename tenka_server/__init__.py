"""The Tenka relay. `create_app` gives it as an ASGI application, and `tenka_server.sdk` is its Python client."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tenka_server.settings import Settings, SettingsError
    from tenka_server.web.app import create_app

__all__ = ["Settings", "SettingsError", "create_app"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a command or a bot doesn't pay for the web stack.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{'web.app' if name == 'create_app' else 'settings'}"), name)
