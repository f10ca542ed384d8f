"""Master: Expert's network, a search over the next rolls, and counted races (docs/bots.md)."""
