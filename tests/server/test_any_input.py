"""Whatever is sent, nothing crashes, and what is refused changes nothing."""

import json
from typing import get_args
from urllib.parse import quote

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from dicehall_server import app  # noqa: F401 (importing it declares every route)
from dicehall_server.api.routing import ENDPOINTS
from dicehall_server.wire.requests import Request

SEEDED = settings(max_examples=250, derandomize=True, deadline=None, database=None)

WORDS = ["snakes", "ludo", "custom", "board", "jumps", "tokens", "teams", "expert", "wow", "AAAAAA", "0" * 24]
scalars = st.none() | st.booleans() | st.integers(-2, 6) | st.integers() | st.floats() | st.text(max_size=20)
values = st.recursive(
    scalars | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=8,
)
tables = st.fixed_dictionaries(
    {
        "game": st.sampled_from(["snakes", "ludo"]),
        "players": st.integers(1, 5),
        "options": st.fixed_dictionaries({"board": st.just("custom"), "jumps": values}) | values,
    }
)


def fields_of(kind):
    return st.fixed_dictionaries(
        {"type": st.just(kind.__struct_config__.tag)}, optional=dict.fromkeys(kind.__struct_fields__, values)
    )


messages = st.one_of(
    *(fields_of(kind).map(json.dumps) for kind in get_args(Request)),
    tables.map(lambda table: json.dumps({"type": "create"} | table)),
    values.map(json.dumps),
    st.text(max_size=60),
)


def exchange(socket, text):
    """Everything that the server says up to the answer to a marker sent after the message."""
    socket.send(text)
    socket.send('{"type":"marker","ref":"end of exchange"}')
    said = []
    while (message := json.loads(socket.recv(30))).get("ref") != "end of exchange":
        said.append(message)
    return said


@pytest.fixture
def table(site):
    """A match in play, and the socket of the player who is neither on turn nor its host."""
    with (
        connect(site.a.ws_url, proxy=None, max_queue=None) as host,
        connect(site.b.ws_url, proxy=None, max_queue=None) as guest,
        httpx.Client(base_url=site.a.url, trust_env=False, timeout=30) as web,
    ):
        exchange(host, '{"type":"hello","protocol":1}')
        exchange(guest, '{"type":"hello","protocol":1}')
        room = exchange(host, '{"type":"create","game":"ludo","players":2,"turn_seconds":0}')[0]
        exchange(guest, json.dumps({"type": "join", "code": room["code"]}))
        before = web.get(f"/api/matches/{room['match']}").json()
        assert before["state"]["status"] == "playing"
        yield guest, web, room["match"]
        assert web.get(f"/api/matches/{room['match']}").json() == before


def test_no_message_breaks_the_socket_or_the_match(table):
    socket, _, match = table

    @SEEDED
    @given(messages.filter(lambda text: not text.startswith('{"type": "leave"')))
    def survives(text):
        said = exchange(socket, text)
        assert not [m for m in said if m["type"] == "update" or m.get("code") == "unavailable"]
        if any(message["type"] == "unwatched" for message in said):
            exchange(socket, json.dumps({"type": "watch", "match": match}))

    survives()


def test_no_request_gives_a_server_error(site, table):
    _, web, match = table
    with connect(site.a.ws_url, proxy=None) as socket:
        token = exchange(socket, '{"type":"hello","protocol":1}')[0]["token"]
    routes = [(each.method, each.path) for each in ENDPOINTS] + [("GET", "/{file}")]
    parts = st.text(max_size=30).map(lambda text: quote(text, safe="")) | st.sampled_from([match, *WORDS])
    named = st.dictionaries(st.sampled_from(["name", "item", "email", "code", "text", "look"]), values)
    bodies = st.binary(max_size=40) | (values | tables | named).map(lambda value: json.dumps(value).encode())

    @SEEDED
    @given(st.sampled_from(routes), parts, st.dictionaries(st.sampled_from(["game", "after"]), parts), bodies)
    def survives(route, part, query, body):
        method, path = route
        start, brace, rest = path.partition("{")
        path = start + (part.strip(".") or "x") + rest.partition("}")[2] if brace else path
        headers = {"Authorization": f"Bearer {token if method != 'DELETE' else part or 'x'}"}
        response = web.request(method, path, params=query, content=body, headers=headers)
        assert response.status_code < 500
        assert response.is_success or set(response.json()) >= {"code", "message"}

    survives()
