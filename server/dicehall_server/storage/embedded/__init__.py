"""The embedded store as two files: `--store` is the database, and the live store lies beside it."""
