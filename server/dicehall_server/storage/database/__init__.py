"""The database, for what lasts: one implementation over a SQLite file or PostgreSQL."""
