"""Opens the SQLite file, after making sure that it is ours and nobody else's."""

import re
import sqlite3
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from dicehall_server.runtime.failures import CannotOpen

FORMAT = 2
"""Format 1 was the live tables alone. In format 2 a file may hold those, the database, or both.
The database's schema has a version of its own, which Alembic keeps."""
APPLICATION_ID = int.from_bytes(b"DICE")

_sources = files(__package__)
SCHEMA = (_sources / "schema.sql").read_text()
TABLES = frozenset(re.findall(r"CREATE TABLE (\w+)", SCHEMA))
SQL: dict[str, str] = dict(
    re.findall(r"-- name: (\w+)\n(.+?);", (_sources / "queries.sql").read_text(), re.S)
)


def check_file(path: Path) -> None:
    """Refuse a file that is not a Dicehall database, by its header: SQLite itself might write to it."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        return
    except OSError as error:
        raise CannotOpen(f"Cannot read the store {path}: {error.strerror}.") from None
    if not header:
        return
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise CannotOpen(f"{path} is not a Dicehall database. It was left untouched; choose another file.")
    _check_format(path, int.from_bytes(header[60:64]))


def check_store(path: Path) -> None:
    """As `check_file`, for one that must exist."""
    check_file(path)
    if not path.is_file() or not path.stat().st_size:
        raise CannotOpen(f"There is no store at {path}. Name it with --store.")


def lock_file(path: Path, advice: str = "Several processes need Redis.") -> FileLock:
    lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise CannotOpen(f"Another Dicehall is using {path}. {advice}") from None
    except OSError as error:
        raise CannotOpen(f"Cannot write beside the store {path}: {error.strerror}.") from None
    return lock


def connect(path: Path) -> sqlite3.Connection:
    try:
        # The file holds the seeds of matches in play.
        if not path.exists():
            path.touch(mode=0o600)
        database = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=0.05)
        if not database.execute("PRAGMA page_count").fetchone()[0]:
            create(database)
        _check_format(path, database.execute("PRAGMA user_version").fetchone()[0])
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA wal_autocheckpoint = 0")
        database.execute("PRAGMA journal_size_limit = 67108864")
        database.execute(SQL["count_open"]).fetchone()
    except (sqlite3.Error, OSError) as error:
        raise CannotOpen(f"Cannot open the store {path}: {error}.") from None
    return database


def touch(database: sqlite3.Connection) -> None:
    """A write that changes nothing, yet always reaches the WAL."""
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def create(database: sqlite3.Connection) -> None:
    # A commit rewrites whole pages, so small pages mean less to checksum and copy.
    database.execute("PRAGMA page_size = 2048")
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
    database.executescript(f"BEGIN; {marks} {SCHEMA} COMMIT;")


def _check_format(path: Path, found: int) -> None:
    if found > FORMAT:
        raise CannotOpen(f"{path} has format {found}, from a newer Dicehall; this one reads up to {FORMAT}.")
