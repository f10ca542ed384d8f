"""Alembic runs this, on the connection that `schema.upgrade` has opened."""

from alembic import context

from dicehall_server.storage.database.schema import metadata

context.configure(context.config.attributes["connection"], target_metadata=metadata, transactional_ddl=True)
context.run_migrations()
