"""The messages of the WebSocket protocol (docs/protocol.md), one closed set each way."""
