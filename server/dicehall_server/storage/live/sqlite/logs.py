"""Match logs in SQLite. What changes them runs inside the store's transaction."""

import sqlite3
from dataclasses import dataclass

from dicehall_server.storage.live.sqlite.file import SQL
from dicehall_server.storage.live.sqlite.journal import Journal
from dicehall_server.storage.live.store import ID_LENGTH, Append, Outcome


@dataclass(slots=True)
class _Tail:
    number: int
    filed_due: int | None
    length: int
    head: bytes
    due: int = 0


class Logs:
    """No other process writes, so the end of each log is remembered, and a due time that moves later
    is written only when the sweep comes upon the old one."""

    def __init__(self, database: sqlite3.Connection, journal: Journal) -> None:
        self._journal = journal
        self._execute = database.cursor().execute
        self._tails: dict[str, _Tail] = {}

    def append(self, append: Append) -> Outcome:
        tail = self._tails.get(append.match) or self._find(append.match)
        if (tail.head if tail else b"") != append.after:
            return Outcome.CONFLICT
        if tail is None:
            if not append.record:
                return Outcome.STORED
            number = self._execute(SQL["add_match"], (append.match,)).lastrowid or 0
            tail = self._tails[append.match] = _Tail(number, None, 0, b"")
        if append.record:
            self._journal.add(tail.number, tail.length, append.record)
            tail.length += 1
            tail.head = append.record[:ID_LENGTH]
        tail.due = append.due
        if append.final:
            self._file(tail, None, append.due)
        elif tail.filed_due is None or append.due < tail.filed_due or not append.record:
            self._file(tail, append.due)
        if listing := append.listing:
            self._execute(
                SQL["list_match" if listing.listed else "unlist_match"], (listing.game, listing.key)
            )
        return Outcome.STORED

    def restore(self, match: str, records: list[bytes], due: int) -> None:
        if self._execute(SQL["find_match"], (match,)).fetchall():
            return
        number = self._execute(SQL["add_match"], (match,)).lastrowid or 0
        for position, record in enumerate(records):
            self._journal.add(number, position, record)
        tail = self._tails[match] = _Tail(number, None, len(records), records[-1][:ID_LENGTH], due)
        self._file(tail, due)

    def rewrite(self, match: str, changes: list[tuple[int, bytes, bytes]]) -> None:
        for number, _ in self._execute(SQL["find_match"], (match,)).fetchall():
            self._journal.rewrite(number, changes)

    def read(self, match: str, start: int) -> list[bytes]:
        rows = self._execute(SQL["find_match"], (match,)).fetchall()
        return self._journal.read(rows[0][0], start) if rows else []

    def take_overdue(self, before: int, postpone_to: int, most: int) -> list[str]:
        taken = []
        for (match,) in self._execute(SQL["overdue"], (before, most)).fetchall():
            tail = self._tails.get(match) or self._find(match)
            if tail and tail.due >= before:
                self._file(tail, tail.due)
            elif tail:
                self._file(tail, postpone_to)
                taken.append(match)
        return taken

    def delete_expired(self, now: int, most: int) -> int:
        expired = self._execute(SQL["expired_matches"], (now, most)).fetchall()
        for number, match in expired:
            self._journal.delete(number)
            self._execute(SQL["delete_match"], (number,))
            self.forget(match)
        return len(expired)

    def forget(self, match: str) -> None:
        self._tails.pop(match, None)

    def forget_all(self) -> None:
        """What is remembered may be ahead of a transaction that failed."""
        self._tails.clear()

    def _find(self, match: str) -> _Tail | None:
        rows = self._execute(SQL["find_match"], (match,)).fetchall()
        if not rows:
            return None
        number, due = rows[0]
        length = self._journal.length(number)
        (last,) = self._journal.read(number, length - 1)
        tail = self._tails[match] = _Tail(number, due, length, last[:ID_LENGTH])
        return tail

    def _file(self, tail: _Tail, due: int | None, expires: int | None = None) -> None:
        self._execute(SQL["set_due"], (due, expires, tail.number))
        tail.filed_due = due
