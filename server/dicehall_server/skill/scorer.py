"""Scores finished matches in the background, from a list that is written with their results.

A match leaves the list in the transaction that adds it to its players' careers, so it counts once, however
many processes work on it and whichever of them dies.
"""

import logging
from functools import partial

from sqlalchemy import Connection, select

from dicehall_engine import Refusal
from dicehall_engine.ludo.game import Ludo
from dicehall_engine.ludo.skill.scoring import Scorecard
from dicehall_server.matches.archive import Archive
from dicehall_server.matches.results import MatchResult
from dicehall_server.ratings.contests import contest_of
from dicehall_server.runtime.analyst import Lane
from dicehall_server.runtime.clock import MINUTE, Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.skill.analysis import score_log
from dicehall_server.skill.careers import add_to_careers
from dicehall_server.skill.tables import unscored_matches
from dicehall_server.storage.database.database import Database

log = logging.getLogger(__name__)

LOOK_SECONDS = 2
BATCH, LEASE = 20, MINUTE
_SELF = Address("skill", exempt=True)
_row = unscored_matches.c


def list_unscored(connection: Connection, finished: list[MatchResult]) -> None:
    rows = [
        {"match_id": result.match, "rated": contest_of(result) is not None, "due": result.finished_at}
        for result in finished
        if result.setup.game == Ludo.name
        and any(not (each.seat.bot or each.seat.program) for each in result.placings)
    ]
    if rows:
        connection.execute(unscored_matches.insert(), rows)


class Scorer:
    def __init__(self, database: Database, archive: Archive, lane: Lane, clock: Clock) -> None:
        self._database, self._archive, self._lane, self._clock = database, archive, lane, clock

    async def losses(self, match: str) -> list[float | None]:
        """By seat, the points of its chance that its moves gave away, whoever made them. No luck is in it.

        None for a seat whose person had no real choice. Nothing, unless this is a Ludo match in the archive.
        """
        return [card.lost + card.lost_absent if card.choices else None for card in await self._cards(match)]

    async def catch_up(self) -> None:
        waiting = select(_row.match_id).where(_row.due <= self._clock.now()).limit(1)
        while await self._database.read(lambda connection: connection.scalar(waiting)):
            for match in await self._database.write(self._lease):
                await self._score(match)

    async def _cards(self, match: str) -> list[Scorecard]:
        records = await self._archive.read(match)
        return await self._lane.run(_SELF, score_log, records) if records else []

    def _lease(self, connection: Connection) -> list[str]:
        now = self._clock.now()
        due = select(_row.match_id).where(_row.due <= now).order_by(_row.due).limit(BATCH)
        matches = list(connection.scalars(due.with_for_update(skip_locked=True)))
        connection.execute(unscored_matches.update().where(_row.match_id.in_(matches)), {"due": now + LEASE})
        return matches

    async def _score(self, match: str) -> None:
        """A match that fails is tried again when its lease ends, and holds up no other."""
        try:
            await self._database.write(partial(_settle, match, await self._cards(match)))
        except Exception as error:
            if not (isinstance(error, Refusal) and error.code == "unavailable"):
                log.exception("Match %s could not be scored for Skill", match)


def _settle(match: str, cards: list[Scorecard], connection: Connection) -> None:
    taken = unscored_matches.delete().where(_row.match_id == match).returning(_row.rated)
    rated = connection.scalar(taken)
    if rated is not None and cards:
        add_to_careers(connection, match, cards, rated)
