"""What a page of history costs with 100,000 results stored and with 1,000,000, on SQLite and PostgreSQL.

    python -m benchmarks.history

Both sizes give every player 100 results, and the pages of the two are fetched in turn.
"""

import asyncio
import random
import statistics
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from time import perf_counter

from sqlalchemy import Connection, text

from dicehall_server.accounts.database_histories import DatabaseHistories
from dicehall_server.accounts.history import PAGE
from dicehall_server.storage.database.database import Database
from tests.harness import PostgresServer

SIZES = (100_000, 1_000_000)
RESULTS_EACH, SAMPLES, CHUNK = 100, 1000, 10_000

NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 0 + :first UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :end)"
ACCOUNTS = f"{NUMBERS} INSERT INTO accounts SELECT 'p' || i, 'A', 'a', 0, 0, 9000000000000, '' FROM n"
RESULTS = f"{NUMBERS} INSERT INTO results (match_id, game, finished_at) SELECT 'm' || i, 'ludo', i FROM n"
SEATS = f"""{NUMBERS} INSERT INTO result_seats
    SELECT 'm' || i, seat, 'p' || ((i + seat) % :players), i, 'Lucky Otter', false, seat + 1, false
    FROM n, (SELECT 0 AS seat UNION ALL SELECT 1) AS seats"""


def insert(statement: str, first: int, end: int, players: int, connection: Connection) -> None:
    connection.execute(text(statement), {"first": first, "end": end, "players": players})


async def filled(address: str, size: int) -> Database:
    database, players = await Database.open(address), 2 * size // RESULTS_EACH
    for statement, count in ((ACCOUNTS, players), (RESULTS, size), (SEATS, size)):
        for first in range(0, count, CHUNK):
            await database.write(partial(insert, statement, first, min(first + CHUNK, count), players))
    if address.startswith("postgresql"):
        # As its autovacuum would within a minute.
        await database.write(lambda connection: connection.exec_driver_sql("ANALYZE").close())
    return database


async def mean_of_two_pages(database: Database, size: int) -> float:
    histories, player = DatabaseHistories(database), f"p{random.randrange(2 * size // RESULTS_EACH)}"
    began = perf_counter()
    _, after = await histories.page(player, "")
    second, _ = await histories.page(player, after or "")
    took = perf_counter() - began
    assert after and len(second) == PAGE
    return took / 2


async def compare_sizes(
    fill: Callable[[str, int], Awaitable[Database]], page: Callable[[Database, int], Awaitable[float]]
) -> None:
    """`page` gives the seconds that one page took."""

    async def compare(name: str, addresses: list[str]) -> None:
        databases = {size: await fill(address, size) for size, address in zip(SIZES, addresses, strict=True)}
        rounds = [[await page(databases[size], size) for size in SIZES] for _ in range(SAMPLES)]
        small, large = (statistics.median(times) * 1000 for times in zip(*rounds, strict=True))
        print(f"{name}: {small:.2f} ms a page, then {large:.2f} ms: {large / small:.2f} times as much")
        for database in databases.values():
            await database.close()

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        await compare("SQLite", [f"{folder}/{size}.db" for size in SIZES])
        postgres = stack.enter_context(PostgresServer())
        await compare("PostgreSQL", [postgres.new_database() for _ in SIZES])


if __name__ == "__main__":
    asyncio.run(compare_sizes(filled, mean_of_two_pages))
