"""A store that any release wrote opens whole, with and without a database."""

import pytest

from dicehall_server.storage.live.sqlite.file import FORMAT
from tests.accounts.callers import PUBLIC_URL, Caller
from tests.accounts.mailroom import Mailroom
from tests.harness import Server
from tests.operations.commands import dicehall
from tests.operations.tables import play
from tests.server.stored.restoring import HERE, check_whole, restore


def test_every_format_has_a_recording():
    assert all((HERE / f"sqlite-{format}.jsonl").exists() for format in range(1, FORMAT + 1))


@pytest.mark.parametrize("kind", ["none", "sqlite", "postgres"])
@pytest.mark.parametrize("name", sorted(file.stem for file in HERE.glob("*.jsonl")))
async def test_a_released_store_opens_whole_and_plays_on(
    name, kind, request, tmp_path, redis_server, connect
):
    store, expected = restore(name, tmp_path, redis_server.new_database())
    database = tmp_path / "lasting.db" if kind == "sqlite" else None
    if kind == "postgres":
        database = request.getfixturevalue("postgres_server").new_database()
    if database:
        moved = await dicehall("migrate", "--store", store, "--database", database)
        assert "Moved 4 accounts and 1 ended matches" in moved.output
    with (
        Mailroom() as mailroom,
        Server("--mail", mailroom.url, "--public-url", PUBLIC_URL, store=store, database=database) as server,
    ):
        await check_whole(server, expected)
        assert Caller(server).recover(mailroom, expected["email"]).me()["id"] == expected["me"]["id"]
        await play(*[await connect(server, token=token) for token in expected["playing"]])
