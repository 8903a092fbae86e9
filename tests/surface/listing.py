"""Lists the public surface from the code. To accept an addition, run `python -m tests.surface.listing`."""

import importlib
import inspect
import re
import subprocess
from pathlib import Path

import typer

import tenka_server
from tenka_server.cli import _build
from tenka_server.web.openapi import document
from tenka_server.web.operations import STATUS

SNAPSHOT = Path(__file__).with_name("surface.txt")
MODULES = ("tenka_core", "tenka_core.computers", "tenka_server", "tenka_server.sdk")


def surface():
    return sorted({*_python(), *_commands(typer.main.get_command(_build()), "tenka"), *_http(), *_frames(), *_client()})


def _python():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"python {module.__name__}.{name}{_arguments(value)}"
            if inspect.isclass(value):
                ours = [base for base in value.__mro__ if base.__module__.startswith("tenka_")]
                for member in {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}:
                    if not member.startswith(("_", "model_")):
                        yield f"python {module.__name__}.{name}.{member}{_arguments(getattr(value, member, None))}"
    yield from (f"setting TENKA_{name.upper()}" for name in tenka_server.Settings.model_fields)


def _arguments(value):
    if not (inspect.isfunction(value) or inspect.ismethod(value)):
        return ""
    signature = inspect.signature(value)
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "…")


def _commands(command, name):
    yield f"command {name}"
    yield from (f"command {name} {option}" for parameter in command.params for option in parameter.opts)
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def _http():
    api = document()
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            query = "".join(f" ?{one['name']}" for one in operation["parameters"] if one["in"] == "query")
            yield f"route {method.upper()} {path}{query}"
    for name, schema in api["components"]["schemas"].items():
        yield from (f"field {name}.{field}" for field in schema.get("properties", ()))
    yield from (f"error {error} {status}" for error, status in STATUS.items())
    app = tenka_server.create_app(tenka_server.Settings())
    yield from (f"route {route.path}" for route in app.routes if route.path not in api["paths"])


def _frames():
    relay = Path(tenka_server.__file__).parent
    for name in ("hub/audience.py", "web/session.py", "web/bodies.py", "rooms/view.py"):
        for kind in re.findall(r'(?:"type": ?|\btype: Literal\[)"(\w+)"', (relay / name).read_text(encoding="utf-8")):
            yield f"frame {kind}"


def _client():
    return subprocess.check_output(["node", Path(__file__).with_name("client_surface.js")], text=True).splitlines()


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(surface()) + "\n", encoding="utf-8")
