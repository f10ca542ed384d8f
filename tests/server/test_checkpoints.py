"""Older SQLites lose data if a commit starts the WAL over just as another connection begins a checkpoint."""

import asyncio
import contextlib
import sqlite3
import threading

import pytest

from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.live.sqlite import checkpoints
from dicehall_server.storage.live.sqlite import store as stores
from tests.harness import until


def refuse(database):
    raise sqlite3.OperationalError("database or disk is full")


@pytest.mark.parametrize("touch", [checkpoints.touch, refuse])
async def test_the_wal_never_starts_over_while_a_checkpoint_begins(tmp_path, monkeypatch, touch):
    loop, checkpoint, restarts = asyncio.get_running_loop(), checkpoints._checkpoint, []

    def salt():
        return (tmp_path / "store.db-wal").read_bytes()[16:24]

    async def write(key, ended):
        await store.swap(key, None, b"v", 2**42)
        ended.set()

    def interrupted(database):
        before, ended = salt(), threading.Event()
        # Not in the first of the three passes, so that the second finds nothing new.
        if len(restarts) % 3:
            asyncio.run_coroutine_threadsafe(write(f"k{len(restarts)}", ended), loop)
            ended.wait(0.2)
        restarts.append(salt() != before)
        return checkpoint(database)

    monkeypatch.setattr(checkpoints, "_checkpoint", interrupted)
    monkeypatch.setattr(checkpoints, "touch", touch)
    monkeypatch.setattr(checkpoints, "LONGEST_WAL", 0)
    monkeypatch.setattr(stores, "CHECKPOINT_SECONDS", 0.01)
    store = stores.SqliteStore(tmp_path / "store.db", Clock())
    await until(lambda: len(restarts) > 6)
    await store.close()
    assert not any(restarts)


async def test_a_last_write_reaches_the_file_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(stores, "CHECKPOINT_SECONDS", 0.01)
    async with contextlib.AsyncExitStack() as stack:
        store = stores.SqliteStore(path := tmp_path / "store.db", Clock())
        stack.push_async_callback(store.close)
        for value in (b"the first write", b"the last write"):
            await store.swap(value.decode(), None, value, 2**42)
            await until(lambda value=value: value in path.read_bytes())
