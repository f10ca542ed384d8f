"""Both files of an embedded store at one moment, while a server may go on writing."""

import contextlib
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dicehall_server.runtime.clock import system_time
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.database.marks import LIVE
from dicehall_server.storage.embedded import layout
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.live.sqlite.drafts import drafting
from dicehall_server.storage.live.sqlite.file import SCHEMA


@dataclass(frozen=True, slots=True)
class Snapshot:
    file: sqlite3.Connection
    live: sqlite3.Connection | None
    """Whichever file has the live tables."""
    marks: dict[str, str]


@contextlib.contextmanager
def snapshot(path: Path) -> Iterator[Snapshot]:
    """Raises CannotOpen."""
    beside = layout.live_path(path)
    with contextlib.ExitStack() as opened:
        # A match is in the database before it leaves the live file, so in this order none is missed.
        live = opened.enter_context(export.reading(beside)) if layout.exists(beside) else None
        file = opened.enter_context(export.reading(path))
        layout.check_not_live(file, path)
        marks = layout.marks_in(file)
        if layout.is_whole(file):
            live = file
        elif live and not layout.paired(live, marks):
            raise CannotOpen(f"{beside} does not belong with {path}. Move it away, or let a server start.")
        yield Snapshot(file, live, marks)


def back_up(store: Snapshot, target: Path) -> None:
    """Writes one whole file. Raises OSError."""
    with drafting(target, store.file) as draft:
        if store.live and store.live is not store.file:
            draft.executescript(f"BEGIN; {SCHEMA}")
            now = system_time()
            export.add_logs(draft, export.logs(store.live, now))
            export.add_listings(draft, export.listings(store.live))
            export.add_documents(draft, export.documents(store.live, now))
            draft.execute("COMMIT")
        if store.marks:
            draft.execute("DELETE FROM marks WHERE name = ?", (LIVE,))
