"""Data that a live store holds only while there is no database, and how it changes form between the two."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from sqlalchemy import Connection

KINDS = ("player", "history", "email", "reports", "report")
"""Of documents, in the order in which they move: a history needs its account."""


class Document(NamedTuple):
    key: str
    value: bytes
    expires: int


class StoredLog(NamedTuple):
    match: str
    records: list[bytes]
    due: int | None
    expires: int | None
    """Set in place of `due` once the log is final."""


class Conversion(Protocol):
    """Kept by the floors that know what the data means. Everything here blocks."""

    tables: frozenset[str]
    """Those that `documents` and `logs` cover."""

    def take_document(self, connection: Connection, document: Document) -> bool:
        """Whether the live store may let it go. What the database has under the same key stays."""

    def take_log(self, connection: Connection, log: StoredLog, /) -> bool:
        """The same for a final log."""

    def documents(self, connection: Connection) -> Iterator[Document]: ...

    def logs(self, connection: Connection, keep: int) -> Iterator[StoredLog]:
        """Each expires `keep` milliseconds after its last update."""
