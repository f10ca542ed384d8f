"""Writes ratings. A match is rated in the transaction that archives it, and so exactly once."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select, tuple_

from dicehall_server.accounts.database_documents import accounts
from dicehall_server.matches.results import Abandonment, MatchResult
from dicehall_server.ratings.bands import Shifts, shift
from dicehall_server.ratings.contests import Contest, Strength, contest_of, outcomes
from dicehall_server.ratings.tables import ALL_TIME, Board, rating_bands, ratings, week_of
from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

PURGE_SIZE = 500
_row = ratings.c


def rate(connection: Connection, ended: Sequence[MatchResult | Abandonment]) -> None:
    contests = sorted(filter(None, map(contest_of, ended)), key=lambda contest: contest.at)
    if not contests:
        return
    ids = {each.player for contest in contests for each in contest.entrants}
    # The accounts are the locks, since a first rating has no row. This lock lets other rows refer to them.
    locked = select(accounts.c.id).where(accounts.c.id.in_(ids)).order_by(accounts.c.id)
    living = set(connection.scalars(locked.with_for_update(key_share=True)))
    weeks = {board.week for contest in contests for board in _boards(contest)}
    stored = connection.execute(select(ratings).where(_row.player_id.in_(living), _row.week.in_(weeks)))
    rows = {(row.player_id, Board(row.week, row.league)): row._asdict() for row in stored}
    shifts = Shifts()
    for contest in contests:
        for board in _boards(contest):
            _apply(contest, board, living, rows, shifts)
    if rows:
        insert = insert_into(connection, ratings)
        changed = {each.name: insert.excluded[each.name] for each in _row if not each.primary_key}
        key = list(ratings.primary_key)
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=changed), [*rows.values()])
    shift(connection, shifts)


def drop_from_bands(connection: Connection, players: list[str]) -> None:
    """For accounts that are about to be deleted."""
    held = select(_row.week, _row.league, _row.rating).where(_row.player_id.in_(players))
    shifts = Shifts()
    shifts.subtract((Board(week, league), rating) for week, league, rating in connection.execute(held))
    shift(connection, shifts)


async def purge_past_weeks(database: Database, clock: Clock) -> None:
    """Last week's stays, for a match that ended then and is archived late."""

    def step(connection: Connection) -> int:
        deleted = 0
        for table in (ratings, rating_bands):
            past = (table.c.week > ALL_TIME) & (table.c.week < week_of(clock.now()) - 1)
            some = select(*table.primary_key).where(past).limit(PURGE_SIZE)
            deleted += connection.execute(table.delete().where(tuple_(*table.primary_key).in_(some))).rowcount
        return deleted

    while await database.write(step):
        pass


def _boards(contest: Contest) -> list[Board]:
    return [Board(week, contest.league) for week in (ALL_TIME, week_of(contest.at))]


def _apply(
    contest: Contest,
    board: Board,
    living: set[str],
    rows: dict[tuple[str, Board], dict[str, Any]],
    shifts: Shifts,
) -> None:
    """A rival whose account is gone counts as a newcomer."""
    blank = Strength()._asdict() | {"rating": Strength().rating, "played": 0, "won": 0}
    before = {each.player: rows.get((each.player, board), blank) for each in contest.entrants}
    strengths = [Strength(row["mu"], row["sigma"]) for row in before.values()]
    for player, (strength, won) in outcomes(contest.entrants, strengths).items():
        if player not in living:
            continue
        old = before[player]
        shifts[board, old["rating"]] -= bool(old["played"])
        shifts[board, strength.rating] += 1
        rows[player, board] = {
            "player_id": player,
            **board._asdict(),
            **strength._asdict(),
            "rating": strength.rating,
            "change": strength.rating - old["rating"],
            "played": old["played"] + 1,
            "won": old["won"] + won,
        }
