"""Everything in the live tables, one by one: out of one file, and into another."""

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.lasting import Document, StoredLog
from dicehall_server.storage.live.sqlite.file import SQL, check_store
from dicehall_server.storage.live.sqlite.journal import Journal


@contextlib.contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """The store as it is at this moment, whatever a server goes on to write."""
    check_store(path)
    try:
        address = f"{path.resolve().as_uri()}?mode=ro"
        with contextlib.closing(sqlite3.connect(address, uri=True, isolation_level=None)) as database:
            database.execute("BEGIN")
            database.execute("SELECT count(*) FROM sqlite_master").fetchall()
            yield database
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise CannotOpen(f"Cannot read the store {path}: {error}.") from None


def logs(database: sqlite3.Connection, now: int) -> Iterator[StoredLog]:
    journal = Journal(database)
    for number, match, due, expires in database.execute(SQL["all_matches"], (now,)):
        yield StoredLog(match, journal.read(number, 0), due, expires)


def listings(database: sqlite3.Connection) -> Iterator[tuple[str, str]]:
    """Each game and key."""
    return database.execute(SQL["all_listings"])


def documents(database: sqlite3.Connection, now: int, kind: str | None = None) -> Iterator[Document]:
    return map(Document._make, database.execute(SQL["all_documents"], (now, f"{kind}:*" if kind else "*")))


def add_logs(database: sqlite3.Connection, logs: Iterable[StoredLog]) -> None:
    for match, records, due, expires in logs:
        number = database.execute(SQL["add_whole_match"], (match, due, expires)).lastrowid
        database.execute(SQL["add_run"], (number, len(records), msgspec.msgpack.encode(records)))


def add_listings(database: sqlite3.Connection, listings: Iterable[tuple[str, str]]) -> None:
    database.executemany(SQL["list_match"], listings)


def add_documents(database: sqlite3.Connection, documents: Iterable[Document]) -> None:
    rows = ((key, expires, expires, value) for key, value, expires in documents)
    database.executemany(SQL["put_document"], rows)
