"""Gives a store file its live file at each start, which is also how it is upgraded and how it is restored.

Every step can be cut short by a crash and taken again.
"""

import contextlib
import logging
import secrets
import sqlite3
import tempfile
from pathlib import Path
from typing import cast

from sqlalchemy import Connection

from dicehall_server.runtime.clock import system_time
from dicehall_server.storage.database.engines import Backend
from dicehall_server.storage.database.marks import LIVE, read_marks, set_mark
from dicehall_server.storage.embedded.layout import exists, is_whole, live_path, paired
from dicehall_server.storage.lasting import KINDS, Conversion
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.live.sqlite.drafts import drafting
from dicehall_server.storage.live.sqlite.file import FORMAT, TABLES, connect

log = logging.getLogger(__name__)


def pair(path: Path, backend: Backend, conversion: Conversion) -> Path:
    """Gives the live file. Its id changes at each start, so that an older copy of either file is no match."""
    live, id = live_path(path), secrets.token_hex(8)
    with backend.migrating() as connection:
        marks, whole = read_marks(connection), is_whole(_driver(connection))
        _keep_if_paired(live, marks, whole)
        set_mark(connection, LIVE, f"{marks.get(LIVE, '')} {id}")
    with backend.migrating() as connection:
        if whole or not exists(live):
            _make_live(connection, live, id, conversion if whole else None)
        else:
            with contextlib.closing(connect(live)) as file:
                file.execute("PRAGMA synchronous = FULL")
                file.execute("UPDATE pairing SET id = ?", (id,))
        set_mark(connection, LIVE, id)
    return live


def _keep_if_paired(live: Path, marks: dict[str, str], whole: bool) -> None:
    """Beside a whole file, a paired one is left from an attempt that was cut short, and is made again."""
    if exists(live):
        with export.reading(live) as file:
            if paired(file, marks):
                return
    elif LIVE in marks and not whole:
        log.warning("%s is missing. Accounts and finished matches are here; matches in play are not", live)
    if exists(live):
        aside = Path(tempfile.mkdtemp(dir=live.parent, prefix=f"{live.name}.unused-"))
        for each in (*_companions(live), live):
            with contextlib.suppress(FileNotFoundError):
                each.rename(aside / each.name)
        log.warning("%s is from another store or another time, and was moved into %s", live, aside)


def _make_live(connection: Connection, live: Path, id: str, conversion: Conversion | None) -> None:
    for each in (*_companions(live), *live.parent.glob(f"{live.name}.*.partial*")):
        each.unlink(missing_ok=True)
    with drafting(live) as draft:
        draft.execute("BEGIN")
        draft.execute("CREATE TABLE pairing (id TEXT NOT NULL)")
        draft.execute("INSERT INTO pairing VALUES (?)", (id,))
        if conversion:
            _unpack(connection, draft, conversion)
        draft.execute("COMMIT")


def _unpack(connection: Connection, live: sqlite3.Connection, conversion: Conversion) -> None:
    """The whole file changes in one transaction, which ends only once the live file is on the disk."""
    log.info("Sorting the store into a database and a live file. This happens once")
    file, now = _driver(connection), system_time()
    lasting = (each for kind in KINDS for each in export.documents(file, now, kind))
    export.add_documents(live, (each for each in lasting if not conversion.take_document(connection, each)))
    others = (each for each in export.documents(file, now) if each.key.partition(":")[0] not in KINDS)
    export.add_documents(live, others)
    logs = export.logs(file, now)
    export.add_logs(
        live, (each for each in logs if not (each.expires and conversion.take_log(connection, each)))
    )
    export.add_listings(live, export.listings(file))
    for table in TABLES:
        file.execute(f"DROP TABLE {table}")
    file.execute(f"PRAGMA user_version = {FORMAT}")


def _companions(path: Path) -> list[Path]:
    return [Path(f"{path}-{suffix}") for suffix in ("wal", "shm")]


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)
