"""PostgreSQL and SQLite files, without the migrations or the making of files that opening one brings."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from dicehall_server.cli.doctor.findings import Finding, clock_of, failed, ok, warning
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.database.engines import backend_for
from dicehall_server.storage.database.marks import ID, read_marks
from dicehall_server.storage.database.schema import revisions
from dicehall_server.storage.live.address import is_url, store_path
from dicehall_server.storage.live.sqlite.file import APPLICATION_ID

LEAST_FREE = 200 << 20

_UNWRITABLE = """
    SELECT count(*) FROM pg_class, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS needed
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
    AND NOT has_table_privilege(oid, needed)
"""


class DatabaseCheck:
    def __init__(self, name: str, address: str) -> None:
        self._name, self._address = name, address
        self.id: str | None = None
        self.reached = False

    def check(self) -> Iterator[Finding]:
        return self._postgres() if is_url(self._address) else self._file(store_path(self._address))

    def _postgres(self) -> Iterator[Finding]:
        try:
            backend = backend_for(self._address)
            with closing(backend), backend.reading() as connection:
                yield from self._connected(backend.name, connection)
        except CannotOpen as error:
            yield failed(self._name, str(error), "Correct --database.")
        except DBAPIError as error:
            mend = (
                "Start PostgreSQL, create the database, and check --database's host, port, user and password."
            )
            yield failed(self._name, " ".join(str(error.orig).split())[:300], mend)

    def _connected(self, where: str, connection: Connection) -> Iterator[Finding]:
        def ask(query: str) -> Any:
            return connection.exec_driver_sql(query).scalar()

        yield ok(self._name, f"{where} answers.")
        yield clock_of(
            "database clock", "PostgreSQL's", lambda: float(ask("SELECT extract(epoch FROM now())")) * 1000
        )
        if ask("SHOW fsync") == "off" or ask("SHOW synchronous_commit") == "off":
            mend = "Set `fsync = on` and `synchronous_commit = on`."
            yield warning("database durability", "A power cut can lose what was committed.", mend)
        if ask("SHOW transaction_read_only") == "on":
            yield failed("database rights", "It takes no writes.", "Name the primary, not a replica.")
        elif not ask("SELECT has_schema_privilege(current_schema(), 'CREATE')") or ask(_UNWRITABLE):
            mend = "Connect as the user who owns the database and its tables."
            yield failed("database rights", "This user cannot make or change every table.", mend)
        else:
            yield ok("database rights", "This user may make and change the tables.")
            made = inspect(connection).has_table("alembic_version")
            yield self._schema(ask("SELECT version_num FROM alembic_version") if made else None)
            self.reached, self.id = True, read_marks(connection).get(ID) if made else None

    def _file(self, path: Path) -> Iterator[Finding]:
        folder = next(each for each in path.resolve().parents if each.exists())
        if (
            not all(os.access(each, os.W_OK) for each in (folder, path) if each.exists())
            or not folder.is_dir()
        ):
            yield failed(
                self._name, f"{path} cannot be written.", "Give the server's user the file and its folder."
            )
            return
        if (free := shutil.disk_usage(folder).free) < LEAST_FREE:
            yield failed(
                "disk",
                f"{folder} has {free >> 20} MiB free.",
                "Free some space: play stops when it runs out.",
            )
        if not path.exists():
            self.reached = True
            yield warning(
                self._name, f"{path} does not exist yet.", "If a server has run, give its own settings."
            )
            return
        # Reading a file in WAL mode would otherwise leave two more beside it.
        mode = "mode=ro" if Path(f"{path.resolve()}-wal").exists() else "immutable=1"
        try:
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as file:
                yield from self._opened(path, file)
        except sqlite3.Error as error:
            yield failed(
                self._name, f"{path} cannot be read: {error}.", "Name the right file, or restore a backup."
            )

    def _opened(self, path: Path, file: sqlite3.Connection) -> Iterator[Finding]:
        if file.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.Error("it is not Dicehall's")
        if (verdict := file.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.Error(verdict)
        yield ok(self._name, f"{path} is sound, and can be written.")
        made = file.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone()
        yield self._schema(
            file.execute("SELECT version_num FROM alembic_version").fetchone()[0] if made else None
        )
        self.reached = True
        self.id = dict(file.execute("SELECT name, value FROM marks")).get(ID) if made else None

    def _schema(self, found: str | None) -> Finding:
        check, known = f"{self._name} schema", revisions()
        if found and found not in known:
            return failed(
                check,
                f"Its schema {found} is from a newer Dicehall.",
                "Upgrade Dicehall, or restore a backup.",
            )
        return ok(
            check, "It is up to date." if found == known[-1] else "The next start brings it up to date."
        )
