"""Queues, lasting rooms, turn-a-day matches and tournaments all play at once, through kill after kill.

The long form is `python -m tests.faults.endurance`. This is a package because every forked server would
import a plain main module again.
"""
