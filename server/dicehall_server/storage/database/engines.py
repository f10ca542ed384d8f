"""All that differs between a SQLite file and PostgreSQL. Everything here blocks, and runs in a thread."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.live.sqlite.file import APPLICATION_ID, FORMAT, check_file
from dicehall_server.storage.live.sqlite.watch import FileWatch

PATIENCE = 5
"""Seconds that a statement, or a wait for a lock or a connection, may take."""
CONNECTIONS = 4
"""For reading, and as many again for writing where the database allows it."""

_POOL: dict[str, Any] = {
    "pool_size": 2 * CONNECTIONS + 1,
    "max_overflow": 0,
    "pool_timeout": PATIENCE,
    "pool_use_lifo": True,
    # Errors are logged, and parameters hold names, addresses and seeds.
    "hide_parameters": True,
}


class Backend(ABC):
    engine: Engine
    name: str
    """For the operator: it holds no password."""
    writers: int

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """Each statement sees what was committed before it."""

    @abstractmethod
    def writing(self, durable: bool) -> AbstractContextManager[Connection]:
        """One transaction. If `durable`, it is on the disk when it ends, and otherwise within a second."""

    @abstractmethod
    def migrating(self) -> AbstractContextManager[Connection]:
        """One transaction with no time limit, while other processes that start wait."""

    @abstractmethod
    def check(self) -> None:
        """Run each second. It raises unless the database is fit for use."""

    def watch(self) -> None:  # noqa: B027
        """From now on, `intact` tells whether the database's file is still in its place."""

    def intact(self) -> bool:
        return True

    def close(self) -> None:
        self.engine.dispose()


class SqliteFile(Backend):
    """Processes on one machine may share it. A lock file keeps every commit and checkpoint apart from every
    other, since SQLite before 3.51.3 can lose data when those overlap."""

    writers = 1

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._watched: tuple[FileWatch, sqlite3.Connection] | None = None
        _prepare_file(path)
        self._turn = FileLock(f"{path.resolve()}.write-lock", timeout=PATIENCE)
        options = {"isolation_level": None, "timeout": PATIENCE}
        self.engine = create_engine(URL.create("sqlite", database=str(path)), connect_args=options, **_POOL)
        event.listen(self.engine, "connect", _configure_sqlite)

    def reading(self) -> AbstractContextManager[Connection]:
        self._need_intact()
        return self.engine.connect()

    @contextmanager
    def writing(self, durable: bool) -> Iterator[Connection]:
        self._need_intact()
        with self._turn.acquire(poll_interval=0.002), self.engine.begin() as connection:
            connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self._turn.acquire(timeout=-1), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            # SQLite changes a table by copying it, and dropping the old one must delete nothing elsewhere.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.commit()
            finally:
                connection.invalidate()

    def check(self) -> None:
        self._salvage()
        self._need_intact()
        with self._turn.acquire(poll_interval=0.002), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()

    def watch(self) -> None:
        # While this connection is open the WAL stays, and so does a way into a deleted file.
        keeper = sqlite3.connect(self.name, isolation_level=None, check_same_thread=False)
        keeper.execute("PRAGMA schema_version").fetchall()
        self._watched = FileWatch(Path(self.name)), keeper

    def intact(self) -> bool:
        return self._watched is None or self._watched[0].intact()

    def close(self) -> None:
        self._salvage()
        super().close()
        for each in reversed(self._watched or ()):
            each.close()

    def _need_intact(self) -> None:
        if not self.intact():
            raise OSError("its file is gone")

    def _salvage(self) -> None:
        if self._watched and not self.intact():
            watch, keeper = self._watched
            with self._turn.acquire(poll_interval=0.002):
                watch.salvage(keeper)


class Postgres(Backend):
    writers = CONNECTIONS

    def __init__(self, url: URL) -> None:
        self.name = f"PostgreSQL at {url.host or url.query.get('host', 'its socket')}:{url.port or 5432}"
        defaults = {
            "application_name": "dicehall",
            "connect_timeout": PATIENCE,
            # A server that vanishes sends no close, and would otherwise hold a thread for hours.
            "keepalives_idle": PATIENCE,
            "keepalives_interval": 1,
            "tcp_user_timeout": 2 * PATIENCE * 1000,
        }
        options = {name: value for name, value in defaults.items() if name not in url.query}
        self.engine = create_engine(url.set(drivername="postgresql+psycopg"), connect_args=options, **_POOL)
        self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        event.listen(self.engine, "connect", _configure_postgres)

    def reading(self) -> AbstractContextManager[Connection]:
        return self._autocommit.connect()

    def writing(self, durable: bool) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({APPLICATION_ID})")
            yield connection

    def check(self) -> None:
        with self.reading() as connection:
            if connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "on":
                # After a failover, new connections may lead to the new primary.
                self.engine.dispose()
                raise OSError("it takes no writes")


def backend_for(address: str) -> Backend:
    """Raises CannotOpen."""
    if "://" not in address:
        return SqliteFile(Path(address).expanduser())
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise CannotOpen(
            "--database takes a SQLite file, or a URL like postgresql://user:password@host/name."
        )
    return Postgres(url)


def _prepare_file(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path.resolve()}.write-lock"):
            if not path.exists():
                path.touch(mode=0o600)  # It will hold email addresses.
            if not path.stat().st_size:
                _mark(path)
            check_file(path)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"Cannot open the database {path}: {getattr(error, 'strerror', error)}.") from None


def _mark(path: Path) -> None:
    new = sqlite3.connect(path, isolation_level=None)
    try:
        new.executescript(
            f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    finally:
        new.close()


def _configure_sqlite(connection: sqlite3.Connection, record: object) -> None:
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 67108864;")


def _configure_postgres(connection: Any, record: object) -> None:
    connection.execute(f"SET statement_timeout = '{PATIENCE}s'")
    # A process that freezes in a transaction must not keep its locks.
    connection.execute(f"SET idle_in_transaction_session_timeout = '{6 * PATIENCE}s'")
    connection.commit()
