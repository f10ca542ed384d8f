"""What the files of an embedded store hold, read without changing them.

FILE is the database and FILE-live the live store, each with a writer of its own. A *whole* FILE has the live
tables too: it is a backup, or has format 1, where those tables were all there was.
"""

import sqlite3
from pathlib import Path

from dicehall_server.runtime.clock import system_time
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.database.marks import LIVE
from dicehall_server.storage.lasting import KINDS
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.live.sqlite.file import TABLES

BOOKKEEPING = frozenset({"alembic_version", "marks", "errands", "process_figures", "period_figures"})
"""Tables that a server fills by running, and that hold nothing of its players."""


def live_path(path: Path) -> Path:
    return Path(f"{path.resolve()}-live")


def exists(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def tables(file: sqlite3.Connection) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {name for (name,) in file.execute(query)}


def is_whole(file: sqlite3.Connection) -> bool:
    return tables(file) >= TABLES


def marks_in(file: sqlite3.Connection) -> dict[str, str]:
    return dict(file.execute("SELECT name, value FROM marks")) if "marks" in tables(file) else {}


def filled_tables(file: sqlite3.Connection) -> set[str]:
    """Those of the database that have rows."""
    names = tables(file) - TABLES - BOOKKEEPING
    return {name for name in names if file.execute(f'SELECT 1 FROM "{name}" LIMIT 1').fetchall()}


def holds_lasting_data(file: sqlite3.Connection) -> bool:
    kinds = KINDS if is_whole(file) else ()
    return bool(filled_tables(file)) or any(
        any(export.documents(file, system_time(), each)) for each in kinds
    )


def pairing_of(live: sqlite3.Connection) -> str | None:
    """The id of a live file."""
    return live.execute("SELECT id FROM pairing").fetchall()[0][0] if "pairing" in tables(live) else None


def paired(live: sqlite3.Connection, marks: dict[str, str]) -> bool:
    return pairing_of(live) in marks.get(LIVE, "").split()


def check_not_live(file: sqlite3.Connection, path: Path) -> None:
    if pairing_of(file):
        raise CannotOpen(f"{path} is only the live half of a store. Name the file beside it, without -live.")
