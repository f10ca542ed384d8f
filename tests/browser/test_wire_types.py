"""The page's protocol.ts against the server: its declared messages, and what it really sends."""

import json
import subprocess
from typing import get_args

import httpx
from deno import find_deno_bin
from msgspec import inspect

from dicehall_server.wire.replies import Reply
from dicehall_server.wire.requests import PROTOCOL, Request
from tests.browser.chromium import ROOT

WEB = ROOT / "clients/web"
PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.DictType: "object",
}


def typescript(kind):
    match kind:
        case inspect.UnionType():
            return f"({' | '.join(map(typescript, kind.types))})"
        case inspect.LiteralType():
            return f"({' | '.join(map(json.dumps, kind.values))})"
        case inspect.ListType():
            return f"{typescript(kind.item_type)}[]"
        case inspect.StructType():
            fields = [
                f"{f.encode_name}{'' if f.required else '?'}: {typescript(f.type)}" for f in kind.fields
            ]
            return "{" + "; ".join(fields + ([f'type: "{kind.tag}"'] if kind.tag else [])) + "}"
    return PLAIN[type(kind)]


def declared(union, name):
    """Claims that the page knows the same messages, each with the same fields, of no wider a type."""
    messages = [inspect.type_info(message) for message in get_args(union)]
    yield f"true satisfies Same<Page.{name}['type'], {' | '.join(json.dumps(m.tag) for m in messages)}>;"
    for message in messages:
        ours, theirs = f"Extract<Page.{name}, {{type: '{message.tag}'}}>", typescript(message)
        yield f"true satisfies Same<keyof {ours}, keyof {theirs}>;"
        yield f"({{}} as {ours}) satisfies {theirs};"


def complaints(lines, folder):
    source = [
        f"import * as Page from {json.dumps(str(WEB / 'src/protocol.ts'))};",
        "type Same<A, B> = [A, B] extends [B, A] ? true : false;",
        *lines,
    ]
    (folder / "claims.ts").write_text("\n".join(source), encoding="utf-8")
    settings = {"extends": str(WEB / "tsconfig.json"), "compilerOptions": {"types": []}, "include": ["*.ts"]}
    (folder / "tsconfig.json").write_text(json.dumps(settings))
    command = [find_deno_bin(), "task", "--quiet", "check", "--pretty", "false", "--project", folder]
    run = subprocess.run(command, cwd=WEB, capture_output=True, text=True)
    errors = [line for line in run.stdout.splitlines() if "claims.ts(" in line]
    assert bool(errors) == bool(run.returncode), run.stdout + run.stderr
    return [(source[int(error.split("claims.ts(")[1].split(",")[0]) - 1], error) for error in errors]


def test_the_page_describes_the_wire_as_the_server_has_it(hall, rival, tmp_path):
    samples = []

    def sample(kind, path, field=None):
        answer = httpx.get(f"{hall.url}/api/{path}", trust_env=False).json()
        samples.extend((kind, each) for each in (answer[field] if field else [answer]))
        assert samples[-1][0] == kind

    player = rival(hall)
    sample("GameInfo", "games", "games")
    sample("ServerInfo", "server")
    sample("RoomInfo", f"rooms/{player.host('ludo', blockades=True)}")
    player.ask("leave", "left")
    for game in ("snakes", "ludo"):
        player.ask("queue", "queued", game=game, players=2)
        sample("QueueInfo", "queues", "queues")
        player.ask("fill", "snapshot")
        sample("LiveMatch", "matches", "matches")
        while not player.state["ranks"]:
            player.play_turn()
        sample("MatchRecord", f"matches/{player.match}")
    samples += [("ServerMessage", message) for message in player.heard]

    wrong = '({"type": "pong", "now": 1, "then": 2}) satisfies Page.ServerMessage;'
    claims = [
        f"Page.PROTOCOL satisfies {PROTOCOL};",
        *declared(Request, "ClientMessage"),
        *declared(Reply, "ServerMessage"),
        *(f"({json.dumps(value)}) satisfies Page.{kind};" for kind, value in samples),
        wrong,
    ]
    found = complaints(claims, tmp_path)
    assert [claim for claim, _ in found] == [wrong], [error for _, error in found]
