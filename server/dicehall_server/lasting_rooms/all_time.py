"""A room's all-time table: each person's rounds and wins, and how their dice have fallen."""

from math import sqrt

from msgspec import Struct
from sqlalchemy import Connection, Executable, select

from dicehall_server import cleaning
from dicehall_server.lasting_rooms.register import lasts, write_rooms
from dicehall_server.lasting_rooms.tables import room_rounds, room_totals
from dicehall_server.matches.archive import EndedMatch
from dicehall_server.matches.results import result_of
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import built_once, insert_into

MOST_ROWS = 100
FAIR_MEAN = 3.5

_total = room_totals.c
_LINE = select(_total.occupant, _total.name, _total.played, _total.wins, _total.rolls, _total.pips)


class Line(Struct):
    id: str
    name: str
    played: int
    wins: int
    rolls: int
    pips: int


class AllTimeTable(Struct):
    table: list[Line]
    luckiest: str | None


class AllTime:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def table(self, code: str) -> AllTimeTable:
        query = _LINE.where(_total.code == cleaning.code(code)).limit(MOST_ROWS)
        ranked = query.order_by(_total.wins.desc(), _total.played, _total.name)
        lines = [Line(*row) for row in await self._database.read(lambda db: db.execute(ranked).all())]
        return AllTimeTable(lines, luckiest(lines))

    async def lines_of(self, player: str) -> list[dict[str, object]]:
        """For a player's download: their own, and those of the people who share their device."""
        query = _LINE.add_columns(_total.code).where(_total.player_id == player)
        return [row._asdict() for row in await self._database.read(lambda db: db.execute(query).all())]


def write_rounds(connection: Connection, matches: list[EndedMatch]) -> None:
    """A match may be given more than once, and counts once."""
    ended = [(match.id, match.state) for match in matches if lasts(match.state)]
    if not ended:
        return
    living = write_rooms(connection, [state for _, state in ended])
    finished = {match: (state, result) for match, state in ended if (result := result_of(match, state))}
    if finished:
        rounds = [{"match_id": match, "code": state.code} for match, (state, _) in finished.items()]
        rows = [
            {"code": state.code, "occupant": each.seat.id, "player_id": each.seat.player}
            | {
                "name": each.seat.name,
                "played": 1,
                "wins": int(each.won),
                "rolls": len(dice),
                "pips": sum(dice),
            }
            for state, result in [finished[match] for match in connection.scalars(_count(connection), rounds)]
            for each, dice in zip(result.placings, state.dice_by_seat(), strict=True)
            if each.seat.player in living
        ]
        if rows:
            connection.execute(_add_to_totals(connection), rows)


@built_once
def _count(connection: Connection) -> Executable:
    return insert_into(connection, room_rounds).on_conflict_do_nothing().returning(room_rounds.c.match_id)


@built_once
def _add_to_totals(connection: Connection) -> Executable:
    add = insert_into(connection, room_totals)
    sums = {name: _total[name] + add.excluded[name] for name in ("played", "wins", "rolls", "pips")}
    changes = sums | {"name": add.excluded.name}
    return add.on_conflict_do_update(index_elements=["code", "occupant"], set_=changes)


def luckiest(lines: list[Line]) -> str | None:
    """Furthest above a fair die in standard errors, so that two sixes do not beat a lucky year."""
    lucky = [line for line in lines if line.pips > FAIR_MEAN * line.rolls]
    best = max(lucky, key=lambda line: (line.pips - FAIR_MEAN * line.rolls) / sqrt(line.rolls), default=None)
    return best.id if best else None
