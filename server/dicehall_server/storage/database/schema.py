"""What all tables share, and the migrations that make them. Each floor declares its own tables."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, Executable, MetaData, Table, inspect
from sqlalchemy.dialects import postgresql, sqlite

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.database.engines import Backend

MIGRATIONS = Path(__file__).parent / "migrations"
"""A file in its `versions` is named after its revision, and revisions sort in the order they run."""

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "ix": "%(table_name)s_by_%(column_0_N_name)s",
        "uq": "%(table_name)s_one_%(column_0_N_name)s",
        "fk": "%(table_name)s_%(column_0_name)s_link",
    }
)


def insert_into(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`, and counts its rows."""
    statement = sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
    return statement.execution_options(preserve_rowcount=True)


def built_once(build: Callable[[Connection], Executable]) -> Callable[[Connection], Executable]:
    """For an upsert that runs with every match: building one costs more than running it."""
    built: dict[str, Executable] = {}

    def statement(connection: Connection) -> Executable:
        if connection.dialect.name not in built:
            built[connection.dialect.name] = build(connection)
        return built[connection.dialect.name]

    return statement


def revisions() -> list[str]:
    return sorted(file.stem for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def upgrade(backend: Backend) -> None:
    """Runs the migrations that the database lacks, all or none."""
    known = revisions()
    with backend.migrating() as connection:
        found = None
        if inspect(connection).has_table("alembic_version"):
            found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if found == known[-1]:
            return
        if found and found not in known:
            raise CannotOpen(
                f"{backend.name} has the schema {found}, from a newer Dicehall or another program."
            )
        # Imported late, since most starts have nothing to migrate.
        from alembic import command, config

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
