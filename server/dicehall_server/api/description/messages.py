"""The WebSocket, as AsyncAPI 3.0."""

from typing import Any, get_args
from urllib.parse import urlsplit

from dicehall_server.api.description.schemas import Schema, Schemas
from dicehall_server.version import VERSION
from dicehall_server.wire.replies import Reply
from dicehall_server.wire.requests import PROTOCOL, Request

_NAMES = {kind: f"{kind.__name__}Request" for kind in get_args(Request)} | {
    kind: f"{kind.__name__}Message" for kind in get_args(Reply)
}
_ABOUT = (
    f"Protocol {PROTOCOL}. Each text frame is one JSON object with a `type`, and a client's first is "
    "`hello`. Later releases add fields, events, messages and the values listed as `x-extensible-enum`, so "
    "ignore what you do not know. Times are milliseconds since the epoch, by the server's clock."
)


def wire_schemas() -> Schemas:
    """The messages' types take their names first, so that each has the same name in both documents."""
    schemas = Schemas(_NAMES)
    schemas.of(Reply, sent=True)
    schemas.of(Request, sent=False)
    return schemas


def asyncapi(public_url: str = "") -> Schema:
    schemas = wire_schemas()
    messages: dict[str, Schema] = {}

    def operation(action: str, union: Any, summary: str) -> Schema:
        for kind in get_args(union):
            payload = schemas.of(kind, sent=action == "send")
            messages[_NAMES[kind]] = {"name": kind.__struct_config__.tag, "payload": payload}
        listed = [{"$ref": f"#/channels/socket/messages/{_NAMES[kind]}"} for kind in get_args(union)]
        channel = {"$ref": "#/channels/socket"}
        return {"action": action, "summary": summary, "channel": channel, "messages": listed}

    operations = {
        "receive": operation("receive", Request, "What the server takes from a client"),
        "send": operation("send", Reply, "What the server sends to a client"),
    }
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Dicehall's WebSocket", "version": VERSION, "description": _ABOUT},
        "defaultContentType": "application/json",
        "servers": {"public": _server(public_url)} if public_url else {},
        "channels": {"socket": {"address": "/ws", "messages": messages}},
        "operations": operations,
        "components": {"schemas": schemas.used_by(messages)},
    }


def _server(public_url: str) -> Schema:
    url = urlsplit(public_url)
    server = {"host": url.netloc, "protocol": "wss" if url.scheme == "https" else "ws"}
    return server | ({"pathname": url.path.rstrip("/")} if url.path.strip("/") else {})
