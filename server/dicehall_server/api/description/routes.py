"""The HTTP routes, as OpenAPI 3.1. Whatever is declared with `route` is described."""

import inspect
import re
from collections import defaultdict
from types import NoneType, UnionType
from typing import Union, get_args, get_origin

from starlette.responses import Response

from dicehall_server.api.description.messages import wire_schemas
from dicehall_server.api.description.schemas import Schema, Schemas
from dicehall_server.api.routing import ENDPOINTS, Endpoint, SignedIn
from dicehall_server.api.shapes import Problem
from dicehall_server.version import VERSION

_ABOUT = (
    "Matches are played on the WebSocket, which `/api/asyncapi.json` describes. Later releases add fields, "
    "routes and the values listed as `x-extensible-enum`, so ignore what you do not know. Times are "
    "milliseconds since the epoch, by the server's clock."
)
_PARAMETER = re.compile(r"{(\w+)(?::\w+)?}")
_TOKEN = {"type": "http", "scheme": "bearer", "description": "The `token` of a socket's `welcome`."}
_CUT_OFF = {
    "408": "The request did not arrive in time. The connection is closed.",
    "431": "The request's headers are too large. The connection is closed.",
}


def openapi() -> Schema:
    schemas = wire_schemas()
    refused = _answer("Refused. `code` says why.", schemas.of(Problem, sent=True))
    shared = {status: {"description": text} for status, text in _CUT_OFF.items()} | {"default": refused}
    errors = {status: {"$ref": f"#/components/responses/{status}"} for status in shared}
    paths: dict[str, dict[str, Schema]] = defaultdict(dict, _undeclared(schemas))
    for endpoint in sorted(ENDPOINTS, key=lambda each: (each.path, each.method)):
        paths[_PARAMETER.sub(r"{\1}", endpoint.path)][endpoint.method.lower()] = _operation(endpoint, schemas)
    for operations in paths.values():
        for operation in operations.values():
            operation["responses"] |= errors
    return {
        "openapi": "3.1.0",
        "info": {"title": "Dicehall's HTTP API", "version": VERSION, "description": _ABOUT},
        # Relative to this document, so that it holds under any host and path prefix.
        "servers": [{"url": ".."}],
        "paths": dict(paths),
        "components": {
            "schemas": schemas.used_by([paths, shared]),
            "responses": shared,
            "securitySchemes": {"token": _TOKEN},
        },
    }


def _operation(endpoint: Endpoint, schemas: Schemas) -> Schema:
    function, takes = endpoint.function, endpoint.takes
    words = [word for word in re.findall(r"[a-z0-9]+", endpoint.path.lower()) if word != "api"]
    operation: Schema = {
        "operationId": "_".join([endpoint.method.lower(), *words]),
        "tags": [function.__module__.rpartition(".")[2]],
        "parameters": _parameters(endpoint, schemas),
        "responses": _responses(endpoint, schemas),
    }
    if function.__doc__:
        operation["description"] = inspect.cleandoc(function.__doc__)
    if "body" in takes:
        content = {"application/json": {"schema": schemas.of(takes["body"], sent=False)}}
        operation["requestBody"] = {"required": True, "content": content}
    if takes.get("me") is SignedIn or endpoint.staff_only:
        operation["security"] = [{"token": []}]
    elif "me" in takes:
        operation["security"] = [{"token": []}, {}]
    return operation


def _parameters(endpoint: Endpoint, schemas: Schemas) -> list[Schema]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in _PARAMETER.findall(endpoint.path)
    ]
    if "query" in endpoint.takes:
        query = schemas.object(endpoint.takes["query"], sent=False)
        parameters += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    return parameters


def _responses(endpoint: Endpoint, schemas: Schemas) -> dict[str, Schema]:
    gives = endpoint.gives
    kinds = get_args(gives) if get_origin(gives) in (Union, UnionType) else (gives,)
    bodies = tuple(kind for kind in kinds if kind is not NoneType)
    responses: dict[str, Schema] = {"204": {"description": "Done."}} if NoneType in kinds else {}
    if bodies == (Response,):
        responses[str(endpoint.status)] = {"description": "Done.", "content": {"*/*": {}}}
    elif bodies:
        schema = {} if bodies == (bytes,) else schemas.of(Union[bodies], sent=True)  # noqa: UP007
        responses[str(endpoint.status)] = _answer("Done.", schema)
    return responses


def _answer(description: str, schema: Schema) -> Schema:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _undeclared(schemas: Schemas) -> dict[str, dict[str, Schema]]:
    """The routes that stand outside `Api` and its limits."""
    status = schemas.of(dict[str, str], sent=True)
    responses = {
        "/healthz": {"200": _answer("The process is alive.", status)},
        "/readyz": {"200": _answer("The store answers.", status)},
        "/metrics": {"200": {"description": "Figures for Prometheus.", "content": {"text/plain": {}}}},
        "/ws": {
            "101": {"description": "The WebSocket is open."},
            "426": {"description": "The request did not ask to upgrade, or a proxy dropped those headers."},
        },
    }
    return {
        path: {"get": {"operationId": f"get_{path[1:]}", "tags": ["operations"], "responses": answers}}
        for path, answers in responses.items()
    }
