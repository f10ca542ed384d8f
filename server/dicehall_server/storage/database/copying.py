"""Moves the rows of one database to another with the same schema, whatever tables that has."""

from collections import Counter
from collections.abc import Set

from sqlalchemy import JSON, Connection, MetaData, Table, func, select

from dicehall_server.storage.database.engines import Backend
from dicehall_server.storage.database.schema import insert_into

ROWS_AT_ONCE = 500


def has_rows(connection: Connection, ignored: Set[str]) -> bool:
    return any(connection.execute(select(table).limit(1)).first() for table in _tables(connection, ignored))


def move_rows(source: Connection, target: Backend, ignored: Set[str]) -> Counter[str]:
    """How many each table had. The target commits as it goes, and keeps a row that it has already."""
    counts: Counter[str] = Counter()
    tables = _tables(source, ignored)
    for table in tables:
        for rows in (
            source.execute(select(table).order_by(*table.primary_key)).mappings().partitions(ROWS_AT_ONCE)
        ):
            with target.writing(durable=True) as connection:
                connection.execute(
                    insert_into(connection, table).on_conflict_do_nothing(), list(map(dict, rows))
                )
            counts[table.name] += len(rows)
        with target.writing(durable=True) as connection:
            _advance_sequence(connection, table)
    for table in reversed(tables):
        source.execute(table.delete())
    return counts


def _tables(connection: Connection, ignored: Set[str]) -> list[Table]:
    """Each comes after those that it refers to."""
    found = MetaData()
    found.reflect(connection)
    for table in found.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
    return [table for table in found.sorted_tables if table.name not in ignored]


def _advance_sequence(connection: Connection, table: Table) -> None:
    """PostgreSQL would otherwise hand out the numbers that were copied."""
    if connection.dialect.name == "postgresql" and (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(select(func.setval(sequence, func.max(column))))
