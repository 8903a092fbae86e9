"""`/openapi.json`, generated from the operations and their models."""

import functools
import importlib.metadata
import inspect
import re
from typing import Any

from pydantic import BaseModel
from pydantic.alias_generators import to_camel
from pydantic.json_schema import models_json_schema
from starlette.requests import Request
from starlette.responses import Response

from tenka_server.web.api import response_models
from tenka_server.web.api.operations import Operation
from tenka_server.web.api.routes import OPERATIONS
from tenka_server.web.relay import Relay
from tenka_server.web.responses import json_response

_SECURITY_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer"},
    "tokenHeader": {
        "type": "apiKey",
        "in": "header",
        "name": "Tenka-Token",
        "description": "The same token, for where a proxy takes Authorization for a password of its own.",
    },
}
_NUMBERS = ("seat", "claim", "device", "member", "table", "contest", "game")
_NOT_READY = {"description": "Not ready: ask again.", "content": {"application/json": {"schema": {"type": "object"}}}}
_SCHEMAS = "#/components/schemas/{model}"
_CREDENTIALS = {
    "member": "a token of the room",
    "seat": "a seat's token",
    "own": "that seat's token",
    "own_or_host": "that seat's token, or a host's",
    "own_host_or_vote": "that seat's token or the host's. While a majority room's host is gone, another seat's votes",
    "host_or_vote": "a host's token. While a majority room's host is gone, a seat's token votes",
    "own_or_site": "that seat's token, or the site key",
    "host": "a host's token, or the site key",
    "site": "the site key",
}


async def serve_openapi(relay: Relay, request: Request) -> Response:
    return json_response({**document(), "servers": [{"url": relay.links(request).base}]})


@functools.cache
def document() -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    for operation in OPERATIONS:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _describe(operation)
    used: list[type[BaseModel]] = [
        response_models.Refusal,
        *(model for o in OPERATIONS for model in (o.body, o.response) if isinstance(model, type)),
    ]
    _, schemas = models_json_schema([(model, "validation") for model in dict.fromkeys(used)], ref_template=_SCHEMAS)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tenka Relay", "version": importlib.metadata.version("tenka-relay")},
        "paths": paths,
        "components": {"schemas": schemas["$defs"], "securitySchemes": _SECURITY_SCHEMES},
    }


def _describe(operation: Operation) -> dict[str, Any]:
    who = "a player's key" if operation.player else _CREDENTIALS.get(operation.right)
    success = {"description": "Done.", **_content(operation.response)}
    described = {
        "operationId": to_camel(operation.handler.__name__),
        "description": f"{inspect.getdoc(operation.handler)}{f' Needs {who}.' if who else ''}",
        "security": [*([] if who else [{}]), *({scheme: []} for scheme in _SECURITY_SCHEMES)],
        "parameters": [
            *(_parameter(name, "path") for name in re.findall(r"{(\w+)}", operation.path)),
            *(_parameter(name, "query") for name in operation.query),
        ],
        "responses": {
            # A creation that a site repeats answers 200.
            **{
                str(status): _NOT_READY if status == 202 != operation.status else success
                for status in (operation.status, *operation.other_statuses)
            },
            "default": {"description": "A refusal.", **_content(response_models.Refusal)},
        },
    }
    if body := operation.body or operation.upload or (operation.response if operation.reads_own_body else None):
        needed = operation.body is None or any(field.is_required() for field in operation.body.model_fields.values())
        described["requestBody"] = {"required": needed, **_content(body)}
    return described


def _parameter(name: str, place: str) -> dict[str, Any]:
    schema = {"type": "integer", "minimum": 0} if name in _NUMBERS else {"type": "string"}
    return {"name": name, "in": place, "required": place == "path", "schema": schema}


def _content(model: type[BaseModel] | str | None) -> dict[str, Any]:
    if model is None:
        return {}
    if isinstance(model, str):
        return {"content": {model: {}}}
    return {"content": {"application/json": {"schema": {"$ref": _SCHEMAS.format(model=model.__name__)}}}}
