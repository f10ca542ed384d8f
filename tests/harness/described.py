"""Holds what servers send to the API's description: all that a `Player` hears and that httpx fetches.

It is stricter than a client should be. A field or a value that is not described fails the test.
"""

import json
import re
import urllib.request
from functools import cache

import jsonschema_rs

import dicehall_server.wiring  # noqa: F401  Routes are declared as their modules load.
from dicehall_server.api.description.messages import asyncapi
from dicehall_server.api.description.routes import openapi

ADVICE = "The shapes of plain dicts are in dicehall_server/wire/shapes.py and api/shapes.py."


def closed(schema):
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: closed(value) for key, value in schema.items()}
    if "x-extensible-enum" in schema:
        schema["enum"] = schema["x-extensible-enum"]
    if schema.get("type") == "object":
        schema.setdefault("additionalProperties", False)
    return schema


class Description:
    def __init__(self, asyncapi, openapi, strict=True):
        self._strict = strict
        self.asyncapi, self.openapi = asyncapi, openapi
        self._schemas = asyncapi["components"]["schemas"] | openapi["components"]["schemas"]
        self._validators = {}
        messages = asyncapi["channels"]["socket"]["messages"]
        self._payloads = {
            (action, message["name"]): message["payload"]
            for action, operation in asyncapi["operations"].items()
            for message in (messages[each["$ref"].split("/")[-1]] for each in operation["messages"])
        }
        self._paths = sorted(
            (path.count("{"), re.sub(r"{\w+}", "[^/]+", path), path) for path in openapi["paths"]
        )

    def check_message(self, message, action="send"):
        key = action, message["type"]
        assert key in self._payloads, f"No such message is described: {message}"
        self._check(key, self._payloads[key], message)

    def check_answer(self, method, url_path, status, body):
        """Gives the described operation, if there is one."""
        for _, pattern, path in self._paths:
            operation = self.openapi["paths"][path].get(method.lower())
            if operation and re.fullmatch(pattern, url_path):
                responses = operation["responses"] | self.openapi["components"]["responses"]
                assert str(status) in responses or status >= 400, f"{method} {path} never gives {status}"
                content = responses.get(str(status), responses["default"]).get("content", {})
                if "application/json" in content:
                    self._check(
                        (method, path, status), content["application/json"]["schema"], json.loads(body)
                    )
                return operation
        return None

    def _check(self, key, schema, value):
        if key not in self._validators:
            whole = schema | {"components": {"schemas": self._schemas}}
            self._validators[key] = jsonschema_rs.Draft202012Validator(
                closed(whole) if self._strict else whole
            )
        if not self._validators[key].is_valid(value):
            error = next(self._validators[key].iter_errors(value))
            raise AssertionError(
                f"{key} is not as described, at {error.instance_path}: {error.message}. {ADVICE}"
            )


@cache
def description():
    return Description(asyncapi(), openapi())


def served_by(server, strict=True):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    documents = (json.load(direct.open(f"{server.url}/api/{name}.json")) for name in ("asyncapi", "openapi"))
    return Description(*documents, strict)


def check_message(message):
    description().check_message(message)


def checked(response):
    """A proxy's own pages are not JSON, and a streamed body is left to its reader."""
    if response.headers.get("content-type") == "application/json" and response.is_closed and response.content:
        request = response.request
        description().check_answer(request.method, request.url.path, response.status_code, response.content)
    return response
