"""Where records lie in the file. Putting each beside its match's others would rewrite a page for every
move. So all the records of one commit go into one row of the journal, and are filed by match later, many
at a time. Until then they are also kept in memory, and a process that starts reads them back.
"""

import sqlite3
from collections.abc import Iterable

import msgspec

from dicehall_server.storage.live.sqlite.file import SQL

_encode = msgspec.msgpack.Encoder().encode
_decode_entries = msgspec.msgpack.Decoder(list[tuple[int, int, bytes]]).decode
_decode_run = msgspec.msgpack.Decoder(list[bytes]).decode


class Journal:
    """Matches go by their numbers here. Memory follows a transaction only once it has `ended` well."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute = database.cursor().execute
        self.unfiled: dict[int, list[bytes]] = {}
        """For each match, the records that follow its last run."""
        self._added: list[tuple[int, int, bytes]] = []
        self._gone: list[int] = []
        self._recover()

    def read(self, match: int, start: int) -> list[bytes]:
        runs = self._execute(SQL["read_runs"], (match, start)).fetchall()
        records = [record for (run,) in runs for record in _decode_run(run)] + self._after_runs(match)
        first = self.length(match) - len(records)
        return records[start - first :]

    def length(self, match: int) -> int:
        return self._filed(match) + len(self._after_runs(match))

    def add(self, match: int, position: int, record: bytes) -> None:
        self._added.append((match, position, record))

    def file(self, matches: Iterable[int]) -> None:
        for match in matches:
            if match in self.unfiled and match not in self._gone:
                self._execute(SQL["add_run"], (match, self.length(match), _encode(self.unfiled[match])))
                self._gone.append(match)

    def rewrite(self, match: int, changes: list[tuple[int, bytes, bytes]]) -> None:
        """The log becomes one run. The journal's rows are then behind it, and go at the next trim."""
        self.file([match])
        runs = self._execute(SQL["read_runs"], (match, 0)).fetchall()
        records = [record for (run,) in runs for record in _decode_run(run)]
        for position, old, new in changes:
            if records[position : position + 1] == [old]:
                records[position] = new
        self._execute(SQL["delete_runs"], (match,))
        self._execute(SQL["add_run"], (match, len(records), _encode(records)))

    def delete(self, match: int) -> None:
        self._execute(SQL["delete_runs"], (match,))
        self._added = [entry for entry in self._added if entry[0] != match]
        self._gone.append(match)

    def write(self) -> None:
        """The last step of every transaction."""
        if self._added:
            self._execute(SQL["add_to_journal"], (_encode(self._added),))

    def ended(self, committed: bool) -> None:
        if committed:
            for match in self._gone:
                self.unfiled.pop(match, None)
            for match, _, record in self._added:
                self.unfiled.setdefault(match, []).append(record)
        self._added.clear()
        self._gone.clear()

    def trim(self, last_row: int, most: int) -> bool:
        """Delete rows whose records have all been filed. True if there may be more."""
        return self._execute(SQL["trim_journal"], (last_row, most)).rowcount == most

    def _after_runs(self, match: int) -> list[bytes]:
        """What this transaction has filed is in a run already, though it is still in `unfiled`."""
        return [] if match in self._gone else self.unfiled.get(match, [])

    def _filed(self, match: int) -> int:
        rows = self._execute(SQL["filed_length"], (match,)).fetchall()
        return int(rows[0][0]) if rows else 0

    def _recover(self) -> None:
        filed: dict[int, list[tuple[int]]] = {}
        for (entries,) in self._execute(SQL["read_journal"]).fetchall():
            for match, position, record in _decode_entries(entries):
                if match not in filed:
                    filed[match] = self._execute(SQL["filed_length"], (match,)).fetchall()
                # A match that has been deleted gives no row.
                if filed[match] and position >= filed[match][0][0]:
                    self.unfiled.setdefault(match, []).append(record)
