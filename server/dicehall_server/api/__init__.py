"""The HTTP routes (docs/protocol.md)."""
