"""Records a small store of each kind as the present code writes it, and what a server answers from it.

Run `python -m tests.server.stored.record N` once, when format N is introduced. Never record a released
format again: the files stand for stores that people have.
"""

import asyncio
import contextlib
import json
import sqlite3
import sys
from pathlib import Path

import httpx

from tests.harness import Player, RedisServer, Server, play_out, until
from tests.server.tables import QUICK, private_table, public_table

HERE = Path(__file__).parent
FLAGS = ("--bot-delay", 0, "--turn-seconds", 0)
LASTING = ("id", "name", "coins", "owned", "look")


async def use(server):
    site = [server] * 2
    host, guest = await private_table(site, Player.connect, options=QUICK)
    await play_out(host, guest)
    finished = host.match
    await asyncio.gather(host.ask("snapshot", "rematch"), guest.ask("snapshot", "rematch"))
    await host.ask("update", "pause")
    await guest.ask("left", "leave")
    strangers = await public_table(site, Player.connect, "ludo")
    await play_out(*strangers, stop=lambda: strangers[0].seq > 30)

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
    return {"token": host.token, "code": host.code, "me": me, "history": history, "matches": matches}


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


def write(name, answers, lines):
    (HERE / f"{name}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in [answers, *lines]))


def main(format):
    with Server(*FLAGS) as server:
        answers = asyncio.run(use(server))
        with contextlib.closing(sqlite3.connect(server.store)) as database:
            marks = [
                f"PRAGMA {mark} = {database.execute(f'PRAGMA {mark}').fetchone()[0]};"
                for mark in ("application_id", "user_version")
            ]
            write(f"sqlite-{format}", answers, [*marks, *database.iterdump()])
    with RedisServer() as redis, Server(*FLAGS, store=redis.url) as server:
        answers = asyncio.run(use(server))
        commands = [[word.decode() for word in command] for command in redis_commands(redis.client())]
        write(f"redis-{format}", answers, commands)


if __name__ == "__main__":
    main(int(sys.argv[1]))
