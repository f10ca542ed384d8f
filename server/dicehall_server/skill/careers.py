"""Each player's Skill, as the scorer adds to it and as its owner reads it."""

from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, func, select

from dicehall_engine.ludo.skill.career import extended, new_career, summary
from dicehall_engine.ludo.skill.scoring import Scorecard
from dicehall_server.accounts.database_documents import accounts, profile_in
from dicehall_server.accounts.result_tables import result_seats
from dicehall_server.skill.agreement import with_match
from dicehall_server.skill.tables import careers, unscored_matches
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

LATEST = 20
"""How many of a player's results are looked through for those that are not scored yet."""
_row, _seat = careers.c, result_seats.c


class Landmark(Struct):
    level: str
    skill: int


class Mistake(Struct):
    kind: str
    cost: float
    """Points of the chance to win, in a match."""


class SkillView(Struct):
    skill: float | None
    """From 0 to 100, over the last 20 matches. Null before the first."""
    margin: float | None
    """How far the 95% interval reaches each way."""
    matches: int
    choices: int
    """The real choices that `skill` rests on."""
    between: tuple[str, str] | None
    """The levels below and above."""
    landmarks: list[Landmark]
    trend: list[float]
    """Skill after each of the last 30 matches, oldest first."""
    luck: float
    """The wins that the dice have given or taken, over all matches."""
    mistakes: list[Mistake]
    """The costliest kind first."""
    pending: int
    """Finished matches that are not counted yet."""


class Careers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def skill(self, player: str) -> SkillView:
        own = select(_seat.match_id).where(_seat.player_id == player)
        latest = own.order_by(_seat.finished_at.desc()).limit(LATEST)
        waiting = select(func.count()).where(unscored_matches.c.match_id.in_(latest))

        def read(connection: Connection) -> SkillView:
            # In this order, a match that is scored meanwhile is never missing from both.
            pending = connection.scalar(waiting)
            career = connection.scalar(select(_row.career).where(_row.player_id == player))
            return msgspec.convert(summary(career or new_career()) | {"pending": pending}, SkillView)

        return await self._database.read(read)

    async def export(self, player: str) -> list[dict[str, Any]]:
        query = select(_row.career, _row.agreement).where(_row.player_id == player)
        return await self._database.read(
            lambda connection: [row._asdict() for row in connection.execute(query)]
        )


def add_to_careers(connection: Connection, match: str, cards: list[Scorecard], rated: bool) -> None:
    seated = select(_seat.seat, accounts.c.id, accounts.c.document).join(accounts)
    # In one order, so that two processes cannot wait for each other's rows.
    for seat, player, document in connection.execute(
        seated.where(_seat.match_id == match).order_by(accounts.c.id)
    ).all():
        if profile_in(document).program or not cards[seat].choices:
            continue
        blank = {"player_id": player, "career": new_career(), "agreement": []}
        connection.execute(insert_into(connection, careers).on_conflict_do_nothing(), blank)
        own = _row.player_id == player
        before = connection.execute(select(careers).where(own).with_for_update()).one()
        values = {"career": extended(before.career, cards[seat])}
        watched = with_match(before.agreement, cards[seat]) if rated else {}
        connection.execute(careers.update().where(own), values | watched)
