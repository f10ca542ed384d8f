"""What a database says about itself."""

from sqlalchemy import Column, Connection, Table, Text, select

from dicehall_server.storage.database.schema import insert_into, metadata

ID = "id"
"""Random, and the same in every backup."""
LIVE = "live"
"""In an embedded store: the ids that its live file may have."""
OWNER = "database"
"""In an embedded store whose lasting data is in another database: that one's id."""
KEEP = "keep"
"""In an embedded store: the milliseconds for which its server last kept finished matches."""

marks = Table(
    "marks", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False)
)


def read_marks(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(marks))}


def set_mark(connection: Connection, name: str, value: str) -> None:
    upsert = insert_into(connection, marks).on_conflict_do_update(
        index_elements=["name"], set_={"value": value}
    )
    connection.execute(upsert, {"name": name, "value": value})
