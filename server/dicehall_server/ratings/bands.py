"""How many players have each rating, so that finding a place never means counting players.

They are counted twice: by exact rating, and in wide bands. A place is then a sum of about a hundred rows.
"""

from collections import Counter

from sqlalchemy import Connection, func, select

from dicehall_server.ratings.tables import Board, rating_bands
from dicehall_server.storage.database.schema import insert_into

EXACT, WIDE = 1, 64
_row = rating_bands.c

Shifts = Counter[tuple[Board, int]]
"""How many more players have a rating on a board."""


def shift(connection: Connection, shifts: Shifts) -> None:
    """Call it once in a transaction: its rows are locked in one order, so no two processes deadlock."""
    bands: Counter[tuple[int, str, int, int]] = Counter()
    for (board, rating), players in shifts.items():
        for width in (EXACT, WIDE):
            bands[*board, width, rating // width] += players
    key = [column.name for column in rating_bands.primary_key]
    rows = [dict(zip(key, band, strict=True), players=more) for band, more in sorted(bands.items()) if more]
    if rows:
        insert = insert_into(connection, rating_bands)
        added = {"players": _row.players + insert.excluded.players}
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=added), rows)


def players_above(connection: Connection, board: Board, rating: int) -> int:
    players = select(func.coalesce(func.sum(_row.players), 0)).where(board.rows_of(rating_bands))
    far = players.where(_row.width == WIDE, _row.band > rating // WIDE)
    near = players.where(_row.width == EXACT, _row.band > rating, _row.band < (rating // WIDE + 1) * WIDE)
    return int(connection.execute(select(far.scalar_subquery() + near.scalar_subquery())).scalar_one())
