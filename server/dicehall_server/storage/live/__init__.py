"""The live store: logs of matches in play, claims, codes and presence, in SQLite or in Redis."""
