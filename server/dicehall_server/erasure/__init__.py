"""Takes the name of an account that was deleted, or has expired, out of stored matches and results."""
