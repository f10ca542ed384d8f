"""A store that any release wrote opens whole. Each file holds the expected answers, then the store's dump."""

import contextlib
import json
import sqlite3

import httpx
import pytest

from dicehall_server.runtime.clock import DAY, system_time
from dicehall_server.storage.live.redis.keys import FORMAT as REDIS_FORMAT
from dicehall_server.storage.live.sqlite.file import FORMAT as SQLITE_FORMAT
from tests.harness import Server
from tests.server.stored.record import HERE

FILES = [
    HERE / f"{kind}-{format}.jsonl"
    for kind, newest in (("sqlite", SQLITE_FORMAT), ("redis", REDIS_FORMAT))
    for format in range(1, newest + 1)
]


def restore(file, lines, folder, redis_server):
    """Gives the `--store` address. Nothing in it has expired, however old the recording is."""
    if file.name.startswith("redis"):
        url = redis_server.new_database()
        with redis_server.client(url.rpartition("/")[2]) as client:
            for command in lines:
                client.execute_command(*command)
        return url
    with contextlib.closing(sqlite3.connect(folder / "old.db")) as database:
        database.executescript("\n".join(lines))
        for table in ("matches", "documents"):
            database.execute(
                f"UPDATE {table} SET expires = ? WHERE expires IS NOT NULL", (system_time() + DAY,)
            )
        database.commit()
    return folder / "old.db"


def holds(found, expected):
    """Equal, but for fields that a later release has added."""
    if isinstance(expected, dict):
        return all(name in found and holds(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
async def test_a_released_store_opens_whole(file, tmp_path, redis_server, connect):
    expected, *lines = map(json.loads, file.read_text().splitlines())
    store = restore(file, lines, tmp_path, redis_server)
    headers = {"Authorization": f"Bearer {expected['token']}"}
    with (
        Server("--keep-match-days", 100_000, store=store) as server,
        httpx.Client(base_url=server.url, headers=headers, verify=False) as web,
    ):
        assert holds(web.get("/api/me").json(), expected["me"])
        assert holds(web.get("/api/me/history").json()["matches"], expected["history"])
        finished, paused, public = expected["matches"]
        assert holds(web.get(f"/api/matches/{finished['match']}").json(), finished)
        assert web.get(f"/api/rooms/{expected['code']}").json()["match"] == paused["match"]
        # These two were in play, and are closed as soon as the server sees how long they have been idle.
        for match in (paused, public):
            found = web.get(f"/api/matches/{match['match']}").json()
            assert holds(found["events"], match["events"])
            for field in ("seats", "positions", "options", "commitment"):
                assert holds(found["state"][field], match["state"][field])
        assert (await connect(server, token=expected["token"])).id == expected["me"]["id"]
