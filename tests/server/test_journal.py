"""The embedded store's records lie in a journal first and in runs later. A log reads the same throughout."""

import asyncio
import contextlib
import random
import sqlite3

import pytest

from dicehall_server.runtime.clock import DAY, MINUTE, Clock
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.live.sqlite.file import connect
from dicehall_server.storage.live.sqlite.journal import Journal
from dicehall_server.storage.live.sqlite.logs import Logs
from dicehall_server.storage.live.sqlite.store import SqliteStore
from dicehall_server.storage.live.store import ID_LENGTH, Append, Outcome
from tests.harness import until
from tests.server.test_stores import A, B, append


def rows(path, table):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.parametrize("seed", range(3))
def test_logs_survive_any_mix_of_filing_deleting_failed_commits_and_restarts(tmp_path, seed):
    luck, logs = random.Random(seed), {}
    with contextlib.closing(connect(tmp_path / "store.db")) as database:
        journal = Journal(database)
        for step in range(300):
            after = {match: log.copy() for match, log in logs.items()}
            database.execute("BEGIN")
            for action in luck.choices(["add", "file", "delete"], [20, 4, 1], k=5):
                if len(after) < 3:
                    id = str(luck.random())
                    after[database.execute("INSERT INTO matches (id) VALUES (?)", (id,)).lastrowid] = []
                match = luck.choice(sorted(after))
                if action == "add":
                    journal.add(match, len(after[match]), record := luck.randbytes(20))
                    after[match].append(record)
                elif action == "file":
                    journal.file([match])
                    before = logs.get(match, [])
                    assert (journal.length(match), journal.read(match, 0)) == (len(before), before)
                else:
                    journal.delete(match)
                    database.execute("DELETE FROM matches WHERE number = ?", (match,))
                    del after[match]
            journal.write()
            committed = luck.random() < 0.8
            database.execute("COMMIT" if committed else "ROLLBACK")
            journal.ended(committed)
            logs = after if committed else logs
            if step % 7 == 0:
                journal = Journal(database)
            assert journal.unfiled.keys() <= logs.keys()
            for match, log in logs.items():
                start = luck.randrange(len(log) + 2)
                assert (journal.length(match), journal.read(match, start)) == (len(log), log[start:])


def test_a_record_is_not_doubled_if_its_log_was_first_looked_at_in_the_commit_that_filed_it(tmp_path):
    def commit(*steps):
        database.execute("BEGIN")
        for step in steps:
            step()
        journal.write()
        database.execute("COMMIT")
        journal.ended(committed=True)

    def appending(after, record):
        return lambda: Logs(database, journal).append(Append("m", after, record, 0, False, None, print))

    with contextlib.closing(connect(tmp_path / "store.db")) as database:
        journal = Journal(database)
        commit(appending(b"", A))
        (match,) = journal.unfiled
        commit(lambda: journal.file([match]), appending(A[:ID_LENGTH], B))
        commit(lambda: journal.file([match]))
        # A crash comes before the journal is trimmed.
        assert Journal(database).read(match, 0) == [A, B]


async def test_the_store_empties_its_journal_and_loses_nothing(tmp_path):
    path, log = tmp_path / "store.db", [b"%012d" % number for number in range(60)]
    store = SqliteStore(path, Clock())
    await asyncio.gather(*(append(store, "m", *pair) for pair in zip([b"", *log], log, strict=False)))
    await until(lambda: not rows(path, "journal"))
    assert await append(store, "m", log[-1], A) is Outcome.STORED
    with export.reading(path) as database:
        assert [each.records for each in export.logs(database, 0)] == [[*log, A]]
    await store.close()

    store = SqliteStore(path, Clock())
    assert await append(store, "m", A, B) is Outcome.STORED
    assert await store.read("m", 59) == [log[59], A, B]
    await store.close()


async def test_a_renewed_document_outlives_its_first_expiry_and_a_shortened_one_is_deleted(tmp_path, clock):
    path = tmp_path / "store.db"
    store = SqliteStore(path, clock)
    soon, later = clock.now() + MINUTE, clock.now() + DAY
    swaps = [("renewed", None, b"1", soon), ("renewed", b"1", b"2", later)]
    swaps += [("shortened", None, b"1", later), ("shortened", b"1", b"2", soon)]
    assert all(await asyncio.gather(*(store.swap(*swap) for swap in swaps)))
    clock.move_to(soon)
    await until(lambda: rows(path, "documents") < 2)
    assert [await store.get(key) for key in ("renewed", "shortened")] == [b"2", None]
    await store.close()
