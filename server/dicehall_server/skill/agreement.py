"""Who makes Expert's very move in rated matches more often than a person plausibly can. It proves nothing."""

from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, select

from dicehall_engine.ludo.arena import interval
from dicehall_engine.ludo.skill.scoring import Scorecard
from dicehall_server.accounts.database_documents import accounts
from dicehall_server.moderation.sanctions import in_force
from dicehall_server.skill.tables import careers
from dicehall_server.storage.database.database import Database

WATCHED, FEWEST_CHOICES, LISTED = 10, 100, 100
PLAUSIBLE = 0.9
"""Hard, which plays well, agrees in about 70% of choices one against one and 83% at a table of four."""


class Suspect(Struct):
    id: str
    name: str
    matches: int
    choices: int
    agreed: int
    suspended: bool


class Suspects(Struct):
    players: list[Suspect]
    """The least plausible first."""


def with_match(agreement: list[list[int]], card: Scorecard) -> dict[str, Any]:
    """The columns of a career that one more rated match changes."""
    watched = [*agreement, [card.agreed, card.choices]][-WATCHED:]
    agreed, choices = _totals(watched)
    at_least, _ = interval(agreed, choices)
    suspect = choices >= FEWEST_CHOICES and at_least > PLAUSIBLE
    return {"agreement": watched, "suspicion": at_least if suspect else None}


async def suspects(database: Database, now: int) -> Suspects:
    suspicion = careers.c.suspicion
    named = select(accounts.c.id, accounts.c.name, careers.c.agreement).join(careers)
    query = named.where(suspicion.is_not(None)).order_by(suspicion.desc()).limit(LISTED)

    def read(connection: Connection) -> Suspects:
        rows = connection.execute(query).all()
        suspended = in_force(connection, now, [row.id for row in rows])
        found = []
        for id, name, watched in rows:
            agreed, choices = _totals(watched)
            found.append(Suspect(id, name, len(watched), choices, agreed, id in suspended))
        return Suspects(found)

    return await database.read(read)


def _totals(watched: list[list[int]]) -> tuple[int, int]:
    return sum(agreed for agreed, _ in watched), sum(choices for _, choices in watched)
