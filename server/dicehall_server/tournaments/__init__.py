"""Tournaments. The database holds each one whole, and any process moves it on (docs/tournaments.md)."""
