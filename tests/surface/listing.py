"""Lists the public surface from the code. To accept an addition, run `python -m tests.surface.listing`."""

import re
import subprocess
from pathlib import Path

import typer

import tenka_server
from tenka_server.cli import _build
from tenka_server.rooms.notices import RESERVATION_KINDS, TURN_KINDS
from tenka_server.web.api.openapi import document
from tenka_server.web.responses import STATUS
from tests.support.released import released_folder
from tests.surface.python_surface import python_surface

SNAPSHOT = Path(__file__).with_name("surface.txt")
RELAY = Path(tenka_server.__file__).parent


def surface():
    commands = _commands(typer.main.get_command(_build()), "tenka")
    return sorted({*python_surface(), *commands, *_operating(), *_http(), *_messages(), *_client()})


def released_surface():
    return (released_folder() / "tests/surface/surface.txt").read_text(encoding="utf-8").splitlines()


def _commands(command, name):
    yield f"command {name}"
    yield from (f"command {name} {flag}" for one in command.params for flag in one.opts if flag.startswith("-"))
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def _operating():
    yield from (f"setting TENKA_{name.upper()}" for name in tenka_server.Settings.model_fields)
    for kind, name in _found(r'(\w+)\(\s*"(tenka_\w+)"', "web/api/metrics.py"):
        yield f"metric {name}{'_total' * kind.startswith('Counter')}"


def _http():
    api = document()
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            query = "".join(f" ?{one['name']}" for one in operation["parameters"] if one["in"] == "query")
            yield f"route {method.upper()} {path}{query}"
    for name, schema in api["components"]["schemas"].items():
        yield from (f"field {name}.{field}" for field in schema.get("properties", ()))
    yield from (f"error {error} {status}" for error, status in STATUS.items())
    paths = {route.path for route in tenka_server.create_app(tenka_server.Settings()).routes}
    # An address that holds the client's version is only ever asked for by that version.
    yield from (f"route {path}" for path in paths - api["paths"].keys() if "{version}" not in path)


def _messages():
    frames = _found(
        r'(?:"type": ?|\btype: Literal\[)"(\w+)"',
        "rooms/*.py",
        "web/sockets/frame_models.py",
    )
    yield from (f"frame {kind}" for kind in frames)
    notices = _found(r'\bnotify_(?:all|seat|site)\([^"()]*"(\w+)"', "rooms/*.py")
    yield from (f"webhook game.{kind}" for kind in (*notices, *TURN_KINDS, *RESERVATION_KINDS))


def _found(pattern, *files):
    return [hit for name in files for file in RELAY.glob(name) for hit in re.findall(pattern, file.read_text("utf-8"))]


def _client():
    return subprocess.check_output(["node", Path(__file__).with_name("client_surface.js")], text=True).splitlines()


if __name__ == "__main__":
    # A released line always stays. Any other goes when its name does.
    SNAPSHOT.write_text("\n".join(sorted({*released_surface(), *surface()})) + "\n", encoding="utf-8")
