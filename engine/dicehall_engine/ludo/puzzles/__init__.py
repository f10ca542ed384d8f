"""How the daily puzzles are found. Needs numpy, and is never loaded by a match."""
