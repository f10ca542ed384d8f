"""What `dicehall migrate` does: moving lasting data to a database, and an embedded store to Redis."""
