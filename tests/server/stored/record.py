"""Records a small store of each kind as the present code writes it, and what a server answers from it.

Run `python -m tests.server.stored.record N [FOLDER]` once, for format N. FOLDER is a checkout of the release
to record, if that is not this one. Never record a released format again: the files stand for stores that
people have. Format 1 was recorded from a22f5f6. An embedded store of two files is recorded as its backup.
"""

import asyncio
import contextlib
import json
import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import httpx

from tests.accounts.callers import PUBLIC_URL, Caller
from tests.accounts.mailroom import Mailroom
from tests.harness import FreshServer, Player, RedisServer, play_out, until
from tests.server.tables import QUICK, private_table, public_table

HERE = Path(__file__).parent
FLAGS = ("--bot-delay", 0, "--turn-seconds", 0, "--public-url", PUBLIC_URL)
LASTING = ("id", "name", "coins", "owned", "look", "email", "games")


async def use(server, mailroom):
    site = [server] * 2
    host, guest = await private_table(site, Player.connect, options=QUICK)
    await play_out(host, guest)
    finished = host.match
    await asyncio.gather(host.ask("snapshot", "rematch"), guest.ask("snapshot", "rematch"))
    await host.ask("update", "pause")
    await guest.ask("left", "leave")
    strangers = await public_table(site, Player.connect, "ludo")
    await play_out(*strangers, stop=lambda: strangers[0].seq > 30)

    email = Caller(server, token=host.token).link(mailroom)
    Caller(server).ok("POST", "reports", {"text": "The die stuck."})
    with httpx.Client(base_url=server.url, headers={"Authorization": f"Bearer {host.token}"}) as web:
        web.post("/api/me/check-in")
        items = [item for item in web.get("/api/shop").json()["items"] if item["price"]]
        web.post(
            "/api/me/purchases", json={"item": min(items, key=lambda i: i["price"])["id"]}
        ).raise_for_status()
        history = await until(lambda: web.get("/api/me/history").json()["matches"])
        me = web.get("/api/me").json()
        matches = [web.get(f"/api/matches/{id}").json() for id in (finished, host.match, strangers[0].match)]
    # Killed, so that the newest records are still where a crash leaves them.
    server.kill()
    me = {name: me[name] for name in LASTING}
    answers = {"token": host.token, "code": host.code, "me": me, "history": history, "matches": matches}
    return answers | {
        "email": email,
        "reports": ["The die stuck."],
        "playing": [each.token for each in strangers],
    }


def redis_commands(client):
    for key in sorted(client.scan_iter()):
        kind = client.type(key)
        if kind == b"string":
            yield [b"SET", key, client.get(key)]
        elif kind == b"list":
            yield [b"RPUSH", key, *client.lrange(key, 0, -1)]
        elif kind == b"hash":
            yield [b"HSET", key, *(part for pair in client.hgetall(key).items() for part in pair)]
        else:
            for member, score in client.zrange(key, 0, -1, withscores=True):
                yield [b"ZADD", key, b"%d" % score, member]
        if (expires := client.pexpiretime(key)) > 0:
            yield [b"PEXPIREAT", key, b"%d" % expires]


def write(name, answers, lines):
    (HERE / f"{name}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in [answers, *lines]))


def record_embedded(format, mailroom, env):
    with FreshServer(*FLAGS, "--mail", mailroom.url, env=env) as server:
        answers, path = asyncio.run(use(server, mailroom)), server.store
        if format > 1:
            path = server.folder / "copy.db"
            subprocess.run(
                [sys.executable, "-m", "dicehall_server", "backup", path, "--store", server.store], check=True
            )
        with contextlib.closing(sqlite3.connect(path)) as database:
            marks = {
                mark: database.execute(f"PRAGMA {mark}").fetchone()[0]
                for mark in ("application_id", "user_version")
            }
            assert marks["user_version"] == format
            lines = [f"PRAGMA {mark} = {value};" for mark, value in marks.items()]
            write(f"sqlite-{format}", answers, [*lines, *database.iterdump()])


def record_redis(mailroom, env):
    """Its only format without a database is 1."""
    with (
        RedisServer() as redis,
        FreshServer(*FLAGS, "--mail", mailroom.url, store=redis.url, env=env) as server,
    ):
        answers = asyncio.run(use(server, mailroom))
        commands = [[word.decode() for word in command] for command in redis_commands(redis.client())]
        write("redis-1", answers, commands)


def main(format, release=None):
    packages = [f"{release}/{name}" for name in ("server", "engine", "matchmaking")]
    env = {"PYTHONPATH": os.pathsep.join(packages)} if release else {}
    with Mailroom() as mailroom:
        record_embedded(int(format), mailroom, env)
        if format == "1":
            record_redis(mailroom, env)


if __name__ == "__main__":
    main(*sys.argv[1:])
