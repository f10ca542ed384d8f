"""The two documents. That traffic keeps to them is checked in every test, by tests/harness/described.py."""

import json
import re
from pathlib import Path

import httpx
import jsonschema
import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from dicehall_server.api.routing import ENDPOINTS
from tests.harness import Server, described

ASYNCAPI_SCHEMA = (
    Path(__file__).parents[2] / "clients/web/node_modules/@asyncapi/specs/schemas/3.0.0-without-$id.json"
)


@pytest.fixture(scope="module")
def server():
    with Server("--bot-delay", 0, "--public-url", "https://games.example/dice") as server:
        yield server


@pytest.fixture(scope="module")
def served(server):
    return described.served_by(server)


def test_the_routes_pass_openapi_s_validator(served):
    assert [error.message for error in OpenAPIV31SpecValidator(served.openapi).iter_errors()] == []


def test_the_messages_pass_asyncapi_s_own_schema_and_every_reference_leads_somewhere(served):
    document = served.asyncapi
    jsonschema.Draft7Validator(json.loads(ASYNCAPI_SCHEMA.read_text())).validate(document)
    assert document["servers"]["public"] == {"host": "games.example", "protocol": "wss", "pathname": "/dice"}
    for reference in re.findall(r'"\$ref": "#/([^"]+)"', json.dumps(document)):
        found = document
        for step in reference.split("/"):
            found = found[step]


def test_every_route_is_described_with_its_token_and_its_statuses(served):
    paths = served.openapi["paths"]
    assert all(each.method.lower() in paths[re.sub(r":\w+}", "}", each.path)] for each in ENDPOINTS)
    assert paths["/api/me"]["get"]["security"] == [{"token": []}]
    assert paths["/api/recovery/confirm"]["post"]["security"] == [{"token": []}, {}]
    assert "security" not in paths["/api/games"]["get"]
    assert set(paths["/api/me"]["delete"]["responses"]) == {"204", "408", "431", "default"}
    assert "426" in paths["/ws"]["get"]["responses"]


@pytest.mark.parametrize(
    "message",
    [
        {"type": "pong", "now": 1, "then": 2},
        {"type": "pong"},
        {"type": "surprise"},
        {"type": "update", "match": "m", "seq": 1, "events": [{"type": "rolled", "seat": 0}], "patch": {}},
        {"type": "update", "match": "m", "seq": 1, "events": [], "patch": {"game": "chess"}},
    ],
)
async def test_a_player_fails_the_test_on_hearing_what_is_not_described(server, connect, message):
    player = await connect(server)
    with pytest.raises(AssertionError, match="described"):
        player._take(message)


def test_so_does_an_answer():
    wrong = httpx.MockTransport(lambda request: httpx.Response(200, json={"rolls": "many"}))
    with httpx.Client(transport=wrong) as web, pytest.raises(AssertionError, match="not as described"):
        web.post("http://127.0.0.1/api/length")


@pytest.mark.parametrize(
    "message",
    [
        {"type": "roll", "turn": 1, "nonce": "9f3c"},
        {"type": "roll", "turn": 1, "nonce": "XYZ"},
        {"type": "roll"},
        {"type": "emote", "emote": "rude"},
        {"type": "join", "code": "A" * 201},
        {"type": "move", "turn": 1, "token": 0},
    ],
)
async def test_the_server_reads_just_those_requests_that_the_description_allows(
    server, served, connect, message
):
    code = await (await connect(server)).refusal(**message)
    if code == "bad_message":
        with pytest.raises(AssertionError):
            served.check_message(message, "receive")
    else:
        served.check_message(message, "receive")


@pytest.mark.parametrize("game", ["snakes", "ludo"])
async def test_a_whole_match_and_all_that_can_be_fetched_about_it(server, served, connect, game):
    player = await connect(server)
    headers = {"Authorization": f"Bearer {player.token}"}
    async with httpx.AsyncClient(base_url=server.url, headers=headers, trust_env=False, timeout=60) as web:

        async def fetch(path):
            answer = (await web.get(f"/api/{path}")).raise_for_status()
            assert served.check_answer("GET", f"/api/{path}", 200, answer.content)
            return answer.json()

        await player.ask("snapshot", "create", game=game, players=2)
        await fetch(f"rooms/{player.code}")
        await player.ask("left", "leave")
        await player.ask("queued", "queue", game=game, players=2)
        assert (await fetch("queues"))["queues"]
        await player.ask("snapshot", "fill")
        assert (await fetch("matches"))["matches"]
        await player.play()
        for path in ("games", "server", "shop", "me", "me/history", "me/export"):
            await fetch(path)
        assert (await fetch(f"matches/{player.match}"))["events"]
        assert (await fetch(f"matches/{player.match}/review"))["steps"]
