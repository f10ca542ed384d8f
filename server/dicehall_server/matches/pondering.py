"""The choices of a bot that thinks for long. They are made in another process, and never hold a match up."""

import asyncio
import random
from contextlib import suppress

from dicehall_engine import Refusal, game_named
from dicehall_engine.plugins import ponders
from dicehall_engine.table import Table, bot_token
from dicehall_server.matches.analysis import pondered_token
from dicehall_server.runtime import metrics
from dicehall_server.runtime.analyst import Lane
from dicehall_server.runtime.limits import Address

PATIENCE_SECONDS = 3

Thought = dict[int, int]
"""The token to move by the id of its turn, or nothing."""


class Pondering:
    """A match asks for one choice at a time, and the lane turns away what would have to wait long."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane

    async def think(self, match: str, table: Table | None) -> Thought:
        if table and table.seating.status == "playing" and not table.seating.paused and _ponders(table):
            setup = table.setup
            question = setup.game, setup.players, setup.options, table.position.saved(), _level(table)
            with suppress(Refusal, TimeoutError, OSError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    token = await self._lane.run(Address(match, False), pondered_token, *question)
                return {table.turn_id: token}
        return {}


def token_for(table: Table, thought: Thought) -> int:
    """At once: a bot that could not think in time plays as the level below it does."""
    if table.turn_id in thought:
        return thought[table.turn_id]
    if not _ponders(table):
        return bot_token(table, random.random)
    metrics.hurried_choices.inc()
    return table.position.choose(game_named(table.setup.game).levels[-2], random.random)


def _ponders(table: Table) -> bool:
    return bool(table.position.movable) and ponders(game_named(table.setup.game), _level(table))


def _level(table: Table) -> str | None:
    return table.seating.occupant(table.position.seat).level
