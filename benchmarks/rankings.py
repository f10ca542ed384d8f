"""What a page of rankings costs with 100,000 rated players and with 1,000,000, on SQLite and PostgreSQL.

    python -m benchmarks.rankings

A page is the first 50 and the place of a random player. The pages of the two sizes are fetched in turn.
"""

import asyncio
import random
from functools import partial
from time import perf_counter

from benchmarks.history import ACCOUNTS, CHUNK, NUMBERS, compare_sizes, insert
from dicehall_server.ratings.bands import Shifts, shift
from dicehall_server.ratings.rankings import PAGE, Rankings
from dicehall_server.ratings.tables import ALL_TIME, PEOPLE, Board
from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.database.database import Database

SUSPENDED = 100
PRIMES = (503, 701, 809)
"""The sum of a number's remainders by these is spread like a bell."""

RATING = " + ".join(["600", *(f"i % {prime}" for prime in PRIMES)])
RATINGS = f"""{NUMBERS} INSERT INTO ratings
    SELECT 'p' || i, '{PEOPLE}', {ALL_TIME}, 25, 8, {RATING}, 0, 9, 4 FROM n"""
SUSPENSIONS = f"{NUMBERS} INSERT INTO suspensions (player_id, reason, since) SELECT 'p' || i, '', 0 FROM n"


def rating_of(number: int) -> int:
    return 600 + sum(number % prime for prime in PRIMES)


async def filled(address: str, size: int) -> Database:
    database = await Database.open(address)
    for statement, count in ((ACCOUNTS, size), (RATINGS, size), (SUSPENSIONS, SUSPENDED)):
        for first in range(0, count, CHUNK):
            await database.write(partial(insert, statement, first, min(first + CHUNK, count), size))
    everyone = Shifts((Board(ALL_TIME, PEOPLE), rating_of(number)) for number in range(size))
    await database.write(lambda connection: shift(connection, everyone))
    if address.startswith("postgresql"):
        # As its autovacuum would within a minute.
        await database.write(lambda connection: connection.exec_driver_sql("ANALYZE").close())
    # The answer must be right as well as quick.
    last = await Rankings(database, lambda id, name: name, Clock()).league(PEOPLE, "all", f"p{size - 1}")
    assert last.me and last.me.place == 1 + sum(
        rating_of(each) > last.me.rating for each in range(SUSPENDED, size)
    )
    return database


async def one_page(database: Database, size: int) -> float:
    rankings, player = Rankings(database, lambda id, name: name, Clock()), random.randrange(SUSPENDED, size)
    began = perf_counter()
    page = await rankings.league(PEOPLE, "all", f"p{player}")
    took = perf_counter() - began
    assert page.me and len(page.players) == PAGE
    return took


if __name__ == "__main__":
    asyncio.run(compare_sizes(filled, one_page))
