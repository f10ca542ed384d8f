"""Expert: a value network that scores the position after each move (docs/bots.md)."""
