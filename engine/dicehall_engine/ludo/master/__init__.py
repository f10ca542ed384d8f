"""Master: a wider network than Expert's, a search over the next rolls, and counted races (docs/bots.md)."""
