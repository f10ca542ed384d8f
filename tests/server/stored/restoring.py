"""Makes a store out of a recording, which holds the expected answers and then the store's dump."""

import contextlib
import json
import re
import sqlite3
from pathlib import Path

import httpx
import redis

from dicehall_server.runtime.clock import MINUTE, system_time
from tests.operations.commands import dicehall

HERE = Path(__file__).parent
_TIME = re.compile(rb"(?<![0-9a-f])1[789]\d{11}(?![0-9a-f])")


def restore(name, folder, redis_url=None):
    """Gives the `--store` address and the answers, with times moved as if recorded a minute ago."""
    recording = (HERE / f"{name}.jsonl").read_bytes()
    passed = system_time() - MINUTE - json.loads(recording.splitlines()[0])["history"][0]["finished_at"]

    def moved(text):
        return _TIME.sub(lambda time: b"%d" % (int(time[0]) + passed), text)

    def moved_blob(blob):
        return b"X'%s'" % moved(bytes.fromhex(blob[1].decode())).hex().upper().encode()

    parts = re.split(rb"(X'[0-9A-F]*')", recording)
    parts = [re.sub(rb"X'(\w*)'", moved_blob, part) if n % 2 else moved(part) for n, part in enumerate(parts)]
    expected, *lines = map(json.loads, b"".join(parts).splitlines())
    if name.startswith("redis"):
        with redis.Redis.from_url(redis_url) as client:
            for command in lines:
                client.execute_command(*command)
        return redis_url, expected
    with contextlib.closing(sqlite3.connect(folder / "old.db")) as database:
        database.executescript("\n".join(lines))
    return folder / "old.db", expected


def holds(found, expected):
    """Equal, but for fields that a later release has added."""
    if isinstance(expected, dict):
        return all(name in found and holds(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


async def check_whole(server, expected):
    """It changes nothing, so it can be asked again."""
    headers = {"Authorization": f"Bearer {expected['token']}"}
    with httpx.Client(base_url=server.url, headers=headers, verify=False, trust_env=False, timeout=30) as web:
        assert holds(web.get("/api/me").json(), expected["me"])
        assert holds(web.get("/api/me/history").json()["matches"], expected["history"])
        for match in expected["matches"]:
            assert holds(web.get(f"/api/matches/{match['match']}").json(), match)
        assert web.get(f"/api/rooms/{expected['code']}").json()["match"] == expected["matches"][1]["match"]
    where = ("--store", server.store, *(("--database", server.database) if server.database else ()))
    reports = await dicehall("reports", *where, "--json")
    assert [json.loads(line)["text"] for line in reports.stdout.splitlines()] == expected.get("reports", [])
