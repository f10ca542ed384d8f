"""Copies of a SQLite file that appear under their name only once they are whole and on the disk."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from dicehall_server.storage.live.sqlite.file import create

PAGES_A_STEP = 2000


@contextlib.contextmanager
def drafting(target: Path, source: sqlite3.Connection | None = None) -> Iterator[sqlite3.Connection]:
    """Gives the copy, or a new live store, to change. Only its owner can read it."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
    try:
        with open(descriptor, "wb") as file, contextlib.closing(sqlite3.connect(name)) as draft:
            draft.isolation_level = None
            if source:
                # Python handles a signal only between steps, and only if there is something to call.
                source.backup(draft, pages=PAGES_A_STEP, progress=lambda *counts: None)
            else:
                create(draft)
            draft.execute("PRAGMA journal_mode = DELETE")
            yield draft
            (finding,) = draft.execute("PRAGMA quick_check(1)").fetchone()
            if finding != "ok":
                raise sqlite3.DatabaseError(f"it is damaged ({' '.join(finding.split())})")
            os.fsync(file)
        os.replace(name, target)
    finally:
        Path(name).unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        with contextlib.suppress(OSError):  # Some network file systems cannot.
            os.fsync(folder)
        os.close(folder)
