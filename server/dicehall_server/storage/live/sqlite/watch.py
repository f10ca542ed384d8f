"""Notices that a SQLite file was taken from under its server. SQLite itself would write on, to nowhere."""

import contextlib
import logging
import os
import sqlite3
import threading
import time
from pathlib import Path

from dicehall_server.storage.live.sqlite.drafts import drafting

log = logging.getLogger(__name__)

_WAL_MARK_AT, _WAL_MARK = 18, b"\2\2"


class FileWatch:
    """Make it once the file is open in WAL mode. Close it after every connection: closing any descriptor
    of a file drops all the locks that the process has on it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._wal = f"{path.resolve()}-wal"
        self._identities = {name: _identity(name) for name in (str(path), self._wal)}
        self._file = path.open("rb", buffering=0)
        self._lost = self._salvaged = False
        self._looking = threading.Lock()

    def intact(self) -> bool:
        """Once false, always false."""
        if not self._lost:
            gone = [name for name, identity in self._identities.items() if _identity(name) != identity]
            if gone or self._overwritten():
                self._lost = True
                log.error(
                    "%s was deleted, moved or replaced while in use. Nothing more is stored until a restart",
                    gone[0] if gone else self._path,
                )
        return not self._lost

    def salvage(self, database: sqlite3.Connection) -> None:
        """Keep what can be kept, and empty the WAL, which would corrupt another file put in this one's
        place. It waits for the disk, and nothing else may write meanwhile."""
        if self._salvaged:
            return
        self._salvaged = True
        try:
            if self._overwritten():
                with contextlib.suppress(FileNotFoundError):
                    os.truncate(self._wal, 0)
                return
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            if _identity(str(self._path)) != self._identities[str(self._path)]:
                rescued = Path(f"{self._path}.rescued-{int(time.time())}")
                rescued.parent.mkdir(parents=True, exist_ok=True)
                with drafting(rescued, database):
                    pass
                log.error("What it held is in %s. To use that, stop and rename it %s", rescued, self._path)
        except (sqlite3.Error, OSError) as error:
            log.error("What %s held could not be saved: %s", self._path, error)

    def close(self) -> None:
        self._file.close()

    def _overwritten(self) -> bool:
        """Emptied, or a backup was copied over it. A backup is never in WAL mode."""
        with self._looking:
            self._file.seek(_WAL_MARK_AT)
            return self._file.read(len(_WAL_MARK)) != _WAL_MARK


def _identity(name: str) -> tuple[int, int] | None:
    try:
        found = os.stat(name)
    except OSError:
        return None
    return found.st_dev, found.st_ino
