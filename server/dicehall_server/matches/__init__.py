"""Matches live in a process: each a copy of its log, with the sockets that follow it."""
