"""Turn-a-day matches: a player holds many, and the others need never be online at the same time."""
