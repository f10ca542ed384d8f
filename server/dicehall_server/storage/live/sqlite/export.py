"""Reading a whole embedded store: a copy of the file, or everything in it one by one."""

import contextlib
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.live.sqlite.drafts import drafting
from dicehall_server.storage.live.sqlite.file import SQL, check_file
from dicehall_server.storage.live.sqlite.journal import Journal


@dataclass(frozen=True, slots=True)
class StoredLog:
    match: str
    records: list[bytes]
    due: int | None
    expires: int | None
    """Set in place of `due` once the log is final."""


@contextlib.contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """The store as it is at this moment, whatever a server goes on to write."""
    check_file(path)
    if not path.is_file() or not path.stat().st_size:
        raise CannotOpen(f"There is no store at {path}. Name it with --store.")
    try:
        address = f"{path.resolve().as_uri()}?mode=ro"
        with contextlib.closing(sqlite3.connect(address, uri=True, isolation_level=None)) as database:
            database.execute("BEGIN")
            database.execute(SQL["count_open"]).fetchone()
            yield database
    except sqlite3.Error as error:
        raise CannotOpen(f"Cannot copy the store {path}: {error}.") from None


def logs(database: sqlite3.Connection, now: int) -> Iterator[StoredLog]:
    journal = Journal(database)
    for number, match, due, expires in database.execute(SQL["all_matches"], (now,)):
        yield StoredLog(match, journal.read(number, 0), due, expires)


def listings(database: sqlite3.Connection) -> Iterator[tuple[str, str]]:
    """Each game and key."""
    return database.execute(SQL["all_listings"])


def documents(database: sqlite3.Connection, now: int) -> Iterator[tuple[str, bytes, int]]:
    """Each key, value and expiry."""
    return database.execute(SQL["all_documents"], (now,))


def copy(source: Path, target: Path) -> None:
    """`target` appears only once it is whole, checked and on the disk. Raises CannotOpen or OSError."""
    with reading(source) as database, drafting(target, database):
        pass
