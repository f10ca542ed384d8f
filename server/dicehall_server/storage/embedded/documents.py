"""The lasting documents of a file that is open only for reading."""

import sqlite3

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.embedded.layout import tables
from dicehall_server.storage.live.sqlite.file import SQL

_IN_DATABASE = "SELECT document FROM lasting_documents WHERE id = ? AND expires > ?"


class FileDocuments:
    """Accounts have a table of their own, and are not found here."""

    def __init__(self, file: sqlite3.Connection) -> None:
        self._file, self.clock = file, Clock()
        queries = {"lasting_documents": _IN_DATABASE, "documents": SQL["get_document"]}
        self._queries = [query for table, query in queries.items() if table in tables(file)]

    async def get(self, key: str) -> bytes | None:
        found = (row for query in self._queries for row in self._file.execute(query, (key, self.clock.now())))
        return next((value for (value,) in found), None)

    async def swap(self, key: str, old: bytes | None, new: bytes | None, expires: int) -> bool:
        raise Unavailable
