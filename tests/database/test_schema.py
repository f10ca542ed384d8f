import asyncio
import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from dicehall_server import app  # noqa: F401 (importing it declares every table)
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import MIGRATIONS, metadata
from tests.harness import Server, free_port


async def test_the_migrations_make_the_tables_that_the_code_declares(database):
    assert (
        await database.read(
            lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
        )
        == []
    )


def test_migrations_form_one_line_in_the_order_of_their_files():
    line = [each.revision for each in ScriptDirectory(str(MIGRATIONS)).walk_revisions()][::-1]
    assert line == sorted(file.stem for file in (MIGRATIONS / "versions").glob("*.py"))
    assert len({name[:4] for name in line}) == len(line)
    assert ScriptDirectory(str(MIGRATIONS)).get_heads() == line[-1:]
    assert max(map(len, line)) <= 32, "Alembic stores no more"


def test_servers_that_start_together_migrate_once(new_address, redis_server):
    shared = {"store": redis_server.new_database(), "database": new_address()}
    first = Server(**shared).start(wait=False)
    try:
        with Server(**shared):
            assert first.wait_until_up().stop() == 0
    finally:
        first.__exit__(None)


async def test_a_database_of_a_later_release_is_refused(new_address):
    database = await Database.open(address := new_address())
    await database.write(
        lambda connection: connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999_x'")
    )
    await database.close()
    with pytest.raises(CannotOpen, match="9999_x, from a newer Dicehall"):
        await Database.open(address)


async def test_what_cannot_be_a_database_is_refused_with_the_cause_and_no_password(tmp_path):
    with sqlite3.connect(foreign := tmp_path / "other.db") as other:
        other.execute("CREATE TABLE recipes (name)")
    before = foreign.read_bytes()
    causes = {
        str(foreign): "not a Dicehall database",
        str(tmp_path): "Is a directory",
        "mysql://user:secret@127.0.0.1/x": "takes a SQLite file, or a URL like postgresql://",
        "postgresql://user:secret@127.0.0.1:port/x": "takes a SQLite file",
        f"postgresql://user:secret@127.0.0.1:{free_port()}/x": "Connection refused",
    }
    errors = await asyncio.gather(*map(Database.open, causes), return_exceptions=True)
    for error, cause in zip(errors, causes.values(), strict=True):
        assert isinstance(error, CannotOpen) and cause in str(error) and "secret" not in str(error), error
    assert foreign.read_bytes() == before
