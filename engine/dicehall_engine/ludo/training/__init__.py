"""How Expert learns by playing itself. Needs numpy, and is never loaded by a match."""
