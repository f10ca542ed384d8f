"""An embedded store becomes two files, at any crash, and uses a second file only if it is its own."""

import contextlib
import os
import shutil
import signal
import sqlite3
from functools import partial
from pathlib import Path

import pytest

from dicehall_server.storage.embedded import pairing
from dicehall_server.storage.live.sqlite import export
from tests.faults.alterations import STRUCK, signal_before
from tests.harness import Server, until
from tests.operations.commands import dicehall, refusal, start_refusal
from tests.operations.probes import get
from tests.server.stored.restoring import check_whole, restore


def format_of(path):
    with contextlib.closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0]


def die_at(step):
    owner, name, when = {
        "sorting": (export, "add_listings", lambda *arguments: True),
        "naming the live file": (os, "replace", lambda draft, target: str(target).endswith("-live")),
        "ending": (pairing, "set_mark", lambda connection, name, value: " " not in value),
    }[step]
    signal_before(owner, name, signal.SIGKILL, when)


async def crash(store, step):
    doomed = Server(store=store, alteration=partial(die_at, step)).start(wait=False)
    await until(lambda: doomed.process.poll() is not None)
    assert STRUCK in doomed.output
    doomed.__exit__(None)


async def test_an_upgrade_that_is_killed_at_any_step_is_taken_again(tmp_path):
    store, expected = restore("sqlite-1", tmp_path)
    for step in ("ending", "sorting", "naming the live file", "ending"):
        await crash(store, step)
        assert format_of(store) == 1
    with Server(store=store) as server:
        await check_whole(server, expected)
        server.kill()
        # This time it is only changing the id.
        await crash(store, "ending")
        await check_whole(server.start(), expected)
    assert format_of(store) == format_of(f"{store}-live") == 2, "The first release refuses any but 1"
    assert not [*tmp_path.glob("*unused*"), *tmp_path.glob("*partial*")]


@pytest.mark.parametrize("second", ["missing", "older", "foreign"])
async def test_a_live_file_that_is_not_the_stores_own_is_never_used(tmp_path, second):
    store, expected = restore("sqlite-1", tmp_path)
    live, (finished, _, playing) = Path(f"{store}-live"), expected["matches"]
    (other := tmp_path / "other").mkdir()
    with Server(store=restore("sqlite-1", other)[0] if second == "foreign" else store) as server:
        server.stop()
        shutil.copy(f"{server.store}-live", other / "kept")
    with Server(store=store) as server:
        server.stop()
        live.unlink()
        if second != "missing":
            shutil.copy(other / "kept", live)
            assert "does not belong" in await refusal("backup", tmp_path / "copy.db", "--store", store)

        assert (await get(server.start(), f"/api/matches/{playing['match']}"))[0] == 404
        assert (await get(server, f"/api/matches/{finished['match']}"))[0] == 200
        assert ("is missing" if second == "missing" else "was moved into") in server.output
    aside = [each.read_bytes() for each in tmp_path.glob("*.unused-*/old.db-live")]
    assert aside == [(other / "kept").read_bytes()] * (second != "missing")
    assert "only the live half" in await start_refusal(store=live)


async def test_a_backup_is_one_file_that_restores_everything_even_beside_the_old_live_file(tmp_path):
    store, expected = restore("sqlite-1", tmp_path)
    (folder := tmp_path / "backups").mkdir()
    await dicehall("backup", folder / "before.db", "--store", store)
    with Server(store=store) as server:
        await dicehall("backup", folder / "after.db", "--store", store)
        assert sorted(each.name for each in folder.iterdir()) == ["after.db", "before.db"]
        for copy in ("after.db", "before.db"):
            server.stop()
            shutil.copy(folder / copy, store)
            await check_whole(server.start(), expected)
    assert "holds a live store" in await start_refusal(store=store, database=folder / "after.db")


async def test_what_cannot_be_read_stays_where_it_was(tmp_path):
    store, expected = restore("sqlite-1", tmp_path)
    with contextlib.closing(sqlite3.connect(store)) as file, file:
        file.execute("INSERT INTO documents VALUES ('player:odd', ?1, ?1, ?2)", (2**42, b"[1,{}]"))
    with Server(store=store) as server:
        await check_whole(server, expected)
        assert "cannot be read" in server.output
    with export.reading(Path(f"{store}-live")) as live:
        assert [each.key for each in export.documents(live, 0, "player")] == ["player:odd"]
